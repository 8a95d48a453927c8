import { execFileSync } from 'node:child_process';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, test } from 'vitest';
import { VERSIONS } from '../../nodes/brain/versions.ts';
import { packagePath } from '../../runtime/package.ts';
import { currentDesign, listSnapshots, writeSnapshot } from '../../server/admin/system-design.ts';
import { tempDir } from '../support/workspace.ts';

const CURRENT = 'docs/system-design/current.md';
const change = { summary: 'A change', changeType: 'architecture', author: 'Test', major: false };
const project = () => tempDir({ [CURRENT]: '# One', 'nodes/brain/versions.ts': "'system-design-v0.0'" });

test('traces name the newest snapshot, and it is the design as it stands', () => {
  const newest = listSnapshots(packagePath()).at(-1);
  expect(newest.version).toBe(VERSIONS.systemDesign);
  expect(fs.readFileSync(newest.path, 'utf8')).toContain(currentDesign(packagePath()));
});

test('each snapshot is a new file, and older ones never change', () => {
  const root = project();
  const first = join(root, writeSnapshot(root, change));
  const original = fs.readFileSync(first, 'utf8');
  expect(() => writeSnapshot(root, change)).toThrow('Nothing has changed');
  for (let edit = 1; edit <= 11; edit += 1) {
    fs.writeFileSync(join(root, CURRENT), `# Edit ${edit}`);
    writeSnapshot(root, { ...change, major: edit === 11 });
  }
  expect(
    listSnapshots(root)
      .slice(-3)
      .map(({ version }) => version),
  ).toEqual(['system-design-v1.9', 'system-design-v1.10', 'system-design-v2.0']);
  expect(fs.readFileSync(first, 'utf8')).toBe(original);
  expect(fs.readFileSync(join(root, 'nodes/brain/versions.ts'), 'utf8')).toBe("'system-design-v2.0'");
});

test('the script records what changed, and refuses to run without it', () => {
  const cwd = project();
  const script = [createRequire(import.meta.url).resolve('tsx/cli'), packagePath('scripts', 'design-snapshot.ts')];
  const run = (...args) =>
    execFileSync(process.execPath, [...script, ...args], { cwd, encoding: 'utf8', stdio: 'pipe' });
  expect(run).toThrow('Say what changed');
  expect(run('First design')).toContain('system-design-v1.0.md');
  expect(fs.readFileSync(listSnapshots(cwd)[0].path, 'utf8')).toMatch(
    /summary: First design[\s\S]*# One[\s\S]*Doc Brown/,
  );
});
