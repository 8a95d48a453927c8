// Breaks runs at every journal boundary and at seeded moments, resumes each, and compares it with an unbroken run.
import { fileURLToPath } from 'node:url';
import { InvalidArgumentError, Option, program } from 'commander';
import { startVitest } from 'vitest/node';

const SUBJECTS = ['studio', 'lab', 'batch'];

const wholeFrom = (least) => (text) => {
  if (!/^\d+$/.test(text) || Number(text) < least) throw new InvalidArgumentError(`Give a whole number from ${least}.`);
  return Number(text);
};

const sweep = program
  .description('Runs on Linux, against the build in dist/ and the loopback model server.')
  .addOption(new Option('--subject <name...>', 'the runs to break').choices(SUBJECTS).default(SUBJECTS))
  .addOption(
    new Option('--fault <name>', 'what happens').choices(['kill', 'full-disk', 'read-only', 'browser']).default('kill'),
  )
  .option('--boundaries <n>', 'a seeded sample of the boundaries (default: all)', wholeFrom(0))
  .option('--moments <n>', 'seeded random moments', wholeFrom(0), 100)
  .option('--per-run <n>', 'strikes that one run takes, with a resume after each', wholeFrom(1), 10)
  .option('--match <pattern>', 'only the points whose name matches', '')
  .option('--seed <n>', 'chooses the moments and the sample', wholeFrom(0), 1)
  .parse()
  .opts();

await startVitest('test', [], {
  root: fileURLToPath(new URL('..', import.meta.url)),
  include: ['tests/proof/crash/sweep.ts'],
  watch: false,
  provide: { sweep: { boundaries: Number.MAX_SAFE_INTEGER, ...sweep } },
});
