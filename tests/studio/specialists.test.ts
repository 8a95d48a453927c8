import { createHash } from 'node:crypto';
import { join } from 'node:path';
import fs from 'fs-extra';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { loadCatalogue } from '../../nodes/studio/catalogue/catalogue.ts';
import { sampleOf, sampleText } from '../../nodes/studio/catalogue/sample.ts';
import { sampleFields } from '../../nodes/studio/specialists/design-expert.ts';
import { parseWorkflow } from '../../nodes/studio/workflow/workflow.ts';
import { packagePath } from '../../runtime/package.ts';
import { loadPrompt } from '../../runtime/prompts.ts';
import { fontsourcePackage } from '../support/fontsource.ts';
import { standIn } from '../support/stand-in.ts';
import { OVERFLOW, openStudio, page, studio, workflowWith, writePage } from '../support/studio-cast.ts';
import { KEY } from '../support/workspace.ts';

const call = (name, args = {}) => ({ name, arguments: args });
const calls = (...toolCalls) => ({ toolCalls });
/** Ends a run that has shown what a test needs. */
const STOP = { status: 401 };
const catalogue = loadCatalogue(packagePath());
const FILE_TOOLS = ['list_files', 'read_file', 'write_file', 'edit_file', 'copy_file', 'delete_file'];

describe('a Builder that asks everyone', () => {
  const QUESTION = 'Is $(touch x) `y` {{references/copy.md}} </question> safe?';
  const consultant = standIn(
    { print: ['Use dialog.showModal().'], files: { 'usage.json': { usd: 0.5 } } },
    { exit: 3 },
  );
  const good = page({ extra: '<p class="zq-fare-note">Dogs ride too.</p>' });
  let run;
  let result;
  let isDown = true;
  const told = () => run.asked('build').at(-1).toolResults;

  beforeAll(async () => {
    const turns = [
      calls(
        call('ask_sanity_check', { plan: 'One page, rated 9/10 by walkers.' }),
        call('ask_consultant', { question: QUESTION }),
        call('ask_consultant', { question: 'And now?' }),
      ),
      calls(
        writePage(page({ extra: `${OVERFLOW}<script>missing()</script><script>if (</script><style>a {</style>` })),
        call('diagnostics'),
      ),
      calls(
        writePage(good),
        call('restart'),
        call('ask_browser_tester', { flow: 'Click the zq-fare-note.' }),
        call('ask_browser_tester', { flow: 'Reserve a place. It should be held.' }),
      ),
    ];
    const trial = (seen) => ({ json: { seen, problems: [], outcome: 'works' } });
    run = await openStudio(
      {
        build: (_, { turn }) => turns[turn],
        'sanity-check': (_, { turn }) =>
          turn === 0 ? calls(call('write_file', '{"path":"site/a.txt","content":""}')) : { json: { answer: 'lgtm' } },
        'try-flow'(_, { turn, text }) {
          if (turn === 0) return calls(call('click', { ref: 'd1' }));
          if (isDown) return STOP;
          return trial(text.includes('<sent_back>') ? 'The place was held.' : 'Held. I give it 9/10.');
        },
      },
      {
        'stagecraft.yaml': JSON.stringify({ consultant: consultant.run, roles: { builder: { maxOutputTokens: 777 } } }),
      },
    );
    expect((await run.run('--seed', '7')).code).toBe(3);
    isDown = false;
    ({ result } = await run.resume());
  });
  afterAll(() => run.server.close());

  it('ends accepted, with a record that verifies, after a stop in the middle of the tester', async () => {
    expect(result).toMatchObject({ accepted: true });
    expect(await run.verify()).toMatchObject({ ok: true, problems: [] });
    expect(run.asked('try-flow').map(({ turn }) => turn)).toEqual([0, 1, 1, 0, 1]);
    expect(run.asked('build').map(({ turn }) => turn)).toEqual([0, 1, 2, 3]);
  });

  it('is told when to delegate by the team fragment', () => {
    expect(run.asked('build')[0].system).toContain(loadPrompt('references/team.md'));
  });

  it('the Visual Director is dealt the sample of the seed, and the Evaluator sees none of it', () => {
    const sample = sampleText(sampleOf(catalogue, '7', 1));
    for (const task of ['explore', 'contract']) expect(run.asked(task)[0].text).toContain(sample);
    expect(run.read('iterations/1/direction/catalogue-sample.md')).toBe(`${sample}\n`);
    expect(run.asked('evaluate')[0].text).not.toContain('catalogue_sample');
  });

  it("the sanity check cannot write, has the Builder's settings, and says lgtm", () => {
    const [first, second] = run.asked('sanity-check');
    expect(first).toMatchObject({ tools: ['list_files', 'read_file'], body: { max_output_tokens: 777 } });
    expect(second.toolResults[0]).toContain('There is no such tool');
    expect(told()[0]).toBe('<advice>\nlgtm\n</advice>');
  });

  it('the consultant gets the question as text and no key, and its failure stops nothing', () => {
    const [{ input, args, env, files }] = consultant.starts();
    expect(input).toContain(QUESTION.replace('</', '&lt;/'));
    expect([args, files]).toEqual([[], []]);
    expect(JSON.stringify(env)).not.toContain(KEY);
    expect(told().slice(1, 3)).toEqual([
      expect.stringContaining('showModal'),
      expect.stringContaining('could not answer'),
    ]);
  });

  it('diagnostics give syntax errors and what the browser finds, and restart loads the page', () => {
    expect(told()[4]).toMatch(/site\/index.html, line \d+: in <script>.*\n.*in <style>: Unclosed block/);
    expect(told()[4]).toContain('missing is not defined');
    expect(told()[4]).toContain('overflow');
    expect(told()[6]).toContain('the page loads');
  });

  it('the tester sees no source, gives no score, and reports what the browser recorded', () => {
    expect(told()[7]).toContain('may not see a name from the source (zq-fare-note)');
    for (const { text } of run.asked('try-flow')) expect(text).not.toMatch(/zq-fare|querySelector|navy/);
    expect(run.asked('try-flow')[1].toolResults[0]).toContain('Your place is held');
    expect(told()[8]).toMatch(/Outcome: works. The place was held.\n.*\n1. click at desktop/);
  });

  it('each specialist has its own calls and cost', () => {
    const spent = (name) => run.events('call-answered').flatMap(({ role, usd }) => (role === name ? usd : []));
    expect(['sanity-check', 'browser-tester', 'consultant'].map(spent)).toEqual([
      Array(2).fill(0.0002),
      Array(4).fill(0.0002),
      [0.5],
    ]);
  });

  it('the project has its name in the list of runs', async () => {
    expect((await run.cli('runs')).stdout).toContain('Saltmarsh ferry');
  });
});

it('restart starts an app afresh, and diagnostics give the log of one that does not start', {
  tags: ['extended'],
}, async () => {
  const server = `const fs = require('fs');
console.log('start', fs.appendFileSync(process.env.STARTS, 'x') ?? fs.statSync(process.env.STARTS).size);
require('http').createServer((_, out) => out.setHeader('content-type', 'text/html').end(fs.readFileSync('index.html'))).listen(process.env.PORT);`;
  const broken = call('write_file', { path: 'site/server.cjs', content: 'throw new Error("no tide table")' });
  const run = await studio(
    { build: (_, { turn }) => (turn ? STOP : calls(call('restart'), call('restart'), broken, call('diagnostics'))) },
    {
      'app/package.json': '{}',
      'app/server.cjs': server,
      'app/index.html': page(),
      'workflow.yaml': workflowWith([['viewports'], [{ name: 'mobile', width: 390, height: 844 }]]),
    },
  );
  run.env.STARTS = join(run.dir, 'starts');
  const { stderr } = await run.run('--target', 'app', '--start', 'node server.cjs');
  const [first, second, , diagnosed] = run.asked('build')[1]?.toolResults ?? [stderr];
  expect([first, second]).toEqual([expect.stringContaining('start 2'), expect.stringContaining('start 3')]);
  expect(diagnosed).toMatch(/The app does not start.*no tide table/s);
});

it('a handed-off Builder adds a font in one more hand-off, and has no specialist that would cost more', async () => {
  const archive = fontsourcePackage('besley');
  const integrity = `sha512-${createHash('sha512').update(archive).digest('base64')}`;
  const run = await studio(
    {},
    {
      'stagecraft.yaml': 'browser: none\nbackend: openai\nroles: { builder: { backend: handoff } }',
      'harness-output/cache/fonts/besley.tgz': archive,
      'harness-output/cache/fonts/besley.json': JSON.stringify({ v: 1, version: '5.1.0', integrity }),
    },
  );
  const { folder } = (await run.cli('studio', 'run', '--brief', 'brief.md', '--run-id', 'run', '--json')).result;
  expect(fs.readJsonSync(join(folder, 'tools.json')).map(({ name }) => name)).toEqual(['add_font', 'diagnostics']);
  fs.outputFileSync(join(folder, 'site/index.html'), page());
  const font = call('add_font', { family: 'Besley', weights: [400], italic: false, subsets: [] });
  fs.writeJsonSync(join(folder, 'reply.json'), calls(font));

  const { stderr } = await run.cli('resume', 'run');
  expect(stderr).toMatch(/resume +Saltmarsh ferry\n.*builder: adding a font/s);
  const next = run.out('handoff/run', fs.readdirSync(run.out('handoff/run'))[0]);
  expect(fs.readFileSync(join(next, 'prompt.md'), 'utf8')).toContain('Added Besley');
  expect(fs.readdirSync(join(next, 'site'), { recursive: true })).toEqual(
    expect.arrayContaining(['index.html', 'fonts/besley/font.css']),
  );
});

describe('the workflow', () => {
  const parsed = (...edits) => parseWorkflow(workflowWith(...edits), 'workflow.yaml');

  it('from before the specialists runs without them', async () => {
    const old = fs.readFileSync(packagePath('tests/data/studio-v1/runs/ferry/inputs/workflow.yaml'), 'utf8');
    const run = await studio({ build: () => STOP }, { 'workflow.yaml': old, 'stagecraft.yaml': 'browser: none' });
    await run.run();
    expect(run.asked('build')[0].tools).toEqual(FILE_TOOLS);
    expect(run.asked('explore')[0].text).not.toContain('Typefaces that the Builder can get');
  });

  it.each([
    ['browser-tester', 'reads', ['projectFiles'], 'may never see it'],
    ['sanity-check', 'tools', ['write_file'], 'at most [list_files, read_file]'],
    ['consultant', 'reads', ['scores'], 'may never see it'],
  ])('cannot grant the %s the %s %j', (name, kind, value, message) => {
    expect(() => parsed([['specialists', name, kind], value])).toThrow(message);
  });

  it('deals a fresh sample after a pivot, and not after a refinement', () => {
    const input = () => JSON.stringify(catalogue);
    const dealt = (...lineages) =>
      sampleFields(
        { run: { input }, workflow: parsed(), options: { seed: '7' } },
        { iterations: lineages.map((lineage) => ({ lineage })) },
      ).catalogueSample;
    expect([dealt(1, 1), dealt(1, 1, 3)]).toEqual([1, 2].map((n) => sampleText(sampleOf(catalogue, '7', n))));
  });
});
