// Bundles the command, the library, the in-page code and the workspace into dist/. `--types` also emits declarations.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'rolldown';
import { buildWeb } from './build-web.mjs';
import { licencesOf } from './licences.mjs';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const dist = join(root, 'dist');

/**
 * Hundreds of small modules load three times faster as one, so everything is bundled but these. They read files that
 * lie beside their code, are mostly data, or, in OpenTelemetry's case, must be the copy that the user's SDK uses.
 */
const EXTERNAL = ['@opentelemetry/api', 'axe-core', 'jiti', 'word-list'];

/** Puppeteer loads this only to drive Firefox. */
const NEVER_LOADED = /^chromium-bidi/;

/** Code that every command would load and none would run, and what stands in its place. */
const LEFT_OUT = {
  // zod's entry names all its translations. Our messages are in English.
  'zod/v4/locales/index.js': "export { default as en } from './en.js';",
  // LangChain loads LangSmith's client for every graph. A run switches that tracing off, so it would never send.
  'langsmith/lib/client.mjs': 'export class Client {}',
  'langsmith/index.mjs': "export { Client } from './lib/client.mjs'; export { RunTree } from './lib/run_trees.mjs';",
  // This brings in all of LangChain to revive a checkpoint. Our graphs have the journal, and no checkpointer.
  '@langchain/core/dist/load/index.js': "export function load() { throw new Error('Checkpoints are not bundled.'); }",
};

const leaveOut = Object.entries(LEFT_OUT).map(([path, code]) => ({
  name: path,
  load: { filter: { id: new RegExp(`/node_modules/${path}$`) }, handler: () => code },
}));

const bundle = ({ output, ...options }) =>
  build({
    cwd: root,
    write: false,
    checks: { ineffectiveDynamicImport: false },
    ...options,
    output: { comments: false, ...output },
  });

const bundleNode = () =>
  bundle({
    input: { stagecraft: 'cli/main.ts', index: 'index.ts', watchdog: 'runtime/process/watchdog.ts' },
    platform: 'node',
    external: [...EXTERNAL, NEVER_LOADED],
    plugins: leaveOut,
    // write-file-atomic salts its drafts' names with `__filename`.
    transform: { target: 'node20.19', define: { __filename: 'import.meta.url' } },
    experimental: { attachDebugInfo: 'none' },
    output: {
      // Flat, because runtime/package.ts finds the package one level above whichever chunk holds it.
      chunkFileNames: 'chunk-[hash].js',
      // The names of functions and short lines keep a stack trace readable. V8 holds ASCII in half the memory.
      minify: { compress: false, mangle: { keepNames: true }, codegen: { removeWhitespace: false, asciiOnly: true } },
    },
  });

/** Every tab parses these. */
const bundlePage = (name, path) =>
  bundle({ input: { [name]: path }, output: { format: 'iife', name: 'stagecraft', strict: true, minify: true } });

/** By rename, so that a command which starts during a build never reads half a file. */
function write(name, text) {
  const isCommand = name === 'stagecraft.js';
  const draft = join(dist, `.${randomUUID()}`);
  const content = isCommand && !text.startsWith('#!') ? `#!/usr/bin/env node\n${text}` : text;
  fs.writeFileSync(draft, content, { mode: isCommand ? 0o755 : 0o644 });
  fs.renameSync(draft, join(dist, name));
}

function emitTypes() {
  const outDir = join(dist, 'types');
  const tsc = join(dirname(createRequire(import.meta.url).resolve('typescript/package.json')), 'bin', 'tsc');
  fs.rmSync(outDir, { recursive: true, force: true });
  execFileSync(process.execPath, [tsc, '--project', 'tsconfig.library.json'], {
    cwd: root,
    stdio: ['ignore', 2, 2],
  });
  checkTypeImports(join(outDir, 'index.d.ts'));
}

/** A bundled package is not installed, so a published type that imports one would not compile for users. */
function checkTypeImports(entry) {
  const { dependencies } = JSON.parse(fs.readFileSync(join(root, 'package.json'), 'utf8'));
  const ways = new Map([[entry, basename(entry)]]);
  for (const [file, way] of ways) {
    for (const [, name] of fs
      .readFileSync(file, 'utf8')
      .matchAll(/(?:^(?:import|export) .*from |import\()["']([^"']+)["']/gm)) {
      const next = join(dirname(file), name.replace(/\.[jt]s$/, '.d.ts'));
      if (name.startsWith('.')) ways.set(next, ways.get(next) ?? `${way} > ${name}`);
      else if (!name.startsWith('node:') && !Object.keys(dependencies).some((own) => `${name}/`.startsWith(`${own}/`)))
        throw new Error(`The published types import ${name}, which is not installed: ${way}`);
    }
  }
}

try {
  const results = await Promise.all([
    bundleNode(),
    bundlePage('page', 'browser/page/index.ts'),
    bundlePage('timers', 'browser/page/timers.ts'),
  ]);
  const chunks = results.flatMap(({ output }) => output);
  const files = new Map(chunks.map(({ fileName, code }) => [fileName, code]));
  const bundled = chunks.flatMap(({ moduleIds }) => moduleIds);
  files.set('THIRD-PARTY-LICENSES.txt', licencesOf(root, bundled));
  fs.mkdirSync(dist, { recursive: true });
  for (const [name, text] of files) write(name, text);
  for (const name of fs.readdirSync(dist)) {
    if (name.endsWith('.js') && !files.has(name)) fs.rmSync(join(dist, name), { force: true });
  }
  await buildWeb(root);
  if (process.argv.includes('--types')) emitTypes();
} catch (error) {
  // tsc has printed its own diagnostics.
  console.error(error.status ? 'The build failed.' : error.errors ? error.message : error);
  process.exitCode = 1;
}
