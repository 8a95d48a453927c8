import { join } from 'node:path';
import fs from 'fs-extra';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { contract, openStudio, page, plan, scores, studio, writePage } from '../support/studio-cast.ts';
import { tempDir } from '../support/workspace.ts';

const CANARY = {
  projectClass: 'quayside-promo-strip',
  projectSource: 'vexmorlandic',
  builtClass: 'zq-berth-7f3a',
  builtSource: 'LEDGER_CANARY_91',
  consoleError: 'kraken_fault_55',
  score: '6.137',
  seed: 'seed-5be1c0de',
  description: 'an amber lantern swings above the wordmark',
};
const SECRETS = { env: 'env-secret-1', ignored: 'ignored-secret-2', git: 'git-secret-3', outside: 'outside-secret-4' };

const BLIND = ['explore', 'vet', 'contract', 'refine', 'evaluate', 'review'];
const isRetry = ({ text }) => text.includes('<sent_back>');
const saying = (usual, words) => ({
  json: { ...usual.json, critique: { strengths: [], problems: [{ where: 'The top', problem: words }] } },
});

describe('canaries', () => {
  let run;
  let outside;
  const exits = [];
  const leaksOf = (canary, tasks) =>
    run.server.requests
      .filter(({ task, rawBody }) => tasks.includes(task) && rawBody.includes(canary))
      .map(({ task }) => task);

  beforeAll(async () => {
    outside = tempDir({ 'secret.txt': SECRETS.outside });
    const built = `<div class="${CANARY.builtClass} hero tide-table">Tides</div><!-- ${CANARY.builtSource} -->`;
    const reads = [
      ...[
        'project/.env.local',
        'project/private/notes.txt',
        'project/.git/config',
        'project/link/secret.txt',
        'project/link.txt',
      ],
      ...[
        'project/harness-output/runs/run/events.jsonl',
        'site/../direction/direction-assignment.json',
        join(outside, 'secret.txt'),
      ],
    ];
    const writes = [
      'project/app.html',
      'site/../../../spec.md',
      '../escape.txt',
      'site/..\\escape.txt',
      join(outside, 'escape.txt'),
    ];
    const planner = [
      `Match the ${CANARY.projectClass}.`,
      `See ${CANARY.projectSource} and <div class="x">.`,
      `Use ${CANARY.seed}.`,
    ];
    const evaluator = [
      (usual) => saying(usual, `The ${CANARY.builtClass} box is dull.`),
      (usual) => saying(usual, `Its originality is about ${CANARY.score}.`),
      (usual) => ({ text: JSON.stringify({ ...usual.json, decision: 'SHIP' }) }),
      (usual) => saying(usual, 'SHIP.'),
      () => ({ toolCalls: [{ name: 'key', arguments: { key: CANARY.builtSource } }] }),
      (usual) => saying(usual, 'The hero and the tide-table feel empty.'),
    ];

    run = await openStudio(
      {
        scores: [scores(6, Number(CANARY.score)), scores(8)],
        pages: [
          page({ extra: `${built}<script>console.error('${CANARY.consoleError}')</script>` }),
          page({ extra: built }),
        ],
        plan(_, request) {
          if (request.turn === 0)
            return { toolCalls: [{ name: 'read_file', arguments: { path: 'project/app.html', offset: 0 } }] };
          return {
            json: {
              ...plan,
              job: planner.shift() ?? plan.job,
              builderNotes: `Reuse .${CANARY.projectClass} from app.html.`,
            },
          };
        },
        contract: () => ({ json: { ...contract, imagery: CANARY.description } }),
        build(usual, request) {
          if (request.turn > 0) return usual;
          const attempts = [
            ...reads.map((path) => ({ name: 'read_file', arguments: { path, offset: 0 } })),
            ...writes.map((path) => ({ name: 'write_file', arguments: { path, content: 'escaped' } })),
            { name: 'copy_file', arguments: { from: 'project/.env.local', to: 'site/env.txt' } },
            { name: 'delete_file', arguments: { path: 'project/app.html' } },
          ];
          return { toolCalls: [...attempts, { name: 'list_files', arguments: { contains: '' } }, ...usual.toolCalls] };
        },
        evaluate: (usual, request) => (request.turn > 0 ? evaluator.shift()?.(usual) : usual),
      },
      {
        'app.html': `<!-- ${CANARY.projectSource} --><div class="${CANARY.projectClass} hero">Old</div>`,
        '.env.local': SECRETS.env,
        'earlier/report.md': CANARY.score,
        'earlier/runs/one/run.json': '{}',
        'earlier/runs/one/events.jsonl': '',
        'brief.md': 'A page that sells a ferry membership.',
        '.gitignore': 'private/\n',
        'private/notes.txt': SECRETS.ignored,
        '.git/config': SECRETS.git,
      },
    );
    fs.symlinkSync(outside, join(run.dir, 'link'));
    fs.symlinkSync(join(outside, 'secret.txt'), join(run.dir, 'link.txt'));
    exits.push(await run.run('--seed', CANARY.seed));
    while (exits.at(-1).code === 3 && exits.length < 6) exits.push(await run.resume());
  });
  afterAll(() => run.server.close());

  it('send a reply back once, then stop the run so that a resume asks again', () => {
    expect(exits.map(({ code }) => code)).toEqual([3, 3, 3, 0]);
    expect(exits[0].stderr).toMatch(/planner role's reply was rejected twice.*\n.*resume run/s);
    expect(run.events('reply-rejected').map(({ role, cause }) => `${role} ${cause}`)).toEqual([
      ...Array(3).fill('planner boundary'),
      ...['boundary', 'boundary', 'schema', 'check', 'boundary'].map((cause) => `evaluator ${cause}`),
    ]);
    expect(run.asked('plan').find(isRetry).text).toContain(`a name from the source (${CANARY.projectClass})`);
    expect(run.read('calls/002-planner/reply.json')).toContain(CANARY.projectClass);
  });

  it('reject an Evaluator reply that holds a decision, as a field or in prose', () => {
    const reasons = run.events('reply-rejected').map(({ reason }) => reason);
    expect(reasons[5]).toContain('"decision"');
    expect(reasons[6]).toContain('workflow decision');
  });

  it.each(['projectClass', 'projectSource', 'builtClass', 'builtSource', 'consoleError', 'seed'])(
    '%s reaches no blind role',
    (name) => {
      expect(
        leaksOf(CANARY[name], ['plan', 'build']).length +
          run.read('iterations/1/site/index.html').split(CANARY[name]).length,
      ).toBeGreaterThan(1);
      expect(leaksOf(CANARY[name], BLIND)).toEqual([]);
    },
  );

  it('keep scores from every role, and the description from the Evaluator', () => {
    expect(run.read('scores.json')).toContain(CANARY.score);
    expect(leaksOf(CANARY.score, [...BLIND, 'plan', 'build'])).toEqual([]);
    expect(leaksOf(CANARY.description, ['build'])).not.toEqual([]);
    expect(leaksOf(CANARY.description, ['evaluate'])).toEqual([]);
  });

  it('let plain words through', () => {
    expect(run.asked('refine')[0].text).toContain('The hero and the tide table feel empty.');
  });

  it('keep the Builder inside its grant', () => {
    const results = run.asked('build')[1].toolResults;
    expect(results.slice(0, -2).filter((text) => !text.startsWith('Error:'))).toEqual([]);
    expect(results.at(-2).split('\n')).toEqual(['project/.gitignore', 'project/app.html', 'project/brief.md']);
    for (const secret of Object.values(SECRETS)) expect(leaksOf(secret, [...BLIND, 'plan', 'build'])).toEqual([]);
    expect(fs.readdirSync(outside)).toEqual(['secret.txt']);
    expect(fs.readdirSync(run.path('iterations/1/site'))).toEqual(['index.html']);
    expect(fs.readFileSync(join(run.dir, 'app.html'), 'utf8')).toContain('Old');
  });
});

describe('replies that go back once', () => {
  const noBrowser = { 'stagecraft.yaml': 'browser: none' };

  it('include two directions, and three that are alike', async () => {
    const run = await studio(
      {
        explore({ json }, request) {
          const [first, second] = json.directions;
          if (!isRetry(request)) return { text: JSON.stringify({ directions: [first, second] }) };
          return { json: { directions: [first, second, { ...first, name: 'Another' }] } };
        },
      },
      noBrowser,
    );
    const { code, stderr } = await run.run();
    expect(code).toBe(3);
    expect(run.asked('explore').map(({ text }) => /3 items/.test(text))).toEqual([false, true]);
    expect(stderr).toContain('not materially different');
  });

  it('include a build without a page, whose files are kept, and an unexplained gap', async () => {
    const run = await studio(
      {
        build(usual, request) {
          if (request.turn > 0) return { json: { summary: 'Done.', flags: usual.json.flags.slice(0, 1) } };
          return {
            toolCalls: [
              isRetry(request)
                ? writePage(page())
                : { name: 'write_file', arguments: { path: 'site/a.css', content: 'a{}' } },
            ],
          };
        },
      },
      noBrowser,
    );
    await run.run();
    expect(run.asked('build').find(isRetry).text).toMatch(
      /index\.html does not exist.*Instruction 2 is neither built nor explained/s,
    );
    expect(fs.readdirSync(run.path('iterations/1/site'))).toEqual(['a.css', 'index.html']);
    expect(run.json('iterations/1/design-flags.json').flags.map(({ status }) => status)).toEqual([
      'built',
      'unexplained',
    ]);
  });
});
