import { defineConfig } from 'vitest/config';

export default defineConfig({
  // A machine that has Impeccable must give the same findings as one that has not.
  test: {
    include: ['tests/**/*.test.ts'],
    testTimeout: 180_000,
    hookTimeout: 180_000,
    maxWorkers: 2,
    env: { STAGECRAFT_IMPECCABLE: 'none' },
  },
});
