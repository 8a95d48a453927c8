import { z } from 'zod';
import { FaultError } from '../../errors.ts';
import { exchange } from './exchange.ts';
import { failureOf, hostOf } from './failure.ts';
import { wireFor } from './send.ts';
import type { CallOptions } from './wire.ts';

/** A day, from a date or from seconds since 1970. */
const Day = z
  .union([z.number().transform((seconds) => seconds * 1000), z.string()])
  .pipe(z.coerce.date())
  .transform((date) => date.toISOString().slice(0, 10));

const Listing = z.union([
  z.object({ data: z.array(z.object({ id: z.string(), shutdown_date: Day.nullable().catch(null) })) }),
  z
    .object({ models: z.array(z.object({ name: z.string() })) })
    .transform(({ models }) => ({ data: models.map(({ name }) => ({ id: name, shutdown_date: null })) })),
]);

/** The models that a server offers this account, each with the day of its shutdown if one is set. It costs nothing. */
export async function listModels(options: CallOptions): Promise<Map<string, string | null>> {
  const wire = await wireFor(options);
  const seen = await exchange(options, (line) => wire.list(line, options));
  if (seen.status !== 200) throw failureOf(seen, { usage: null }, options);
  const listing = Listing.safeParse(seen.body).data;
  if (!listing) throw new FaultError(`${hostOf(options)} did not answer with a list of models.`);
  return new Map(listing.data.map(({ id, shutdown_date }) => [id.replace(/^models\//, ''), shutdown_date]));
}
