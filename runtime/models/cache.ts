// Accepted replies, kept across runs. A hit goes through the port like any call, so it is journalled and traced.
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import type { Settings } from '../config.ts';
import { hashValue } from '../hash.ts';
import type { Backend, Caller } from './backend.ts';
import { connectionOf } from './connection.ts';
import { ModelReply, type ModelRequest } from './types.ts';

const Facts = ModelReply.pick({ finish: true, latencyMs: true, firstUsd: true }).partial();
const Entry = Facts.extend({ v: z.literal(1), model: z.string(), text: z.string() });

function entryAt(path: string, model: string) {
  return {
    /** Undefined on a miss. A torn or foreign file is a miss, which is why a write needs no flush. */
    backend(): Backend | undefined {
      const entry = fs.existsSync(path) ? Entry.safeParse(fs.readJsonSync(path, { throws: false })).data : undefined;
      if (!entry) return undefined;
      const { text, finish = 'complete', latencyMs, firstUsd } = entry;
      return {
        name: 'cache',
        model,
        isolation: 'Cached: the reply to an earlier API call with the same request and settings.',
        paid: false,
        takesFolders: false,
        maxRetries: 0,
        send: async () => ({ reply: { finish, text, latencyMs, firstUsd, toolCalls: [], usage: null } }),
      };
    },
    save: (text: string, facts?: z.infer<typeof Facts>): void =>
      fs.outputJsonSync(path, { v: 1, model, text, ...facts }),
  };
}
export type CacheEntry = ReturnType<typeof entryAt>;

/** Gives the entry for each request of a caller. `sample` tells apart deliberate repeats of one. */
export function cacheFor(out: string, given: Settings, caller: Caller) {
  // Every setting is in the key, but for these, which cannot change a reply.
  const {
    backend,
    isProviders,
    isDefaultLimit,
    keyName,
    needsKey,
    isDefaultUrl,
    urlSetting,
    timeoutMs,
    maxRetries,
    stream,
    stallMs,
    ...settings
  } = connectionOf(given, caller);
  return (request: ModelRequest, sample: number) =>
    entryAt(join(out, 'cache', `${hashValue({ request, settings, sample })}.json`), settings.model);
}
