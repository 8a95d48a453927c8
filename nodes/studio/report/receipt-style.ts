export const RECEIPT_STYLE = `
:root { color-scheme: light dark; --paper: #fbfbf9; --ink: #1b1d1f; --soft: #565b61; --rule: #d9dad6; --panel: #f0f0ec;
  --good: #14663c; --warn: #8a4b00; --bad: #a4231c; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #151618; --ink: #ecedee; --soft: #a9aeb5; --rule: #363a3f; --panel: #202225;
    --good: #6fd39b; --warn: #f0b45e; --bad: #ff9088; }
}
* { box-sizing: border-box; print-color-adjust: exact; }
body { margin: 0 auto; max-width: 78rem; padding: clamp(1.5rem, 4vw, 3rem) 1.25rem 4rem; background: var(--paper);
  color: var(--ink); font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: 0 0 .6rem; color: var(--tone); font-size: clamp(1.9rem, 3.4vw, 2.75rem); line-height: 1.1; letter-spacing: -.02em; }
h2 { margin: 3rem 0 .5rem; padding-top: .75rem; border-top: 2px solid var(--ink); font-size: 1.3rem; }
h3 { margin: 0 0 .35rem; font-size: 1.05rem; }
p, ul { margin: 0 0 .5rem; max-width: 50rem; }
ul { padding-left: 1.2rem; }
li + li { margin-top: .35rem; }
dl, dd, figure { margin: 0; }
img { display: block; width: 100%; height: auto; border: 1px solid var(--rule); }
summary { padding: .7rem 0; cursor: pointer; font-size: .94rem; }
code { font: .9em ui-monospace, monospace; }
small, dt, thead { font-size: .85rem; }
.soft, .lead, dt, thead, small { color: var(--soft); }
.bad, .bad small { color: var(--bad); }
.lead { max-width: none; margin-bottom: 1.25rem; }
.label { margin: 1rem 0 0; padding: .6rem .9rem; background: var(--panel); font-size: .94rem; }
.met { --tone: var(--good); } .short { --tone: var(--warn); } .rejected { --tone: var(--bad); }
header { display: grid; gap: 1.5rem 4rem; align-items: center; }
.reason { font-size: 1.15rem; }
.scores { display: grid; grid-template-columns: repeat(2, 1fr); gap: .5rem 1.5rem; }
.scores b { font-size: 1.5rem; line-height: 1.2; }
header .scores { row-gap: 1.25rem; }
header .scores b { font-size: 2.1rem; }
.meter { position: relative; display: block; height: 6px; margin: .3rem 0;
  background: linear-gradient(90deg, currentColor var(--score), var(--rule) 0); }
.meter::after { content: ""; position: absolute; inset: -4px auto -4px var(--floor); width: 2px; background: var(--ink); }
.glance { grid-column: 1 / -1; display: grid; grid-template-columns: repeat(auto-fit, minmax(9.5rem, 1fr)); gap: .75rem 1.5rem;
  padding-top: 1rem; border-top: 1px solid var(--rule); }
.glance dd { font-size: 1.1rem; font-weight: 600; }
.notice { margin-top: 1.5rem; padding: 1rem 1.25rem .6rem; border: 2px solid var(--warn); }
.notice h2 { margin: 0 0 .5rem; padding: 0; border: 0; font-size: 1.1rem; }
.notice ul { max-width: none; }
.pair { display: grid; gap: 1.5rem 2rem; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); margin-bottom: .5rem; }
.pair figure { display: grid; grid-row: span 2; grid-template-rows: subgrid; row-gap: 0; }
figcaption { margin-bottom: .5rem; color: var(--soft); }
figcaption b { margin-right: .4rem; color: var(--ink); }
.shots { display: flex; gap: .5rem; align-items: start; }
.shots > * { flex: 1; min-width: 0; }
.blank { max-width: none; padding: 2rem 1rem; border: 1px dashed var(--soft); color: var(--soft); text-align: center; }
blockquote { margin: 0; padding: 1rem; background: var(--panel); white-space: pre-line; }
.choices { display: grid; gap: 1rem; margin-bottom: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); }
.choices > * { padding: 1rem 1rem .5rem; border: 1px solid var(--rule); font-size: .94rem; }
.choices > .chosen { border-color: var(--ink); background: var(--ink); color: var(--paper); }
.chosen small { color: inherit; }
.build { display: grid; gap: 1rem 2rem; padding: 1.25rem 0; border-top: 1px solid var(--rule); }
.build:last-child { padding-bottom: 0; }
.build .scores { margin: .5rem 0 .75rem; }
.tag { margin-left: .4rem; padding: .15rem .5rem; background: var(--ink); color: var(--paper); font-size: .8rem; white-space: nowrap; }
table { width: 100%; margin-bottom: 1rem; border-collapse: collapse; font-variant-numeric: tabular-nums; overflow-wrap: normal; }
th, td { padding: .55rem .75rem; border-bottom: 1px solid var(--rule); text-align: left; }
th:first-child { padding-left: 0; }
thead th { font-weight: 400; vertical-align: bottom; }
.saw { background: var(--panel); font-weight: 700; }
.facts { display: grid; gap: 0 1.5rem; margin: 1rem 0 .5rem; font-size: .94rem; }
.facts dd { margin-bottom: .4rem; }
@media (min-width: 52rem) {
  header:has(.scores) { grid-template-columns: 1fr 22rem; }
  .build { grid-template-columns: minmax(16rem, 1fr) 2fr; }
  .build .scores { grid-template-columns: repeat(4, 1fr); }
  .facts { grid-template-columns: 14rem 1fr; align-items: baseline; }
}
@media (max-width: 51.99rem) {
  thead { display: none; }
  tbody tr { display: grid; grid-template-columns: repeat(2, 1fr); padding: .75rem 0; border-top: 1px solid var(--rule); }
  tbody th { grid-column: 1 / -1; padding: 0 0 .25rem; border: 0; }
  td { padding: .3rem .4rem; border: 0; }
  td::before { content: attr(data-label); display: block; color: var(--soft); font-size: .8rem; font-weight: 400; }
}
@media print { .build, .choices, figure, table { break-inside: avoid; } }
`;
