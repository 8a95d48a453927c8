import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, onTestFinished, test } from 'vitest';
import { serveFolder } from '../../browser/serve.ts';
import { scanSource } from '../../browser/source-scan.ts';
import { folder, page } from './support.ts';

describe('serveFolder', () => {
  async function serve() {
    const dir = folder({
      'site/index.html': 'home',
      'site/docs/index.html': 'docs',
      'site/about.html': 'about',
      'site/50% é.css': 'p {}',
      'site/.env': 'secret',
      'site-private/note.txt': 'secret',
    });
    fs.symlinkSync(join(dir, 'site-private'), join(dir, 'site/out'), 'junction');
    const served = await serveFolder(join(dir, 'site'));
    onTestFinished(served.close);
    return { dir, get: (path: string) => fetch(served.url + path) };
  }

  test('serves as a static host would, and always the present bytes', async () => {
    const { dir, get } = await serve();
    expect(await (await get('about')).text()).toBe('about');
    expect((await get('docs?a=1')).url).toMatch(/\/docs\/\?a=1$/);
    const { headers } = await get(encodeURI('50% é.css'));
    expect([headers.get('content-type'), headers.get('cache-control')]).toEqual([
      'text/css; charset=utf-8',
      'no-store',
    ]);
    fs.writeFileSync(join(dir, 'site/index.html'), 'changed');
    expect(await (await get('')).text()).toBe('changed');
  });

  test('answers 404 for what is missing, hidden or outside', async () => {
    const { get } = await serve();
    for (const path of ['gone', '.env', 'out/note.txt', '..%2fsite-private/note.txt', '%', '%00']) {
      expect((await get(path)).status, path).toBe(404);
    }
  });
});

describe('scanSource', () => {
  const scan = async (files: Record<string, string>) =>
    (await scanSource(folder(files))).map(({ rule, places }) => `${rule} ${places}`).sort();

  test('a site needs an index page', async () => {
    expect(await scan({ 'home.html': page('') })).toEqual(['page-load index.html']);
  });

  test('a sound site is clean', async () => {
    const body = `<!-- <img src="gone.png"> --><a href="https://example.com">Out</a><a href="mailto:a@example.com">Mail</a>
      <a href="#top">Top</a><a href="docs">Docs</a><img src="data:image/png;base64,AA==" srcset="a%20b.png?v=1 2x" alt="">
      <script type="application/ld+json">{"a": 1}</script><script type="module">import './js/app.js'; await 1;</script>`;
    const files = {
      'index.html': page(
        body,
        '<link rel="stylesheet" href="css/site.css"><link rel="canonical" href="https://example.com">',
      ),
      'docs/index.html': page('<img src="../a b.png" alt="Chart">'),
      'css/site.css':
        '/* url(gone.png) */ p { background:url("../a b.png"); filter: url(#blur); content: "url(gone.png)" }',
      'js/app.js': 'export const tide = 1;',
      'a b.png': '',
    };
    expect(await scan(files)).toEqual([]);
  });

  test('each defect is named with its file and line', async () => {
    const html = `<link rel="stylesheet" href="site.css">
      <img src="gone.png">
      <script src="https://cdn.example.com/x.js"></script>
      <script type="module" src="app.js"></script>
      <script>
        if (</script>`;
    const files = {
      'index.html': html,
      'site.css': '@import "gone.css";\np{background:url(gone.jpg)}',
      'app.js': "import './lib.js';",
      'lib.js': '\nconst = 1;',
    };
    expect(await scan(files)).toEqual([
      'broken-resource index.html:2',
      'broken-resource index.html:3',
      'broken-resource site.css:1',
      'broken-resource site.css:2',
      'console-error index.html:6',
      'console-error lib.js:2',
      'document-title index.html',
      'html-has-lang index.html',
      'image-alt index.html:2',
      'meta-viewport index.html',
    ]);
  });
});
