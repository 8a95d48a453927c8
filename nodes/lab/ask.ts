// The `ask` that a target and its scorers are given. Their calls are then cached, capped, journalled and costed.
import { z } from 'zod';
import { RoleSettings } from '../../runtime/config.ts';
import { InputError, isSystemError, StagecraftError } from '../../runtime/errors.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { parseJson } from '../../runtime/json.ts';
import { strictSchema } from '../../runtime/models/strict-schema.ts';
import { clip } from '../../runtime/text.ts';
import { outside } from './contain.ts';
import { askOne, type BackendFor, keyOf, type Question, type Reply } from './live/calls.ts';
import { MAX_REPEAT } from './options.ts';
import type { Answer } from './record.ts';
import { Chat, promptText, requestOf } from './suite/chat.ts';

const Options = RoleSettings.pick({
  model: true,
  temperature: true,
  maxOutputTokens: true,
  reasoningEffort: true,
}).extend({
  system: z.string().optional(),
  /** Whose settings in stagecraft.yaml hold. By default `target`, or `grader` for a scorer. */
  role: z
    .string()
    .regex(/^[\w-]+$/)
    .optional(),
  schema: z
    .custom<z.ZodType>((value) => typeof Object(value).safeParse === 'function', 'it must be a zod schema')
    .optional(),
});
export type AskOptions = Omit<z.infer<typeof Options>, 'schema'>;

export interface Ask {
  <T>(prompt: string | Chat, options: AskOptions & { schema: z.ZodType<T> }): Promise<T>;
  (prompt: string | Chat, options?: AskOptions): Promise<string>;
}

const Arguments = z.object({
  prompt: z.union([z.string(), Chat], 'it must be text or chat messages'),
  options: Options.prefault({}),
});

async function questionOf(given: unknown, usualRole: string) {
  const { data, error } = Arguments.safeParse(given);
  if (error) throw new InputError(`ask(prompt, options) was called wrongly.\n${z.prettifyError(error)}`);
  const { system, role = usualRole, schema, model, ...rest } = data.options;
  const { prompt } = data;
  const chat: Chat = typeof prompt === 'string' ? [{ role: 'user', content: prompt }] : prompt;
  const settings = { ...rest, ...(model && (await import('./suite/providers.ts')).modelSettings(model)) };
  const request = requestOf(
    role,
    'ask',
    system ? [{ role: 'system', content: system }, ...chat] : chat,
    schema && strictSchema(schema),
  );
  return { caller: { name: role, tier: 'standard', backend: 'openai', settings } as const, request, schema, prompt };
}

/** For one step. What it returns does the work of one case, with an `ask` of its own. */
export function askingIn(context: StepContext, useCache: boolean, own: BackendFor) {
  const shared = new Map<string, Promise<Reply>>();
  const send = (question: Question) => {
    const key = keyOf(question);
    if (!shared.has(key)) shared.set(key, askOne(context, [key, question], useCache, own));
    return shared.get(key) as Promise<Reply>;
  };

  return async <T>(stage: 'target' | 'scorer', repeat: number, work: (ask: Ask) => Promise<T>) => {
    const calls: Answer['calls'] = [];
    const times = new Map<string, number>();
    const started: Promise<unknown>[] = [];
    // The user's code may catch these, but a cap or an outage is not its to pass over.
    const halted: { stop?: unknown; outage?: string; isOver?: boolean } = {};

    async function askNow(prompt: unknown, options: unknown) {
      const {
        schema,
        prompt: asked,
        ...question
      } = await questionOf({ prompt, options }, stage === 'target' ? stage : 'grader');
      // A case that asks the same again wants another sample.
      const key = keyOf({ ...question, sample: 0 });
      const earlier = times.get(key) ?? 0;
      times.set(key, earlier + 1);
      const call = {
        stage,
        model: null,
        prompt: question.request.system,
        payload: promptText(asked),
        raw: null,
        parsed: null,
        usage: null,
        usd: null,
        problem: null,
      };
      const index = calls.push(call) - 1;
      const isUsable = (text: string) => schema?.safeParse(parseJson(text)).success ?? true;
      const reply = await send({ ...question, sample: repeat + earlier * MAX_REPEAT, isUsable });
      if ('outage' in reply) {
        halted.outage = reply.outage;
        throw new Error(reply.outage);
      }
      const { text, finish, model, usd } = reply;
      const problem = finish === 'complete' ? (isUsable(text) ? null : 'does not fit the schema') : `was ${finish}`;
      calls[index] = { ...call, model, raw: text, usd, problem };
      if (problem) throw new Error(`The model's reply ${problem}: ${clip(text, 200)}`);
      return schema ? schema.parse(parseJson(text)) : text;
    }

    const ask = (prompt: unknown, options?: unknown) => {
      if (halted.isOver) return new Promise(() => {});
      const reply = outside(() => askNow(prompt, options));
      started.push(
        reply.catch((error) => {
          if (error instanceof StagecraftError || isSystemError(error)) halted.stop ??= error;
        }),
      );
      return reply;
    };
    const value = await work(ask as Ask);
    // No call may outlive its step.
    halted.isOver = true;
    await Promise.all(started);
    if (halted.stop) throw halted.stop;
    return { value, calls, outage: halted.outage && { stage, message: halted.outage, outage: true as const } };
  };
}
