import { hashFile, manifestOf, treeHash } from '../../../runtime/files.ts';
import { sha256 } from '../../../runtime/hash.ts';
import { type JournalEvent, ofType } from '../../../runtime/journal/events.ts';
import { findLiveDamage } from '../../../runtime/journal/evidence.ts';
import { spendOf } from '../../../runtime/models/spend.ts';
import { INPUT } from '../options.ts';
import { writePatch } from '../overhaul/changes.ts';
import { weightedAverage } from '../scoring.ts';
import type { State } from '../state.ts';
import { type Studio, type StudioStep, siteOf } from '../studio.ts';
import { finalOf, verdictOf } from './verdict.ts';

/** Each way in which a role was really called, as the journal has it. */
export function rolesCalled(events: readonly JournalEvent[]) {
  const answered = new Set(ofType(events, 'call-answered').map(({ call }) => call));
  const intents = new Map(ofType(events, 'call-intent').map((intent) => [intent.call, intent]));
  const cast = new Map<
    string,
    { role: string; backend: string; model: string | null; promptHash: string; isolation: string; calls: number }
  >();
  for (const { call, role, backend, model, promptHash, isolation } of intents.values()) {
    if (!answered.has(call)) continue;
    const key = [role, backend, model, promptHash].join();
    cast.set(key, { role, backend, model, promptHash, isolation, calls: (cast.get(key)?.calls ?? 0) + 1 });
  }
  return [...cast.values()];
}

const scoreSheet = (studio: Studio, state: State) =>
  Object.entries(state.iterations).map(([n, { evaluation, decided, change }]) => ({
    iteration: Number(n),
    eligible: evaluation?.complete === true && !studio.lossOf(Number(n)),
    raw: evaluation?.complete ? evaluation.raw : null,
    capped: evaluation?.complete ? evaluation.capped : null,
    weightedAverage: evaluation?.complete ? weightedAverage(evaluation.capped, studio.workflow) : null,
    change: change ?? null,
    ...decided,
  }));

/** Each build's hash when it was made, beside its hash now. */
const iterationProofs = (studio: Studio, state: State) =>
  Object.entries(state.iterations).map(([n, { build }]) => {
    const setAside = studio.lossOf(Number(n)) ?? null;
    const hashNow = setAside ? null : treeHash(studio.path(siteOf(Number(n))));
    return {
      iteration: Number(n),
      hashWhenBuilt: build?.treeHash,
      hashNow,
      unchanged: hashNow === build?.treeHash,
      setAside,
    };
  });

export const accept: StudioStep = {
  run(state, context, studio) {
    const { run, workflow, options } = studio;
    const { events, head } = run.journal;
    const candidate = finalOf(state);
    const damage = findLiveDamage(run.dir, events).map(({ problem }) => problem);
    if (candidate && treeHash(studio.path(candidate.path)) !== candidate.hash) {
      damage.push(`${candidate.path} is not the tree that was judged`);
    }
    const acceptance = verdictOf(state, workflow, damage);
    const final = acceptance.tree ? candidate : undefined;
    const finalTree = final
      ? { path: final.path, hash: final.hash, manifest: manifestOf(studio.path(final.path)) }
      : null;
    const roles = rolesCalled(events);
    const changes = final && writePatch(studio, context, final.path);
    const { baseline } = state;

    context.writeJson('scores.json', { version: 1, iterations: scoreSheet(studio, state) });
    context.writeJson('finish/final-tree.json', { version: 1, path: null, hash: null, manifest: [], ...finalTree });
    context.writeJson('finish/acceptance.json', {
      version: 1,
      runId: run.id,
      acceptance: acceptance.accepted ? 'accepted' : 'rejected',
      finalStatus: acceptance.finalStatus,
      reason: acceptance.reason,
      replayed: roles.some(({ backend }) => backend === 'replay'),
      intent: options.intent,
      baseline: baseline ? { treeHash: baseline.treeHash, snapshotId: baseline.scan?.id ?? null } : null,
      finalTree,
      changes: changes ? { ...changes, sha256: changes.patch && hashFile(studio.path(changes.patch)) } : null,
      source: final
        ? { iteration: final.iteration, tier: final.tier, corrected: final.corrected, scores: final.scores }
        : null,
      review: state.reviewed?.verdict ?? null,
      viewports: final?.scan.captures.map(({ viewport }) => viewport) ?? [],
      mechanicalSnapshotId: final?.scan.id ?? null,
      waivers: final?.scan.findings.filter(({ status }) => status === 'waived') ?? [],
      openItems: acceptance.openItems,
      iterations: iterationProofs(studio, state),
      seed: options.seed,
      slots: Object.entries(state.iterations).flatMap(([n, { selected }]) =>
        selected ? [{ iteration: Number(n), method: selected.method, slot: selected.slot }] : [],
      ),
      budget: state.budget,
      roles,
      workflowHash: sha256(run.input(INPUT.workflow) ?? ''),
      cost: spendOf(events),
      journalHead: head,
    });
    context.say(`${acceptance.accepted ? 'accepted' : 'rejected'}: ${acceptance.finalStatus}`);
    return { acceptance, changes };
  },
  outcome: (state) => (state.acceptance?.accepted ? 'accepted' : 'rejected'),
};
