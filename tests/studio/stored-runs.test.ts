// Runs that a release wrote. They are never regenerated: a new format adds its own folder, and these must still open.
import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../../runtime/package.ts';
import { studio } from '../support/studio-cast.ts';

async function opened() {
  const space = await studio();
  fs.copySync(packagePath('tests/data/studio-v1/runs'), space.out('runs'));
  return space;
}

describe('a finished Studio run of format 1', () => {
  it('verifies, lists and shows its result', async () => {
    const space = await opened();
    expect((await space.cli('verify', 'ferry', '--json')).result).toMatchObject({ ok: true });
    expect((await space.cli('runs')).stdout).toMatch(/ferry +studio +finished +quality-floor-met/);
    const { code, result } = await space.cli('resume', 'ferry', '--json');
    expect({ code, ...result }).toMatchObject({
      code: 0,
      decisions: ['REFINE', 'SHIP'],
      finalTree: 'finish/corrected-site',
    });
  });

  it('resumes from every one of its receipts when only its terminal event is missing', async () => {
    const space = await opened();
    const journal = space.out('runs/ferry/events.jsonl');
    const lines = fs.readFileSync(journal, 'utf8').trimEnd().split('\n');
    fs.writeFileSync(journal, `${lines.slice(0, -1).join('\n')}\n`);

    const { code, result } = await space.cli('resume', 'ferry', '--json');
    expect({ code, ...result }).toMatchObject({ code: 0, ...JSON.parse(lines.at(-1)).result });
    const added = fs
      .readFileSync(journal, 'utf8')
      .trimEnd()
      .split('\n')
      .slice(lines.length - 1)
      .map(JSON.parse);
    expect(added.map(({ type }) => type).filter((type) => type !== 'notice')).toEqual(['resumed', 'run-finished']);
    expect(space.server.requests).toEqual([]);
  });

  it('can be replayed', async () => {
    const space = await opened();
    const { result } = await space.run('--backend', 'replay', '--recording', join(space.out('runs'), 'ferry'));
    expect(result).toMatchObject({ finalStatus: 'quality-floor-met', decisions: ['REFINE', 'SHIP'] });
  });
});
