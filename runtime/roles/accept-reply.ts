import { z } from 'zod';
import { bullets, clip } from '../text.ts';
import { findLeaks, loosenCompounds, stringsOf } from './boundary.ts';
import { leakRejection, Rejection } from './rejection.ts';
import type { Task } from './role.ts';

/** The paths of keys that parsing dropped. A reply may hold nothing that its schema does not name. */
function extraKeys(raw: unknown, parsed: unknown, path = ''): string[] {
  if (typeof raw !== 'object' || typeof parsed !== 'object' || !raw || !parsed) return [];
  return Object.entries(raw).flatMap(([key, value]) =>
    Object.hasOwn(parsed, key) ? extraKeys(value, Reflect.get(parsed, key), `${path}${key}.`) : [path + key],
  );
}

function parseStrictly<Reply>(text: string, schema: z.ZodType<Reply>): Reply {
  let raw: unknown;
  try {
    raw = JSON.parse(text);
  } catch {
    throw new Rejection('schema', 'The reply was not JSON. Reply with one JSON object and nothing around it.');
  }
  const parsed = schema.safeParse(raw);
  if (!parsed.success) {
    throw new Rejection('schema', `The reply does not match its schema:\n${clip(z.prettifyError(parsed.error), 2000)}`);
  }
  const extra = extraKeys(raw, parsed.data);
  if (extra.length > 0)
    throw new Rejection('schema', `The reply holds fields that its schema lacks: ${extra.join(', ')}.`);
  return parsed.data;
}

/** Takes a role's final text through its schema, the boundary scan and the task's checks, or throws Rejection. */
export function acceptReply<View, Reply>(text: string, task: Task<View, Reply>, mayAdvise: boolean): Reply {
  if (!task.reply && !text.trim()) throw new Rejection('schema', 'The reply was empty.');
  const reply = task.reply ? parseStrictly(text, task.reply) : (text.trim() as Reply);
  const forbidden = task.mustNotSay?.(reply);
  if (forbidden) {
    const fields = task.reply ? (reply as object) : { reply };
    const crossing = Object.entries(fields).filter(([key]) => !task.unscanned?.includes(key as keyof Reply));
    // Anyone may write "read-only" without having seen a class of that name, so it is respelt and not sent back.
    const respelt = loosenCompounds(Object.fromEntries(crossing), forbidden);
    Object.assign(fields, respelt);
    const leaks = findLeaks(stringsOf(respelt).join('\n'), forbidden);
    if (leaks.length > 0) throw leakRejection(leaks, task.mustNotSee !== undefined, forbidden.advice);
  }
  const problems = task.check?.(reply) ?? [];
  const advice = (mayAdvise && task.advise?.(reply)) || [];
  if (problems.length + advice.length > 0) {
    throw new Rejection(problems.length > 0 ? 'check' : 'advice', bullets([...problems, ...advice]));
  }
  return reply;
}
