// One dollar cap over many runs. Each run that is at work holds a part of it as its own cap, and the parts never
// add up to more than the whole, so workers need no shared counter.
import { DamageError } from '../errors.ts';
import { readJournal } from '../journal/journal.ts';
import type { Run } from '../journal/run.ts';
import { runDir } from '../journal/store.ts';
import { CHARGED } from '../models/cap.ts';

export class SharedBudget {
  readonly cap: number;
  readonly #charged = new Map<string, { usd: number; tokens: number }>();
  readonly #lent = new Map<string, number>();

  constructor(
    private readonly run: Run,
    runIds: readonly string[],
  ) {
    this.cap = run.overrides.maxUsd ?? run.config.maxUsd;
    for (const runId of runIds) this.recount(runId);
  }

  /** Takes back what a run did not spend, going by its journal. */
  recount(runId: string): void {
    const total = CHARGED.start();
    try {
      for (const event of readJournal(runDir(this.run.out, runId)).events) CHARGED.add(total, event);
    } catch (error) {
      if (!(error instanceof DamageError)) throw error;
      throw new DamageError(`What run ${runId} spent cannot be counted: ${error.message}. Restore the file.`);
    }
    this.#charged.set(runId, { usd: total.usd, tokens: total.tokens });
    this.#lent.delete(runId);
  }

  /** `tokens` are those of models that have no price. */
  spent(unit: 'usd' | 'tokens'): number {
    return [...this.#charged.values()].reduce((sum, charged) => sum + charged[unit], 0);
  }

  /** Gives a run one of `ways` equal parts of what is free. Returns its cap, which counts what it spent before. */
  lend(runId: string, ways: number): number {
    const free = [...this.#lent.values()].reduce((rest, part) => rest - part, this.cap - this.spent('usd'));
    const part = Math.max(0, free) / ways;
    this.#lent.set(runId, part);
    return Math.max(0, this.#charged.get(runId)?.usd ?? 0) + part;
  }
}
