// The frame of the lane's two pages. Each is one file that loads nothing.
import type { PNG } from 'pngjs';
import { Html, html } from '../../runtime/markup.ts';
import { STYLE } from '../lab/report/html-assets.ts';
import { dataUrl } from './pictures.ts';

const OWN_STYLE = `
header { display: block; max-width: 52rem; } header p + p, .note { margin-top: .4rem; }
h1 { font-size: clamp(1.75rem, 4vw, 2.5rem); }
a { color: inherit; } .note { max-width: 52rem; }
.proposals { max-width: 52rem; margin: 0; padding-left: 1.4rem; } .proposals li { margin-bottom: 1rem; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 21rem), 1fr)); gap: 1.75rem 1.5rem; margin-top: 1rem; }
.cards.small { grid-template-columns: repeat(auto-fill, minmax(min(100%, 14rem), 1fr)); }
@media (min-width: 40rem) { .cards.paired { grid-template-columns: 1fr 1fr; } }
figure { min-width: 0; margin: 0; } figcaption { margin-top: .4rem; }
figcaption a { display: inline-block; padding: .7rem 0; margin: -.5rem 0; font-weight: 600; }
.screens { display: flex; gap: .4rem; align-items: start; }
.screens img { width: 0; min-width: 0; outline: 1px solid var(--rule); }
.screens p { display: grid; place-items: center; width: 100%; aspect-ratio: 2.1; background: var(--panel); }
`;

export const metaPage = (title: string, body: Html): string =>
  html`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>${title}</title><link rel="icon" href="data:,"><style>${new Html(STYLE + OWN_STYLE)}</style></head>
<body>${body}</body></html>
`.markup;

/** Side by side and of one height. */
export const screensOf = (screens: readonly PNG[], runId: string): Html =>
  html`<div class="screens">${screens.map(
    (screen, index) =>
      html`<img style="flex:${Math.round((1000 * screen.width) / screen.height)}" alt="The first screen of ${runId}, at viewport ${index + 1}" src="${dataUrl(screen)}">`,
  )}${screens.length === 0 && html`<p class="soft">No site</p>`}</div>`;
