export const STYLE = `
:root { color-scheme: light dark; --paper: #fbfbf9; --ink: #1b1d1f; --soft: #565b61; --rule: #d9dad6; --panel: #f0f0ec;
  --passed: #14663c; --errored: #8a4b00; --failed: #a4231c; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #151618; --ink: #ecedee; --soft: #a9aeb5; --rule: #363a3f; --panel: #202225;
    --passed: #6fd39b; --errored: #f0b45e; --failed: #ff9088; }
}
*, ::before { box-sizing: border-box; }
body { margin: 0 auto; max-width: 76rem; padding: 2rem 1.25rem 4rem; background: var(--paper); color: var(--ink);
  font: .95rem/1.5 system-ui, sans-serif; font-variant-numeric: tabular-nums; overflow-wrap: break-word; }
h1 { margin: .1rem 0 .4rem; font-size: clamp(2rem, 5vw, 3rem); line-height: 1.1; letter-spacing: -.02em; }
h2 { margin: 2.25rem 0 .6rem; font-size: 1.15rem; }
h3 { margin: 1rem 0 .3rem; color: var(--soft); font-size: .8rem; letter-spacing: .04em; text-transform: uppercase; }
p, ul, dl, dd { margin: 0; }
.soft, dt, th { color: var(--soft); }
.passed, .fixed, .better { color: var(--passed); } .failed, .high, .regressed, .worse { color: var(--failed); } .errored, .medium { color: var(--errored); }
header { display: grid; gap: 1.5rem 4rem; align-items: start; }
header > * , .split > * { min-width: 0; }
.lead { font-size: 1.15rem; }
.misses { margin-top: .75rem; padding-left: 1.1rem; font-weight: 600; }
.tally { display: flex; gap: 2px; height: .75rem; margin: 1rem 0 .6rem; }
.tally > * { min-width: 4px; background: currentColor; border-radius: 2px; }
.scores { display: grid; grid-template-columns: minmax(0, max-content) minmax(2rem, 1fr) auto; gap: .2rem .75rem; align-items: center; }
.score { display: contents; } .score b, .score small { white-space: nowrap; }
.score b { text-align: right; } .score:first-child { font-weight: 700; }
.score small { display: none; color: var(--soft); font-weight: 400; }
.bar { position: relative; height: .5rem; background: var(--rule); border-radius: 2px; }
.bar i { display: block; height: 100%; background: var(--soft); border-radius: 2px; }
.failed > .bar i { background: var(--failed); }
.bar u { position: absolute; top: -.25rem; width: 2px; height: 1rem; margin-left: -2px; background: var(--ink); }
.chips { display: flex; flex-wrap: wrap; gap: .5rem; margin-top: 1rem; }
.chips button { border-color: var(--rule); cursor: pointer; } .chips button:hover { background: var(--panel); }
.scroll { overflow-x: auto; }
table { width: 100%; border-collapse: collapse; }
th, td { padding: .4rem 1.25rem .4rem 0; border-bottom: 1px solid var(--rule); text-align: left; vertical-align: top; }
th { font-size: .85rem; font-weight: 500; white-space: nowrap; }
td:first-child { font-weight: 600; } .short { white-space: nowrap; } .long { min-width: 14rem; }
.number { text-align: right; }
.filters { display: flex; flex-wrap: wrap; gap: .5rem; margin-bottom: .75rem; align-items: center; }
button, input, select { min-height: 2.75rem; max-width: 100%; padding: 0 .7rem; border: 1px solid var(--soft); border-radius: 4px; background: var(--paper); color: inherit; font: inherit; }
input { flex: 1 1 16rem; } ::placeholder { color: var(--soft); }
:focus-visible { outline: 2px solid var(--ink); outline-offset: 2px; }
.case { border-bottom: 1px solid var(--rule); }
summary { display: grid; grid-template-columns: .75rem 4.25rem minmax(0, 1fr) 3.25rem; gap: 0 .6rem; padding: .65rem .5rem; cursor: pointer; }
summary::before { content: '›'; color: var(--soft); } [open] > summary::before { content: '⌄'; }
summary:hover, .case[open] { background: var(--panel); }
.gist { grid-area: 2 / 2 / 3 / 5; color: var(--soft); }
.split { display: grid; gap: 0 3rem; padding: 0 .5rem 1.25rem; }
.problems { padding: 0 .5rem; list-style: none; } .problems li { margin-bottom: .3rem; }
.text { white-space: pre-wrap; }
dl { display: grid; gap: 0 1rem; } dd { margin-bottom: .35rem; } dt { font-size: .85rem; line-height: 1.7; }
del { color: var(--soft); }
footer { margin-top: 2.5rem; font-size: .85rem; }
@media (max-width: 40rem) {
  thead { display: none; }
  table, tbody { display: block; }
  tr { display: flex; flex-wrap: wrap; gap: 0 1rem; padding: .5rem 0; border-bottom: 1px solid var(--rule); }
  td { min-width: 0; padding: 0; border: 0; } td.short { white-space: normal; } td:empty { display: none; }
  td:first-child, td.long { flex: 0 0 100%; min-width: 0; }
  td + td::before { content: attr(data-label) ' '; color: var(--soft); font-size: .85rem; }
}
@media (min-width: 56rem) {
  header { grid-template-columns: 1fr 1fr; }
  .scores { grid-template-columns: minmax(0, max-content) minmax(2rem, 1fr) auto auto; } .score small { display: block; }
  summary { grid-template-columns: .75rem 4.25rem 16rem minmax(0, 1fr) 3.25rem; }
  .gist { grid-area: 1 / 4; }
  .split { grid-template-columns: 2fr 3fr; } .split, .problems { padding-left: 1.85rem; }
  dl { grid-template-columns: 9rem minmax(0, 1fr); }
}
`;

/** The page reads the same without it. It only hides rows. */
export const SCRIPT = `
const filters = document.querySelector('.filters');
const [search, status, group] = filters.querySelectorAll('input, select');
const cases = [...document.querySelectorAll('.case')];
function filter() {
  const words = search.value.toLowerCase().split(/\\s+/);
  for (const item of cases) {
    const text = item.textContent.toLowerCase();
    item.hidden = !words.every((word) => text.includes(word)) ||
      (status.selectedIndex > 0 && item.dataset.status !== status.value) ||
      (group.selectedIndex > 0 && item.dataset.group !== group.value);
  }
  filters.querySelector('output').textContent = cases.filter((item) => !item.hidden).length + ' shown';
}
for (const chip of document.querySelectorAll('.chips button')) {
  chip.addEventListener('click', () => {
    search.value = chip.value;
    filter();
    search.focus();
    filters.scrollIntoView();
  });
}
filters.addEventListener('input', filter);
filter();
`;
