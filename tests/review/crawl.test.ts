import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { visitable } from '../../nodes/site/links.ts';
import { workspace } from '../support/workspace.ts';
import { page, primary, review, site } from './support.ts';

const PALE = '<p class="legal" style="color:#bbb">Calm days only.</p>';
const links = (...addresses) => addresses.map((address) => `<p>See <a href="${address}">this</a></p>`).join('');
const sitemap = (...addresses) =>
  `<urlset>${addresses.map((address) => `<url><loc>https://boats.example${address}</loc></url>`).join('')}</urlset>`;

it('follows links and the sitemap up to a limit, and tells a shared cause once', async () => {
  const ws = workspace({
    'site/index.html': page(PALE + links('fees/', 'fees/index.html#day', './', 'chart.txt', 'https://boats.example/')),
    'site/fees/index.html': page(
      `${PALE}<img src="data:image/svg+xml,%3Csvg xmlns='http://www.w3.org/2000/svg'/%3E">${links('../deep.html')}`,
    ),
    'site/unlinked.html': page(PALE),
    'site/deep.html': page(''),
    'site/chart.txt': '',
    'site/sitemap.xml': sitemap('/', '/unlinked'),
  });
  const { code, lines, stderr } = await review(ws, 'site', '--crawl', '--max-pages', '3');
  expect(code, stderr).toBe(1);
  expect(lines.map((line) => [line.page, primary(line)])).toEqual([
    ['site/index.html', ['contrast']],
    ['site/fees/index.html', ['contrast', 'image-alt']],
    ['site/unlinked.html', ['contrast']],
  ]);
  expect(lines[0].findings[0].alsoOn).toEqual(['site/fees/index.html', 'site/unlinked.html']);
  expect(lines[2].findings[0].sameAs).toBe('site');
  for (const name of ['report.md', 'report.html', 'report.sarif']) {
    const report = fs.readFileSync(`${lines[0].dir}/${name}`, 'utf8');
    expect(report.match(/a contrast of/g), name).toHaveLength(1);
    expect(report, name).toContain('left out at least 1 more');
  }
  expect((await ws.cli('verify', 'run')).code).toBe(0);
});

it('takes only pages of the same server, each once', { tags: 'extended' }, async () => {
  const redirect = (location) => (_, response) => response.writeHead(302, { location }).end();
  const elsewhere = await site({});
  const { url, asked } = await site({
    '/': page(links('/old', '/fees', '/feed', '/out', '/logout', elsewhere.url)),
    '/old': redirect('/fees'),
    '/out': redirect(elsewhere.url),
    '/fees': page(links('/')),
    '/feed': (_, response) => response.writeHead(200, { 'content-type': 'application/rss+xml' }).end(),
    '/robots.txt': 'Sitemap: https://boats.example/maps.xml',
    '/maps.xml': '<sitemapindex><sitemap><loc>https://boats.example/one.xml</loc></sitemap></sitemapindex>',
    '/one.xml': sitemap('/about?a=1&amp;b=2', '/gone'),
    '/about?a=1&b=2': page(''),
  });
  const { lines } = await review(workspace({}), url, '--crawl');
  expect(lines.map(({ page }) => page)).toEqual(['/', '/fees', '/about?a=1&b=2']);
  // Once, by the check for dead links, which uses HEAD.
  expect([asked.filter((path) => path === '/logout').length, elsewhere.asked]).toEqual([1, []]);
});

it('leaves out addresses that change something or never end', () => {
  const routes = [
    '/a#top',
    '/a?utm_source=x',
    '/#/fees',
    '/user/sign-out',
    '/boats/7/delete',
    '/delete-guide',
    '/a.pdf',
  ];
  const days = [1, 2, 3, 4].map((day) => `/days?d=${day}`);
  const kept = visitable([...routes, ...days].map((route) => `http://site.invalid${route}`));
  expect(kept.map(({ href }) => href.slice(19))).toEqual(['/a', '/#/fees', '/delete-guide', ...days.slice(0, 3)]);
});

it.each([
  [['--max-pages', '5'], 'Give both'],
  [['--crawl', '--max-pages', 'many'], 'a whole number'],
])('refuses %j', async (flags, said) => {
  const { code, stderr } = await review(workspace({ 'index.html': page('') }), 'index.html', ...flags);
  expect([code, stderr]).toEqual([2, expect.stringContaining(said)]);
});
