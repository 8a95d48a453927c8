// Builds the workspace's pages into dist/web, unless they are there from the same inputs.
import { createHash, randomUUID } from 'node:crypto';
import fs from 'node:fs';
import { join, relative } from 'node:path';

const FONTS = ['hanken-grotesk', 'newsreader'];
const STAMP = 'inputs.sha256';

function hashInputs(root) {
  const pages = fs
    .readdirSync(join(root, 'web'), { recursive: true })
    .map((path) => join(root, 'web', path))
    .filter((path) => fs.statSync(path).isFile());
  const hash = createHash('sha256');
  for (const path of [...pages.sort(), join(root, 'package-lock.json'), join(root, 'scripts', 'build-web.mjs')])
    hash.update(`${relative(root, path)}\0`).update(fs.readFileSync(path));
  return hash.digest('hex');
}

export async function buildWeb(root) {
  const target = join(root, 'dist', 'web');
  const inputs = hashInputs(root);
  if (fs.existsSync(join(target, STAMP)) && fs.readFileSync(join(target, STAMP), 'utf8') === inputs) return;

  // Under a test runner this is "test", and React would then ship its development build.
  process.env.NODE_ENV = 'production';
  const [{ build }, react, tailwind] = await Promise.all([
    import('vite'),
    import('@vitejs/plugin-react'),
    import('@tailwindcss/vite'),
  ]);
  const draft = join(root, 'dist', `.web-${randomUUID()}`);
  try {
    await build({
      root: join(root, 'web'),
      configFile: false,
      envDir: false,
      logLevel: 'error',
      plugins: [react.default(), tailwind.default()],
      build: {
        outDir: draft,
        // The first browsers that have light-dark().
        target: ['chrome123', 'firefox120', 'safari17.5'],
        assetsInlineLimit: 0,
        reportCompressedSize: false,
        license: { fileName: 'licenses/libraries.md' },
      },
    });
    for (const font of FONTS)
      fs.cpSync(
        join(root, 'node_modules', '@fontsource-variable', font, 'LICENSE'),
        join(draft, 'licenses', `${font}.txt`),
      );
    fs.writeFileSync(join(draft, STAMP), inputs);
    fs.rmSync(target, { recursive: true, force: true });
    fs.renameSync(draft, target);
  } finally {
    fs.rmSync(draft, { recursive: true, force: true });
  }
}
