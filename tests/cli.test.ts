import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { packagePath } from '../runtime/package.ts';
import { workspace } from './support/workspace.ts';

const NO_BROWSER = { 'stagecraft.yaml': 'browser: none', 'brief.md': 'A page for a ferry.' };
const HANDOFF = ['--backend', 'handoff', '--run-id', 'run', '--json'];

describe('studio run', () => {
  it('with no back end exits 2 and lists the choices, even when a key is set', async () => {
    const space = workspace(NO_BROWSER, { OPENAI_API_KEY: 'sk-unused' });
    const { code, stderr } = await space.cli('studio', 'run', '--brief', 'brief.md');
    expect(code).toBe(2);
    expect(stderr).toMatch(/openai.*\n.*anthropic.*\n.*google.*\n.*handoff.*\n.*command.*\n.*replay/);
    expect(fs.existsSync(space.out())).toBe(false);
  });

  it('goes on when the readers of its output have left', async () => {
    const space = workspace(NO_BROWSER);
    const { child, done } = space.start('studio', 'run', '--brief', 'brief.md', ...HANDOFF.slice(0, -1));
    for (const stream of [child.stdout, child.stderr]) stream.destroy();
    expect((await done).code).toBe(4);
    expect(space.events().at(-1).type).toBe('blocked');
  });

  it.each([
    [['--brief', 'my breif.md'], 'no such file'],
    [['--brief', 'empty.md'], 'The brief is empty'],
    [['--brief', 'long.md'], 'over the limit of 100,000 bytes'],
    [['--brief', 'brief.md', '--budget', 'lots'], 'quick, standard, ambitious'],
    [['--brief', 'brief.md', '--max-usd', '1,5'], 'such as 2.50'],
    [['--brief', 'brief.md', '--run-id', '../up'], 'cannot be a run id'],
    [['--brief', 'brief.md', '--backend', 'openai'], 'OPENAI_API_KEY is not set'],
    [['--brief', 'brief.md', '--backend', 'replay'], '--recording'],
    [['--brief', 'brief.md', '--vision', 'notes.txt'], 'brain run'],
    [['--brief', 'brief.md', '--sede', '1'], 'Did you mean --seed?'],
  ])('refuses %j and leaves no run', async (args, message) => {
    const space = workspace({
      ...NO_BROWSER,
      'notes.txt': 'A vision',
      'empty.md': '\uFEFF \r\n',
      'long.md': 'x'.repeat(100_001),
    });
    expect(await space.cli('studio', 'run', '--backend', 'handoff', ...args)).toMatchObject({
      code: 2,
      stderr: expect.stringContaining(message),
    });
    expect(fs.existsSync(space.out())).toBe(false);
  });

  it.each([[['A page for {{references/copy.md}}']], [['--brief', 'A page for {{references/copy.md}}']]])(
    'takes the brief inline, as %j',
    async (args) => {
      const space = workspace(NO_BROWSER);
      const { result } = await space.cli('studio', 'run', ...args, ...HANDOFF);
      expect(fs.readFileSync(join(result.folder, 'prompt.md'), 'utf8')).toContain(
        '<brief>\nA page for {{references/copy.md}}\n</brief>',
      );
    },
  );

  it('takes each context file from the nearest folder of the repository that has it', async () => {
    const space = workspace({
      ...NO_BROWSER,
      '.git/HEAD': '',
      'PRODUCT.md': 'Root',
      'COPY.md': 'Root',
      'app/copy.md': 'App',
    });
    await space.cli('studio', 'run', '--brief', 'brief.md', '--project', 'app', '--direction', 'brutalist', ...HANDOFF);
    expect(['PRODUCT.md', 'COPY.md', 'direction.md'].map((name) => space.read(`inputs/${name}`))).toEqual([
      'Root',
      'App',
      'brutalist\n',
    ]);
  });

  it("turns the Brain's result into PRODUCT.md", async () => {
    const space = workspace(NO_BROWSER);
    const { stdout } = await space.cli('brain', 'run', packagePath('examples/demo/pitch.txt'), '--confirm', '--json');
    fs.writeFileSync(join(space.dir, 'vision.json'), stdout);
    await space.cli('studio', 'run', '--brief', 'brief.md', '--vision', 'vision.json', ...HANDOFF);
    expect(space.read('inputs/PRODUCT.md')).toMatch(/Users: renters.*Assumption/s);
    expect(space.read('calls/001-planner/request.json')).toContain('Users: renters');
  });
});

describe('runs', () => {
  it('resume --last names a paused run when a later one has finished', async () => {
    const space = workspace({
      ...NO_BROWSER,
      'pitch.txt': 'Piano tuners lose bookings, so we remind their customers.',
    });
    await space.cli('brain', 'run', 'pitch.txt');
    expect((await space.cli('resume', '--last')).stderr).not.toContain('did not finish');
    await space.cli('studio', 'run', '--brief', 'brief.md', ...HANDOFF);
    await space.cli('brain', 'run', 'pitch.txt');
    expect((await space.cli('resume', '--last')).stderr).toMatch(/1 earlier run did not finish.* resume run\n/);
  });

  it('lists each run, and a damaged one hides no other', async () => {
    const space = workspace({ ...NO_BROWSER, 'harness-output/runs/old/events.jsonl': 'oops\n' });
    await space.cli('studio', 'run', '--brief', 'brief.md', ...HANDOFF);
    const { stdout } = await space.cli('runs');
    expect(stdout.trim().split('\n')).toEqual([
      expect.stringMatching(/^run +studio +paused/),
      expect.stringMatching(/^old +damaged +events.jsonl, line 1/),
    ]);
    expect(await space.cli('resume', 'rum')).toMatchObject({
      code: 2,
      stderr: expect.stringContaining('Did you mean "run"?'),
    });
  });
});

it('a run that waits for a promise that nothing can settle says so, and does not exit 0', async () => {
  const space = workspace({
    'stuck.ts': `import { defineWorkflow, z } from 'stagecraft-harness';
      export default defineWorkflow({
        kind: 'stuck',
        state: { text: z.string().optional() },
        steps: { wait: { run: () => new Promise(() => {}) } },
        routes: { start: 'wait', wait: 'end' },
        result: ['text'],
      });`,
  });
  expect(await space.start('run', 'stuck.ts').done).toMatchObject({
    code: 3,
    stderr: expect.stringContaining('a promise that can never settle'),
  });
});

describe('doctor', () => {
  it('passes on a working machine', async () => {
    expect(await workspace().cli('doctor', '--json')).toMatchObject({ code: 0, result: { ok: true } });
  });

  it('names the command that installs a missing browser', async () => {
    const { code, stdout } = await workspace(NO_BROWSER).cli('doctor');
    expect(code).toBe(1);
    expect(stdout).toMatch(/FAIL +browser .*To install one: \S+/);
  });
});
