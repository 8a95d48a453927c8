// Prints the table of docs/performance.md: `npm run bench [-- PART...]`. Exits with 1 when an aim is missed.
import { availableParallelism, loadavg, tmpdir } from 'node:os';
import { join } from 'node:path';
import fs from 'fs-extra';
import { help } from './help.ts';
import { lab } from './lab.ts';
import type { Part } from './measure.ts';
import { height } from './page-height.ts';
import { iterations, studio } from './studio.ts';
import { promptfoo, suite } from './suite.ts';
import { workspace } from './workspace.ts';

const PARTS: Record<string, Part> = { help, lab, suite, promptfoo, studio, iterations, height, workspace };

const named = process.argv.slice(2);
const unknown = named.find((name) => !Object.hasOwn(PARTS, name));
if (unknown !== undefined) {
  console.error(`There is no part "${unknown}". The parts are: ${Object.keys(PARTS).join(', ')}.`);
  process.exit(2);
}

const load = () => loadavg()[0]?.toFixed(1);
const loadBefore = load();
console.log('| Part | Measure | Result | Aim, at most |\n| --- | --- | --- | --- |');
const root = fs.mkdtempSync(join(tmpdir(), 'stagecraft-bench-'));
// Only at the end: on some file systems, new files are slow for minutes after many are deleted.
process.on('exit', () => fs.removeSync(root));
for (const name of named.length > 0 ? named : Object.keys(PARTS)) {
  const dir = fs.mkdtempSync(join(root, `${name}-`));
  for await (const { what, result, aim } of PARTS[name](dir)) {
    const verdict = aim ? `${aim.text}: ${aim.isMet ? 'met' : '**missed**'} ` : '';
    console.log(`| \`${name}\` | ${what} | ${result} | ${verdict}|`);
    if (aim && !aim.isMet) process.exitCode = 1;
  }
}
console.log(
  `\nNode ${process.versions.node} on ${availableParallelism()} cores, at a load of ${loadBefore} before and ${load()} after. It took ${Math.round(process.uptime())} s.`,
);
