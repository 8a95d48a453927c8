import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it } from 'vitest';
import { treePatch } from '../../nodes/site/patch.ts';
import { rootsOf } from '../../nodes/site/roots.ts';
import { intentOf } from '../../nodes/studio/intent.ts';
import { resolveTarget, sourceOf } from '../../nodes/studio/overhaul/target.ts';
import { manifestOf } from '../../runtime/files.ts';
import { tempDir } from '../support/workspace.ts';

it.each([
  ['Make it calmer.', true, 'redesign'],
  ['Redesign it, but preserve our `DESIGN.md`.', true, 'extend'],
  ["Overhaul the layout. Don't change the design system.", true, 'extend'],
  ['Redesign it. Keep the copy but drop the design tokens.', true, 'redesign'],
  ['You need not follow DESIGN.md.', true, 'redesign'],
  ['Add a page of fares.', true, 'extend'],
  ['A page of fares.', false, 'extend'],
  ['A page of fares, as the start of a rebrand.', false, 'redesign'],
])('the brief %j, with a target: %s, is to %s', (brief, hasTarget, intent) => {
  expect(intentOf({ brief, hasTarget, hasDesign: true }).intent).toBe(intent);
});

describe('a target', () => {
  const dir = tempDir({
    '.git/HEAD': '',
    '.gitignore': 'dist\n',
    'PRODUCT.md': 'All products.',
    'pnpm-workspace.yaml': '',
    'apps/web/product.md': 'This product.',
    'apps/web/package.json': '{"scripts":{"dev":"vite"}}',
    'apps/web/index.html': '<script type="module" src="/src/main.tsx"></script>',
    'apps/web/src/main.tsx': '',
    'www/style.css': '',
    'www/index.html': '',
    'www/fares/día.html': '<link rel="stylesheet" href="../style.css">',
  });
  const resolved = (target, start?, project = dir) =>
    resolveTarget({ target: /^http/.test(target) ? target : join(dir, target), start }, project, join(dir, 'out'));

  it('inside an app stands for that app, whose own context wins', () => {
    const target = resolved('apps/web/src', 'pnpm dev');
    expect(target).toMatchObject({ kind: 'app', root: join(dir, 'apps/web'), prefix: 'apps/web/' });
    expect(rootsOf(dir, target)).toMatchObject({
      workspace: { path: dir, evidence: 'It holds pnpm-workspace.yaml.' },
      contextFiles: [['PRODUCT.md', join(dir, 'apps/web/product.md')]],
    });
  });

  it('that is a page among strangers brings only what it names', () => {
    const folder = tempDir({
      'offer.html': '<link rel="stylesheet" href="my%20look.css">',
      'my look.css': 'a { background: url(art/wave.svg) }',
      'art/wave.svg': '',
      'taxes.txt': '',
    });
    const target = resolveTarget({ target: join(folder, 'offer.html') }, folder, 'out');
    expect(sourceOf(target.root, target, 'out')).toEqual(['offer.html', 'my look.css', 'art/wave.svg']);
    expect(() => resolveTarget({ target: folder }, folder, 'out')).toThrow(/name one of: .*offer\.html/);
  });

  it('can be one page of a site, or one route of an app', () => {
    expect(resolved('www/fares/día.html')).toMatchObject({ root: join(dir, 'www'), route: '/fares/d%C3%ADa.html' });
    expect(resolved('https://example.com/fares', 'pnpm dev', join(dir, 'apps/web'))).toMatchObject({
      kind: 'app',
      route: '/fares',
      url: null,
    });
  });

  it.each([
    ['apps/web', /is an app\. Give its command, as in --start "npm run dev"/],
    ['.', /has no index\.html.*name one of: .*apps\/web/],
    ['nowhere', /no such file or folder/],
    ['PRODUCT.md', /not an HTML file/],
    ['https://me:pw@example.com/', /^Cannot overhaul https:\/\/example\.com\/\. /],
  ])('%s is refused with the cause', (target, message) => expect(() => resolved(target)).toThrow(message));
});

it('a patch takes any file there and back', () => {
  const bytes = (length, step) => Buffer.from(Array.from({ length }, (_, index) => (index * step) % 251));
  const before = {
    'crlf.html': '\uFEFFone\r\ntwo',
    'latin.css': Buffer.from('caf\xe9\n', 'latin1'),
    'old logo é.png': bytes(700, 7),
    'changed.woff2': bytes(53, 3),
    'empty.txt': '',
    swap: 'a file',
  };
  const after = {
    'crlf.html': '\uFEFFone\r\nthree\r\n',
    'latin.css': Buffer.from('th\xe9\n', 'latin1'),
    'new logo é.png': bytes(5000, 11),
    'changed.woff2': bytes(52, 5),
    '.keep': '',
    'swap/inner.txt': 'now a folder',
  };
  const [from, to] = [tempDir(before), tempDir(after)];
  const repository = tempDir();
  const web = join(repository, 'my web');
  fs.copySync(from, web);
  const input = treePatch(from, to, 'my web/').text;
  execFileSync('git', ['init', '-q'], { cwd: repository });

  execFileSync('git', ['apply', '--whitespace=nowarn'], { cwd: web, input });
  expect(manifestOf(web)).toEqual(manifestOf(to));
  execFileSync('git', ['apply', '--whitespace=nowarn', '-R', '--exclude=*swap*'], { cwd: repository, input });
  const unswapped = (dir) => manifestOf(dir).filter(({ path }) => !path.startsWith('swap'));
  expect(unswapped(web)).toEqual(unswapped(from));
});
