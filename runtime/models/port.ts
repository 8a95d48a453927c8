import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { z } from 'zod';
import { FaultError } from '../errors.ts';
import { type Artifact, artifactAt, copyTree, hashFile, listTree, toJson, withDraft, writeArtifact } from '../files.ts';
import { sha256 } from '../hash.ts';
import { CALLS, threadEvents } from '../journal/calls.ts';
import { type EventOf, ofType, type Position } from '../journal/events.ts';
import type { Run } from '../journal/run.ts';
import { callSpan, replyAttributes } from '../telemetry/gen-ai.ts';
import { inSpan } from '../telemetry/spans.ts';
import type { Answer, Backend, Delivery, Folders } from './backend.ts';
import { billingOf, isBilled, reportedBy } from './billing.ts';
import { capHold, noteUnpriced } from './cap.ts';
import { estimateOf } from './spend.ts';
import { type Arriving, ModelReply, ModelRequest, type Part, ProviderError } from './types.ts';

const FIRST_BACKOFF_MS = 1000;
/** A provider that asks for a longer wait than this is better served by a later resume. */
const LONGEST_WAIT_MS = 120_000;

const StoredReply = ModelReply.extend({ version: z.literal(1), hasTree: z.boolean() });

export interface CallSite extends Position {
  thread: string;
  attempt: number;
  turn: number;
  taskHash?: string | undefined;
  /** For a specialist: the call whose tool asked it. */
  askedBy?: string | undefined;
}

export interface Exchange {
  /** What the role really saw. After a resume this is the stored request, not the one just rebuilt. */
  request: ModelRequest;
  reply: ModelReply;
  /** Relative to the run: the call's folder, and the workspace that came with the reply. */
  folder: string;
  tree: string | undefined;
}

/** The fields that tie an event to its call. */
export const callFields = ({ step, iteration, thread, attempt, turn }: CallSite, role: string) => ({
  step,
  iteration,
  thread,
  attempt,
  role,
  call: `${thread}#${attempt}.${turn}`,
});

function exchangeOf(folder: string, request: unknown, stored: unknown): Exchange {
  const reply = StoredReply.parse(stored);
  return { request: ModelRequest.parse(request), reply, folder, tree: reply.hasTree ? `${folder}/tree` : undefined };
}

export const readExchange = (dir: string, folder: string): Exchange =>
  exchangeOf(
    folder,
    fs.readJsonSync(join(dir, folder, 'request.json')),
    fs.readJsonSync(join(dir, folder, 'reply.json')),
  );

/** Pictures are stored by hash, so that a request keeps the very pixels that the role saw. */
export function storeImage(run: Run, png: Uint8Array): string {
  const hash = sha256(png);
  const path = `images/${hash}.png`;
  if (hashFile(join(run.dir, path)) !== hash) writeArtifact(run.dir, path, png);
  return path;
}

export const imagesIn = (parts: readonly Part[]): Artifact[] =>
  parts.flatMap((part) => (part.type === 'image' ? [{ path: part.path, sha256: basename(part.path, '.png') }] : []));

/** An answer that is in the run. `file` is its reply.json. */
interface Stored {
  intent: EventOf<'call-intent'>;
  exchange: Exchange;
  file: Artifact;
}

async function storeAnswer(
  run: Run,
  intent: Stored['intent'],
  request: string,
  { reply, tree }: Answer,
): Promise<Stored> {
  const { folder } = intent;
  if (tree) copyTree(tree, join(run.dir, folder, 'tree'));
  const text = toJson({ version: 1, ...reply, hasTree: tree !== undefined });
  const file = await withDraft(run.dir, text, (place) => place(`${folder}/reply.json`));
  // From the stored text, so that this process goes on with just what a resume would read.
  return { intent, file, exchange: exchangeOf(folder, JSON.parse(request), JSON.parse(text)) };
}

const foundAnswer = ({ dir }: Run, intent: Stored['intent'] | undefined): Stored | undefined =>
  intent && fs.existsSync(join(dir, intent.folder, 'reply.json'))
    ? { intent, exchange: readExchange(dir, intent.folder), file: artifactAt(dir, `${intent.folder}/reply.json`) }
    : undefined;

const nextFolder = (run: Run, role: string): string =>
  `calls/${String(run.journal.view(CALLS).folders.size + 1).padStart(3, '0')}-${role}`;

/** A place among the calls that may be in flight. The request is flushed before it is taken, and the reply after. */
export interface Slot {
  /** Awaited before every try. */
  take(): Promise<void>;
  release(): void;
}

interface Call {
  site: CallSite;
  request: ModelRequest;
  folders: Folders;
  /** At most one request is ever sent: no retry, and none after a crash in mid-call. */
  singleShot?: boolean | undefined;
  onArriving?: (arriving: Arriving) => void;
  slot?: Slot | undefined;
}

type Hold = ReturnType<typeof capHold>;

const deliveryOf = ({ site, slot: _, ...call }: Call, folder: string): Delivery => ({
  ...call,
  name: basename(folder),
  thread: site.thread,
  turn: site.turn,
});

/** Sends until an answer is stored, journalling the intent before each request. */
async function deliver(run: Run, backend: Backend, call: Call, hold: Hold, earlier?: EventOf<'call-intent'>) {
  const { journal, config } = run;
  const { request } = call;
  const fields = callFields(call.site, request.role);
  const estimateWith = (output?: number) => estimateOf(request, backend.model ?? '', config, output, backend.endpoint);
  const estimate = backend.paid ? estimateWith() : null;
  const maxRetries = call.singleShot ? 0 : backend.maxRetries;
  const stillWaiting = !backend.paid && earlier?.backend === backend.name;
  const text = toJson({ version: 1, ...request });
  let intent = earlier;

  const journalIntent = () =>
    withDraft(run.dir, text, async (place) => {
      await call.slot?.take();
      if (estimate) await hold.take(estimate, estimateWith(backend.maxOutputTokens));
      run.signal.throwIfAborted();
      // Named only now, with no wait before its intent, so that calls made at once never share a folder.
      const folder = intent?.folder ?? nextFolder(run, fields.role);
      return journal.commit({
        type: 'call-intent',
        ...fields,
        folder,
        backend: backend.name,
        model: backend.model,
        endpoint: backend.endpoint,
        isolation: backend.isolation,
        promptHash: sha256(request.system),
        taskHash: call.site.taskHash,
        estimate,
        workspace: call.folders.workspace,
        askedBy: call.site.askedBy,
        artifacts: [
          place(`${folder}/request.json`),
          ...request.messages.flatMap((message) => (message.role === 'user' ? imagesIn(message.parts) : [])),
        ],
      });
    });

  for (let retries = 0; ; ) {
    if (stillWaiting) await call.slot?.take();
    intent = stillWaiting ? earlier : await journalIntent();
    const { folder } = intent;
    try {
      const delivery = deliveryOf(call, folder);
      const answer = await inSpan(
        () => callSpan(backend, request, fields.call),
        () => backend.send(delivery),
        ({ reply }) => replyAttributes(reply, billingOf(config, backend, request, reportedBy(reply, backend)).usd),
      );
      call.slot?.release();
      return await storeAnswer(run, intent, text, answer);
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const { retryable, possiblyBilled, retryAfterMs, refused } = error.facts;
      // A request without what was refused is another request, and uses up no retry.
      const isAnother = refused !== undefined && !call.singleShot;
      const wait = retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** retries;
      const retryInMs = isAnother ? 0 : retryable && retries < maxRetries && wait <= LONGEST_WAIT_MS ? wait : null;
      const billing = billingOf(config, backend, request, error.facts);
      journal.append({ type: 'call-failed', ...fields, ...billing, message: error.message, possiblyBilled, retryInMs });
      hold.release();
      if (retryInMs === null)
        throw retries > 0 ? new ProviderError(`${error.message} Tried ${retries + 1} times.`, error.facts) : error;
      if (!isAnother) retries += 1;
      await sleep(retryInMs, undefined, { signal: run.signal });
    }
  }
}

async function answerOf(run: Run, backend: Backend, asked: Call, hold: Hold): Promise<Exchange> {
  const { journal } = run;
  const fields = callFields(asked.site, asked.request.role);
  const history = threadEvents(journal, fields.thread).filter((event) => 'call' in event && event.call === fields.call);
  const intent = ofType(history, 'call-intent').at(-1);
  if (intent && ofType(history, 'call-answered').length > 0) return readExchange(run.dir, intent.folder);

  // An outside agent may be half-way through the request that it was handed, so that one stands.
  const call =
    intent?.backend === backend.name && !backend.paid
      ? { ...asked, request: ModelRequest.parse(fs.readJsonSync(join(run.dir, intent.folder, 'request.json'))) }
      : asked;

  // A reply on disk without its event means a crash between the two writes.
  let stored = foundAnswer(run, intent);
  if (!stored) {
    if (intent?.estimate && history.at(-1) === intent) {
      const message = `${basename(intent.folder)} was sent, but the run stopped before its reply. It was possibly billed.`;
      journal.append({
        type: 'call-failed',
        ...fields,
        usage: null,
        usd: null,
        message,
        possiblyBilled: true,
        retryInMs: null,
      });
    }
    if (intent?.estimate && call.singleShot) throw new FaultError('The one request for this call got no reply.');
    stored = await deliver(run, backend, call, hold, intent);
  }

  const { exchange, file } = stored;
  const { folder, model } = stored.intent;
  const tree = exchange.tree ? listTree(join(run.dir, exchange.tree), `${exchange.tree}/`) : [];
  const artifacts = [file, ...tree.map((path) => artifactAt(run.dir, path))];
  // After a crash, the reply may be that of another model than today's settings name.
  const billing = billingOf(run.config, { ...backend, model }, exchange.request, reportedBy(exchange.reply, backend));
  if (isBilled(backend) && billing.usd === null) noteUnpriced(run, model ?? `The agent of the ${fields.role} role`);
  await journal.commit({ type: 'call-answered', ...fields, ...billing, artifacts });
  backend.settle?.(deliveryOf(call, folder));
  return exchange;
}

/** The one way to a model. A call that has been answered is never sent again. */
export function callModel(run: Run, backend: Backend, call: Call): Promise<Exchange> {
  const hold = capHold(run);
  return answerOf(run, backend, call, hold).finally(hold.release);
}
