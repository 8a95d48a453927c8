import { dirname, join } from 'node:path';
import fs from 'fs-extra';
import { globSync } from 'tinyglobby';
import { expect, it } from 'vitest';
import { packagePath } from '../runtime/package.ts';
import { PAGE, redrawn } from '../scripts/diagrams.ts';

const pages = globSync(['*.md', 'docs/*.md', 'skills/**/*.md'], { cwd: packagePath(), absolute: true });
const read = (path) => fs.readFileSync(path, 'utf8');

const anchorsOf = (path) =>
  [...read(path).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

it('the diagrams are those of the real graphs', async () => {
  expect(read(PAGE), 'Run: npm run diagrams').toBe(await redrawn());
});

it('every link between pages leads somewhere', () => {
  const links = pages.flatMap((page) =>
    [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, path, anchor]) => ({
      page,
      target: path ? join(dirname(page), path) : page,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(30);
  expect(
    links.filter(({ target, anchor }) => !fs.existsSync(target) || (anchor && !anchorsOf(target).includes(anchor))),
  ).toEqual([]);
});
