import { z } from 'zod';
import { Artifact } from '../../../runtime/files.ts';
import { hashValue, sha256 } from '../../../runtime/hash.ts';
import { startOf } from '../../../runtime/journal/summary.ts';
import { spendOf } from '../../../runtime/models/spend.ts';
import { differs } from '../../../runtime/workflow/audit.ts';
import { treePatch } from '../../site/patch.ts';
import { CONTROL_SITE, pageIn, walkover } from '../finish/control.ts';
import { CORRECTED_SITE, chosenOf, SELECTED_SITE } from '../finish/shortlist.ts';
import { finalOf, verdictOf } from '../finish/verdict.ts';
import { INPUT } from '../options.ts';
import { PATCH } from '../overhaul/changes.ts';
import { headlineOf } from '../report/labels.ts';
import { isFullyRendered, openPrimary, rank } from '../scoring.ts';
import { ORIGINAL } from '../sites.ts';
import { from, type State } from '../state.ts';
import { type Check, hashIn, type Moment } from './check.ts';
import { betterIn, eligibleAt, isReplay, scanProblems } from './loop-checks.ts';

export const ACCEPTANCE_FILE = 'finish/acceptance.json';

export const Acceptance = z.object({
  runId: z.string(),
  acceptance: z.string(),
  finalStatus: z.string(),
  replayed: z.boolean(),
  finalTree: z.object({ path: z.string(), hash: z.string(), manifest: z.array(Artifact) }).nullable(),
  source: z.unknown(),
  openItems: z.array(z.string()),
  seed: z.string(),
  workflowHash: z.string(),
  cost: z.object({ calls: z.int(), usd: z.number().nullable() }),
  journalHead: z.string(),
});

const shortlist: Check = (moment) => {
  const { studio, receipt, after } = moment;
  const [best] = rank(eligibleAt(moment), studio.workflow);
  const expected = best && { iteration: best.iteration, tier: best.tier };
  const chosen = after.selection && chosenOf(after);
  return [
    differs('the selection', after.selection, expected, 'the ranking'),
    chosen !== undefined &&
      hashIn(receipt, SELECTED_SITE) !== chosen.build.treeHash &&
      `${SELECTED_SITE} is not a copy of build ${chosen.iteration}`,
  ];
};

const review: Check = ({ studio, receipt, after }) => {
  const { verdict, findings, byModel } = from('review', after.reviewed);
  if (!byModel) return [verdict === 'pass' && 'it passed, and no reviewer was asked'];
  const reply = studio.record.replyTo(
    receipt,
    'reviewer',
    z.object({ verdict: z.string(), findings: z.array(z.unknown()) }),
  );
  const what = 'the verdict with its count of findings';
  return reply
    ? [differs(what, [verdict, findings.length], [reply.verdict, reply.findings.length], "the Reviewer's reply")]
    : [];
};

const correct: Check = ({ receipt, after: { corrected } }) =>
  corrected ? [differs("the tree's hash", corrected.treeHash, hashIn(receipt, CORRECTED_SITE), 'the tree')] : [];

const Confirmed = z.object({
  findings: z.array(z.object({ number: z.int(), resolved: z.boolean() })),
  regressions: z.array(z.string()),
});

const confirm: Check = ({ studio, receipt, after: { confirmed, corrected, reviewed } }) => {
  if (!confirmed) return [];
  const problems = scanProblems(studio, 'finish/correction', confirmed.scan, from('correct', corrected).treeHash);
  if (!confirmed.wins) return problems;
  const reply = studio.record.replyTo(receipt, 'reviewer', Confirmed);
  const held = reviewed?.findings.length ?? 0;
  const isUnresolved = reply?.findings.some(({ number, resolved }) => number <= held && !resolved) ?? false;
  return [
    ...problems,
    (openPrimary(confirmed.scan).length > 0 || !isFullyRendered(confirmed.scan)) && 'the copy won, and it is not clean',
    (isUnresolved || Boolean(reply?.regressions.length)) && "the copy won against the Reviewer's reply",
  ];
};

/** Sentences are left out, since their wording may differ between releases. */
const gist = ({ accepted, finalStatus, tree, openItems }: NonNullable<State['acceptance']>) => ({
  accepted,
  finalStatus,
  tree: tree?.path ?? null,
  openItems: openItems.length,
});

/** The patch is what a reviewer applies, so it must lead to the very tree that was judged. */
function patchProblem({ studio, after }: Moment, tree: string | undefined): string | false {
  const { target } = studio.options;
  if (!tree || !target?.root) return false;
  const patch = after.changes?.patch;
  const { text } = treePatch(studio.path(ORIGINAL), studio.path(tree), target.prefix);
  return (
    text !== (patch ? studio.record.bytes(patch)?.toString() : '') &&
    `${PATCH} does not lead from ${ORIGINAL} to ${tree}`
  );
}

const accept: Check = (moment) => {
  const { studio, receipt, before, after } = moment;
  const recorded = from('accept', after.acceptance);
  // Damage that halted a run may have been undone since, and cannot be seen again.
  const damage = recorded.reason === verdictOf(before, studio.workflow, ['']).reason ? recorded.openItems : [];
  const verdict = verdictOf(before, studio.workflow, damage);
  const problem = differs('the verdict', gist(recorded), gist(verdict), 'the acceptance table');
  if (problem) return [problem];

  const final = verdict.tree ? finalOf(before) : undefined;
  const earlier = studio.record.events.slice(0, receipt.seq);
  const { calls, usd } = spendOf(earlier);
  const file = studio.record.json(ACCEPTANCE_FILE, Acceptance);
  const expected = {
    runId: startOf(earlier).runId,
    acceptance: verdict.accepted ? 'accepted' : 'rejected',
    finalStatus: verdict.finalStatus,
    source: final
      ? { iteration: final.iteration, tier: final.tier, corrected: final.corrected, scores: final.scores }
      : null,
    openItems: recorded.openItems,
    seed: studio.options.seed,
    workflowHash: sha256(studio.run.input(INPUT.workflow) ?? ''),
    cost: { calls, usd },
    replayed: earlier.some((event) => event.type === 'call-intent' && event.backend === 'replay'),
  };
  const hashes = [
    recorded.tree?.hash,
    file.finalTree?.hash,
    file.finalTree ? hashValue(file.finalTree.manifest) : undefined,
  ];
  return [
    ...(Object.keys(expected) as (keyof typeof expected)[]).map((key) =>
      differs(`${key} in ${ACCEPTANCE_FILE}`, file[key], expected[key], 'the journal'),
    ),
    patchProblem(moment, final?.path),
    hashes.some((hash) => hash !== final?.hash) &&
      `the final tree in ${ACCEPTANCE_FILE} is not the one that was judged`,
    !earlier.some(({ hash }) => hash === file.journalHead) &&
      `${ACCEPTANCE_FILE} names a journal head that is not in the journal`,
  ];
};

const control: Check = (moment) => {
  const { studio, receipt, before, after } = moment;
  if (!after.control)
    return [studio.options.control && before.hasBrowser === true && !isReplay(studio) && 'no control was made'];
  const { better, scan } = after.control;
  const expected = walkover(before, scan) ?? { better: betterIn(moment) };
  const said = studio.record.repliesTo(receipt).findLast(({ role }) => role === 'control');
  const page = studio.record.bytes(`${CONTROL_SITE}/index.html`)?.toString();
  return [
    ...scanProblems(studio, 'control', scan, hashIn(receipt, CONTROL_SITE)),
    (!said || (said.text !== undefined && page !== `${pageIn(said.text)}\n`)) &&
      "the control's page is not the one in its reply",
    expected.better !== undefined && differs('the better page', better, expected.better, "the comparer's replies"),
  ];
};

const report: Check = ({ studio, after }) => {
  const headline = headlineOf(from('accept', after.acceptance));
  const title = /<title>([^<]*)/.exec(studio.record.bytes('receipt.html')?.toString() ?? '')?.[1];
  return [!title?.startsWith(headline) && `receipt.html does not give the verdict "${headline}"`];
};

export const FINISH_CHECKS = { shortlist, review, correct, confirm, accept, control, report };
