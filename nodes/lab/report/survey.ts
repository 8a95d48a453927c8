// One pass over a run's cases, keeping only what the summaries need. The whole cases stay on disk.
import { clip } from '../../../runtime/text.ts';
import type { Judged, Label } from '../calibration/schema.ts';
import type { Expect } from '../fixtures/schema.ts';
import { hasLabels } from '../judge/reading-checks.ts';
import { type CaseRecord, caseName } from '../record.ts';
import { OVERALL } from '../verdict.ts';
import { scanBanned } from './banned.ts';

/** A case that passes below this still gets a second look. */
const NOTABLE_BELOW = 96;
/** Unremarkable cases that are kept in brief too, for the HTML report. */
export const MAX_SHOWN = 300;
const MAX_CELL = 2000;

export const asText = (value: unknown): string => (typeof value === 'string' ? value : (JSON.stringify(value) ?? ''));

export const disagrees = ({ status, modelJudge }: Pick<CaseRecord, 'status' | 'modelJudge'>): boolean =>
  modelJudge?.verdict === (status === 'passed' ? 'fail' : 'pass');

const isJudged = (output: unknown): output is Judged => 'label' in Object(output) && 'reason' in Object(output);

function rowOf(item: CaseRecord) {
  const { id, group, repeat, fixtureHash, status, passType, scores, stageScores, failures, error, modelJudge } = item;
  return {
    ...{ name: caseName(item), id, group, repeat, fixtureHash, status, passType },
    ...{ scores, stageScores, failures, error, modelJudge },
    ...{ variant: item.variant, usd: item.cell?.usd, latencyMs: item.cell?.latencyMs },
    isLabelled: !!item.result && hasLabels(item.expect as Expect | undefined),
    opinion: isJudged(item.output) ? { id, label: item.expect as Label, judged: item.output } : undefined,
    correctedBy: item.correctionsMade.map(({ component }) => component),
    banned: item.result ? scanBanned(item.result) : [],
    input: clip(asText(item.input), MAX_CELL),
    output: clip(item.result ? (item.result.outputs?.vision ?? '') : asText(item.output), MAX_CELL),
  };
}
export type Row = ReturnType<typeof rowOf>;

/** A case as the compact report has it: enough to see what went wrong, without the trace. */
export function briefOf(item: CaseRecord) {
  const { id, group, repeat, note, status, passType, scores, failures, error, input, expect, result } = item;
  const { strategy } = result ?? {};
  return {
    ...{ id, group, repeat, note, status, passType, scores, failures, error, input, expect },
    variant: item.variant,
    extracted: result && {
      inputQuality: result.triage.inputQuality,
      stakeholders: Object.fromEntries(Object.entries(strategy?.stakeholders ?? {}).filter(([, names]) => names[0])),
      problem: strategy?.problem ?? null,
      visionCandidate: strategy?.visionCandidate ?? null,
      nextQuestion: result.nextQuestion,
    },
    outputs: result?.outputs ?? null,
    output: item.output,
    correctionsMade: item.correctionsMade,
    modelJudge: item.modelJudge,
  };
}
export type Brief = ReturnType<typeof briefOf>;

const isNotable = (item: CaseRecord): boolean =>
  item.status !== 'passed' || (item.scores[OVERALL] ?? 0) < NOTABLE_BELOW || disagrees(item);

const worstFirst = (a: Brief, b: Brief): number =>
  Number(a.status === 'passed') - Number(b.status === 'passed') || (a.scores[OVERALL] ?? 0) - (b.scores[OVERALL] ?? 0);

export function survey(cases: Iterable<CaseRecord>) {
  const rows: Row[] = [];
  const notable: Brief[] = [];
  const others: Brief[] = [];
  for (const item of cases) {
    rows.push(rowOf(item));
    if (isNotable(item)) notable.push(briefOf(item));
    else if (others.length < MAX_SHOWN) others.push(briefOf(item));
  }
  return { rows, notable: notable.sort(worstFirst), others: others.sort(worstFirst) };
}
export type Survey = ReturnType<typeof survey>;
