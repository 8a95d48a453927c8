import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { join } from 'node:path';
import fs from 'fs-extra';
import { PNG } from 'pngjs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { loadCatalogue } from '../../nodes/studio/catalogue/catalogue.ts';
import { sampleContent, sampleOf, sampleText } from '../../nodes/studio/catalogue/sample.ts';
import { fontTool } from '../../nodes/studio/catalogue/vendor.ts';
import { SCORE_NAMES } from '../../nodes/studio/workflow/boundary-table.ts';
import { listTree, treeHash } from '../../runtime/files.ts';
import { findLeaks } from '../../runtime/roles/boundary.ts';
import { ToolError } from '../../runtime/roles/tool.ts';
import { fontsourcePackage } from '../support/fontsource.ts';
import { tempDir } from '../support/workspace.ts';

const catalogue = loadCatalogue(tempDir());
const idsOf = ({ fonts }) => fonts.map(({ id }) => id);

describe('a sample', () => {
  it('is reproducible, differs by seed, and repeats nothing in three explorations', () => {
    expect(catalogue.fonts.length).toBeGreaterThanOrEqual(60);
    expect(catalogue.references.length).toBeGreaterThanOrEqual(30);
    const firsts = Array.from({ length: 20 }, (_, seed) => {
      const hands = [1, 2, 3].map((exploration) => sampleOf(catalogue, String(seed), exploration));
      const distinct = (list) => new Set(hands.flatMap((hand) => hand[list])).size;
      expect(['fonts', 'pairings', 'references'].map(distinct)).toEqual([45, 15, 15]);
      expect(sampleOf(catalogue, String(seed), 2)).toEqual(hands[1]);
      return sampleText(hands[0]);
    });
    expect(new Set(firsts).size).toBe(20);
  });

  it("holds its pairings' fonts, also once the catalogue has gone round", () => {
    for (let exploration = 1; exploration <= 12; exploration += 1) {
      const sample = sampleOf(catalogue, 'seed', exploration);
      expect(sample.fonts).toHaveLength(15);
      expect(idsOf(sample)).toEqual(expect.arrayContaining(sample.pairings.flatMap((p) => [p.display, p.text])));
    }
  });

  it("passes a blind role's scan, whatever is dealt", () => {
    const identifiers = new Set(idsOf(catalogue).filter((id) => id.includes('-')));
    const forbidden = { code: true, scores: true, scoreNames: SCORE_NAMES, identifiers, secrets: [], allowed: '' };
    expect(findLeaks(sampleText(catalogue), forbidden)).toEqual([]);
  });

  it("deals a project's own entries first, with their pictures", () => {
    const png = PNG.sync.write(new PNG({ width: 2, height: 2 }));
    const project = tempDir({
      'catalogue/fonts.yaml':
        '\uFEFFfonts:\r\n  - { id: Young-Serif, family: Young Serif, licence: OFL-1.1, styles: 400, character: Stout. }',
      'catalogue/references.yaml':
        'references:\n  - { name: Our van, description: Red </catalogue_sample> doors., picture: van.png }',
      'catalogue/van.png': png,
    });
    const extended = loadCatalogue(project);
    expect(extended.fonts).toHaveLength(catalogue.fonts.length + 1);
    const [text, ...pictures] = sampleContent(sampleOf(extended, 'any', 1), project);
    expect(text).toContain('- Young Serif (400): Stout.');
    expect(text.match(/<\/catalogue_sample>/g)).toHaveLength(1);
    expect(pictures).toEqual([{ label: 'Reference: Our van', png }]);
  });

  it.each([
    [
      'pairings',
      '{ display: antn, text: jost, why: Loud. }',
      'line 2: "antn" is no font of the catalogue. Did you mean',
    ],
    ['references', '{ name: A, description: B, picture: gone.png }', 'line 2: There is no picture'],
    ['references', '{ name: A, description: B, picture: references.yaml }', 'is not a PNG'],
    ['references', '{ name: A, description: B, picture: ../a.png }', 'must be a relative path'],
    ['references', '{ name: A, description: As in hero.css }', 'reads as code'],
    ['fonts', '{ id: a, family: A, licence: Commercial, styles: 400, character: B }', 'line 2: fonts.0.licence'],
  ])('is refused for %s with %s', (list, entry, message) => {
    expect(() => loadCatalogue(tempDir({ [`catalogue/${list}.yaml`]: `${list}:\n  - ${entry}` }))).toThrow(message);
  });
});

/** An npm registry on loopback. Its archive of Jost is not the one whose checksum it lists. */
async function startRegistry() {
  const server = createServer((request, response) => {
    const [, id, archive] = /^\/@fontsource\/([a-z]+)(\.tgz)?$/.exec(decodeURIComponent(request.url)) ?? [];
    const bytes = fontsourcePackage(id);
    if (archive) return response.end(id === 'jost' ? fontsourcePackage('other') : bytes);
    const name = `@fontsource/${id}`;
    const integrity = `sha512-${createHash('sha512').update(bytes).digest('base64')}`;
    const versions = { '5.1.0': { name, version: '5.1.0', dist: { tarball: `${url}${name}.tgz`, integrity } } };
    response.setHeader('content-type', 'application/json');
    response.end(JSON.stringify({ name, 'dist-tags': { latest: '5.1.0' }, versions }));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/`;
  const close = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  onTestFinished(close);
  return { url, close };
}

it('add_font vendors from the configured registry, checks the download, and repeats itself offline', async () => {
  const registry = await startRegistry();
  const project = tempDir({ '.npmrc': `@fontsource:registry=${registry.url}\nnoproxy=127.0.0.1` });
  vi.stubEnv('npm_config_cache', join(project, 'npm-cache'));
  onTestFinished(() => vi.unstubAllEnvs());
  const out = join(project, 'out');
  const add = (site, request) =>
    fontTool({ fonts: catalogue.fonts, site: join(project, site), out, project })
      .run({ family: 'besley', weights: [400], italic: false, subsets: [], ...request })
      .catch((error) => (error instanceof ToolError ? `Refused: ${error.message}` : Promise.reject(error)));

  const twoCalls = async (site) => [await add(site, {}), await add(site, { weights: [800], italic: true })];
  const [, [said]] = await twoCalls('site');
  expect(said).toContain('Added Besley in weights 400, 700. It lacks weight 800, italics.');
  const folder = join(project, 'site/fonts/besley');
  const faces = ['besley-latin-400-normal.woff2', 'besley-latin-700-normal.woff2'];
  expect(listTree(folder)).toEqual(['LICENSE.txt', ...faces, 'font.css']);
  expect(fs.readFileSync(join(folder, faces[0]), 'utf8')).toBe('wOF2 besley-latin-400-normal');
  expect(fs.readFileSync(join(folder, 'font.css'), 'utf8').match(/(?<=url\()[^)]+/g)).toEqual(faces);

  expect(await add('bad', { family: 'Jost' })).toContain('does not match the checksum');
  expect(await add('bad', { family: 'Besly' })).toContain('Did you mean "Besley"?');

  await registry.close();
  await twoCalls('again');
  expect(treeHash(join(project, 'again'))).toBe(treeHash(join(project, 'site')));
  // A damaged cache is fetched again, and is never used.
  fs.appendFileSync(join(out, 'cache/fonts/besley.tgz'), 'x');
  fs.removeSync(join(project, 'npm-cache'));
  expect(await add('bad', {})).toMatch(/^Refused: Could not get @fontsource\/besley@5.1.0: .* cannot be reached/);
  expect(listTree(join(project, 'bad'))).toEqual([]);
});

it('add_font reads what npm 12 prints', async () => {
  const project = tempDir({
    'besley.tgz': fontsourcePackage('besley'),
    'bin/npm': `#!/bin/sh\ncp besley.tgz "$4"\necho '{"@fontsource/besley":{"version":"5.1.0"}}'`,
  });
  fs.chmodSync(join(project, 'bin/npm'), 0o755);
  vi.stubEnv('PATH', `${join(project, 'bin')}:${process.env.PATH}`);
  onTestFinished(() => vi.unstubAllEnvs());
  const tool = fontTool({ fonts: catalogue.fonts, site: join(project, 'site'), out: join(project, 'out'), project });
  const [said] = await tool.run({ family: 'besley', weights: [400], italic: false, subsets: [] });
  expect(said).toContain('Added Besley');
});
