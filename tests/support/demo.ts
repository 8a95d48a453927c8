import fs from 'fs-extra';
import { expect } from 'vitest';
import { listTree } from '../../runtime/files.ts';

/** What `demo --run-id run` must leave in a workspace, and say. */
export function expectAcceptedDemo(space, { code, stdout, stderr }) {
  expect(code, stderr + stdout).toBe(0);
  expect(space.json('scores.json').iterations.map(({ decision, row }) => `${decision} ${row}`)).toEqual([
    'REFINE 10',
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
}
