export const STYLE = `
header { --aside: 1fr; align-items: start; }
h3 { margin-top: 1rem; color: var(--soft); font-size: .8rem; letter-spacing: .04em; text-transform: uppercase; }
.misses { font-weight: 600; }
.tally { display: flex; gap: 2px; height: .75rem; margin: 1rem 0 .6rem; }
.tally > * { min-width: 4px; background: currentColor; border-radius: 2px; }
.scores { display: grid; grid-template-columns: minmax(0, max-content) minmax(2rem, 1fr) auto; gap: .2rem .75rem; align-items: center; font-size: .94rem; }
.score { display: contents; } .score b, .score small { white-space: nowrap; }
.score b { text-align: right; } .score:first-child { font-weight: 700; }
.score small { display: none; font-weight: 400; } .score:not(.bad) .meter { color: var(--soft); }
.chips, .filters { display: flex; flex-wrap: wrap; gap: .5rem; margin: .75rem 0; align-items: center; }
.chips button { border-color: var(--rule); cursor: pointer; } .chips button:hover { background: var(--panel); }
input { flex: 1 1 16rem; }
.case { border-bottom: 1px solid var(--rule); font-size: .94rem; }
summary { display: grid; grid-template-columns: .75rem 4.25rem minmax(0, 1fr) 3.25rem; gap: 0 .6rem; padding: .65rem .5rem; }
summary::before { content: '›'; color: var(--soft); } [open] > summary::before { content: '⌄'; }
summary:hover, .case[open] { background: var(--panel); }
.gist { grid-area: 2 / 2 / 3 / 5; color: var(--soft); }
.split { --names: 9rem; display: grid; gap: 0 3rem; padding: 0 .5rem 1.25rem; } .split > * { min-width: 0; }
.problems { max-width: none; padding: 0 .5rem; list-style: none; }
@media (min-width: 56rem) {
  .scores { grid-template-columns: minmax(0, max-content) minmax(2rem, 1fr) auto auto; } .score small { display: block; }
  summary { grid-template-columns: .75rem 4.25rem 16rem minmax(0, 1fr) 3.25rem; }
  .gist { grid-area: 1 / 4; }
  .split { grid-template-columns: 2fr 3fr; } .split, .problems { padding-left: 1.85rem; }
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
