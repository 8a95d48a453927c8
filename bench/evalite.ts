// The same work for evalite and for the Lab: a task that returns its input, and five simple checks.
import assert from 'node:assert';
import { join } from 'node:path';
import fs from 'fs-extra';
import { install, measure } from './measure.ts';

const CHECKS = `{
  same: ({ input, output }) => output === input,
  filled: ({ output }) => output.length > 0,
  short: ({ output }) => output.length < 20000,
  words: ({ output }) => /\\w/.test(output),
  clean: ({ output }) => !output.includes('undefined'),
}`;

export const TARGET = `export default async (input: string) => input;\nexport const scorers = ${CHECKS};`;

const EVALITE_CONFIG = `import { createInMemoryStorage } from 'evalite/in-memory-storage';
export default { storage: () => createInMemoryStorage(), hideTable: true };`;

const EVALITE_TASK = `import { readFileSync } from 'node:fs';
import { evalite } from 'evalite';
const cases = readFileSync(process.env.CASES, 'utf8').split('\\n').map((line) => JSON.parse(line));
evalite('nothing', {
  data: cases.map(({ input }) => ({ input })),
  task: async (input: string) => input,
  scorers: Object.entries(${CHECKS}).map(([name, check]) => ({ name, scorer: (given) => Number(check(given)) })),
});`;

export function installEvalite(dir: string): void {
  install(dir, 'evalite@0.19.0', 'vitest@4');
  fs.writeFileSync(join(dir, 'evalite.config.ts'), EVALITE_CONFIG);
  fs.writeFileSync(join(dir, 'nothing.eval.ts'), EVALITE_TASK);
}

export async function runEvalite(dir: string, file: string, total: number) {
  const measured = await measure(dir, ['node_modules/evalite/dist/bin.js', 'run'], { CASES: file });
  assert.match(measured.stdout, new RegExp(`Evals\\s+${total}\\b`));
  return measured;
}
