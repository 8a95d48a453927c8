// What a server says when it fails: the error in its body, and how long to wait.
import { z } from 'zod';
import { parseJson } from '../../json.ts';

const Word = z.union([z.string(), z.number().transform(String)]).catch('');

const Fields = z.object({
  message: Word,
  type: Word,
  param: Word,
  code: Word,
  /** Google's name for the error, and its reasons. */
  status: Word,
  details: z.unknown().optional(),
  /** A router's own message says only that the provider failed. */
  metadata: z.object({ raw: z.unknown().optional() }).optional().catch(undefined),
});

export interface ServerError {
  message: string;
  code: string;
  /** Everything that it holds, for searching. */
  all: string;
}

function described({ message, type, param, code, status, details, metadata }: z.infer<typeof Fields>): ServerError {
  const raw = metadata?.raw;
  const upstream = typeof raw === 'string' ? (errorIn(parseJson(raw))?.message ?? raw) : errorIn(raw)?.message;
  const whole = [message, upstream].filter(Boolean).join(': ');
  return { message: whole, code, all: [code, type, status, param, whole, JSON.stringify(details)].join(' ') };
}

const Described = z
  .union([
    z
      .string()
      .min(1)
      .transform((message) => Fields.parse({ message })),
    Fields,
  ])
  .transform(described);
const UNEXPLAINED: ServerError = { message: '', code: '', all: '' };

const optional = <T extends z.ZodType>(schema: T) => schema.optional().catch(undefined);

/** The places where servers put an error, also in a 200. Every good reply passes, which is far quicker than failing. */
const Places = z.object({
  error: optional(Described.nullable()),
  choices: optional(
    z.tuple([z.object({ error: optional(Described.nullable()), finish_reason: z.unknown().optional() })]),
  ),
  status: z.unknown().optional(),
});

export function reportedError(body: unknown): ServerError | undefined {
  if (Array.isArray(body)) return Places.safeParse(body[0]).data?.error ?? undefined;
  const { error, choices: [choice] = [], status } = Places.safeParse(body).data ?? {};
  const hasFailed = choice?.finish_reason === 'error' || status === 'failed' || status === 'cancelled';
  return error ?? choice?.error ?? (hasFailed ? UNEXPLAINED : undefined);
}

const Detail = z.object({
  detail: z.union([z.string(), z.array(z.unknown()).transform((all) => JSON.stringify(all))]),
});

/** The error in a body that is known to be one. */
export function errorIn(body: unknown): ServerError | undefined {
  return reportedError(body) ?? Described.safeParse(Detail.safeParse(body).data?.detail ?? body).data;
}

const UNIT_MS: Record<string, number> = { ms: 1, s: 1000, m: 60_000, h: 3_600_000 };

/** Such as "6m0s", "20ms" or "11 seconds". */
function durationOf(text = ''): number {
  const parts = [...text.matchAll(/([\d.]+) ?(ms|[smh])/g)];
  const total = parts.reduce((sum, [, amount, unit = '']) => sum + Number(amount) * (UNIT_MS[unit] ?? 0), 0);
  return parts.length > 0 ? total : Number.NaN;
}

/** The time until the rate limit that was hit is reset. A request can be too big for tokens that are not all used up. */
function resetOf(headers: Record<string, string>): number {
  const hasRequestsLeft = Number(headers['x-ratelimit-remaining-requests']) > 0;
  const hasRequestsSpent = headers['x-ratelimit-remaining-requests'] === '0';
  const limits = hasRequestsLeft ? ['tokens'] : hasRequestsSpent ? ['requests'] : ['requests', 'tokens'];
  return Math.max(...limits.map((limit) => durationOf(headers[`x-ratelimit-reset-${limit}`])).filter(Number.isFinite));
}

/** The wait that a server asks for, in a header or in its words. */
export function waitOf(headers: Record<string, string>, words: string, isRateLimit: boolean): number | undefined {
  const number = (value = '') => (/^\d+(\.\d+)?$/.test(value) ? Number(value) : Number.NaN);
  const after = headers['retry-after'] ?? '';
  const wait = [
    number(headers['retry-after-ms']),
    number(after) * 1000,
    /[a-z]/i.test(after) ? Date.parse(after) - Date.now() : Number.NaN,
    durationOf(/(?:(?:try again|retry) (?:in|after) |"retryDelay":")((?:[\d.]+ ?(?:ms|[smh]))+)/i.exec(words)?.[1]),
    isRateLimit ? resetOf(headers) : Number.NaN,
  ].find(Number.isFinite);
  return wait === undefined ? undefined : Math.max(0, Math.ceil(wait));
}
