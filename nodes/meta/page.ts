// What the lane's two pages share.
import type { PNG } from 'pngjs';
import { type Html, html } from '../../runtime/markup.ts';
import { dataUrl } from './pictures.ts';

export const META_STYLE = `
.proposals li { margin-bottom: 1rem; } .proposals p, figcaption p { margin: 0; }
.cards { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 21rem), 1fr)); gap: 1.75rem 1.5rem; margin-top: 1rem; }
.cards.small { grid-template-columns: repeat(auto-fill, minmax(min(100%, 14rem), 1fr)); }
@media (min-width: 40rem) { .cards.paired { grid-template-columns: 1fr 1fr; } }
figcaption { margin-top: .4rem; color: inherit; font-size: .94rem; }
figcaption a { display: inline-block; padding: .7rem 0; margin: -.5rem 0; font-weight: 600; }
`;

/** Side by side and of one height. */
export const screensOf = (screens: readonly PNG[], runId: string): Html =>
  html`<div class="shots">${screens.map(
    (screen, index) =>
      html`<img style="flex:${Math.round((1000 * screen.width) / screen.height)}" alt="The first screen of ${runId}, at viewport ${index + 1}" src="${dataUrl(screen)}">`,
  )}${screens.length === 0 && html`<p class="blank">No site</p>`}</div>`;
