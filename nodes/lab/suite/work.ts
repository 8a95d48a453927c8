// A suite's tests, put to each of its variants.
import type { Config } from '../../../runtime/config.ts';
import { messageOf } from '../../../runtime/errors.ts';
import { groupBy } from '../../../runtime/lists.ts';
import type { Caller } from '../../../runtime/models/backend.ts';
import type { Fixture } from '../fixtures/schema.ts';
import type { Answered, AskAll, Question, Reply } from '../live/calls.ts';
import type { Plan, Trial } from '../plan.ts';
import { type Answer, type Check, NO_ANSWER } from '../record.ts';
import type { Work } from '../subjects.ts';
import { erroredVerdict, type Failure, OVERALL, round, type Verdict, verdictOf } from '../verdict.ts';
import { promptText, requestOf } from './chat.ts';
import { codeRunner } from './code.ts';
import { combined, grade, outputOf, type Row, transformed } from './grade.ts';
import { graderCaller } from './graders.ts';
import { filledIn } from './messages.ts';
import { type Candidate, flattened, type Suite, type Test, type Vars, withDefaults } from './schema.ts';
import { render } from './template.ts';

export const candidateCaller = ({ settings }: Candidate): Caller => ({
  name: 'candidate',
  tier: 'standard',
  settings: settings ?? undefined,
});

export const usualGrader = (suite: Suite, { roles }: Config): Caller =>
  graderCaller(roles.grader || Object.keys(suite.grader).length === 0 ? undefined : suite.grader);

export const metricsOf = ({ assert }: Test, vars: Vars): string[] =>
  flattened(assert).flatMap(({ metric }) => (metric ? [render(metric, vars)] : []));

const withInner = (checks: readonly Check[]): Check[] => checks.flatMap((own) => [own, ...withInner(own.checks ?? [])]);

function verdictOn(test: Test, vars: Vars, { answerError, cell }: Answer): Verdict {
  if (answerError) return erroredVerdict(metricsOf(test, vars), answerError);
  const { checks = [], finish } = cell ?? {};
  const compared = checks.filter(({ type }) => type.endsWith('select-best'));
  const own = combined(
    checks.filter((one) => !compared.includes(one)),
    test.threshold,
  );
  const beaten = compared.some(({ pass }) => !pass);
  const severity = own.pass && !beaten ? 'low' : 'medium';
  const failure = (mode: string, message: string, score = OVERALL): Failure => ({
    mode,
    severity,
    stage: 'target',
    score,
    field: 'output',
    message,
  });
  const failures = [
    ...checks.filter(({ pass }) => !pass).map(({ type, reason, metric }) => failure(type, reason, metric)),
    ...(!own.pass && test.threshold !== undefined ? [failure('threshold', own.reason)] : []),
    ...(finish === 'truncated'
      ? [{ ...failure('truncated', 'The reply was cut off at max_tokens.'), severity: 'low' as const }]
      : []),
  ];
  const metrics = groupBy(
    withInner(checks).filter(({ metric }) => metric),
    ({ metric = '' }) => metric,
  );
  const scores = Object.fromEntries(
    metrics.map(([name, marks]) => [name, round(100 * combined(marks, undefined).score)]),
  );
  return verdictOf({
    scores: { ...scores, [OVERALL]: beaten ? 0 : round(100 * own.score) },
    failures,
    stageScores: {},
    correctionsMade: [],
  });
}

const given = (text: string): Answered => ({ text, finish: 'complete', model: null, usd: 0, latencyMs: 0 });

/** The work of a suite, apart from who answers its questions: a run does, and a dry run pretends to. */
export function suiteWork(plan: Plan, suite: Suite, config: Config, signal: AbortSignal): Work {
  const runCode = codeRunner(suite.file, config.lab.timeoutSeconds, signal);
  const grading = { runCode, env: suite.env, prompts: plan.prompts, grader: usualGrader(suite, config) };
  const testOf = ({ expect }: Fixture) => withDefaults(suite.defaults, expect as Test);
  const failed = (prompt: string, stage: string, message: string, outage?: true): Answer => ({
    ...NO_ANSWER,
    answerError: { stage, message, outage },
    cell: { prompt, usd: outage ? null : 0, latencyMs: null, checks: [] },
  });

  async function prepare({ fixture, repeat, variant }: Trial, questions: Question[]) {
    const candidate = suite.candidates[variant] as Candidate;
    const [test, vars] = [testOf(fixture), fixture.input as Vars];
    const filled = await filledIn(candidate.prompt, { env: suite.env, ...vars }, runCode, test.options);
    const prompt = promptText(filled);
    const isAsked = candidate.settings && test.providerOutput === undefined;
    const index = isAsked
      ? questions.push({
          caller: candidateCaller(candidate),
          request: requestOf('candidate', 'answer', filled),
          sample: repeat,
        }) - 1
      : -1;
    return async (replies: readonly Reply[]): Promise<Answer> => {
      const reply = replies[index] ?? given(prompt);
      if ('outage' in reply) return failed(prompt, 'provider', reply.outage, true);
      const { text, finish, usd, latencyMs } = reply;
      const answer = { ...NO_ANSWER, cell: { prompt, finish, usd, latencyMs, checks: [] } };
      let output = test.providerOutput ?? outputOf(text, candidate.settings?.extraBody?.response_format);
      try {
        for (const code of [candidate.transform, test.options.transform])
          output = await transformed(code, output, { vars, prompt: { raw: prompt } }, runCode);
        return { ...answer, output };
      } catch (error) {
        return { ...answer, output, answerError: { stage: 'transform', message: messageOf(error) } };
      }
    };
  }

  return {
    async answer(trials: readonly Trial[], askAll: AskAll): Promise<Answer[]> {
      const questions: Question[] = [];
      const pending = [];
      for (const trial of trials)
        pending.push(
          await prepare(trial, questions).catch((error) => async () => failed('', 'prompt', messageOf(error))),
        );
      const replies = await askAll(questions);
      const answers: Answer[] = [];
      for (const finish of pending) answers.push(await finish(replies));
      return answers;
    },
    grade(trials: readonly Trial[], answers: readonly Answer[], askAll: AskAll): Promise<Answer[]> {
      const width = plan.setup.variants?.length ?? 1;
      const rows = trials.flatMap(({ fixture, repeat, variant }, index): Row[] =>
        variant === 0
          ? [
              {
                test: testOf(fixture),
                vars: fixture.input as Vars,
                repeat,
                answers: answers.slice(index, index + width),
              },
            ]
          : [],
      );
      return grade(rows, grading, askAll);
    },
    score: (fixture: Fixture, answer: Answer): Verdict => verdictOn(testOf(fixture), fixture.input as Vars, answer),
  };
}
