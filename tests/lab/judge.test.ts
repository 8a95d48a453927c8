import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { defaultSources, loadFixtures } from '../../nodes/lab/fixtures/load.ts';
import { BrainFixture } from '../../nodes/lab/fixtures/schema.ts';
import { floorsFor } from '../../nodes/lab/gate.ts';
import { judge } from '../../nodes/lab/judge/judge.ts';
import { modes } from '../../nodes/lab/judge/modes.ts';
import { scanBanned } from '../../nodes/lab/report/banned.ts';
import { summarise } from '../../nodes/lab/report/summary.ts';
import { survey } from '../../nodes/lab/report/survey.ts';
import { setupLine } from '../../nodes/lab/report/tables.ts';
import { loadConfig } from '../../runtime/config.ts';
import { listTree } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';
import { DRAFT, extractionOf, PITCH, read } from '../brain/support.ts';

const BAD = parse(fs.readFileSync(packagePath('tests/data/lab/bad-outputs.yaml'), 'utf8'));
const good = read(PITCH);

function judged({ fixture = {}, triage = {}, stakeholders = {}, strategy = {}, outputs = {}, result = {} }) {
  const parsed = BrainFixture.parse({ id: 'x', input: PITCH, ...fixture });
  const changed = {
    ...good,
    adjustments: [],
    triage: { ...good.triage, ...triage },
    strategy: { ...extractionOf({ stakeholders }), visionCandidate: DRAFT.vision, ...strategy },
    outputs: { ...DRAFT, ...outputs },
    ...result,
  };
  return judge(parsed, changed, parsed.benchmarkPhrases);
}

it('has a bad result for every failure mode', () => {
  expect(new Set(BAD.map(({ mode }) => mode))).toEqual(new Set(modes().map(({ mode }) => mode)));
});

it.each(BAD)('catches $mode (%#)', (bad) => {
  const { failures, scores, stageScores, status } = judged(bad);
  const failure = failures.find(({ mode }) => mode === bad.mode);
  expect(failure).toBeDefined();
  expect(Math.max(scores[failure.score], stageScores[failure.stage])).toBeLessThan(100);
  if (failure.severity !== 'low') expect(status).toBe('failed');
});

it.each([
  {},
  { vision: 'No tuner is let down by something that the diary already knew.' },
  { vision: 'A piano in perfect tune becomes normal.' },
  { vision: 'No piano slips through the cracks.' },
  { strategicBet: 'Tuners consolidate onto one scheduling app when diaries cost them bookings.' },
  { evidenceNeeded: ['Tuners leave the paper diary at home.'] },
])('finds nothing wrong with a good result: %j', (outputs) => {
  expect(judged({ outputs })).toMatchObject({ passType: 'clean_pass', failures: [], scores: { overallScore: 100 } });
});

it('takes 40 for a medium failure and 10 for a low one, and averages the scores that apply', () => {
  const { scores } = judged({
    fixture: { expect: { referenceOutputs: { vision: 'Craftspeople earn a steady living.' } } },
    outputs: { strategicBet: 'Tuners will give up the paper diary.' },
  });
  expect(scores).toMatchObject({ strategicBetQuality: 60, visionQuality: 90, followUpQuality: null });
  expect(scores.overallScore).toBe(Math.round((100 * (60 + 90 + 500)) / 7) / 100);
});

it('scores accuracy only against labels, and counts the cases that have them', () => {
  const cases = [{ users: ['tuner'] }, { inputQuality: ['serious'] }, undefined].map((expect) => {
    const fixture = { id: 'x', group: 'g', input: PITCH, expect };
    return { ...fixture, repeat: 1, result: good, ...judge(fixture, good) };
  });
  expect(cases.map(({ scores }) => scores.extractionAccuracy)).toEqual([100, null, null]);
  const summary = summarise({ setup: { mode: 'free', floors: {} }, spend: { byModel: {} } }, survey(cases).rows, null);
  expect(setupLine(summary)).toBe(
    'The free Brain, so no prompt was tested; 1 of 3 cases had labels to score accuracy against',
  );
});

it("gives the free path's frames no points, and fails the same words from a model", () => {
  const verdictAs = (source) => judge({ id: 'x', input: PITCH }, { ...good, outputs: { ...good.outputs, source } });
  expect(verdictAs('local').scores).toMatchObject({ strategicBetQuality: null, evidenceSpecificity: null });
  expect(verdictAs('model').failures).toContainEqual(expect.objectContaining({ mode: 'stock-bet' }));
});

it('owes no outputs to a pitch that states no future, only the question', () => {
  const input = 'Piano tuners lose two bookings a week.';
  expect(judge({ id: 'x', input }, read(input))).toMatchObject({ failures: [], scores: { visionQuality: null } });
});

it("shares no rule with the Brain's guard", () => {
  const sources = listTree(packagePath('nodes/lab/judge')).map((name) =>
    fs.readFileSync(packagePath('nodes/lab/judge', name), 'utf8'),
  );
  const imported = sources.flatMap((text) => text.match(/(?<=\.\.\/brain\/)[^']+/g) ?? []);
  expect(new Set(imported)).toEqual(new Set(['state.ts']));
});

it('says whether a repair brought a banned pattern in', () => {
  const outputs = { ...DRAFT, vision: 'For tuners, a full week.', strategicBet: 'Tuners will {shift} when due.' };
  const repair = {
    component: 'output-generator',
    field: 'outputs.vision',
    before: 'Tunewell wins.',
    after: outputs.vision,
  };
  expect(scanBanned({ ...good, outputs, adjustments: [repair] })).toMatchObject([
    { field: 'vision', pattern: 'opens with "For"', introducedBy: 'output-generator' },
    { field: 'strategicBet', pattern: 'template leak', introducedBy: null },
  ]);
});

const curated = await loadFixtures(defaultSources(), true);

describe.each([
  ['with its labels', (fixture) => fixture],
  ['with no labels', ({ id, group, input }) => ({ id, group, input })],
])('the gate on the curated suite, %s', (_, strip) => {
  function gateFor(brain) {
    const cases = curated.map(strip).map((fixture) => {
      const result = brain(fixture);
      return { ...fixture, repeat: 1, result, ...judge(fixture, result) };
    });
    const setup = { floors: floorsFor(loadConfig(undefined), null) };
    return summarise({ setup }, survey(cases).rows, null).gate;
  }
  const real = ({ input, confirm = true }) => read(input, confirm);
  const writing = (outputsFor) => (fixture) => {
    const result = real(fixture);
    return { ...result, outputs: result.outputs && outputsFor(fixture.input) };
  };
  const echo = (input) => ({
    ...Object.fromEntries(Object.keys(DRAFT).map((field) => [field, input])),
    evidenceNeeded: [input],
  });

  it('is met by the Brain', () => expect(gateFor(real).checks.filter(({ ok }) => !ok)).toEqual([]));
  it('fails a Brain that gives one result', () => expect(gateFor(() => good).passed).toBe(false));
  it('fails a Brain that reads well and writes constants', () =>
    expect(gateFor(writing(() => DRAFT)).passed).toBe(false));
  it('fails a Brain that echoes', () => expect(gateFor(writing(echo)).passed).toBe(false));
});
