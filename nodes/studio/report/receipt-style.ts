export const RECEIPT_STYLE = `
:root { color-scheme: light dark; --paper: #fbfbf9; --ink: #1b1d1f; --soft: #565b61; --rule: #d9dad6; --panel: #f0f0ec;
  --good: #14663c; --warn: #8a4b00; --bad: #a4231c; }
@media (prefers-color-scheme: dark) {
  :root { --paper: #151618; --ink: #ecedee; --soft: #a9aeb5; --rule: #363a3f; --panel: #202225;
    --good: #6fd39b; --warn: #f0b45e; --bad: #ff9088; }
}
* { box-sizing: border-box; }
body { margin: 0 auto; max-width: 70rem; padding: 2.5rem 1.25rem 4rem; background: var(--paper); color: var(--ink);
  font: 1rem/1.5 system-ui, sans-serif; overflow-wrap: anywhere; }
h1 { margin: .2rem 0 .5rem; font-size: clamp(1.9rem, 5vw, 3rem); line-height: 1.1; letter-spacing: -.02em; }
h2 { margin: 3rem 0 1rem; padding-top: .75rem; border-top: 2px solid var(--ink); font-size: 1.3rem; }
h3 { margin: 0 0 .35rem; font-size: 1.05rem; }
p, ul { margin: 0 0 .6rem; max-width: 46rem; }
ul { padding-left: 1.2rem; }
img { display: block; width: 100%; height: auto; border: 1px solid var(--rule); }
summary { padding: .65rem 0; cursor: pointer; font-weight: 600; }
code { font: .9em ui-monospace, monospace; }
.soft, dt { color: var(--soft); }
.good { color: var(--good); } .warn { color: var(--warn); } .bad { color: var(--bad); }
.label { max-width: none; margin-top: 1rem; padding: .7rem 1rem; background: var(--panel); }
.shots { display: flex; gap: 1rem; margin-top: 1.5rem; align-items: start; }
.shots > * { min-width: 0; }
.choices { display: grid; gap: 1rem; margin-bottom: 1.5rem; grid-template-columns: repeat(auto-fit, minmax(min(16rem, 100%), 1fr)); }
.choices > * { padding: 1rem; border: 1px solid var(--rule); font-size: .94rem; }
.choices > .chosen { border: 2px solid var(--ink); background: var(--panel); }
.build, .role { display: grid; gap: .5rem 1.5rem; padding: 1.25rem 0; border-bottom: 1px solid var(--rule); }
.build:last-child, .role:last-child { border: 0; padding-bottom: 0; }
.scores { display: flex; flex-wrap: wrap; gap: .5rem 1.75rem; margin: .6rem 0 .8rem; }
.scores dt { font-size: .85rem; }
.scores b { font-size: 1.6rem; line-height: 1.2; }
dd { margin: 0; }
.facts { display: grid; gap: 0 1.5rem; margin: 0 0 1rem; }
.facts dd { margin-bottom: .5rem; }
@media (min-width: 46rem) {
  .build { grid-template-columns: 22rem 1fr; }
  .role, .facts { grid-template-columns: 14rem 1fr; }
}
`;
