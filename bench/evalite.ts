// The Lab's yardstick: evalite, on a task that does nothing.
import assert from 'node:assert';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fs from 'fs-extra';
import { childEnv } from '../runtime/env.ts';
import { measure } from './measure.ts';

const EVALITE_CONFIG = `import { createInMemoryStorage } from 'evalite/in-memory-storage';
export default { storage: () => createInMemoryStorage(), hideTable: true };`;

const EVALITE_TASK = `import { readFileSync } from 'node:fs';
import { evalite } from 'evalite';
const cases = readFileSync(process.env.CASES, 'utf8').split('\\n').map((line) => JSON.parse(line));
const checks = {
  same: ({ input, output }) => output === input,
  filled: ({ output }) => output.length > 0,
  short: ({ output }) => output.length < 20000,
  words: ({ output }) => /\\w/.test(output),
  clean: ({ output }) => !output.includes('undefined'),
};
evalite('nothing', {
  data: cases.map(({ input }) => ({ input })),
  task: async (input) => input,
  scorers: Object.entries(checks).map(([name, check]) => ({ name, scorer: (given) => Number(check(given)) })),
});`;

export function installEvalite(dir: string): void {
  fs.writeJsonSync(join(dir, 'package.json'), { private: true, type: 'module' });
  const install = ['install', '--ignore-scripts', '--no-audit', '--loglevel=error', 'evalite@0.19.0', 'vitest@4'];
  execFileSync('npm', install, { cwd: dir, env: childEnv(), stdio: ['ignore', 'ignore', 'inherit'] });
  fs.writeFileSync(join(dir, 'evalite.config.ts'), EVALITE_CONFIG);
  fs.writeFileSync(join(dir, 'nothing.eval.ts'), EVALITE_TASK);
}

export async function runEvalite(dir: string, file: string, total: number) {
  const measured = await measure(dir, ['node_modules/evalite/dist/bin.js', 'run'], { CASES: file });
  assert.match(measured.stdout, new RegExp(`Evals\\s+${total}\\b`));
  return measured;
}
