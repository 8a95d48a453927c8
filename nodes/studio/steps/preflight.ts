import { readFileSync } from 'node:fs';
import { compareTiles } from '../../../browser/difference.ts';
import { describeScan, scanTree } from '../scan.ts';
import { isFullyRendered } from '../scoring.ts';
import { from, type Iteration, iterationOf, patch, type Scan, type State } from '../state.ts';
import { inLoop, iterationDir, type Studio, type StudioStep, siteOf } from '../studio.ts';

function measureChange(studio: Studio, state: State, scan: Scan): Iteration['change'] {
  const since = state.current - 1;
  const before = iterationOf(state, since).scan;
  if (!before || !isFullyRendered(before) || !isFullyRendered(scan)) return undefined;

  const tilesOf = ({ captures }: Scan, index: number) =>
    (captures[index]?.tiles ?? []).map((path) => readFileSync(studio.path(path)));
  const counts = scan.captures.map((_, index) => compareTiles(tilesOf(before, index), tilesOf(scan, index)));
  const total = (key: keyof (typeof counts)[number]) => counts.reduce((sum, count) => sum + count[key], 0);
  const share = total('changedPixels') / Math.max(1, total('totalPixels'));

  const { unchangedBelow, sameLookBelow } = studio.workflow.change;
  const pivoted = iterationOf(state).origin === 'pivot';
  const stillVerdict = pivoted ? 'looks-the-same' : 'changed-nothing';
  const verdict = share < (pivoted ? sameLookBelow : unchangedBelow) ? stillVerdict : 'changed';
  return { since, share: Number(share.toFixed(6)), verdict };
}

export function describeChange({ share, verdict }: NonNullable<Iteration['change']>): string {
  const remark = {
    changed: '',
    'changed-nothing': ', so the REFINE changed nothing visible',
    'looks-the-same': ', so the PIVOT looks the same',
  };
  return `${Number((share * 100).toPrecision(2))}% of pixels changed${remark[verdict]}`;
}

export const preflight: StudioStep = {
  ...inLoop,
  async run(state, context, studio) {
    if (studio.lossOf(state.current)) return {};
    const folder = iterationDir(state.current);
    const { treeHash } = from('build', iterationOf(state).build);
    const scan = await scanTree(studio, state, context, {
      tree: siteOf(state.current),
      treeHash,
      folder,
    });
    const change = measureChange(studio, state, scan);
    if (change) context.writeJson(`${folder}/change.json`, { version: 1, ...change });
    context.say([describeScan(scan), ...(change ? [describeChange(change)] : [])].join('; '));
    return patch(state, { scan, change });
  },
};
