// The package as users get it, in empty folders outside the checkout. It needs npm's registry, or a warm cache.
import { execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { promisify } from 'node:util';
import fs from 'fs-extra';
import { beforeAll, describe, expect, it, onTestFinished } from 'vitest';
import { listTree } from '../../runtime/files.ts';
import { packagePath } from '../../runtime/package.ts';
import { expectAcceptedDemo } from '../support/demo.ts';
import { EXAMPLES, tourExample } from '../support/example-workflows.ts';
import { startOpenAI } from '../support/openai-server.ts';
import { OVERFLOW, page } from '../support/studio-cast.ts';
import { KEY, LIGHT_BROWSER, tempDir, workspace } from '../support/workspace.ts';

const MAX_INSTALL_BYTES = 120 * 2 ** 20;
const SLOW = 900_000;
const INSTALL = ['install', '--prefer-offline', '--no-audit', '--no-fund'];

/** A user's shell has none of what `npm test` and vitest add. */
const ADDED = /^(npm_(package|lifecycle|command|config_(local_)?prefix)|OPENAI_|NODE_(ENV|PATH)$|VITEST|GIT_)/;
const env = {
  STAGECRAFT_BROWSER: LIGHT_BROWSER,
  ...Object.fromEntries(Object.entries(process.env).filter(([name]) => !ADDED.test(name))),
};

/** A failure is returned, with its `code`. */
const attempt = (cwd, program, args, more = {}) =>
  promisify(execFile)(program, args, { cwd, env: { ...env, ...more } }).then(
    (output) => ({ code: 0, ...output }),
    (error) => error,
  );

async function run(...command) {
  const { code, stdout, stderr } = await attempt(...command);
  expect(code, stdout + stderr).toBe(0);
  return stdout;
}

/** A repository of the checkout as it is now, committed or not. */
const repository = tempDir();
beforeAll(async () => {
  const git = (...args) => run(repository, 'git', ['-c', 'user.name=test', '-c', 'user.email=test@localhost', ...args]);
  await git('init', '--quiet');
  await git('--work-tree', packagePath(), 'add', '--all');
  await git('commit', '--quiet', '--no-verify', '--no-gpg-sign', '--message', 'All');
  await git('checkout', '--quiet', '.');
}, SLOW);

async function tarball() {
  fs.symlinkSync(packagePath('node_modules'), join(repository, 'node_modules'), 'junction');
  // The pages are built again only if their sources differ. The install from git builds them from nothing.
  fs.copySync(packagePath('dist', 'web'), join(repository, 'dist', 'web'));
  return join(repository, (await run(repository, 'npm', ['pack', '--silent'])).trim().split('\n').at(-1));
}

const SOURCES = { 'npm pack': tarball, 'a git URL': () => `git+${pathToFileURL(repository)}` };

// An install from git builds everything again, which takes minutes.
const sources = process.env.TEST_TIER === 'all' ? Object.keys(SOURCES) : ['npm pack'];

describe.skipIf(process.platform === 'win32').each(sources)('installed from %s', (source) => {
  const space = workspace({ 'package.json': '{ "type": "module", "private": true }' });
  const { dir } = space;
  const installed = (...path) => join(dir, 'node_modules', ...path);
  const bin = installed('.bin', 'stagecraft');
  beforeAll(async () => void (await run(dir, 'npm', [...INSTALL, await SOURCES[source]()])), SLOW);

  it('is under 120 MiB, without Temporal', () => {
    const files = listTree(installed());
    expect(files.reduce((sum, file) => sum + fs.lstatSync(installed(file)).size, 0)).toBeLessThan(MAX_INSTALL_BYTES);
    expect(files.filter((file) => file.includes('@temporalio/'))).toEqual([]);
  });

  it('takes the demo to an accepted site', { timeout: SLOW }, async () => {
    expectAcceptedDemo(space, await attempt(dir, bin, ['demo', '--run-id', 'run'], { NO_COLOR: '1' }));
    const result = JSON.parse(await run(dir, bin, ['resume', 'run', '--json']));
    expect(result).toMatchObject({ finalStatus: 'quality-floor-met', replayed: true });
    expect(listTree(join(dir, 'harness-output/site'))).toContain('index.html');
    await run(dir, bin, ['verify', 'run']);
  });

  it('holds every file of the demo', () => {
    expect(listTree(installed('stagecraft-harness/examples/demo'))).toEqual(listTree(packagePath('examples/demo')));
  });

  it('runs the Lab on its own fixtures', async () => {
    const { total, errored } = JSON.parse(await run(dir, bin, ['lab', 'run', '--json']));
    expect([total > 20, errored]).toEqual([true, 0]);
  });

  it('reviews a page', async () => {
    fs.outputFileSync(join(dir, 'my café/index.html'), page({ extra: `${OVERFLOW}<button></button>` }));
    const { code, stdout, stderr } = await attempt(dir, bin, ['review', 'my café', '--json']);
    expect(code, stderr).toBe(1);
    const { visual_status, findings } = JSON.parse(stdout);
    expect(visual_status).toBe('verified');
    expect(findings.map(({ rule }) => rule)).toEqual(expect.arrayContaining(['overflow', 'button-name']));
  });

  it.runIf(source === 'npm pack').for(Object.keys(EXAMPLES))(
    'kills, resumes, forks and verifies the %s workflow',
    (name) => tourExample(name, [bin], dir, env),
  );

  it('serves the workspace', async () => {
    const server = spawn(bin, ['serve', '--port', '0', '--json'], {
      cwd: dir,
      env,
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void server.kill());
    const { url } = JSON.parse(await once(server.stdout, 'data'));
    const html = await (await fetch(url)).text();
    const assets = [...html.matchAll(/(?:src|href)="(\/[^"]+\.(?:js|css))"/g)].map(([, path]) => path);
    expect(assets.length).toBeGreaterThan(1);
    for (const path of [...assets, '/api/workspace']) {
      const { status, headers } = await fetch(new URL(path, url));
      expect([path, status, headers.get('content-type')]).toEqual([path, 200, expect.not.stringContaining('html')]);
    }
  });

  it("compiles and runs a user's own graphs, whose roles cannot reach the state", async () => {
    const { dependencies, devDependencies } = fs.readJsonSync(packagePath('package.json'));
    const own = ['zod', '@langchain/core', '@langchain/langgraph', '@types/node'];
    await run(dir, 'npm', [...INSTALL, ...own.map((name) => `${name}@${dependencies[name] ?? devDependencies[name]}`)]);
    fs.copySync(installed('stagecraft-harness/examples/two-roles.ts'), join(dir, 'two-roles.ts'));
    fs.copySync(packagePath('tests/proof/install/peek.ts'), join(dir, 'peek.ts'));
    fs.copySync(packagePath('tests/proof/install/typed.ts'), join(dir, 'typed.ts'));
    fs.copySync(installed('stagecraft-harness/examples/support/workflow.ts'), join(dir, 'workflow.ts'));
    const compilerOptions = { module: 'nodenext', target: 'es2023', strict: true, types: ['node'] };
    fs.writeJsonSync(join(dir, 'tsconfig.json'), {
      compilerOptions,
      files: ['two-roles.ts', 'peek.ts', 'typed.ts', 'workflow.ts'],
    });
    const compiled = await attempt(dir, process.execPath, [packagePath('node_modules/typescript/bin/tsc')]);
    // Our declarations are checked too. Those of other packages are their makers' to mend.
    expect(
      compiled.stdout.split('\n').filter((line) => /^(?!node_modules\/(?!stagecraft-harness))\S/.test(line)),
    ).toEqual([]);

    const answers = { write: { draft: 'A ferry.' }, judge: { verdict: 'Little.' }, peek: { verdict: 'Fine.' } };
    const server = await startOpenAI(
      ({ task, turn }) =>
        task === 'peek' && turn === 0
          ? { toolCalls: [{ name: 'peek', arguments: { place: 'tool' } }] }
          : { json: answers[task] },
      { key: KEY },
    );
    onTestFinished(server.close);
    const model = { OPENAI_API_KEY: KEY, OPENAI_BASE_URL: server.url };
    const node = async (...args) => JSON.parse(await run(dir, process.execPath, args, model));

    expect(await node('two-roles.js', 'openai')).toMatchObject({ draft: 'A ferry.', verdict: 'Little.' });
    expect(server.requests.map(({ text }) => text.includes('second boat'))).toEqual([true, false]);
    // The step's own look shows that this way in is real.
    expect(await node('peek.js')).toEqual({
      seen: { step: 'private', view: null, render: null, tool: null },
      verified: true,
    });
    expect(server.requests.at(-1).schema.properties.verdict.description).toBe('One sentence.');
  });
});
