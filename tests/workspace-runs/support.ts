import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, vi } from 'vitest';
import { packagePath } from '../../runtime/package.ts';
import { tempDir } from '../support/workspace.ts';

/** An output folder with copies of the stored runs: ferry (Studio), sample (review), stopped-run (Lab) and two of the Brain. */
export function storedRuns() {
  const out = join(tempDir(), 'out');
  for (const sample of ['studio-v1/runs', 'review/v1/runs'])
    fs.copySync(packagePath('tests/data', sample), `${out}/runs`);
  fs.copySync(packagePath('tests/data/lab/v1/stopped-run'), `${out}/runs/stopped-run`);
  fs.copySync(packagePath('tests/data/brain/v1'), out);
  return out;
}

/** The run's page data, once it has this status. */
export const reaching = (api, runId, status) =>
  vi.waitFor(
    async () => {
      const { body } = await api('GET', `/runs/${runId}`);
      expect(body.status, body.message).toBe(status);
      return body;
    },
    { timeout: 120_000, interval: 200 },
  );
