// Holds outputs to their assertions. Checks that need no model are made first, and the graders are then asked together.
import { messageOf } from '../../../runtime/errors.ts';
import { parseJson } from '../../../runtime/json.ts';
import type { Caller } from '../../../runtime/models/backend.ts';
import { clip } from '../../../runtime/text.ts';
import type { AskAll, Question, Reply } from '../live/calls.ts';
import type { Answer, Cell, Check } from '../record.ts';
import { asText } from '../report/survey.ts';
import { requestOf } from './chat.ts';
import { check, type Mark, markOfCode } from './checks.ts';
import { codeFileOf, type RunCode } from './code.ts';
import { GRADERS, type Grader, graderCaller, gradingRequest, type Material } from './graders.ts';
import { filledIn } from './messages.ts';
import type { Assertion, Test, Vars } from './schema.ts';
import { render } from './template.ts';

export interface Grading {
  runCode: RunCode;
  env: Record<string, string>;
  /** The graders' prompts, by assertion. */
  prompts: Record<string, string>;
  /** Who grades where an assertion names nobody. */
  grader: Caller;
}

/** One test's answers: one from each variant. */
export interface Row {
  test: Test;
  vars: Vars;
  repeat: number;
  answers: Answer[];
}

/** A grader that did not answer says nothing of the output. */
class Outage extends Error {}

/** A check whose mark is known once the graders have replied. */
type Pending = (replies: readonly Reply[]) => Check;

interface Work extends Grading, Row {
  questions: Question[];
}

function filled({ value, literal }: Assertion, vars: Vars): unknown {
  const fill = (item: unknown) => (typeof item === 'string' && !literal ? render(item, vars) : item);
  return Array.isArray(value) ? value.map(fill) : fill(value);
}

const inverted = ({ pass, score, reason }: Mark): Mark => ({
  pass: !pass,
  score: Math.min(1, Math.max(0, 1 - score)),
  reason,
});

/** Adds the question to those that will be asked, and returns how to get the marks. */
async function consult(work: Work, assertion: Assertion, material: Material) {
  const { type, provider = work.test.options.provider, rubricPrompt = work.test.options.rubricPrompt } = assertion;
  const grader = GRADERS[type] as Grader;
  const caller = provider ? graderCaller(provider) : work.grader;
  const request = rubricPrompt
    ? requestOf(
        caller.name,
        type,
        await filledIn(rubricPrompt, { env: work.env, ...work.vars, ...grader.vars(material) }, work.runCode),
      )
    : gradingRequest(caller.name, type, work.prompts[type] ?? '', material);
  const read = (text: string) => grader.read(text, material.outputs.length, assertion, work.test.options);
  const index = work.questions.push({ caller, request, sample: work.repeat, isUsable: (text) => !!read(text) }) - 1;
  return (replies: readonly Reply[]): Mark[] => {
    const reply = replies[index] as Reply;
    if ('outage' in reply) throw new Outage(reply.outage);
    const marks = reply.finish === 'complete' ? read(reply.text) : undefined;
    if (!marks) throw new Error(`The grader's reply to ${type} cannot be read: ${clip(reply.text, 200)}`);
    return assertion.not ? marks.map(inverted) : marks;
  };
}

function checkOf({ type, not, weight = 1, metric }: Assertion, vars: Vars, mark: Mark): Check {
  const pass = mark.pass || weight === 0;
  return { type: not ? `not-${type}` : type, ...mark, pass, weight, ...(metric && { metric: render(metric, vars) }) };
}

/** The weighted mean. With a threshold it decides, and otherwise every check must pass. */
export function combined(checks: readonly Check[], threshold: number | undefined): Mark {
  if (checks.length === 0) return { pass: true, score: 1, reason: '' };
  const weight = checks.reduce((sum, own) => sum + own.weight, 0);
  const score = weight > 0 ? checks.reduce((sum, own) => sum + own.score * own.weight, 0) / weight : 0;
  if (threshold === undefined) {
    const failed = checks.filter(({ pass }) => !pass);
    return { pass: failed.length === 0, score, reason: failed.map(({ reason }) => reason).join(' ') };
  }
  return {
    pass: score >= threshold,
    score,
    reason: `The score is ${Number(score.toFixed(4))}, and the threshold ${threshold}.`,
  };
}

export async function transformed(code: string | undefined, output: unknown, context: object, runCode: RunCode) {
  if (code === undefined) return output;
  const result = await runCode(code, output, context).catch((error) => {
    throw new Error(`The transform failed: ${messageOf(error)}`);
  });
  if (result === undefined || result === null) throw new Error('The transform gave nothing.');
  return JSON.parse(JSON.stringify(result));
}

async function begin(work: Work, assertion: Assertion, answer: Answer): Promise<Pending> {
  const { test, vars, runCode } = work;
  const { type, not, threshold, config } = assertion;
  const { prompt, usd, latencyMs } = answer.cell as Cell;
  if (type === 'assert-set') {
    const inner = await beginAll(work, assertion.assert ?? [], answer);
    return (replies) => {
      const checks = inner.map((finish) => finish(replies));
      return { ...checkOf(assertion, vars, combined(checks, threshold)), checks };
    };
  }
  const output = await transformed(assertion.transform, answer.output, { vars, prompt: { label: prompt } }, runCode);
  const context = {
    vars,
    prompt,
    config,
    test: { ...test, vars },
    providerResponse: { output: answer.output, cost: usd },
  };
  let value = filled(assertion, { env: work.env, ...vars });
  if (type !== 'javascript' && typeof assertion.value === 'string' && !assertion.literal && codeFileOf(assertion.value))
    value = await runCode(assertion.value, output, context);
  if (type in GRADERS) {
    const marks = await consult(work, assertion, { value: asText(value), prompt, outputs: [asText(output)] });
    return (replies) => checkOf(assertion, vars, marks(replies)[0] as Mark);
  }
  const mark =
    type === 'javascript'
      ? await runCode(String(value), output, context).then(
          (result) => markOfCode(result, not, threshold),
          (error) => ({ pass: false, score: 0, reason: `The code threw: ${messageOf(error)}` }),
        )
      : await check(type, not, { text: asText(output), value, threshold, usd, latencyMs }).catch((error) => {
          throw new Error(`The ${type} assertion cannot be checked. ${messageOf(error)}`);
        });
  return () => checkOf(assertion, vars, mark);
}

async function beginAll(work: Work, assertions: readonly Assertion[], answer: Answer): Promise<Pending[]> {
  const pending: Pending[] = [];
  for (const assertion of assertions)
    if (assertion.type !== 'select-best') pending.push(await begin(work, assertion, answer));
  return pending;
}

/** For each `select-best`, the check of each variant. A variant without an answer takes no part. */
async function beginComparisons(work: Work): Promise<((answer: Answer) => Pending)[]> {
  const rivals = work.answers.filter(({ answerError }) => !answerError);
  const lost = work.answers.find(({ answerError }) => answerError?.outage)?.answerError;
  const comparisons: ((answer: Answer) => Pending)[] = [];
  for (const assertion of work.test.assert.filter(({ type }) => type === 'select-best')) {
    const value = asText(filled(assertion, { env: work.env, ...work.vars }));
    const marks =
      rivals.length > 1 &&
      !lost &&
      (await consult(work, assertion, { value, prompt: '', outputs: rivals.map(({ output }) => asText(output)) }));
    comparisons.push((answer) => (replies) => {
      if (lost) throw new Outage(`Another variant has no output to compare with. ${lost.message}`);
      if (!marks) throw new Error('No other variant has an output to compare with.');
      return checkOf(assertion, work.vars, marks(replies)[rivals.indexOf(answer)] as Mark);
    });
  }
  return comparisons;
}

const failing = (error: unknown) => [
  (): never => {
    throw error;
  },
];

/** Gives each answer its checks, or the reason why it has none. */
export async function grade(rows: readonly Row[], grading: Grading, askAll: AskAll): Promise<Answer[]> {
  const questions: Question[] = [];
  const begun: { answer: Answer; pending: Pending[] }[] = [];
  for (const row of rows) {
    const work = { ...grading, ...row, questions };
    const comparisons = await beginComparisons(work).catch((error) => failing(error).map((fail) => () => fail));
    for (const answer of row.answers) {
      const own = answer.answerError ? [] : await beginAll(work, row.test.assert, answer).catch(failing);
      begun.push({
        answer,
        pending: answer.answerError ? [] : [...own, ...comparisons.map((compare) => compare(answer))],
      });
    }
  }
  const replies = await askAll(questions);
  return begun.map(({ answer, pending }) => {
    try {
      return { ...answer, cell: { ...(answer.cell as Cell), checks: pending.map((finish) => finish(replies)) } };
    } catch (error) {
      const outage = error instanceof Outage && { outage: true as const };
      return { ...answer, answerError: { stage: 'judge', message: messageOf(error), ...outage } };
    }
  });
}

/** A provider that is asked for a JSON Schema gives a value, as in promptfoo. */
export const outputOf = (text: string, format: unknown): unknown =>
  Object(format).type === 'json_schema' ? (parseJson(text) ?? text) : text;
