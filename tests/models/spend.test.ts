import { expect, test } from 'vitest';
import { readJournal } from '../../runtime/journal/journal.ts';
import { describeSpend, spendOf } from '../../runtime/models/spend.ts';
import { clerk, KNOCK, knock, NOTE, serve, settings } from '../support/clerk.ts';

const spendIn = (run) => spendOf(readJournal(`${run.out}/runs/run`).events);
const working = () => clerk({ open: () => ({ tools: [knock(() => ['Nobody.'])] }) }, { maxTurns: 50 });
const PRICED = 'models: { small: house }\nprices: { house: { input: 0, output: 100 } }';
/** A thousand tokens, and so ten cents. */
const LONG = { ...KNOCK, text: 'word'.repeat(1000) };

test.each([null, { input: 0, output: 0 }])(
  'with usage %j, an estimate holds the cap and is labelled',
  async (usage) => {
    const server = await serve(() => ({ ...LONG, usage }));
    const run = working();
    await expect(run.start({ maxUsd: 0.25, config: settings(PRICED) })).rejects.toThrow('cap of $0.25');
    expect(server.requests).toHaveLength(3);
    expect(spendIn(run)).toMatchObject({ usd: expect.closeTo(0.3), estimated: true });
    expect(describeSpend(spendIn(run))).toMatch(/about [\d,]+ tokens, \$0\.30 \(estimated\)/);
  },
);

test('a reply that was cut off without usage counts as its whole limit', async () => {
  const server = await serve(() => (server.requests.length === 1 ? { truncated: '', usage: null } : NOTE));
  const run = clerk({});
  await run.start({ config: settings(`${PRICED}\nmaxOutputTokens: 5000`) });
  expect(run.events('call-answered').map(({ usd }) => usd)).toEqual([0.5, 0.002]);
});

test('a model without a price still stops at a small dollar cap, and the run says how', async () => {
  const server = await serve(() => ({ ...KNOCK, usage: { input: 40_000, output: 0 } }));
  const run = working();
  const config = settings('models: { small: house }');
  await expect(run.start({ maxUsd: 0.5, config })).rejects.toThrow(/no price.*cap of 100000 tokens.*--max-usd/);
  expect(server.requests).toHaveLength(3);
  await expect(run.resume({ maxUsd: 1 })).rejects.toThrow('cap of 200000 tokens');
  expect(run.events('notice').map(({ message }) => message)).toEqual([expect.stringMatching(/^house has no price/)]);
  expect(describeSpend(spendIn(run))).toContain('cost unknown');
});

test('maxTokens takes the place of the dollar cap for such a model, and the run says so', async () => {
  await serve(() => ({ ...NOTE, usage: null }));
  const run = clerk({});
  await run.start({ maxUsd: 0.0001, config: settings('models: { small: house }\nmaxTokens: 9000') });
  expect(run.events('notice')[0].message).toMatch(/--max-usd cannot hold it.*9000 tokens/);
});

test('a run whose only request got no reply does not show its cost as zero', async () => {
  await serve(() => ({ status: 504 }));
  const run = clerk({});
  await expect(run.start({ config: settings('maxRetries: 0') })).rejects.toThrow('504');
  expect(describeSpend(spendIn(run))).toBe('0 calls, cost unknown, 1 unanswered request possibly billed');
});
