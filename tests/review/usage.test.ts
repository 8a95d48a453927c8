import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it } from 'vitest';
import { runReview } from '../../index.ts';
import { isKnown, readBaseline } from '../../nodes/review/baseline.ts';
import { exitCodeOf, verdictOf } from '../../nodes/review/verdict.ts';
import { guessWebRoot } from '../../nodes/site/web-root.ts';
import { tempDir } from '../support/workspace.ts';
import { CLEAN } from './support.ts';

const dir = tempDir({ 'a/index.html': CLEAN, 'b/index.html': CLEAN, 'v2.json': '{"version":2}', 'cut.json': '{"a":' });
const at = (name) => join(dir, name);
const handoff = { backend: 'handoff', fix: true };

it.each([
  [{ targets: [] }, 'Name what to review'],
  [{ root: at('gone') }, 'not a folder'],
  [{ apply: true }, 'Give both'],
  [{ fix: true }, 'Add --live'],
  [{ ...handoff, targets: ['http://127.0.0.1:1/'] }, 'needs the source'],
  [{ ...handoff, targets: [at('a'), at('b')] }, 'one folder'],
  [{ start: 'x', targets: ['http://127.0.0.1:1/', 'http://127.0.0.1:2/'] }, 'one app'],
  [{ baseline: at('gone.json') }, 'no such file'],
  [{ baseline: at('v2.json') }, 'Upgrade Stagecraft'],
  [{ baseline: at('cut.json') }, 'line 1'],
  [{ report: [at('r.pdf')] }, 'picks the format'],
  [{ report: [at('b/index.html')] }, 'not a report'],
])('refuses bad usage before a run exists (%#)', async (options, cause) => {
  const refusal = await runReview({ targets: [at('a')], out: at('out'), ...options }).catch((error) => error);
  expect(refusal).toMatchObject({ exitCode: 2, message: expect.stringContaining(cause) });
  expect(fs.existsSync(at('out'))).toBe(false);
});

it('finds the web root from what a page loads, but only where a site could begin', () => {
  const html = '<link rel="stylesheet" href="/main.css">';
  const top = tempDir({
    'main.css': '',
    'docs/a.html': html,
    'site/index.html': '',
    'site/main.css': '',
    'site/x/a.html': html,
  });
  expect(guessWebRoot(join(top, 'site/x/a.html'))).toBe(join(top, 'site'));
  expect(guessWebRoot(join(top, 'docs/a.html'))).toBe(join(top, 'docs'));
});

const finding = (changes = {}) => ({
  signature: 'image-alt:1',
  rule: 'image-alt',
  severity: 'primary',
  status: 'open',
  viewports: ['mobile'],
  places: ['img'],
  ...changes,
});

it('derives the verdict and the exit code from open findings and both viewports', () => {
  const seen = { rendered: true, viewport: { verified: true } };
  const outcome = (findings, second = seen) => {
    const scan = { error: null, captures: [seen, second], findings };
    return [verdictOf(scan), exitCodeOf([scan])];
  };
  expect(outcome([finding({ status: 'waived' })])).toEqual(['ready', 0]);
  expect(outcome([finding({ severity: 'advisory' })])).toEqual(['ready_with_nits', 0]);
  expect(outcome([finding()])).toEqual(['hold', 1]);
  expect(outcome([finding({ baseline: 'known' })])).toEqual(['hold', 0]);
  expect(outcome([], { ...seen, rendered: false })).toEqual(['hold', 1]);
  expect(outcome([], { ...seen, viewport: { verified: false } })).toEqual(['hold', 1]);
});

it('takes a finding as known while it is no worse than it was', () => {
  expect(isKnown(finding({ places: ['main > img'] }), [finding()])).toBe(true);
  expect(isKnown(finding({ places: ['img', '#logo'] }), [finding()])).toBe(false);
  expect(isKnown(finding({ viewports: ['desktop', 'mobile'] }), [finding()])).toBe(false);
  expect(isKnown(finding(), [finding({ severity: 'advisory' })])).toBe(false);
  expect(isKnown(finding({ rule: 'check-failed' }), [finding()])).toBe(false);
});

it('reads a baseline that PowerShell saved', () => {
  const line = (target) => JSON.stringify({ version: 1, target, page: target, findings: [finding()] });
  fs.writeFileSync(at('ps.json'), `\uFEFF${line('é.html')}\r\n${line('b.html')}\r\n`, 'utf16le');
  expect(readBaseline(at('ps.json')).targets.map(({ page }) => page)).toEqual(['é.html', 'b.html']);
});
