// Runs before each test file. Files share workers, so each must leave its worker as it found it.
import { afterAll, vi } from 'vitest';
import { cleanUp } from './cleanup.ts';

afterAll(async () => {
  vi.useRealTimers().unstubAllEnvs();
  await cleanUp();
});
