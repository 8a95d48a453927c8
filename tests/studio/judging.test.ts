// How the Studio sees and judges its own work: the Builder's look, the advocate, the comparer and the control.
import { join } from 'node:path';
import fs from 'fs-extra';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { verifyRun } from '../../graphs/verify.ts';
import { rank } from '../../nodes/studio/scoring.ts';
import { applyTable } from '../../nodes/studio/workflow/decision-table.ts';
import { parseWorkflow } from '../../nodes/studio/workflow/workflow.ts';
import { packagePath } from '../../runtime/package.ts';
import { rewrite } from '../receipts/support.ts';
import { contract, direction, openStudio, plan, scores, studio, workflowWith } from '../support/studio-cast.ts';
import { tempDir } from '../support/workspace.ts';

const NO_BROWSER = { 'stagecraft.yaml': 'browser: none' };
const imagesOf = ({ rawBody }) => rawBody.match(/data:image\/png;base64,[^"]+/g) ?? [];
const look = (viewport, ...actions) => ({
  name: 'look',
  arguments: { viewport, actions: actions.map(([action, target]) => ({ action, target, text: null })) },
});

describe('a run whose REFINE scores higher and looks worse, with a control', () => {
  let run;
  let finished;
  beforeAll(async () => {
    let firstBuild;
    run = await openStudio(
      {
        scores: [scores(5.5, 6.5), scores(6.5)],
        build(usual, request) {
          if (request.turn === 1) firstBuild ??= imagesOf(request)[0];
          if (request.turn > 0 || firstBuild) return usual;
          const looks = [look(null), look('mobile', ['click', 'reserve']), look('desktop', ['click', 'Pay now'])];
          return { toolCalls: [...usual.toolCalls, ...looks] };
        },
        // It knows the first build by its pixels, and prefers it to anything.
        compare: (_, request) => ({
          json: { reason: 'It is <b>calmer</b>.', better: imagesOf(request)[0] === firstBuild ? 'A' : 'B' },
        }),
      },
      { 'agents/studio/control.md': 'Do your worst.' },
    );
    finished = await run.run('--budget', '4', '--control');
  });
  afterAll(() => run.server.close());

  it('shows the Builder its page, whole and after an action, and no score', () => {
    const seen = run.asked('build')[1];
    expect(imagesOf(seen)).toHaveLength(3);
    expect(seen.text).toMatch(/Clicked button "Reserve a place"/);
    expect(seen.text).toMatch(/No control is named "Pay now"\. There are:\nbutton "Reserve a place"/);
    const revising = run.asked('build')[2];
    expect([
      imagesOf(revising).length,
      revising.text.includes('It feels empty.'),
      /[56]\.5/.test(revising.text),
    ]).toEqual([2, true, false]);
  });

  it('shows the comparer both orders, and no source, score or history', () => {
    const [one, other] = run.asked('compare');
    expect(imagesOf(other)).toEqual([...imagesOf(one).slice(2), ...imagesOf(one).slice(0, 2)]);
    for (const { text } of run.asked('compare'))
      expect(text).not.toMatch(/<button|[56]\.5|feels empty|calm timetable|build \d|control\b|Studio/);
  });

  it('stops refining, and selects the build that was preferred', () => {
    expect(run.rows()).toEqual(['REFINE 10', 'SHIP 9']);
    expect(run.json('finish/selection.json').iteration).toBe(1);
    expect(run.read('report.md')).toContain('worse than build 1 in both orders');
  });

  it("gives the control one plain prompt of ours, on the Builder's model", () => {
    const [asked, ...more] = run.asked('control');
    expect([more, asked.model, asked.tools]).toEqual([[], run.asked('build')[0].model, []]);
    expect(asked.text).toContain('Design and build the best page');
    expect(asked.text).not.toMatch(/worst|success|timetable/i);
    expect(run.read('control/site/index.html')).toMatch(/^<!doctype html>[^`]*A plain ferry[^`]*<\/html>\n$/);
  });

  it('puts the verdict, both pages and both costs in the receipt', () => {
    const { control, spend } = finished.result;
    expect(control).toMatchObject({
      winner: 'studio',
      spend: { studio: { calls: spend.calls - 3 }, control: { calls: 1 }, judging: { calls: 2 } },
    });
    const section = /<h2>Against one plain prompt.*?<\/section>/s.exec(run.read('receipt.html'))[0];
    expect([
      section.match(/<img/g).length,
      section.match(/\$0\.\d+/g).length >= 3,
      section.includes('<b>calmer'),
    ]).toEqual([4, true, false]);
  });

  it('verifies, and does not once a comparison is rewritten', async () => {
    expect((await run.verify()).problems).toEqual([]);
    const forgeries = {
      'compare 2: the better build': ({ part }) => (part('compare', 2).compared.better = 'first'),
      'compare 2: it was not compared with build 1': ({ receipt }) => (receipt('compare', 2).update = {}),
      'control: the better page': ({ receipt }) => (receipt('control').update.control.better = 'second'),
      "the control's page is not the one in its reply": ({ text }) =>
        text('control/site/index.html', () => '<html>Worse</html>'),
      'the verdict on the control': ({ events }) => (events.at(-1).result.control.winner = 'tie'),
    };
    for (const [problem, edit] of Object.entries(forgeries)) {
      const copy = join(tempDir(), 'copy');
      fs.copySync(run.path(), copy);
      expect(verifyRun(rewrite(copy, edit)).problems.join('\n')).toContain(problem);
    }
  });
});

it("a release's own workflow still runs, and its control may win", async () => {
  const released = fs.readFileSync(packagePath('tests/data/studio-v1/workflow.yaml'), 'utf8');
  let ours;
  const run = await studio(
    {
      evaluate(usual, request) {
        ours ??= imagesOf(request)[0];
        return usual;
      },
      compare: (_, request) => ({
        json: { reason: 'It is plainer.', better: imagesOf(request)[0] === ours ? 'B' : 'A' },
      }),
    },
    { 'workflow.yaml': released },
  );
  expect((await run.run('--control')).result).toMatchObject({
    finalStatus: 'quality-floor-met',
    control: { winner: 'control' },
  });
  expect([run.asked('vet'), (await run.verify()).problems]).toEqual([[], []]);
  expect(run.read('receipt.html')).toContain('The page from one plain prompt was preferred');
});

it('an unfit direction is replaced before the slot is used, by roles that do not know it', async () => {
  const verdicts = (...fit) => ({
    json: { directions: fit.map((is) => ({ fit: is, reason: is ? 'Clear.' : 'It hides the timetable.' })) },
  });
  const run = await studio(
    {
      explore: (_, { text }) => ({
        json: { directions: ['tide', text.includes('<objections>') ? 'keel' : 'rope', 'gull'].map(direction) },
      }),
      vet: (_, { text }) => verdicts(true, !text.includes('The rope'), true),
    },
    NO_BROWSER,
  );
  await run.run('--seed', 'zq7741xk');
  expect(run.server.requests.map(({ task }) => task).slice(1, 5)).toEqual(['explore', 'vet', 'explore', 'contract']);
  expect(run.asked('explore')[1].text).toContain('The rope: It hides the timetable.');
  expect(run.read('iterations/1/direction/directions.md').match(/^# .*/gm)).toEqual([
    '# The tide',
    '# The keel',
    '# The gull',
  ]);
  expect(run.read('receipt.html')).toContain('turned down the first for this slot: It hides the timetable.');
  for (const { text } of run.asked('vet')) expect(text).not.toMatch(/zq7741xk|slot/);
  expect((await run.verify()).problems).toEqual([]);
});

it('a long list of criteria and a long description each go back once', async () => {
  const unlessSentBack =
    (json) =>
    (usual, { text }) =>
      text.includes('<sent_back>') ? usual : { json };
  const run = await studio(
    {
      plan: unlessSentBack({ ...plan, successCriteria: Array(6).fill('It works.') }),
      contract: unlessSentBack({ ...contract, summary: 'wide '.repeat(900) }),
    },
    NO_BROWSER,
  );
  await run.run();
  expect(run.events('reply-rejected').map(({ reason }) => reason)).toEqual([
    expect.stringContaining('6 success criteria'),
    expect.stringContaining('Keep it under 900'),
  ]);
});

it('a direction that fails its visitor causes a PIVOT, however original', { tags: ['extended'] }, async () => {
  let seen = 0;
  const run = await studio({
    scores: [scores(6, 8), scores(8)],
    evaluate: (usual) => (usual.json ? { json: { ...usual.json, failsVisitor: ++seen === 1 } } : usual),
  });
  await run.run('--budget', 'quick');
  expect([run.rows(), (await run.verify()).problems]).toEqual([['PIVOT 8', 'SHIP 3'], []]);
});

describe('by the built-in workflow', () => {
  const workflow = parseWorkflow(workflowWith(), 'workflow.yaml');
  const facts = {
    evaluated: true,
    earlierEvaluated: true,
    primaryOpen: false,
    floorsMet: false,
    buildsRemain: true,
    pivotRemains: true,
    pinned: false,
    originality: [8],
  };

  it.each([
    [{ failsVisitor: true }, 'fails-visitor'],
    [{ failsVisitor: true, pinned: true }, 'below-floor'],
    [{ refineHelped: false }, 'refine-did-not-help'],
    [{ refineHelped: true }, 'below-floor'],
    [{ refineHelped: false, primaryOpen: true }, 'primary-finding-open'],
  ])('%j is decided by %s', (given, rule) => {
    expect(applyTable(workflow.decisions, { ...facts, ...given }).rule).toBe(rule);
  });

  it.each([
    ['the preferred build, against the scores', [[6], [5, 1, 'first']], 2],
    ['the scores, when the orders disagree', [[6], [5, 1, null]], 1],
    ['the build that beat the holder', [[5], [6.5, 1, 'second'], [4, 1, 'first']], 3],
    ['a higher tier, whatever was seen', [[6], [8, 1, 'second']], 2],
  ])('the best is %s', (_, builds, best) => {
    const candidates = builds.map(([score, against, better], index) => ({
      ...{ iteration: index + 1, scores: scores(score), clean: true },
      compared: against && { against, better, reasons: [] },
    }));
    expect(rank(candidates, workflow)[0].iteration).toBe(best);
  });
});
