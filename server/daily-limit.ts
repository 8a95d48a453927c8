// The daily spend limit. A paid run first holds a share of what is left of the day, and that share is its cap.
// The ledger is a file of its own, so that neither a restart nor deleting a run gives money back.
import { randomUUID } from 'node:crypto';
import { join } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { toJson, writeAtomic } from '../runtime/files.ts';
import { type JournalEvent, ofType } from '../runtime/journal/events.ts';
import { readJournal } from '../runtime/journal/journal.ts';
import { runDir } from '../runtime/journal/store.ts';
import { acquireLock, exclusively, LockedError } from '../runtime/lock.ts';
import { tokenCap } from '../runtime/models/cap.ts';
import { dollars, spendOf } from '../runtime/models/spend.ts';
import { readStored } from '../runtime/stored.ts';
import { HttpError } from './http.ts';
import type { Workspace } from './workspace.ts';

/** Tokens count only where a model has no price. */
const Charge = z.object({ usd: z.number(), tokens: z.number() });
type Charge = z.infer<typeof Charge>;

/** `after` is how many events the run had before this hold. */
const Hold = z.object({ id: z.uuid(), runId: z.string(), after: z.int(), usd: z.number() });
type Hold = z.infer<typeof Hold>;

const Ledger = z.object({ v: z.literal(1), days: z.record(z.string(), Charge), holds: z.array(Hold) });
type Ledger = z.infer<typeof Ledger>;

const NOTHING: Charge = { usd: 0, tokens: 0 };
const plus = (a: Charge, b: Charge): Charge => ({ usd: a.usd + b.usd, tokens: a.tokens + b.tokens });
const dayOf = (at = new Date().toISOString()) => at.slice(0, 10);

const ledgerPath = (out: string) => join(out, 'spend', 'ledger.json');
const holdPath = (out: string, { id }: Hold) => join(out, 'spend', id);
const eventsOf = (out: string, runId: string) => readJournal(runDir(out, runId)).events;

/** What was billed, and the estimate of each request that may have been. */
function chargesIn(events: readonly JournalEvent[]): (Charge & { at: string })[] {
  const inDoubt = new Set(spendOf(events).possiblyBilled);
  const unanswered = ofType(events, 'call-intent').flatMap(({ at, folder, estimate }) =>
    estimate && inDoubt.has(folder) ? [{ at, ...estimate }] : [],
  );
  const paid = new Set(ofType(events, 'call-intent').flatMap(({ call, estimate }) => (estimate ? [call] : [])));
  const billed = [...ofType(events, 'call-answered'), ...ofType(events, 'call-failed')].flatMap(
    ({ at, call, usage, usd }) =>
      usage && paid.has(call) ? [{ at, usd, tokens: usage.inputTokens + usage.outputTokens }] : [],
  );
  return [...unanswered, ...billed].map(({ at, usd, tokens }) => ({
    at,
    usd: usd ?? 0,
    tokens: usd === null ? tokens : 0,
  }));
}

function settle(out: string, ledger: Ledger, hold: Hold): void {
  if (!ledger.holds.some(({ id }) => id === hold.id)) return;
  ledger.holds = ledger.holds.filter(({ id }) => id !== hold.id);
  const charge = (day: string, amount: Charge) => {
    ledger.days[day] = plus(ledger.days[day] ?? NOTHING, amount);
  };
  try {
    const events = eventsOf(out, hold.runId);
    for (const each of chargesIn(events)) charge(dayOf(each.at), each);
    // Earlier parts of a resumed run are in the ledger already, or were not the server's.
    for (const { at, usd, tokens } of chargesIn(events.slice(0, hold.after)))
      charge(dayOf(at), { usd: -usd, tokens: -tokens });
  } catch {
    // A damaged journal cannot show that the share went unspent.
    charge(dayOf(), { usd: hold.usd, tokens: 0 });
  }
}

async function isFree(path: string): Promise<boolean> {
  try {
    await (await acquireLock(path, 'It')).release();
    return true;
  } catch (error) {
    if (error instanceof LockedError) return false;
    throw error;
  }
}

/** A run in a process of its own can outlive the server that started it, and go on spending. */
async function isAbandoned(out: string, hold: Hold): Promise<boolean> {
  const dir = runDir(out, hold.runId);
  return (await isFree(holdPath(out, hold))) && (!fs.existsSync(dir) || (await isFree(join(dir, '.run'))));
}

/** Works on the ledger while no other request or server does. Shares whose holder has died are settled first. */
function withLedger<T>(out: string, work: (ledger: Ledger) => T | Promise<T>): Promise<T> {
  const path = ledgerPath(out);
  fs.ensureDirSync(join(out, 'spend'));
  return exclusively(path, async () => {
    const ledger: Ledger = fs.existsSync(path)
      ? readStored(path, Ledger, 'spend ledger')
      : { v: 1, days: {}, holds: [] };
    const before = toJson(ledger);
    try {
      for (const hold of ledger.holds) if (await isAbandoned(out, hold)) settle(out, ledger, hold);
      return await work(ledger);
    } finally {
      if (toJson(ledger) !== before) writeAtomic(path, toJson(ledger));
    }
  });
}

function standing(ledger: Ledger, limitUsd: number) {
  const { usd, tokens } = ledger.days[dayOf()] ?? NOTHING;
  const heldUsd = ledger.holds.reduce((sum, hold) => sum + hold.usd, 0);
  return { limitUsd, spentUsd: Number(Math.max(0, usd).toFixed(6)), heldUsd, unpricedTokens: tokens };
}

/** `heldUsd` is set aside for runs that are under way. */
export async function todaysSpend({ out, settings }: Workspace) {
  const { dailyUsd } = settings();
  if (!fs.existsSync(ledgerPath(out))) return standing({ v: 1, days: {}, holds: [] }, dailyUsd);
  return withLedger(out, (ledger) => standing(ledger, dailyUsd));
}

/** Less than this buys no request. */
const LEAST_USD = 1e-6;

/**
 * Call before a paid start or resume, give the run `maxUsd`, and `release` when it stops.
 * The `maxUsd` that is asked for is the run's whole cap, as on the command line.
 */
export async function holdBudget(workspace: Workspace, wanted: { runId: string; maxUsd?: number | undefined }) {
  const { out, live, settings } = workspace;
  if (!live) throw new HttpError(403, 'This would be paid for. Start the workspace with "stagecraft serve --live".');
  const config = settings();
  const { runId, maxUsd = config.maxUsd } = wanted;
  return withLedger(out, async (ledger) => {
    const { spentUsd, heldUsd, unpricedTokens } = standing(ledger, config.dailyUsd);
    const left = config.dailyUsd - spentUsd - heldUsd;
    if (left < LEAST_USD) {
      const held = heldUsd > 0 ? `, and ${dollars(heldUsd)} is held for runs that are under way` : '';
      throw new HttpError(
        402,
        `The daily limit of ${dollars(config.dailyUsd)} is used up: ${dollars(spentUsd)} is spent${held}. It starts again at midnight UTC, and "dailyUsd" in stagecraft.yaml sets it.`,
      );
    }
    if (unpricedTokens > 0 && unpricedTokens >= tokenCap(config, left)) {
      throw new HttpError(
        402,
        `Models without a price have used today's ${tokenCap(config, left).toLocaleString('en')} tokens. Raise ${config.maxTokens === undefined ? 'dailyUsd' : 'maxTokens'}, or add the model under "prices", in stagecraft.yaml.`,
      );
    }
    const events = eventsOf(out, runId);
    const earlier = chargesIn(events).reduce(plus, NOTHING).usd;
    const hold = { id: randomUUID(), runId, after: events.length, usd: Math.max(0, Math.min(left, maxUsd - earlier)) };
    const lock = await acquireLock(holdPath(out, hold), 'This share of the daily limit');
    ledger.holds.push(hold);
    let released: Promise<void> | undefined;
    const release = () => withLedger(out, (now) => settle(out, now, hold)).finally(() => lock.release());
    return { maxUsd: Math.min(maxUsd, earlier + hold.usd), release: () => (released ??= release()) };
  });
}
