import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import fs from 'fs-extra';
import { z } from 'zod';
import { FaultError } from '../errors.ts';
import { type Artifact, copyTree, hashFile, manifestOf, toJson, writeArtifact } from '../files.ts';
import { sha256 } from '../hash.ts';
import { type EventOf, ofType, type Position } from '../journal/events.ts';
import type { Run } from '../journal/run.ts';
import type { Answer, Backend, Delivery, Folders } from './backend.ts';
import { costOf } from './prices.ts';
import { checkCap, estimateOf } from './spend.ts';
import { ModelReply, ModelRequest, type Part, ProviderError, type Usage } from './types.ts';

const FIRST_BACKOFF_MS = 1000;
/** A provider that asks for a longer wait than this is better served by a later resume. */
const LONGEST_WAIT_MS = 120_000;

const StoredReply = ModelReply.extend({ version: z.literal(1), hasTree: z.boolean() });

export interface CallSite extends Position {
  thread: string;
  attempt: number;
  turn: number;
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

export function readExchange(dir: string, folder: string): Exchange {
  const request = ModelRequest.parse(fs.readJsonSync(join(dir, folder, 'request.json')));
  const reply = StoredReply.parse(fs.readJsonSync(join(dir, folder, 'reply.json')));
  return { request, reply, folder, tree: reply.hasTree ? `${folder}/tree` : undefined };
}

/** Pictures are stored by hash, so that a request keeps the very pixels that the role saw. */
export function storeImage(run: Run, png: Uint8Array): string {
  const hash = sha256(png);
  const path = `images/${hash}.png`;
  if (hashFile(join(run.dir, path)) !== hash) writeArtifact(run.dir, path, png);
  return path;
}

export const imagesIn = (parts: readonly Part[]): Artifact[] =>
  parts.flatMap((part) => (part.type === 'image' ? [{ path: part.path, sha256: basename(part.path, '.png') }] : []));

function storeReply(run: Run, folder: string, { reply, tree }: Answer): void {
  if (tree) copyTree(tree, join(run.dir, folder, 'tree'));
  writeArtifact(run.dir, `${folder}/reply.json`, toJson({ version: 1, ...reply, hasTree: tree !== undefined }));
}

const billingOf = (run: Run, model: string | null, usage: Usage | null) => ({
  usage,
  usd: usage && model ? costOf(model, usage, run.config.prices) : null,
});

function nextFolder(run: Run, role: string): string {
  const taken = new Set(ofType(run.journal.events, 'call-intent').map(({ folder }) => folder));
  return `calls/${String(taken.size + 1).padStart(3, '0')}-${role}`;
}

interface Call {
  site: CallSite;
  request: ModelRequest;
  folders: Folders;
  /** At most one request is ever sent: no retry, and none after a crash in mid-call. */
  singleShot?: boolean | undefined;
}

/** Sends until an answer is stored, journalling the intent before each request. Returns the last intent. */
async function deliver(run: Run, backend: Backend, call: Call, delivery: Delivery, earlier?: EventOf<'call-intent'>) {
  const { journal, config } = run;
  const { request } = delivery;
  const folder = `calls/${delivery.name}`;
  const fields = callFields(call.site, request.role);
  const estimate = backend.paid ? estimateOf(request, backend.model ?? '', config) : null;
  const maxRetries = call.singleShot ? 0 : backend.maxRetries;

  for (let retries = 0; ; retries += 1) {
    if (estimate)
      checkCap(journal.events, estimate, { usd: run.overrides.maxUsd ?? config.maxUsd, tokens: config.maxTokens });
    const stillWaiting = !backend.paid && earlier?.backend === backend.name;
    const intent = stillWaiting
      ? earlier
      : journal.append({
          type: 'call-intent',
          ...fields,
          folder,
          backend: backend.name,
          model: backend.model,
          endpoint: backend.endpoint,
          isolation: backend.isolation,
          promptHash: sha256(request.system),
          estimate,
          workspace: call.folders.workspace,
          artifacts: [
            writeArtifact(run.dir, `${folder}/request.json`, toJson({ version: 1, ...request })),
            ...request.messages.flatMap((message) => (message.role === 'user' ? imagesIn(message.parts) : [])),
          ],
        });
    try {
      storeReply(run, folder, await backend.send(delivery));
      return intent;
    } catch (error) {
      if (!(error instanceof ProviderError)) throw error;
      const { retryable, possiblyBilled, retryAfterMs, usage } = error.facts;
      const wait = retryAfterMs ?? FIRST_BACKOFF_MS * 2 ** retries;
      const retryInMs = retryable && retries < maxRetries && wait <= LONGEST_WAIT_MS ? wait : null;
      const billing = billingOf(run, backend.model, usage ?? null);
      journal.append({ type: 'call-failed', ...fields, ...billing, message: error.message, possiblyBilled, retryInMs });
      if (retryInMs === null)
        throw retries > 0 ? new FaultError(`${error.message} Tried ${retries + 1} times.`) : error;
      await sleep(retryInMs, undefined, { signal: run.signal });
    }
  }
}

/** The one way to a model. A call that has been answered is never sent again. */
export async function callModel(run: Run, backend: Backend, call: Call): Promise<Exchange> {
  const { journal } = run;
  const fields = callFields(call.site, call.request.role);
  const history = journal.events.filter((event) => 'call' in event && event.call === fields.call);
  let intent = ofType(history, 'call-intent').at(-1);
  if (intent && ofType(history, 'call-answered').length > 0) return readExchange(run.dir, intent.folder);

  const folder = intent?.folder ?? nextFolder(run, fields.role);
  // An outside agent may be half-way through the request that it was handed, so that one stands.
  const handedOver = intent?.backend === backend.name && !backend.paid;
  const request = handedOver
    ? ModelRequest.parse(fs.readJsonSync(join(run.dir, folder, 'request.json')))
    : call.request;
  const delivery = {
    request,
    name: basename(folder),
    thread: fields.thread,
    turn: call.site.turn,
    folders: call.folders,
  };

  // A reply on disk without its event means a crash between the two writes.
  if (!intent || !fs.existsSync(join(run.dir, folder, 'reply.json'))) {
    if (intent?.estimate && history.at(-1) === intent) {
      const message = `${delivery.name} was sent, but the run stopped before its reply. It was possibly billed.`;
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
    intent = await deliver(run, backend, call, delivery, intent);
  }

  const exchange = readExchange(run.dir, folder);
  const artifacts = manifestOf(join(run.dir, folder))
    .filter(({ path }) => path === 'reply.json' || path.startsWith('tree/'))
    .map((file) => ({ ...file, path: `${folder}/${file.path}` }));
  journal.append({
    type: 'call-answered',
    ...fields,
    ...billingOf(run, intent.model, exchange.reply.usage),
    artifacts,
  });
  backend.settle?.(delivery);
  return exchange;
}
