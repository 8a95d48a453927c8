import { z } from 'zod';
import { InputError } from '../errors.ts';
import type { Run, RunBody } from '../journal/run.ts';
import { type Engine, workOn } from './job.ts';

export const EngineName = z.enum(['local', 'temporal']);
export type EngineName = z.infer<typeof EngineName>;

/** Refuses, before there is a run, an engine that is unknown, not installed or has no address. */
export async function checkEngine(name = 'local'): Promise<EngineName> {
  const engine = EngineName.safeParse(name.trim().toLowerCase()).data;
  if (!engine) throw new InputError(`There is no engine "${name}". Choose local or temporal.`);
  if (engine === 'temporal') await (await import('../temporal/sdk.ts')).loadTemporal('client');
  return engine;
}

/** `body` is what a child does in this process. A worker has its own. */
export async function withEngine<T>(
  run: Run,
  name: EngineName,
  body: RunBody<object>,
  use: (engine: Engine) => Promise<T>,
): Promise<T> {
  if (name === 'temporal') return (await import('../temporal/engine.ts')).withTemporal(run, use);
  return use({ run: (job) => workOn(job, { out: run.out, signal: run.signal, onActivity: run.show }, body) });
}
