import { join } from 'node:path';
import fs from 'fs-extra';
import { afterEach, expect, test, vi } from 'vitest';
import { findImpeccable } from '../../browser/impeccable.ts';
import { inspect } from '../../browser/inspect.ts';
import { folder, page, sharedBrowser, site, WIDE } from './support.ts';

const browser = sharedBrowser();
afterEach(() => void vi.unstubAllEnvs());

/** Inspects a sound page beside a program that answers as Impeccable does, and keeps how it was called. */
async function inspectWith(report: object[], exitCode: number) {
  const dir = folder({ 'report.json': JSON.stringify(report) });
  const script = `#!/bin/sh\ncd '${dir}'\necho "$* $DO_NOT_TRACK" > call; cat "$IMPECCABLE_BROWSER" >> call\ncat report.json; exit ${exitCode}\n`;
  fs.writeFileSync(join(dir, 'impeccable'), script, { mode: 0o755 });
  vi.stubEnv('STAGECRAFT_IMPECCABLE', join(dir, 'impeccable'));
  const inspection = await inspect(browser(), await site(page('<main><h1>Tides</h1></main>')), WIDE);
  return { ...inspection, call: fs.readFileSync(join(dir, 'call'), 'utf8') };
}

test('its findings are merged in as advice, except where pixels were measured', async () => {
  const entry = { name: 'Oversized', description: 'Make it smaller.', snippet: '140px', selector: 'h1' };
  const { findings, detector, crops, call } = await inspectWith(
    ['oversized-h1', 'low-contrast'].map((antipattern) => ({ ...entry, antipattern })),
    2,
  );
  expect(detector).toBe('impeccable');
  expect(findings).toMatchObject([
    { rule: 'oversized-h1', severity: 'advisory', detector: 'impeccable', selector: 'h1' },
  ]);
  expect(Object.keys(crops)).toHaveLength(1);
  expect(call).toMatch(/--viewport 900x900 http\S+ 1\n.*--proxy-server=/s);
});

test('an empty list from a scan that failed is not a clean page', async () => {
  const { findings } = await inspectWith([], 1);
  expect(findings).toMatchObject([
    { rule: 'check-failed', severity: 'primary', message: expect.stringContaining('exited with 1') },
  ]);
});

test('it can be switched off, and a wrong path is an error', () => {
  vi.stubEnv('STAGECRAFT_IMPECCABLE', 'none');
  expect(findImpeccable()).toBeNull();
  vi.stubEnv('STAGECRAFT_IMPECCABLE', join(folder(), 'absent'));
  expect(findImpeccable).toThrow(/not an executable/);
});
