// A variant with one layer left out. It is only ever an edited workflow.yaml or an emptied reference.
import { join, posix, resolve } from 'node:path';
import { type Document, parseDocument } from 'yaml';
import { InputError } from '../../../runtime/errors.ts';
import { InnerPath, listTree, writeAtomic } from '../../../runtime/files.ts';
import { hashValue } from '../../../runtime/hash.ts';
import { assetPath } from '../../../runtime/prompts.ts';
import { readText } from '../../../runtime/text.ts';
import { suggestion } from '../../../runtime/yaml.ts';
import { readWorkflow } from '../../studio/prepare.ts';
import type { Workflow } from '../../studio/workflow/workflow.ts';

export interface Variant {
  workflow?: string | undefined;
  prompts?: string | undefined;
}

type Edit = (document: Document, workflow: Workflow) => void;

/** No role reads the field any more. */
const ungrant =
  (field: string): Edit =>
  (document, { roles }) => {
    for (const [role, { reads }] of Object.entries(roles)) {
      const kept = reads.filter((name) => name !== field);
      if (kept.length < reads.length) document.setIn(['roles', role, 'reads'], document.createNode(kept));
    }
  };

const LAYERS: Record<string, Edit> = {
  critique: ungrant('critique'),
  guidance: ungrant('guidance'),
  'mechanical-findings': ungrant('mechanicalFindings'),
  pivot(document, { budgets }) {
    for (const name of Object.keys(budgets)) document.setIn(['budgets', name, 'pivots'], 0);
  },
  refinement(document, { decisions }) {
    for (const [row, { decide }] of decisions.entries())
      if (decide === 'REFINE') document.setIn(['decisions', row, 'decide'], 'SHIP');
  },
  review(document, { steps }) {
    if (!steps.review) return;
    document.setIn(['steps', 'shortlist', 'on', 'chosen'], steps.review.on?.pass);
    for (const name of ['review', 'correct', 'confirm']) document.deleteIn(['steps', name]);
  },
  correction: (document) => document.set('correctionBatches', 0),
};
export const LAYER_NAMES = Object.keys(LAYERS);

function filesWithout(layer: string, base: Variant, project: string): Record<string, string> {
  const name = layer.trim().toLowerCase();
  const edit = Object.hasOwn(LAYERS, name) ? LAYERS[name] : undefined;
  if (edit) {
    const { text, workflow } = readWorkflow(project, base.workflow);
    const document = parseDocument(text);
    const untouched = document.toString();
    edit(document, workflow);
    return { 'workflow.yaml': document.toString() === untouched ? text : document.toString() };
  }
  const path = posix.normalize(layer.trim().replaceAll('\\', '/'));
  const folders = [...(base.prompts ? [base.prompts] : []), project];
  if (!/^references\/.+\.md$/.test(path) || !InnerPath.safeParse(path).success || !assetPath(path, folders)) {
    throw new InputError(
      `There is no layer "${layer}".${suggestion(name, LAYER_NAMES)} Name one of ${LAYER_NAMES.join(', ')}, or a file such as references/copy.md.`,
    );
  }
  const { prompts } = base;
  const own = prompts ? listTree(prompts).filter((file) => /^(agents|references)\/.+\.md$/.test(file)) : [];
  return { ...Object.fromEntries(own.map((file) => [file, readText(join(prompts ?? '', file))])), [path]: '' };
}

/** Writes the variant's files under the output folder, named by their content, where they can be read and reused. */
export function variantWithout(layer: string, base: Variant, project: string, out: string): Variant {
  const files = filesWithout(layer, base, project);
  const folder = resolve(out, 'meta', 'variants', hashValue(files).slice(0, 12));
  for (const [path, text] of Object.entries(files)) writeAtomic(join(folder, path), text);
  return 'workflow.yaml' in files ? { ...base, workflow: join(folder, 'workflow.yaml') } : { ...base, prompts: folder };
}
