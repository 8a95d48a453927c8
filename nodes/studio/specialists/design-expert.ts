// The design expert is code, not a model: it deals the Visual Director a sample, and gets the Builder its fonts.
import type { Catalogue } from '../catalogue/catalogue.ts';
import { sampleOf, samplePictures, sampleText } from '../catalogue/sample.ts';
import { fontTool } from '../catalogue/vendor.ts';
import { INPUT } from '../options.ts';
import type { KnownFields } from '../roles/fields.ts';
import type { State } from '../state.ts';
import type { Studio } from '../studio.ts';
import type { BuildContext } from './specialist.ts';

/** The run's own copy. A run whose workflow makes no use of the catalogue has none. */
function catalogueOf({ run }: Studio): Catalogue | undefined {
  const stored = run.input(INPUT.catalogue);
  return stored === undefined ? undefined : JSON.parse(stored);
}

/** The sample of the latest exploration. An extension's type is given, so it has none. */
export function sampleFields(studio: Studio, state: State): Partial<KnownFields> {
  const { options, workflow } = studio;
  const catalogue = catalogueOf(studio);
  const isGranted = workflow.roles['visual-director'].reads.includes('catalogueSample');
  if (!catalogue || !isGranted || options.intent === 'extend') return {};
  const explorations = new Set(Object.values(state.iterations).flatMap(({ lineage }) => lineage ?? []));
  const sample = sampleOf(catalogue, options.seed, explorations.size);
  return { catalogueSample: sampleText(sample), cataloguePictures: samplePictures(sample, options.project) };
}

export function addFont({ studio, tree }: BuildContext) {
  const { out, signal } = studio.run;
  const fonts = catalogueOf(studio)?.fonts;
  const tool = fonts && fontTool({ fonts, site: studio.path(tree), out, project: studio.options.project, signal });
  return tool && { ...tool, doing: 'adding a font' };
}
