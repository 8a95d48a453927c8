import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { settingsFor } from '../config.ts';
import { InputError } from '../errors.ts';
import { copyTree, toJson, writeArtifact } from '../files.ts';
import { threadEvents } from '../journal/calls.ts';
import { ofType } from '../journal/events.ts';
import type { Run } from '../journal/run.ts';
import type { Backend, Folders } from '../models/backend.ts';
import { type CallSite, callFields, callModel, imagesIn, storeImage } from '../models/port.ts';
import { type Arriving, automated, type Message, type ModelRequest, Part, type ToolCall } from '../models/types.ts';
import { toolAttributes, toolSpan } from '../telemetry/gen-ai.ts';
import { inSpan } from '../telemetry/spans.ts';
import { clip } from '../text.ts';
import {
  describeLeaks,
  findLeaks,
  kindsOf,
  type Leak,
  loosenCompounds,
  stringsOf,
  type Withheld,
  withheldIn,
  withoutLeaks,
} from './boundary.ts';
import { fitContext } from './context.ts';
import { argumentsOf, execute } from './execute.ts';
import { leakRejection, Rejection } from './rejection.ts';
import { findSecrets } from './secrets.ts';
import { activityOf } from './status.ts';
import type { Asker, Content, Tool } from './tool.ts';

export interface Conversation {
  asker: Asker;
  backend: Backend;
  site: Omit<CallSite, 'turn'>;
  request: ModelRequest;
  tools: readonly Tool[];
  folders: Folders;
  maxTurns: number;
  singleShot?: boolean | undefined;
}

const MAX_CALLS_PER_TURN = 40;
/** With room for a reply, this stays below the length at which OpenAI's prices double. */
const MAX_CONTEXT_TOKENS = 200_000;
const LAST_TURN = 'This is your last turn. Give your final answer now, from what you have.';

export const toParts = (run: Run, content: readonly Content[]): Part[] =>
  content.map((item) =>
    typeof item === 'string'
      ? { type: 'text', text: item }
      : { type: 'image', label: item.label, path: storeImage(run, item.png) },
  );

/** Runs a tool call, or takes its result from the journal and repeats only its effect. */
async function resultOf(talk: Conversation, site: CallSite, folder: string, call: ToolCall, index: number) {
  const { asker, tools } = talk;
  const { run } = asker.context;
  const use = { asker, site, index };
  const fields = callFields(site, talk.request.role);
  const path = `${folder}/tool-${index + 1}.json`;
  const recorded = ofType(threadEvents(run.journal, site.thread), 'tool-result').find(
    (e) => e.call === fields.call && e.index === index,
  );
  if (recorded) {
    const repeat = recorded.ok && tools.some(({ name, stateful }) => stateful && name === call.name);
    if (repeat && !(await execute(tools, call, use)).ok) {
      throw new Rejection('stale', 'An earlier action could not be repeated after a restart. Start afresh.');
    }
    return z.array(Part).parse(fs.readJsonSync(join(run.dir, path)));
  }
  run.show(activityOf(asker.role.name, tools, { tool: call.name, text: call.arguments }));
  const { ok, content } = await inSpan(
    () => toolSpan(call),
    () => execute(tools, call, use),
    toolAttributes,
  );
  run.signal.throwIfAborted();
  const parts = toParts(run, content);
  const artifacts = [writeArtifact(run.dir, path, toJson(parts)), ...imagesIn(parts)];
  run.journal.append({ type: 'tool-result', ...fields, index, tool: clip(call.name, 64), ok, artifacts });
  return parts;
}

/** The last layer of a boundary. Stopping here could never be resumed, so what leaks is cut out and named. */
function screened(
  run: Run,
  request: ModelRequest,
  find: (text: string) => Leak[],
  where: Message['role'][],
  describe = describeLeaks,
): ModelRequest {
  const leaks: Leak[] = [];
  const clean = (text: string) => {
    const found = find(text);
    leaks.push(...found);
    return withoutLeaks(text, found);
  };
  const cleanPart = (part: Part): Part =>
    part.type === 'text' ? { ...part, text: clean(part.text) } : { ...part, label: clean(part.label) };
  const messages = request.messages.map((message) =>
    message.role === 'assistant' || !where.includes(message.role)
      ? message
      : { ...message, parts: message.parts.map(cleanPart) },
  );
  if (leaks.length === 0) return { ...request, messages };
  const message = `Withheld from the ${request.role}: ${describe(leaks)}.`;
  // Each later turn, and each resume, screens the same results again.
  const isSaid = run.journal.events.some((event) => event.type === 'notice' && event.message === message);
  if (!isSaid) run.journal.append({ type: 'notice', message });
  return { ...request, messages };
}

/** A tool's result is on record and cannot change, so a secret is cut out of it. Anywhere else it stops the run. */
function cleared(run: Run, asked: ModelRequest, withheld: Withheld): ModelRequest {
  const request = screened(run, asked, (text) => findSecrets(text, withheld.secrets), ['tool'], kindsOf);
  const leaks = withheldIn(request, withheld);
  if (leaks.length === 0) return request;
  throw new InputError(
    `The request for the ${request.role} held ${describeLeaks(leaks)}, which that role may never see. It was not sent. Mend the code that put it there, and resume; if an earlier step wrote it into the state, fork from that step.`,
  );
}

/** The one loop for every role: call, run the tools asked for, call again. Returns the final reply's text. */
export async function converse(talk: Conversation): Promise<string> {
  const { backend, folders, singleShot } = talk;
  const { role, context, mustNotSee } = talk.asker;
  const { run } = context;
  const maxTokens = settingsFor(run.config, role).maxContextTokens ?? MAX_CONTEXT_TOKENS;
  const onArriving = (arriving: Arriving) =>
    run.show({ ...activityOf(role.name, talk.tools, arriving), chars: arriving.text.length });
  let { request } = talk;
  for (let turn = 0; turn < talk.maxTurns; turn += 1) {
    const site = { ...talk.site, turn };
    const key = callFields(site, request.role).call;
    const isNew = !ofType(threadEvents(run.journal, site.thread), 'call-answered').some(({ call }) => call === key);
    if (isNew) request = fitContext(request, maxTokens);
    const forbidden = isNew && mustNotSee?.();
    if (forbidden) request = screened(run, request, (text) => findLeaks(text, forbidden), ['user', 'tool']);
    const withheld = isNew && context.withheldFrom?.(role.name);
    if (withheld) request = cleared(run, request, withheld);

    const exchange = await callModel(run, backend, { site, request, folders, singleShot, onArriving });
    const { finish, text, toolCalls, carry } = exchange.reply;
    if (exchange.tree && folders.workspace) copyTree(join(run.dir, exchange.tree), join(run.dir, folders.workspace));
    if (finish === 'refused') throw new Rejection('refused', `The model refused: ${clip(text, 300)}`);
    if (finish === 'truncated') {
      throw new Rejection('truncated', 'The reply was cut off at the output limit. Write less in each turn.');
    }
    if (toolCalls.length === 0) return text;
    if (toolCalls.length > MAX_CALLS_PER_TURN) {
      throw new Rejection('turns', `One turn may hold at most ${MAX_CALLS_PER_TURN} tool calls.`);
    }

    // A role's own words return in its next request. It may type markup into a form, but not a name from the source.
    // Two everyday words with a hyphen are no such name, even if the source uses them.
    const said = [text, ...toolCalls.flatMap((call) => [call.name, ...stringsOf(argumentsOf(call))])].join('\n');
    const leaks = mustNotSee ? findLeaks(loosenCompounds(said, mustNotSee()), { ...mustNotSee(), code: false }) : [];
    if (leaks.length > 0) throw leakRejection(leaks, true, mustNotSee?.().advice);

    const messages: Message[] = [...exchange.request.messages, { role: 'assistant', text, toolCalls, carry }];
    for (const [index, call] of toolCalls.entries()) {
      const parts = await resultOf(talk, site, exchange.folder, call, index);
      messages.push({ role: 'tool', callId: call.id, name: call.name, parts });
    }
    if (turn + 2 === talk.maxTurns) messages.push({ role: 'user', parts: [automated('last-turn', LAST_TURN)] });
    request = { ...request, messages };
  }
  throw new Rejection('turns', `No final answer came within ${talk.maxTurns} turns. Finish in fewer.`);
}
