// What each role was sent, what it answered and what that cost.
import { basename } from 'node:path';
import { type JournalEvent, ofType, stepKey } from '../../runtime/journal/events.ts';
import { groupBy } from '../../runtime/lists.ts';
import { spendOf } from '../../runtime/models/spend.ts';
import { ModelReply, ModelRequest } from '../../runtime/models/types.ts';
import { jsonIn } from './files.ts';
import { Missing, type OpenRun } from './folder.ts';

/** One for each call's folder. A retry shares its folder, and the last try stands for it. */
export function callsOf({ events }: OpenRun) {
  const ends = new Map(
    events.flatMap((event) =>
      event.type === 'call-answered' || event.type === 'call-failed' ? [[event.call, event] as const] : [],
    ),
  );
  const rejections = new Map(ofType(events, 'reply-rejected').map((e) => [`${e.thread}#${e.attempt}`, e.reason]));
  const intents = [...new Map(ofType(events, 'call-intent').map((intent) => [intent.folder, intent])).values()];
  const lastTurns = new Map(intents.map((intent) => [`${intent.thread}#${intent.attempt}`, intent]));

  const forkedAt = ofType(events, 'forked').at(-1)?.seq ?? 0;
  const names = new Map(intents.map(({ call, folder }) => [call, basename(folder)]));

  return intents.map((intent) => {
    const { folder, role, backend, model, isolation } = intent;
    const attempt = `${intent.thread}#${intent.attempt}`;
    const latest = ends.get(intent.call);
    const end = latest && latest.seq > intent.seq ? latest : undefined;
    const rejection = lastTurns.get(attempt) === intent ? rejections.get(attempt) : undefined;
    const answered = rejection ? ('sent back' as const) : ('answered' as const);
    return {
      ...{ name: basename(folder), folder, role, step: stepKey(intent), backend, model, isolation },
      /** For a specialist: the call whose tool asked it. */
      askedBy: names.get(intent.askedBy ?? '') ?? null,
      state: !end ? ('unanswered' as const) : end.type === 'call-failed' ? ('failed' as const) : answered,
      problem: end?.type === 'call-failed' ? end.message : (rejection ?? null),
      usage: end?.usage ?? null,
      isInherited: intent.seq < forkedAt,
    };
  });
}

export function callOf(run: OpenRun, name: string) {
  const calls = callsOf(run);
  const index = calls.findIndex((call) => call.name === name);
  const call = calls[index];
  if (!call) throw new Missing(`This run has no call ${name}.`);
  const hasReply = call.state === 'answered' || call.state === 'sent back';
  return {
    ...call,
    previous: calls[index - 1]?.name ?? null,
    next: calls[index + 1]?.name ?? null,
    request: jsonIn(run, `${call.folder}/request.json`, ModelRequest),
    reply: hasReply ? jsonIn(run, `${call.folder}/reply.json`, ModelReply.omit({ carry: true, raw: true })) : null,
  };
}

export function costByRole(events: readonly JournalEvent[]) {
  // What a fork inherits was its parent's cost.
  const since = ofType(events, 'forked').at(-1)?.seq;
  const calls = events.slice(since).flatMap((event) => ('call' in event ? [event] : []));
  return groupBy(calls, ({ role }) => role).map(([role, own]) => ({
    role,
    answeredBy: [...new Set(ofType(own, 'call-intent').map(({ backend, model }) => model ?? backend))],
    ...spendOf(own),
  }));
}
