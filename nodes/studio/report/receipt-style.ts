export const RECEIPT_STYLE = `
.scores { display: grid; grid-template-columns: repeat(2, 1fr); gap: .5rem 1.5rem; }
.scores b { font-size: 1.5rem; line-height: 1.2; }
header .scores { row-gap: 1.25rem; }
header .scores b { font-size: 2.1rem; }
.pair { display: grid; gap: 1.5rem 2rem; grid-template-columns: repeat(auto-fit, minmax(min(26rem, 100%), 1fr)); margin-bottom: .5rem; }
.pair figure { display: grid; grid-row: span 2; grid-template-rows: subgrid; row-gap: 0; }
figcaption { margin-bottom: .5rem; }
figcaption b { margin-right: .4rem; color: var(--ink); }
.choices { display: grid; gap: 1rem; margin-bottom: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); }
.choices > * { padding: 1rem 1rem .5rem; border: 1px solid var(--rule); font-size: .94rem; }
.choices > .chosen { border-color: var(--ink); background: var(--ink); color: var(--paper); }
.chosen small { color: inherit; }
.build { display: grid; gap: 1rem 2rem; padding: 1.25rem 0; border-top: 1px solid var(--rule); }
.build:last-child { padding-bottom: 0; }
.build .scores { margin: .5rem 0 .75rem; }
@media (min-width: 52rem) {
  .build { grid-template-columns: minmax(16rem, 1fr) 2fr; }
  .build .scores { grid-template-columns: repeat(4, 1fr); }
}
@media print { .build, .choices { break-inside: avoid; } }
`;
