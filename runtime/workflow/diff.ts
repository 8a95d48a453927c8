// Where two runs part, and what each role said from there on.
import { canonical } from '../hash.ts';
import { ofType, stepKey } from '../journal/events.ts';
import { type Receipt, standingReceipts } from '../journal/evidence.ts';
import { storedInputs } from '../journal/inputs.ts';
import { parseJson } from '../json.ts';
import type { RunRecord } from './record.ts';

/** One run's part in a step. */
export interface Side {
  summary: string;
  /** Each role's last reply to each task. JSON is laid out a field to a line. */
  said: { role: string; text: string }[];
}

export interface RunDiff {
  runs: [string, string];
  /** How many steps, from the start, came out the same. A fan-out is one. */
  shared: number;
  /** The first step that differs. Null when none does. */
  partsAt: string | null;
  /** The inputs, prompts among them, whose copies differ. */
  inputs: string[];
  /** From the parting on. A side is null where that run has no such step. */
  steps: { step: string; same: boolean; sides: [Side | null, Side | null] }[];
}

function sideOf(record: RunRecord, receipt: Receipt | undefined): Side | null {
  if (!receipt) return null;
  const said = record.repliesTo(receipt).map(({ role, text = '(its record was damaged)' }) => {
    const value = parseJson(text);
    return { role, text: typeof value === 'object' ? JSON.stringify(value, null, 2) : text };
  });
  return { summary: receipt.summary, said };
}

export function diffRuns(a: RunRecord, b: RunRecord): RunDiff {
  const [left, right] = [standingReceipts(a.events), standingReceipts(b.events)];
  // The order in which steps first began, since a fan-out's items end in any order.
  const begun = [a, b].flatMap(({ events }) => ofType(events, 'started').map(stepKey));
  const keys = [...new Set(begun)].filter((key) => (left.has(key) || right.has(key)) && !key.startsWith('('));
  const isSame = (key: string) => {
    const [one, other] = [left.get(key), right.get(key)];
    return Boolean(one && other && canonical([one.update, one.outcome]) === canonical([other.update, other.outcome]));
  };
  const first = keys.findIndex((key) => !isSame(key));
  const [ours, theirs] = [storedInputs(a.events), storedInputs(b.events)];
  return {
    runs: [a.id, b.id],
    shared: (first === -1 ? keys : keys.slice(0, first)).filter((key) => !key.includes('[')).length,
    partsAt: keys[first] ?? null,
    inputs: [...new Set([...ours.keys(), ...theirs.keys()])].filter(
      (name) => ours.get(name)?.sha256 !== theirs.get(name)?.sha256,
    ),
    steps: (first === -1 ? [] : keys.slice(first)).map((step) => ({
      step,
      same: isSame(step),
      sides: [sideOf(a, left.get(step)), sideOf(b, right.get(step))],
    })),
  };
}
