import { html } from '../../../runtime/markup.ts';
import { plural } from '../../../runtime/text.ts';
import type { EmbedImage } from './images.ts';
import type { Report, TargetResult } from './result.ts';
import { countRules, FIX_LABEL } from './words.ts';

const MAX_PATCH_LINES = 600;
const MAX_LINE_CHARS = 400;
const LINE_CLASS: Record<string, string> = { '+': 'good', '-': 'bad', '@': 'soft' };

function patchBlock(patch: string) {
  const lines = patch.trimEnd().split(/\r?\n/);
  const shown = lines
    .slice(0, MAX_PATCH_LINES)
    .map(
      (line) =>
        html`<span class="${LINE_CLASS[line.charAt(0)]}">${line.slice(0, MAX_LINE_CHARS)}${line.length > MAX_LINE_CHARS && '…'}</span>\n`,
    );
  return html`<pre>${shown}${lines.length > MAX_PATCH_LINES && '… The patch file holds the rest.'}</pre>`;
}

function outcomeBlock({ target, confirmation }: TargetResult, embed: EmbedImage) {
  if (!confirmation) return false;
  const { resolved, remaining, introduced, regressions, pictures } = confirmation;
  const items = (label: string, tone: string, findings: typeof resolved) =>
    findings.map(
      ({ rule, message }) => html`<li><b class="${tone}">${label}</b> ${rule}: <samp>${message}</samp></li>`,
    );
  const rows = pictures.map(({ viewport, screen, changedPixels, ...shots }, index) => {
    const name = `${viewport}, screen ${screen}`;
    const figures = (['before', 'after', 'difference'] as const).map((kind) => {
      const picture = embed(shots[kind], `${kind}: ${name}`);
      return html`<figure><figcaption>${kind}</figcaption>${picture || html`<p class="soft">${shots[kind] ?? 'None.'}</p>`}</figure>`;
    });
    const isFirst = pictures.findIndex((other) => other.viewport === viewport) === index;
    return html`<details ${isFirst && html`open`}><summary>${name}: ${changedPixels.toLocaleString('en')} pixels changed</summary><div class="trio ${viewport}">${figures}</div></details>`;
  });
  return html`<h3 class="spaced">${target}</h3><ul>
${regressions.map((said) => html`<li><b class="bad">Worse</b> <samp>${said}</samp></li>`)}
${items('Resolved', 'good', resolved)}
${remaining.length > 0 && html`<li><b class="warn">Still open</b> ${countRules(remaining)}</li>`}
${items(
  'New',
  'warn',
  introduced.filter(({ severity }) => severity === 'advisory'),
)}
${pictures.length === 0 && html`<li>No pixel changed.</li>`}</ul>${rows}`;
}

export function fixSection({ fix, targets }: Report, patch: string, embed: EmbedImage) {
  if (!fix) return false;
  const files = fix.status === 'applied' ? 'The findings below are those that are left.' : 'Your files are unchanged.';
  return html`<section><h2>${FIX_LABEL[fix.status]}</h2>
<p>${fix.reason} ${files}</p>
${fix.summary && html`<p class="soft">The fixer's account: ${fix.summary}</p>`}
${fix.patch && html`<details><summary>The patch, ${fix.patch}: ${plural(fix.files.length, 'file')}</summary>${patchBlock(patch)}</details>`}
${targets.map((target) => outcomeBlock(target, embed))}</section>`;
}
