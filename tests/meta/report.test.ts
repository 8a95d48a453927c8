import { join } from 'node:path';
import fs from 'fs-extra';
import { PNG } from 'pngjs';
import { describe, expect, it } from 'vitest';
import { compareVariants } from '../../nodes/meta/batch/comparison.ts';
import { readRuns } from '../../nodes/meta/gather.ts';
import { likeness, lookOf } from '../../nodes/meta/pictures.ts';
import { reportOn, writeMetaReport } from '../../nodes/meta/report/report.ts';
import { sampleLines } from '../../nodes/meta/report/sections.ts';
import { treeHash } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';
import { scores } from '../support/studio-cast.ts';
import { flipByte, tempDir } from '../support/workspace.ts';

const STORED = packagePath('tests', 'data', 'studio-v1');
const [ferry] = readRuns(STORED, ['ferry']).runs;

/** The stored run's digest with other builds. */
const runWith = (runId, builds, rest = {}, final = {}) => ({
  ...ferry,
  ...{ runId, rejections: [], ...rest },
  studio: {
    ...ferry.studio,
    seed: runId,
    final: { ...ferry.studio.final, findings: [], lineage: 1, ...final },
    builds: builds.map(({ raw = 6, capped = raw, ...build }, index) => ({
      ...{ number: index + 1, origin: 'first', lineage: 1, findings: [], hasPrimary: false, held: false, ...build },
      scored: { raw, capped, rawMeetsFloors: raw >= 7, meetsFloors: capped >= 7 },
    })),
  },
});
const report = (runs, screens = new Map()) => reportOn({ runs, damaged: [] }, screens);
const several = (count, make) => Array.from({ length: count }, (_, index) => make(`r${index}`, index));

it('reads a stored run, names the damaged ones, and changes no run', () => {
  const out = tempDir();
  for (const id of ['ferry', 'torn', 'edited']) fs.copySync(join(STORED, 'runs/ferry'), join(out, 'runs', id));
  flipByte(join(out, 'runs/torn/events.jsonl'));
  flipByte(join(out, 'runs/edited/iterations/2/screenshots/desktop-1.png'));
  const before = treeHash(join(out, 'runs'));

  const found = writeMetaReport(out, []);
  expect(found.damaged).toEqual([
    { runId: 'edited', problem: 'iterations/2/screenshots/desktop-1.png has changed' },
    { runId: 'torn', problem: expect.stringContaining('events.jsonl, line') },
  ]);
  const { spend } = fs.readJsonSync(join(out, 'runs/ferry/run.json'));
  const sum = (key) => found.roles.reduce((total, row) => total + row[key], 0);
  expect([sum('calls'), sum('inputTokens')]).toEqual([spend.calls, spend.inputTokens]);
  expect(sum('usd')).toBeCloseTo(spend.usd, 5);
  expect(sum('seconds')).toBeGreaterThan(0);
  const [first, second] = fs.readJsonSync(join(out, 'runs/ferry/scores.json')).iterations;
  expect(found.refinements.gain.mean).toBeCloseTo(second.weightedAverage - first.weightedAverage, 2);
  expect(fs.readFileSync(found.page, 'utf8')).toContain('Damaged, and left out: torn');
  expect(treeHash(join(out, 'runs'))).toBe(before);
  expect(() => writeMetaReport(out, ['torn'])).toThrow('No run could be read');
  expect(() => writeMetaReport(tempDir(), [])).toThrow('There are no runs');
});

describe('patterns', () => {
  it('counts a first pass as inflated only when other evidence contradicts it', () => {
    const firsts = [{ raw: 8 }, { raw: 8, capped: 5 }, { raw: 8, held: true }, { raw: 5, hasPrimary: true }];
    const { inflation, proposals } = report(firsts.map((first, index) => runWith(`r${index}`, [first, { raw: 9 }])));
    expect(inflation.first).toMatchObject({ builds: 4, passed: 3, refuted: 2, lostToCaps: { mean: 0.75 } });
    expect(inflation.later).toMatchObject({ builds: 4, refuted: 0 });
    expect(proposals[0]).toMatchObject({ id: 'first-build-inflation', runs: ['r1', 'r2'], strength: 'anecdote' });
  });

  it("credits a pivot with its direction's best build", () => {
    const pivot = (first, refined) => [
      { raw: 6 },
      { raw: first, origin: 'pivot', lineage: 2 },
      { raw: refined, origin: 'refine', lineage: 2 },
    ];
    const runs = [runWith('won', pivot(5, 8), {}, { lineage: 2 }), ...several(5, (id) => runWith(id, pivot(4, 5)))];
    const { pivots, refinements, proposals } = report(runs);
    expect(pivots).toMatchObject({ count: 6, paidOff: 1, shipped: 1, gain: { mean: -0.5 } });
    expect(refinements).toMatchObject({ count: 6, paidOff: 6 });
    expect(proposals.find(({ id }) => id === 'pivots-do-not-pay')).toMatchObject({ strength: 'tentative', sample: 6 });
    expect(proposals.map(({ id }) => id)).not.toContain('refinements-do-not-pay');
  });

  it('proposes from findings and rejections that recur, and never from replays', () => {
    const findings = [{ rule: 'overflow', severity: 'primary', message: 'Too wide.' }];
    const rejections = [{ role: 'planner', cause: 'boundary', reason: 'It held code.' }];
    const runs = (replayed) => several(2, (id) => runWith(id, [{ findings }, { findings }], { rejections, replayed }));
    const live = report(runs(false));
    expect(live.findings).toMatchObject([{ rule: 'overflow', runs: ['r0', 'r1'], builds: 4, openAtTheEnd: 0 }]);
    expect(live.rejections).toMatchObject([{ role: 'planner', cause: 'boundary', count: 2, tasks: 2 }]);
    expect(live.proposals.map(({ id }) => id)).toEqual(
      expect.arrayContaining(['recurring-overflow', 'planner-boundary-rejections']),
    );
    const replayed = report(runs(true));
    expect(replayed.proposals).toEqual([]);
    expect(sampleLines(replayed).join()).toMatch(/Replayed.*r0, r1/);
  });

  it('tells a shared layout from a shared palette', () => {
    const screen = (paper, ink, left) => {
      const png = new PNG({ width: 160, height: 100 });
      for (let at = 0; at < 16_000; at += 1) {
        const [x, y] = [at % 160, Math.floor(at / 160)];
        png.data.set([...(x >= left && x < left + 60 && y % 4 === 0 ? ink : paper), 255], at * 4);
      }
      return png;
    };
    const [white, navy] = [
      [255, 255, 255],
      [20, 30, 90],
    ];
    const plain = screen(white, navy, 5);
    const against = (other) => likeness(lookOf(plain), lookOf(other));
    expect(against(screen(white, navy, 95))).toEqual({ layout: 0, palette: expect.closeTo(1) });
    expect(against(screen([200, 60, 0], [0, 0, 0], 5))).toEqual({ layout: expect.closeTo(1), palette: 0 });
    const pastels = [screen([255, 224, 194], navy, 5), screen([217, 242, 208], navy, 5)].map(lookOf);
    expect(likeness(...pastels).palette).toBeLessThan(0.5);
    expect(against(screen([253, 253, 251], navy, 5)).palette).toBeGreaterThan(0.6);

    const screens = new Map([
      ['r0', plain],
      ['r1', plain],
      ['r2', screen(navy, white, 95)],
    ]);
    const found = report(
      several(3, (id) => runWith(id, [{}])),
      screens,
    );
    expect(found.likeness).toMatchObject({ pairs: 3, alike: 1, alikeIn: ['r0', 'r1'] });
  });
});

describe('comparing variants', () => {
  const compared = (after) =>
    compareVariants(
      after.flatMap((score, seed) =>
        [7, score].map((own, side) => {
          const run = runWith('run', [{}], {}, { scores: scores(own) });
          if (own === null) run.studio.final = undefined;
          return { runId: 'run', brief: 'brief.md', seed: String(seed), variant: 'AB'[side], run };
        }),
      ),
      { label: 'changed', inputs: [] },
    );

  it.each([
    [[8, 9, 8, 8, 9], 'better', false],
    [[6, 5, 6, 6, 5], 'worse', true],
    [[8, 6, 9, 5, 7], 'unclear', false],
    [[1, 1, 1, 1], 'unclear', false],
  ])('reads %j against sevens as %s', (after, change, regressed) => {
    const comparison = compared(after);
    expect([comparison.scores[0].change, comparison.regressed]).toEqual([change, regressed]);
  });

  it('scores a run with no site as zero', () => {
    expect(compared([8, null]).scores[0]).toMatchObject({ pairs: 2, after: 4 });
  });
});
