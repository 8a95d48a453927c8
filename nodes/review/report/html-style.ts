/** Marks lie on screenshots, so their colours ignore the colour scheme. */
export const REVIEW_STYLE = `
body { max-width: 90rem; padding-top: 1.5rem; }
h2 { display: flex; flex-wrap: wrap; justify-content: space-between; gap: 0 1.5rem; margin: 2rem 0 .25rem; }
.count { margin-left: .5rem; font-size: 1rem; font-weight: 400; }
.note { max-width: 75rem; margin-bottom: .3rem; }
.spaced { margin-top: 1.5rem; }
.label { max-width: 46rem; margin-top: .6rem; }
.scroll { max-width: 60rem; margin-top: 1.25rem; }
.links a { display: inline-flex; align-items: center; min-width: 2.75rem; min-height: 2.75rem; }
.primary { --mark: #c4221a; } .advisory { --mark: #8f5200; } .waived { --mark: #565b61; }
b.primary { color: var(--bad); } b.advisory { color: var(--warn); }
.pair, .single, .screens { display: grid; gap: 1.5rem; align-items: start; grid-template-columns: minmax(0, 1fr); }
.pair, .single { margin-top: 1rem; }
.findings { margin: 0; padding: 0; max-width: 46rem; list-style: none; }
.findings > li { margin: 0; padding: 1rem 0 .5rem; border-top: 1px solid var(--rule); }
.findings > li:first-child { padding-top: 0; border: 0; }
.findings h3 { display: flex; align-items: center; gap: .5rem; margin: 0; }
.findings p { margin-bottom: .5rem; }
.tags { color: var(--soft); font-size: .875rem; }
.findings .links { display: flex; gap: 1.25rem; margin: -.5rem 0 0; font-size: .875rem; }
.findings summary { font-size: .875rem; font-weight: 400; }
.crop { margin-bottom: .6rem; }
.crop img { width: auto; max-width: 100%; max-height: 9rem; object-fit: contain; }
.pin { flex: none; min-width: 1.4rem; padding: 0 .2rem; border-radius: .25rem; background: var(--mark); color: #fff;
  font: 700 .8rem/1.4rem system-ui, sans-serif; text-align: center; }
.screens h3, figcaption, .facts dt { text-transform: capitalize; }
.screens h3 span { font-size: .875rem; font-weight: 400; }
.screens .mobile { max-width: 390px; }
.screen { margin-bottom: .4rem; border: 1px solid var(--rule); overflow: clip; }
.screen > div { position: relative; }
.screen img { border: 0; }
.mark { position: absolute; outline: 2px solid var(--mark); outline-offset: 2px; scroll-margin: 35vh 0; }
.mark.advisory, .mark.waived { outline-style: dashed; }
.mark:target { z-index: 1; box-shadow: 0 0 0 2px #fff, 0 0 0 200vmax rgb(0 0 0 / .5); }
.pins { position: absolute; z-index: 2; display: flex; gap: 2px; top: max(0px, var(--y) - 1.65rem);
  left: max(0px, min(var(--x) - 4px, 100% - var(--n) * 1.6rem)); }
.pins.beside { top: max(0px, var(--y) - 4px); left: auto; right: calc(100% - var(--x) + 4px); }
.pins .pin { box-shadow: 0 0 0 1px #fff; }
.trio { display: grid; gap: .75rem; margin-bottom: 1rem; }
.trio.mobile { max-width: 50rem; grid-template-columns: repeat(3, minmax(0, 1fr)); }
figcaption { font-size: .875rem; }
@media (min-width: 46rem) {
  .screens { grid-template-columns: minmax(0, 3fr) minmax(0, 1fr); gap: 1rem; }
  .trio { grid-template-columns: repeat(3, minmax(0, 1fr)); }
}
@media screen and (min-width: 70rem) {
  .pair { grid-template-columns: 25rem minmax(0, 1fr); }
  .pair .findings { position: sticky; top: 1rem; max-height: calc(100vh - 2rem); padding-right: 1rem; overflow-y: auto; }
}
`;
