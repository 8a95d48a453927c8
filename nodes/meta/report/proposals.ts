// Changes that the figures suggest. Nothing here, or anywhere in the lane, applies one.
import { dollars } from '../../../runtime/models/spend.ts';
import { plural } from '../../../runtime/text.ts';
import { ALIKE, type Figures, total } from './figures.ts';

/** A pattern over fewer runs than the first is an anecdote, and over fewer than the second, tentative. */
const SAMPLE = { tentative: 5, supported: 20 };

export interface Proposal {
  id: string;
  change: string;
  evidence: string;
  /** Those that show the pattern. */
  runs: string[];
  /** How many runs could have shown it. */
  sample: number;
  strength: 'anecdote' | 'tentative' | 'supported';
  /** Flags of `meta compare` that would test the change. */
  test: string | null;
}
type Rule = (figures: Figures) => Omit<Proposal, 'strength'>[];

const EDITED_PROMPTS = '--with-prompts DIR';

const inflation: Rule = ({ inflation: { first } }) => {
  const { builds, passed, refuted, refutedIn, passedIn } = first;
  const base = { id: 'first-build-inflation', sample: builds, test: EDITED_PROMPTS };
  const evidence = `The Evaluator put ${passed} of ${plural(builds, 'first build')} over every floor`;
  if (refuted > 0 && refuted * 4 >= builds) {
    const change = 'Make the anchors for 7 and above stricter in references/scoring.md.';
    const against = `a weak zone, a primary finding or the reviewer then contradicted ${refuted}`;
    return [{ ...base, change, evidence: `${evidence}, and ${against}.`, runs: refutedIn }];
  }
  if (builds < SAMPLE.tentative || passed < builds * 0.8) return [];
  const change = 'Look at these first builds yourself. If they are ordinary, raise the floors in workflow.yaml.';
  return [{ ...base, change, evidence: `${evidence}, so the loop hardly runs.`, runs: passedIn, test: null }];
};

const MOVES = [
  ['pivots', 'pivot', 'Allow fewer pivots under budgets in workflow.yaml, and spend those builds on refining.'],
  ['refinements', 'refinement', "Have the Evaluator's critique name concrete changes, or lower the build budget."],
] as const;

const moves: Rule = (figures) =>
  MOVES.flatMap(([id, noun, change]) => {
    const { measured, paidOff, gain, wastedIn, runs } = figures[id];
    if (measured < 2 || paidOff * 2 >= measured) return [];
    const evidence = `${paidOff} of ${plural(measured, noun)} beat the best earlier build; the mean gain was ${gain.mean}.`;
    return [{ id: `${id}-do-not-pay`, change, evidence, runs: wastedIn, sample: runs, test: `--without ${noun}` }];
  });

const findings: Rule = ({ findings: all, studioRuns }) =>
  all
    .filter(({ runs }) => runs.length >= 2 && runs.length * 3 >= studioRuns)
    .slice(0, 5)
    .map(({ rule, runs, openAtTheEnd }) => ({
      id: `recurring-${rule}`,
      change: `Tell the Builder how to avoid "${rule}" in references/quality-gates.md.`,
      evidence: `It was found in ${runs.length} of ${plural(studioRuns, 'Studio run')}, and was still open at the end of ${openAtTheEnd}.`,
      ...{ runs, sample: studioRuns, test: EDITED_PROMPTS },
    }));

const rejections: Rule = ({ rejections: all, roles }) =>
  all
    .filter(({ count, tasks }) => count >= 2 && count * 10 >= tasks)
    .map(({ role, cause, count, tasks, runs }) => ({
      id: `${role}-${cause}-rejections`,
      change:
        cause === 'boundary'
          ? `Show the ${role}, in its prompt, how to say these things without code. Leave the boundary scan as it is.`
          : `State in the ${role}'s prompt the rule that its replies keep breaking (${cause}).`,
      evidence: `${count} replies were sent back in ${plural(tasks, 'task')}, and each had to be asked for again.`,
      sample: total(roles.filter((row) => row.role === role).map((row) => row.runs)),
      ...{ runs, test: EDITED_PROMPTS },
    }));

const sameness: Rule = ({ likeness: { alike, pairs, sites, alikeIn } }) => {
  if (alike === 0 || alike * 4 < pairs) return [];
  const change = 'Look for a favoured look in agents/studio/visual-director.md and what it includes, and take it out.';
  const evidence = `${alike} of ${plural(pairs, 'pair')} of runs with another brief or seed have a likeness of ${ALIKE} or more.`;
  return [{ id: 'runs-look-alike', change, evidence, runs: alikeIn, sample: sites, test: EDITED_PROMPTS }];
};

const cost: Rule = ({ roles }) => {
  const paid = roles.filter(({ usd }) => usd);
  const whole = total(paid.map(({ usd }) => usd ?? 0));
  const [top] = paid;
  if (!top?.usd || paid.length < 2 || top.usd < whole / 2) return [];
  const evidence = `It took ${dollars(top.usd)} of the ${dollars(whole)} whose price is known.`;
  const change = `Try a smaller tier or fewer turns for the ${top.role}.`;
  return [{ id: `${top.role}-cost`, change, evidence, runs: [], sample: top.runs, test: '--with-workflow FILE' }];
};

function strengthOf(sample: number): Proposal['strength'] {
  if (sample < SAMPLE.tentative) return 'anecdote';
  return sample < SAMPLE.supported ? 'tentative' : 'supported';
}

export const proposalsFrom = (figures: Figures): Proposal[] =>
  [inflation, moves, findings, rejections, sameness, cost]
    .flatMap((rule) => rule(figures))
    .map((proposal) => ({ ...proposal, strength: strengthOf(proposal.sample) }));

export const isSmallSample = (runs: number): boolean => runs < SAMPLE.tentative;
