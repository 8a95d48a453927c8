// One tiny request with a tool, a picture and a schema, to learn what a model takes before a run depends on it.
import { PNG } from 'pngjs';
import { z } from 'zod';
import type { Config } from '../../config.ts';
import { parseJson } from '../../json.ts';
import type { OpenConnection } from '../connection.ts';
import { refusesTemperature } from '../openai/models.ts';
import { costOf } from '../prices.ts';
import { estimateOf } from '../spend.ts';
import { strictSchema } from '../strict-schema.ts';
import { type ModelReply, type ModelRequest, ProviderError } from '../types.ts';
import type { Feature } from './features.ts';
import { send } from './send.ts';
import type { CallOptions } from './wire.ts';

/** With room for a reasoning model to think first. */
const OUTPUT_TOKENS = 2000;
/** A local server may first have to load the model. */
const TIMEOUT_MS = 120_000;

const Seen = z.object({
  colour: z.enum(['red', 'green', 'blue', 'yellow', 'purple', 'black', 'no picture']),
  confidence: z.int().min(1).max(5),
});

const REQUEST: ModelRequest = {
  role: 'doctor',
  task: 'probe',
  system: 'This is a test of the connection.',
  messages: [
    {
      role: 'user',
      parts: [
        { type: 'text', text: 'Call the tool report_colour now, with the colour that fills the picture.' },
        { type: 'image', label: 'The picture', path: 'probe.png' },
      ],
    },
  ],
  tools: [{ name: 'report_colour', description: 'Reports the colour of a picture.', parameters: strictSchema(Seen) }],
  replySchema: strictSchema(Seen),
};

function purple(): Buffer {
  const picture = new PNG({ width: 64, height: 64 });
  picture.data.fill(Buffer.from([128, 0, 160, 255]));
  return PNG.sync.write(picture);
}

/** For a request that belongs to no run. */
export const optionsAlone = (connection: OpenConnection): CallOptions => ({
  ...connection,
  maxOutputTokens: Math.min(connection.maxOutputTokens, OUTPUT_TOKENS),
  timeoutMs: Math.min(connection.timeoutMs, TIMEOUT_MS),
  without: new Set<Feature>(refusesTemperature(connection) ? ['temperature'] : []),
  signal: new AbortController().signal,
  readImage: purple,
});

/** The most that a probe costs, or null for a model without a price. */
export const probeCeiling = ({ model, endpoint }: OpenConnection, config: Config): number | null =>
  estimateOf(REQUEST, model, config, OUTPUT_TOKENS, endpoint).usd;

/** A refusal costs nothing, so the request is sent again without what was refused, as in a run. */
async function answerOf(options: CallOptions, refusals: string[]): Promise<ModelReply> {
  try {
    return await send(REQUEST, { ...options, stream: options.stream && !options.without.has('stream') });
  } catch (error) {
    if (!(error instanceof ProviderError && error.facts.refused)) throw error;
    refusals.push(error.message);
    return answerOf({ ...options, without: new Set([...options.without, error.facts.refused]) }, refusals);
  }
}

/** Throws the ProviderError that a run would stop with. */
export async function probe(connection: OpenConnection, { prices }: Config) {
  const refusals: string[] = [];
  const { finish, text, toolCalls, usage, usd } = await answerOf(optionsAlone(connection), refusals);
  const call = toolCalls.find(({ name }) => name === 'report_colour');
  const seen = Seen.safeParse(parseJson(call?.arguments ?? text)).data;
  return {
    finish,
    works: { tools: call !== undefined, pictures: seen?.colour === 'purple', schema: seen !== undefined },
    refusals,
    reportsUsage: usage !== null,
    usd: usd ?? (usage && costOf(connection.model, usage, prices, connection.endpoint)),
  };
}
