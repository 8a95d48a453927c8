import { expect, test } from 'vitest';
import { costOf, Price } from '../../runtime/models/prices.ts';
import { PROVIDERS } from '../../runtime/models/providers.ts';

const usage = (inputTokens, outputTokens, more = {}) => ({
  inputTokens,
  outputTokens,
  cachedTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
  ...more,
});
const CACHED = usage(100_000, 10_000, { cachedTokens: 50_000, cacheWriteTokens: 20_000 });

test.each([
  ['plain tokens', 'gpt-6.2-sol', usage(100_000, 10_000), 0.2 + 0.1],
  ['reasoning as part of the output', 'gpt-6.2-sol', usage(0, 10_000, { reasoningTokens: 9000 }), 0.1],
  ['cache reads and writes as parts of the input', 'gpt-6.2-sol', CACHED, 0.06 + 0.005 + 0.05 + 0.1],
  ['a dated snapshot', 'gpt-4o-mini-2024-07-18', usage(100_000, 0), 0.015],
  ['the last short context', 'gpt-6.1-terra', usage(272_000, 10_000), 0.272 + 0.05],
  ['a long context', 'gpt-6.1-terra', usage(300_000, 10_000, { cachedTokens: 100_000 }), 0.4 + 0.01 + 0.075],
  ['a model whose name begins with that of another', 'gpt-5-pro', usage(100_000, 0), 1.5],
  ['Claude, with its cache', 'claude-opus-5-5', CACHED, 0.12 + 0.01 + 0.1 + 0.2],
  ['Gemini in a long context', 'gemini-3.1-pro-preview', usage(300_000, 0), 1.2],
  ["a router's name for a model", 'openai/gpt-6.2-sol', usage(100_000, 0), 0.2],
  ['a model without long-context rates', 'gpt-5', usage(400_000, 0), 0.5],
])('prices %s', (_, model, used, usd) => {
  expect(costOf(model, used, {})).toBeCloseTo(usd, 10);
});

test.each(['llama3', 'gpt-oss-20b', 'deepseek-r1', 'gpt-6', 'constructor', ''])('has no price for "%s"', (model) => {
  expect(costOf(model, usage(0, 0), {})).toBeNull();
});

test('every default tier has a price', () => {
  const models = Object.values(PROVIDERS).flatMap((provider) => Object.values(provider.models));
  expect(models.filter((model) => !costOf(model, usage(10, 10), {}))).toEqual([]);
});

test('an override wins, covers snapshots and may be free', () => {
  const overrides = { 'gpt-6-luna': { input: 10, output: 100 }, llama3: { input: 0, output: 0 } };
  expect(costOf('gpt-6-luna-2026-09-01', CACHED, overrides)).toBeCloseTo(1 + 1, 10);
  expect(costOf('llama3', CACHED, overrides)).toBe(0);
});

test.each([{ input: 1 }, { input: -1, output: 1 }, { input: 1, output: 1, cache: 1 }])('%j is no price', (price) => {
  expect(Price.safeParse(price).success).toBe(false);
});
