// What every route shares: parsing requests, and the shape of errors.
import type { Context, MiddlewareHandler } from 'hono';
import { HTTPException } from 'hono/http-exception';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import type { z } from 'zod';
import { ConflictError, NoSuchVisionError } from '../nodes/brain/session/store.ts';
import { DamageError, InputError, messageOf, Paused, StagecraftError } from '../runtime/errors.ts';
import { LockedError } from '../runtime/lock.ts';

const CODES = {
  400: 'bad-input',
  402: 'spend-limit',
  403: 'forbidden',
  404: 'not-found',
  409: 'conflict',
  413: 'too-large',
  415: 'not-json',
  502: 'fault',
} as const;

export type ErrorBody = { error: { code: string; message: string } };

export class HttpError extends HTTPException {
  constructor(status: ContentfulStatusCode, message: string) {
    super(status, { message });
  }
}

function statusOf(error: unknown): ContentfulStatusCode {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof ConflictError || error instanceof LockedError || error instanceof DamageError) return 409;
  if (error instanceof InputError) return error instanceof NoSuchVisionError ? 404 : 400;
  if (error instanceof Paused) return error.details.waitingFor === 'spend-cap' ? 402 : 409;
  return error instanceof StagecraftError ? 502 : 500;
}

export function errorResponse(error: unknown, c: Context): Response {
  const status = statusOf(error);
  if (status === 500) console.error(error);
  const code = CODES[status as keyof typeof CODES] ?? 'internal';
  return c.json({ error: { code, message: messageOf(error) } } satisfies ErrorBody, status);
}

/** Middleware that parses one part of a request, and lends its type to the client. */
type Parser<Part extends string, Sent, S extends z.ZodType> = MiddlewareHandler<
  object,
  string,
  { in: Record<Part, Sent>; out: Record<Part, z.output<S>> }
>;

function parsed(schema: z.ZodType, value: unknown): object {
  const { data, error } = schema.safeParse(value);
  const issue = error?.issues[0];
  if (issue) throw new HttpError(400, `${issue.path.join('.') || 'The request'}: ${issue.message}`);
  return data as object;
}

export const jsonBody =
  <S extends z.ZodType>(schema: S): Parser<'json', z.input<S>, S> =>
  async (c, next) => {
    if (!/^application\/json\b/i.test(c.req.header('content-type') ?? ''))
      throw new HttpError(415, 'Send the body as JSON, with "Content-Type: application/json".');
    const body = await c.req.json().catch(() => {
      throw new HttpError(400, 'The body is not valid JSON.');
    });
    c.req.addValidatedData('json', parsed(schema, body));
    await next();
  };

export const queryOf =
  <S extends z.ZodType>(schema: S): Parser<'query', { [Key in keyof z.input<S>]?: string | undefined }, S> =>
  async (c, next) => {
    c.req.addValidatedData('query', parsed(schema, c.req.query()));
    await next();
  };
