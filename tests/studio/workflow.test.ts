import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { applyWaivers, waiversIn } from '../../nodes/site/waivers.ts';
import { directionProblems } from '../../nodes/studio/roles/direction-checks.ts';
import { capScores, rank } from '../../nodes/studio/scoring.ts';
import { slotFor } from '../../nodes/studio/steps/choose-direction.ts';
import { applyTable } from '../../nodes/studio/workflow/decision-table.ts';
import { parseWorkflow } from '../../nodes/studio/workflow/workflow.ts';
import { direction, scores, workflowWith } from '../support/studio-cast.ts';

const load = (...edits) => parseWorkflow(workflowWith(...edits), 'workflow.yaml');
const workflow = load();

describe('loading a workflow', () => {
  it.each([
    ['visual-director', 'reads', 'projectFiles'],
    ['visual-director', 'reads', 'mechanicalFindings'],
    ['visual-director', 'reads', 'assignment'],
    ['visual-director', 'reads', 'scores'],
    ['visual-director', 'tools', 'read_file'],
    ['evaluator', 'reads', 'designDescription'],
    ['evaluator', 'reads', 'designFlags'],
    ['evaluator', 'reads', 'scores'],
    ['evaluator', 'writes', 'decision'],
    ['builder', 'reads', 'scores'],
    ['planner', 'reads', 'scores'],
    ['planner', 'tools', 'write_file'],
    ['reviewer', 'reads', 'critique'],
  ])('refuses the grant %s %s %s', (role, kind, name) => {
    expect(() =>
      load([
        ['roles', role, kind],
        [...workflow.roles[role][kind], name],
      ]),
    ).toThrow(`"${name}" breaks a boundary`);
  });

  it.each([
    [[['criteria', 'craft', 'flor'], 7], /line \d+: unknown key "flor". Did you mean "floor"\?/],
    [[['decisions', 2, 'when', 'floorMet'], true], /unknown key "floorMet". Did you mean "floorsMet"/],
    [[['steps', 'preflight', 'next'], 'decide'], /no path reaches "evaluate"/],
    [[['steps', 'plan', 'next'], 'asign'], /leads to "asign".*Did you mean "assign"/],
    [[['steps', 'confirm', 'next'], 'review'], /loop that spends no build/],
    [[['steps', 'decide', 'on', 'HALT'], 'publish'], /"publish" can be reached before "report"/],
    [[['steps', 'decide', 'on', 'HALT'], 'end'], /"end" can be reached before "report"/],
    [[['steps', 'review', 'on', 'hold']], /takes "on" alone, with pass, hold/],
    [[['decisions', 9]], /one row must have no conditions/],
    [[['version'], 2], /version/],
  ])('refuses the edit %j', (edit, message) => {
    expect(() => load(edit)).toThrow(message);
  });
});

describe('the decision table', () => {
  const usual = {
    evaluated: true,
    earlierEvaluated: false,
    primaryOpen: false,
    floorsMet: false,
    buildsRemain: true,
    pivotRemains: true,
    pinned: false,
    originality: [6],
  };

  it.each([
    [{ evaluated: false, earlierEvaluated: true }, 'SHIP', 1],
    [{ evaluated: false }, 'HALT', 2],
    [{ floorsMet: true, buildsRemain: false }, 'SHIP', 3],
    [{ primaryOpen: true, buildsRemain: false }, 'SHIP', 4],
    [{ primaryOpen: true, floorsMet: true, originality: [2] }, 'REFINE', 5],
    [{ originality: [4] }, 'PIVOT', 6],
    [{ originality: [4.9, 5.4] }, 'PIVOT', 7],
    [{ originality: [4.5] }, 'REFINE', 10],
    [{ originality: [4.5, 5.5] }, 'REFINE', 10],
    [{ originality: [5.5, 6] }, 'REFINE', 10],
    [{ originality: [3], pinned: true }, 'REFINE', 10],
    [{ originality: [3], pivotRemains: false }, 'REFINE', 10],
  ])('%j gives %s by row %i', (facts, decision, row) => {
    expect(applyTable(workflow.decisions, { ...usual, ...facts })).toMatchObject({ decision, row });
  });

  it('follows the order of its rows', () => {
    const facts = { ...usual, primaryOpen: true, originality: [3] };
    const [a, b, c, d, primary, unoriginal, ...rest] = workflow.decisions;
    const swapped = load([['decisions'], [a, b, c, d, unoriginal, primary, ...rest]]);
    expect([workflow, swapped].map(({ decisions }) => applyTable(decisions, facts).decision)).toEqual([
      'REFINE',
      'PIVOT',
    ]);
  });

  it('never overspends, in any order', () => {
    const flags = Object.fromEntries(Object.keys(usual).map((name) => [name, fc.boolean()]));
    const facts = fc.record({ ...flags, originality: fc.array(fc.integer({ min: 1, max: 10 })) });
    const orders = fc.shuffledSubarray(workflow.decisions, { minLength: workflow.decisions.length });
    fc.assert(
      fc.property(orders, facts, (table, given) => {
        const { decision } = applyTable(table, given);
        if (!given.buildsRemain) expect(['SHIP', 'HALT']).toContain(decision);
        if (!given.pivotRemains || given.pinned) expect(decision).not.toBe('PIVOT');
      }),
      { seed: 11, numRuns: 500 },
    );
  });
});

describe('scores', () => {
  it('are held down by the worst zone and by the cap, in craft and functionality alone', () => {
    const observation = { scores: scores(9), zones: [{ scores: scores(2, 2, 6, 4) }, { scores: scores(10) }] };
    expect(capScores(observation, undefined)).toEqual(scores(9, 9, 6, 4));
    expect(capScores(observation, 5)).toEqual(scores(9, 9, 5, 4));
  });

  it('rank by tier, average, lowest criterion, functionality and then the later build', () => {
    const best = [
      [scores(8), true],
      [scores(7.5, 7.5, 7, 8), true],
      [scores(7.5, 7.5, 8, 7), true],
      [scores(10, 10, 6.5, 6.5), true],
      [scores(10, 10, 6, 7), true],
      [scores(10), false],
    ].map(([given, clean], index) => ({ iteration: index + 1, scores: given, clean }));
    const ranked = rank([...best, { ...best[0], iteration: 7 }].reverse(), workflow);
    expect(ranked.map(({ iteration }) => iteration)).toEqual([7, 1, 2, 3, 4, 5, 6]);
    expect(ranked.map(({ tier }) => tier)).toEqual([1, 1, 1, 1, 2, 2, 3]);
  });
});

describe('slots', () => {
  it('are the same on every machine', () => {
    expect([1, 2, 3, 4, 5, 6].map((iteration) => slotFor('harbour-41', iteration))).toEqual([3, 1, 1, 1, 1, 2]);
  });

  it('fall evenly', () => {
    const slots = Array.from({ length: 900 }, (_, seed) => slotFor(String(seed), 1));
    for (const slot of [1, 2, 3]) expect(slots.filter((drawn) => drawn === slot).length).toBeGreaterThan(250);
  });
});

describe('directions', () => {
  const [tide, rope, gull] = ['tide', 'rope', 'gull'].map(direction);
  const problems = (directions, rejected = []) =>
    directionProblems(directions, rejected, workflow.directions).join('\n');

  it('pass when equal and different', () => expect(problems([tide, rope, gull])).toBe(''));

  it('fail when one is a recolouring, one is padded, or one was rejected before', () => {
    expect(problems([tide, rope, { ...tide, name: 'Red tide', colour: 'crimson' }])).toMatch(
      /"The tide" is not materially different from "Red tide"/,
    );
    expect(problems([tide, rope, { ...gull, concept: 'Lovingly detailed. '.repeat(20) }])).toMatch(
      /not equally specified/,
    );
    expect(problems([tide, rope, gull], [direction('rope')])).toMatch(/the rejected "The rope"/);
  });
});

describe('waivers', () => {
  it.each([
    'Waive: contrast - brand yellow',
    '* **WAIVE:** `Contrast` — brand yellow',
    'waive: contrast because brand yellow',
  ])('reads %s', (line) => {
    expect(waiversIn(`We waive our fee.\n${line}`, 'the brief')).toEqual([
      { rule: 'contrast', reason: 'brand yellow', authority: 'the brief' },
    ]);
  });

  it.each([
    ['a fence', '```\nWaive: contrast - example\n```'],
    ['a longer fence around one', '````md\n```\nWaive: contrast - example\n```\n````'],
    ['a fence in a list', '- Write:\n  ~~~\n  Waive: contrast - example\n  ~~~'],
    ['indented code', 'Write:\n\n    Waive: RULE - REASON'],
    ['a pre element', '<pre>\n\nWaive: contrast - example\n</pre>'],
    ['a comment', '<!--\nWaive: contrast - removed\n\nWaive: nonsense\n-->'],
    ['a comment that starts in a sentence', 'Old <!-- rules:\n\n- Waive: contrast - removed\n-->'],
    ['a link definition', '[//]: # (\nWaive: contrast - removed\n)'],
  ])('in %s do not apply', (_, hidden) => {
    const text = `Comments start with \`<!--\`. 🌊\n\n${hidden}\n\nWaive: overflow - the map <!-- ask Ada -->\n`;
    for (const saved of [text, text.replaceAll('\n', '\r\n')])
      expect(waiversIn(saved, 'DESIGN.md')).toEqual([{ rule: 'overflow', reason: 'the map', authority: 'DESIGN.md' }]);
  });

  it('needs a reason', () =>
    expect(() => waiversIn('\nWaive: color-contrast', 'the brief')).toThrow('the brief, line 2'));

  it('with a selector leave other places open', () => {
    const waiver = { rule: 'contrast', selector: '.logo', reason: 'r', authority: 'a' };
    const findings = [['.logo'], ['.logo', 'p'], []].map((places) => ({ rule: 'contrast', status: 'open', places }));
    expect(applyWaivers(findings, [waiver]).map(({ status }) => status)).toEqual(['waived', 'open', 'open']);
  });
});
