import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { listTree } from '../runtime/files.ts';
import { workspace } from './support/workspace.ts';

it('the demo takes its pitch to an accepted site with no key, and says what was replayed', async () => {
  const space = workspace({}, { STAGECRAFT_BROWSER: process.env.STAGECRAFT_BROWSER ?? '' });
  const { code, stdout, stderr } = await space.cli('demo', '--run-id', 'run');

  expect(code, stderr + stdout).toBe(0);
  expect(space.json('scores.json').iterations.map(({ decision, row }) => `${decision} ${row}`)).toEqual([
    'REFINE 8',
    'SHIP 3',
  ]);
  expect(space.json('finish/acceptance.json')).toMatchObject({
    finalStatus: 'quality-floor-met',
    replayed: true,
    openItems: [],
    waivers: [],
  });
  expect(space.events('reply-rejected')).toEqual([]);
  expect(space.events('tool-result').length).toBeGreaterThan(10);
  expect(space.events('tool-result').filter(({ ok }) => !ok)).toEqual([]);
  expect(space.read('inputs/PRODUCT.md')).toContain('Assumption');

  expect(listTree(space.out('site')).filter((file) => file.endsWith('.woff2'))).not.toEqual([]);
  expect(fs.readFileSync(space.out('DESIGN.md'), 'utf8')).toContain('Young Serif');
  const { typography } = fs.readJsonSync(space.out('tokens.json'));
  const [display, heading] = [typography.display, typography.heading].map(({ $value }) => $value.fontSize.value);
  expect(heading).toBeLessThanOrEqual(display);
  expect(stderr).toMatch(/Replayed from a recording.*\n.*Running live/);
  expect(stdout).toMatch(/For your own brief:\n.*studio run --brief/);
  expect((await space.cli('verify', 'run')).code).toBe(0);
}, 400_000);
