import { defineConfig } from 'vitest/config';

export default defineConfig({
  // A machine that has Impeccable must give the same findings as one that has not.
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    // Tests spend about half their time waiting for a browser, so four workers keep two cores busy.
    maxWorkers: 4,
    env: { STAGECRAFT_IMPECCABLE: 'none' },
  },
});
