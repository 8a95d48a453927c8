/** What dev servers put on a page for its developer. No visitor sees them, and an error overlay prints source. */
const TOOLBARS = [
  'nextjs-portal, [data-nextjs-dev-overlay], #__next-build-watcher',
  'astro-dev-toolbar, astro-dev-overlay',
  '#nuxt-devtools-container, #__vue-devtools-container__, #vue-inspector-container, #vue-tracer-overlay',
  '#svelte-inspector-host, vercel-live-feedback',
].join(', ');
const ERROR_OVERLAYS = 'vite-error-overlay, #webpack-dev-server-client-overlay';

/** Tells whether the page has had an error overlay. */
export const HAD_ERROR_OVERLAY = 'window[Symbol.for("stagecraft.errorOverlay")] === true';

/** Runs before the page's own scripts. Hiding would not do, since a page's text includes what is hidden. */
export const REMOVE_TOOLBARS = `new MutationObserver((changes) => {
  for (const { addedNodes } of changes) {
    for (const node of addedNodes) {
      if (!node.matches?.(${JSON.stringify(`${TOOLBARS}, ${ERROR_OVERLAYS}`)})) continue;
      if (node.matches(${JSON.stringify(ERROR_OVERLAYS)})) window[Symbol.for("stagecraft.errorOverlay")] = true;
      node.remove();
    }
  }
}).observe(document, { childList: true, subtree: true });`;
