// Bundles the command, the library, the in-page code and the workspace into dist/. `--types` also emits declarations.
import { execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { basename, dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { build } from 'esbuild';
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
const NEVER_LOADED = ['chromium-bidi'];

/** Bundled CommonJS calls `require` for Node's built-ins, and an ES module has none. */
const REQUIRE = `import { createRequire as __createRequire } from 'node:module';
const require = __createRequire(import.meta.url);`;

/** zod's entry names all its translations, a tenth of what a command loads. Our messages are in English. */
const englishZod = {
  name: 'english-zod',
  setup: ({ onLoad }) =>
    onLoad({ filter: /zod[\\/]v4[\\/]locales[\\/]index\.js$/ }, () => ({
      contents: "export { default as en } from './en.js';",
    })),
};

/** LangChain loads LangSmith's client for every graph. A run switches that tracing off, so it would never send. */
const noLangSmith = {
  name: 'no-langsmith',
  setup: ({ onLoad }) =>
    onLoad({ filter: /langsmith[\\/]index\.mjs$|langsmith[\\/]lib[\\/]client\.mjs$/ }, ({ path }) => ({
      contents: path.endsWith('client.mjs')
        ? 'export class Client {}'
        : "export { Client } from './lib/client.mjs'; export { RunTree } from './lib/run_trees.mjs';",
      resolveDir: dirname(path),
    })),
};

const shared = { absWorkingDir: root, bundle: true, write: false, outdir: dist, logLevel: 'warning' };

const bundleNode = () =>
  build({
    ...shared,
    entryPoints: { stagecraft: 'cli/main.ts', index: 'index.ts', watchdog: 'runtime/process/watchdog.ts' },
    platform: 'node',
    target: 'node20.19',
    format: 'esm',
    splitting: true,
    // Flat, because runtime/package.ts finds the package one level above whichever chunk holds it.
    chunkNames: 'chunk-[hash]',
    external: [...EXTERNAL, ...NEVER_LOADED],
    plugins: [englishZod, noLangSmith],
    // Names and short lines keep a stack trace readable.
    minifyWhitespace: true,
    lineLimit: 400,
    metafile: true,
    // write-file-atomic salts its drafts' names with it.
    define: { __filename: 'import.meta.url' },
    banner: { js: REQUIRE },
  });

const bundlePage = () =>
  build({
    ...shared,
    entryPoints: { page: 'browser/page/index.ts', timers: 'browser/page/timers.ts' },
    format: 'iife',
    globalName: 'stagecraft',
    // Every tab parses it.
    minify: true,
  });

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
  const results = await Promise.all([bundleNode(), bundlePage()]);
  const files = new Map(
    results.flatMap((result) => result.outputFiles).map((file) => [basename(file.path), file.text]),
  );
  files.set('THIRD-PARTY-LICENSES.txt', licencesOf(root, Object.keys(results[0].metafile.inputs)));
  fs.mkdirSync(dist, { recursive: true });
  for (const [name, text] of files) write(name, text);
  for (const name of fs.readdirSync(dist)) {
    if (name.endsWith('.js') && !files.has(name)) fs.rmSync(join(dist, name), { force: true });
  }
  await buildWeb(root);
  if (process.argv.includes('--types')) emitTypes();
} catch (error) {
  // esbuild and tsc have printed their own diagnostics.
  console.error(error.warnings || error.status ? 'The build failed.' : error);
  process.exitCode = 1;
}
