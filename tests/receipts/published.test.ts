import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { auditRun } from '../../graphs/verify.ts';
import { publishFiles, readPublished, writePublished } from '../../nodes/site/published.ts';
import { copyTree, hashFile, treeHash } from '../../runtime/files.ts';
import { startRun } from '../../runtime/journal/run.ts';
import { step } from '../../runtime/journal/step.ts';
import { packagePath } from '../../runtime/package.ts';
import { tempDir } from '../support/workspace.ts';

const FILES = ['codify/DESIGN.md', 'codify/tokens.json', 'codify/tokens.css', 'report.md'];

/** An output folder that shows the stored Studio run. */
function published() {
  const out = tempDir();
  const dir = join(out, 'runs/ferry');
  fs.copySync(packagePath('tests/data/studio-v1/runs/ferry'), dir);
  copyTree(join(dir, 'finish/corrected-site'), join(out, 'site'));
  const { hashes } = publishFiles({ out, dir, input: () => undefined }, FILES);
  writePublished(out, 'ferry', { ...hashes, site: treeHash(join(out, 'site')) });
  return out;
}

/** A later run that publishes some files and no site. */
const publishing = (out, files) =>
  startRun({ kind: 'own' }, { out, runId: 'later' }, async (run) => {
    const write = (_, context) => ({ paths: Object.entries(files).map(([path, text]) => context.write(path, text)) });
    const { paths } = await step(run, 'write', { run: write })({});
    writePublished(out, 'ferry', publishFiles(run, paths).hashes);
    return { exitCode: 0, result: {} };
  });

const problemsOf = (out, runId = 'ferry') => auditRun(runId, { out }).problems;

it('names each published file that was changed or removed', () => {
  const out = published();
  expect(auditRun('ferry', { out }).checked.at(-1)).toBe(
    'what it published: DESIGN.md, report.md, site/, tokens.css, tokens.json',
  );
  fs.appendFileSync(join(out, 'tokens.css'), ' ');
  fs.removeSync(join(out, 'report.md'));
  expect(problemsOf(out)).toEqual([
    "the published report.md is missing; the run's own is report.md",
    "the published tokens.css has changed; the run's own is codify/tokens.css",
  ]);
});

it('is not put off by a marker that was edited to match', () => {
  const out = published();
  fs.appendFileSync(join(out, 'report.md'), 'All is well.');
  copyTree(join(out, 'runs/ferry/iterations/1/site'), join(out, 'site'));
  const forged = { 'report.md': hashFile(join(out, 'report.md')), site: treeHash(join(out, 'site')) };
  writePublished(out, 'ferry', { ...readPublished(out).hashes, ...forged });
  expect(problemsOf(out)).toEqual([
    expect.stringContaining("report.md is not this run's"),
    expect.stringContaining("site is not this run's"),
  ]);
});

it('holds a file to the run that published it last, of whatever kind', async () => {
  const out = published();
  await publishing(out, { 'codify/tokens.css': ':root {}', 'finish/changes.patch': 'diff' });
  expect([problemsOf(out), problemsOf(out, 'later')]).toEqual([[], []]);
  fs.appendFileSync(join(out, 'changes.patch'), '+more');
  expect([problemsOf(out), problemsOf(out, 'later')]).toEqual([
    [],
    [expect.stringContaining('the published changes.patch has changed')],
  ]);
});
