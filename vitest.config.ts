import { defineConfig } from 'vitest/config';
import { BaseSequencer, type TestSpecification } from 'vitest/node';

/** Started first, so that no worker is left with a long file at the end. A fresh clone has no timings to go by. */
const LONGEST = ['proof/install', 'proof/crashes', 'demo', 'machines/temporal', 'studio/', 'workspace', 'review/'];

class LongestFirst extends BaseSequencer {
  override async sort(files: TestSpecification[]) {
    const rank = ({ moduleId }: TestSpecification) =>
      [...LONGEST, ''].findIndex((start) => moduleId.includes(`/tests/${start}`));
    return (await super.sort(files)).toSorted((a, b) => rank(a) - rank(b));
  }
}

// CONTRIBUTING.md describes the two tiers. `npm run test:all` sets the mode.
export default defineConfig(({ mode }) => ({
  test: {
    include: ['tests/**/*.test.ts'],
    tags: [{ name: 'extended', description: 'Further end-to-end variants.', skip: mode !== 'all' }],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Tests spend about half their time waiting for a browser, so four workers keep two cores busy.
    maxWorkers: 4,
    // Loading the product takes longer than most files' tests do.
    isolate: false,
    setupFiles: ['tests/support/each-file.ts'],
    sequence: { sequencer: LongestFirst },
    // With room to start in, a short process hardly collects garbage.
    execArgv: ['--min-semi-space-size=32', '--max-semi-space-size=32', '--initial-old-space-size=256'],
    env: {
      TEST_TIER: mode === 'all' ? 'all' : 'default',
      // A machine that has Impeccable must give the same findings as one that has not.
      STAGECRAFT_IMPECCABLE: 'none',
    },
  },
}));
