import { join, posix } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { ofType } from '../../runtime/journal/events.ts';
import type { Run } from '../../runtime/journal/run.ts';
import { readExchange } from '../../runtime/models/port.ts';
import { ModelRequest, Usage } from '../../runtime/models/types.ts';
import { COMPONENTS } from './components.ts';
import { Adjustment, type BrainResult, ModelStage, Triage, Versions } from './state.ts';

const Call = z.object({
  stage: ModelStage,
  model: z.string().nullable(),
  prompt: z.string(),
  payload: z.string(),
  /** Null when no reply came; `parsed` also when the reply was not JSON. */
  raw: z.string().nullable(),
  parsed: z.unknown(),
  usage: Usage.nullable(),
  usd: z.number().nullable(),
  problem: z.string().nullable(),
});
type Call = z.infer<typeof Call>;

/** What happened to one pitch: every request made for it, and every change that a rule made. */
export const Trace = z.object({
  v: z.literal(1),
  name: z.string(),
  recordedBy: z.string(),
  input: z.string(),
  triage: Triage,
  calls: z.array(Call),
  adjustments: z.array(Adjustment.extend({ persona: z.string() })),
  versions: Versions,
});
export type Trace = z.infer<typeof Trace>;

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}

/** The run's model calls by the id of their case, read back from the journal. */
export function callsByCase({ journal: { events }, dir }: Run, ids: ReadonlySet<string>): Map<string, Call[]> {
  const ends = new Map(
    [...ofType(events, 'call-failed'), ...ofType(events, 'call-answered')].map((event) => [event.call, event]),
  );
  const rejections = new Map(
    ofType(events, 'reply-rejected').map((event) => [`${event.thread}#${event.attempt}`, event.reason]),
  );
  // A damaged record is no longer in its folder.
  const setAside = new Set(ofType(events, 'set-aside').flatMap(({ dropped }) => dropped.map(posix.dirname)));
  const calls = new Map<string, Call[]>();
  for (const intent of new Map(ofType(events, 'call-intent').map((event) => [event.call, event])).values()) {
    const [, task, id = ''] = intent.thread.split('/');
    const stage = ModelStage.safeParse(task).data;
    if (!stage || !ids.has(id) || setAside.has(intent.folder)) continue;
    const end = ends.get(intent.call);
    const request = ModelRequest.parse(fs.readJsonSync(join(dir, intent.folder, 'request.json')));
    const raw = end?.type === 'call-answered' ? readExchange(dir, intent.folder).reply.text : null;
    const parts = request.messages.flatMap((message) => (message.role === 'user' ? message.parts : []));
    const call: Call = {
      stage,
      model: intent.model,
      prompt: request.system,
      payload: parts.flatMap((part) => (part.type === 'text' ? [part.text] : [])).join('\n\n'),
      raw,
      parsed: raw === null ? null : parsed(raw),
      usage: end?.usage ?? null,
      usd: end?.usd ?? null,
      problem:
        end?.type === 'call-failed' ? end.message : (rejections.get(`${intent.thread}#${intent.attempt}`) ?? null),
    };
    calls.set(id, [...(calls.get(id) ?? []), call]);
  }
  return calls;
}

export const traceOf = ({ name, input, triage, adjustments, versions }: BrainResult, calls: Call[] = []): Trace => ({
  v: 1,
  name,
  recordedBy: COMPONENTS['trace-recorder'].persona,
  input,
  triage,
  calls,
  adjustments: adjustments.map((adjustment) => ({ ...adjustment, persona: COMPONENTS[adjustment.component].persona })),
  versions,
});

/** Where a shard's traces are kept, a case to a line, relative to the run. */
export const tracePath = (shard: number): string => `traces/${shard}.jsonl`;

export const readTraces = (dir: string, shard: number): Trace[] =>
  fs
    .readFileSync(join(dir, tracePath(shard)), 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => Trace.parse(JSON.parse(line)));
