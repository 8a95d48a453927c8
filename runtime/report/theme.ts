export type Tone = 'good' | 'warn' | 'bad' | 'soft';

const TONES: Record<string, Tone> = {
  ...{ passed: 'good', fixed: 'good', better: 'good' },
  ...{ errored: 'warn', medium: 'warn' },
  ...{ failed: 'bad', high: 'bad', regressed: 'bad', worse: 'bad' },
};

/** The colour of a status, a severity or a change. */
export const toneOf = (word: string): Tone | undefined => (Object.hasOwn(TONES, word) ? TONES[word] : undefined);

/** Styles the kit's parts. A page adds rules only for what it alone shows. */
export const THEME = `
:root { color-scheme: light dark; --paper: #fbfbf9; --ink: #1b1d1f; --soft: #565b61; --rule: #d9dad6; --panel: #f0f0ec;
  --good: #14663c; --warn: #8a4b00; --bad: #a4231c; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #151618; --ink: #ecedee; --soft: #a9aeb5; --rule: #363a3f; --panel: #202225;
    --good: #6fd39b; --warn: #f0b45e; --bad: #ff9088; }
}
*, ::before { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0 auto; max-width: 78rem; padding: clamp(1.5rem, 4vw, 3rem) 1.25rem 4rem; background: var(--paper);
  color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: anywhere; }
h1 { margin: 0 0 .6rem; font-size: clamp(1.9rem, 3.4vw, 2.75rem); line-height: 1.1; letter-spacing: -.02em; }
h2 { margin: 2.75rem 0 .5rem; padding-top: .75rem; border-top: 2px solid var(--ink); font-size: 1.3rem; }
h3 { margin: 0 0 .35rem; font-size: 1.05rem; }
p, ul, ol { margin: 0 0 .5rem; max-width: 50rem; }
ul, ol { padding-left: 1.3rem; }
li + li { margin-top: .35rem; }
dl, dd, figure { margin: 0; min-width: 0; }
a { color: inherit; text-underline-offset: .2em; }
img { display: block; width: 100%; height: auto; border: 1px solid var(--rule); }
summary { min-height: 2.75rem; padding: .7rem 0; cursor: pointer; font-size: .94rem; }
code, pre { font: .9em/1.5 ui-monospace, monospace; }
samp { font: inherit; }
pre, blockquote { margin: 0 0 .5rem; padding: 1rem; background: var(--panel); }
pre, blockquote, .text { white-space: pre-wrap; }
footer { margin-top: 3rem; }
button, input, select { min-height: 2.75rem; max-width: 100%; padding: 0 .7rem; border: 1px solid var(--soft);
  border-radius: 4px; background: var(--paper); color: inherit; font: inherit; }
:focus-visible { outline: 3px solid var(--ink); outline-offset: 2px; }
[hidden] { display: none !important; }
small, dt, thead, footer, .small { font-size: .875rem; }
small, dt, thead, footer, del, figcaption, ::placeholder, .soft, .lead { color: var(--soft); }
.good { color: var(--good); } .warn { color: var(--warn); } .bad, .bad small { color: var(--bad); }
.lead { max-width: none; margin-bottom: 1.25rem; }
.label { margin: 1rem 0 0; padding: .6rem .9rem; background: var(--panel); font-size: .94rem; }
.tag { margin-left: .4rem; padding: .15rem .5rem; background: var(--ink); color: var(--paper); font-size: .8rem; white-space: nowrap; }
header { display: grid; gap: 1.5rem 4rem; align-items: center; }
header > * { min-width: 0; }
.reason { font-size: 1.15rem; }
.glance { grid-column: 1 / -1; display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: .75rem 1.5rem;
  padding-top: 1rem; border-top: 1px solid var(--rule); }
.glance dd { font-size: 1.1rem; font-weight: 600; }
.facts { display: grid; gap: 0 1.5rem; margin: .5rem 0; font-size: .94rem; }
.facts dd { margin-bottom: .4rem; }
.notice { margin-top: 1.5rem; padding: 1rem 1.25rem .6rem; border: 2px solid var(--warn); }
.notice h2 { margin: 0 0 .5rem; padding: 0; border: 0; font-size: 1.1rem; }
.notice ul { max-width: none; }
.meter { position: relative; display: block; height: 6px; margin: .3rem 0;
  background: linear-gradient(90deg, currentColor var(--score), var(--rule) 0); }
.meter i { position: absolute; inset: -4px auto -4px var(--floor); width: 2px; margin-left: -2px; background: var(--ink); }
.shots { display: flex; gap: .5rem; align-items: start; }
.shots > * { flex: 1; width: 0; min-width: 0; }
.blank { max-width: none; padding: 2rem 1rem; border: 1px dashed var(--soft); color: var(--soft); text-align: center; }
.scroll { margin-bottom: 1rem; overflow-x: auto; }
table { width: 100%; border-collapse: collapse; font-size: .94rem; overflow-wrap: break-word; }
th, td { padding: .5rem .65rem; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: baseline; }
th:first-child { padding-left: 0; }
thead th { font-weight: 400; vertical-align: bottom; }
tbody th { font-weight: 600; }
td.short, tbody th.short { white-space: nowrap; } .long { min-width: 14rem; overflow-wrap: anywhere; } .number { text-align: right; }
.number + :not(.number) { padding-left: 2rem; }
td.marked { background: var(--panel); font-weight: 700; }
table a { display: inline-block; min-width: 2.75rem; margin: -.5rem 0; padding: .7rem 0; }
@media (min-width: 52rem) {
  header:has(aside) { grid-template-columns: 1fr var(--aside, 22rem); }
  .facts { grid-template-columns: var(--names, 14rem) minmax(0, 1fr); align-items: baseline; }
}
@media (max-width: 40rem) {
  thead, td:empty { display: none; }
  table, tbody { display: block; }
  tr { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); padding: .75rem 0; border-top: 1px solid var(--rule); }
  tbody :is(th, td):is(.short, .long, .number) { min-width: 0; padding: .25rem .4rem; border: 0; text-align: left; white-space: normal; overflow-wrap: anywhere; }
  tbody th, td.long { grid-column: 1 / -1; }
  td::before { content: attr(data-label); display: block; color: var(--soft); font-size: .8rem; font-weight: 400; }
}
@media print { figure, table { break-inside: avoid; } }
`;
