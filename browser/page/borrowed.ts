// Parts of a page whose look somebody else chose, and which say nothing of its brand.
import { cached, closest, parentOf, styleOf } from './tree.ts';

const VENDORS =
  /onetrust|cookiebot|didomi|usercentrics|osano|iubenda|\bcky-|\bcc-window|(cookie|consent|gdpr)[-_]*(banner|bar|notice|consent|popup)|intercom-|crisp-client|hubspot-|grecaptcha|leaflet-|mapboxgl-|maplibregl-|disqus|trustpilot|twitter-tweet|carbonads/i;
const FRAME = 'main, nav, header, h1, [role=main], [role=navigation]';
const HIGHLIGHTED =
  ':is(pre, code):has(span), :is(.highlight, [class*=language-], [class*=codeBlock]):has(pre span), .CodeMirror, .cm-editor, .monaco-editor';

/** A notice, dialog or chat button that floats over the page. The page's own bars hold its navigation. */
function floats(element: Element): boolean {
  if (styleOf(element).position !== 'fixed' || element.matches(FRAME)) return false;
  const isDialog = element.matches('dialog, [role=dialog], [role=alertdialog]');
  if (!isDialog && element.querySelector(FRAME)) return false;
  return (
    isDialog || element.getBoundingClientRect().top > innerHeight / 2 || /cookie|consent/i.test(element.textContent)
  );
}

export const isInWidget: (element: Element) => boolean = cached((element) => {
  const parent = parentOf(element);
  if (!parent || element === document.body) return false;
  const isNamed = VENDORS.test(`${element.id} ${element.getAttribute('class')}`) && !element.querySelector('main, h1');
  return isInWidget(parent) || isNamed || floats(element);
});

/** Its colours are a syntax theme's. */
export const isHighlighted = (element: Element): boolean => closest(element, HIGHLIGHTED) !== undefined;
