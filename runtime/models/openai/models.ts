import { APIError } from 'openai';
import { z } from 'zod';
import { FaultError } from '../../errors.ts';
import { clientFor, explain } from './client.ts';
import type { OpenAIOptions } from './options.ts';
import { checked } from './send.ts';

/** A day, from a date or from seconds since 1970. */
const Day = z
  .union([z.number().transform((seconds) => seconds * 1000), z.string()])
  .pipe(z.coerce.date())
  .transform((date) => date.toISOString().slice(0, 10));

const Listing = z.object({ data: z.array(z.object({ id: z.string(), shutdown_date: Day.nullable().catch(null) })) });

/** The models that a server offers this account, each with the day of its shutdown if one is set. It costs nothing. */
export async function listModels(given: OpenAIOptions): Promise<Map<string, string | null>> {
  const options = checked(given);
  const body = await clientFor(options)
    .get('/models', { signal: options.signal })
    .catch((error) => {
      if (error instanceof APIError) throw explain(error, options);
    });
  const listing = Listing.safeParse(body).data;
  if (!listing) throw new FaultError(`${new URL(options.baseUrl).host} did not answer with a list of models.`);
  return new Map(listing.data.map(({ id, shutdown_date }) => [id, shutdown_date]));
}
