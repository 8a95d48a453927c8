// Puts labelled outputs to a judge, in the very request that a suite's grader gets. A pair goes in both orders.
import { tagged } from '../../../runtime/prompts.ts';
import { clip } from '../../../runtime/text.ts';
import type { Question, Reply } from '../live/calls.ts';
import type { Plan, Trial } from '../plan.ts';
import { type Answer, NO_ANSWER } from '../record.ts';
import { asText } from '../report/survey.ts';
import type { Work } from '../subjects.ts';
import { GRADERS, type Grader, gradingRequest } from '../suite/graders.ts';
import { render } from '../suite/template.ts';
import { erroredVerdict, OVERALL, verdictOf } from '../verdict.ts';
import type { Item, Judge, Judged } from './schema.ts';

export function calibrationWork(plan: Plan, judge: Judge): Work {
  function questionsOf({ fixture, repeat }: Trial) {
    const { outputs, vars } = fixture.input as Item;
    const type = outputs.length > 1 ? 'select-best' : 'llm-rubric';
    const read = (text: string) => (GRADERS[type] as Grader).read(text, outputs.length, judge, {});
    const context = judge.isRole && vars.input ? [tagged('input', asText(vars.input))] : [];
    const questions = (outputs.length > 1 ? [outputs, outputs.toReversed()] : [outputs]).map((order): Question => {
      const material = { value: render(judge.rubric, vars), prompt: '', outputs: order };
      const request = gradingRequest(judge.caller.name, type, plan.prompts[type] ?? '', material, context);
      return { caller: judge.caller, request, sample: repeat, isUsable: (text) => !!read(text) };
    });
    return { questions, read };
  }

  function answerOf(replies: readonly Reply[], read: ReturnType<typeof questionsOf>['read']): Answer {
    const marks = [];
    for (const reply of replies) {
      if ('outage' in reply)
        return { ...NO_ANSWER, answerError: { stage: 'judge', message: reply.outage, outage: true } };
      const own = reply.finish === 'complete' && read(reply.text);
      if (!own)
        return {
          ...NO_ANSWER,
          answerError: { stage: 'judge', message: `Its reply cannot be read: ${clip(reply.text, 200)}` },
        };
      marks.push(own);
    }
    const [[first] = [], turned] = marks;
    if (!turned)
      return {
        ...NO_ANSWER,
        output: { label: first?.pass ? 'pass' : 'fail', score: first?.score, reason: first?.reason },
      };
    const picks = [first?.pass ? 'a' : 'b', turned[0]?.pass ? 'b' : 'a'];
    const reason = marks[0]?.find(({ pass }) => pass)?.reason.replace(/^.*?\. ?/, '');
    return { ...NO_ANSWER, output: { label: picks[0] === picks[1] ? picks[0] : 'tie', picks, reason } };
  }

  return {
    async answer(trials, askAll) {
      const asked = trials.map(questionsOf);
      const replies = await askAll(asked.flatMap(({ questions }) => questions));
      return asked.map(({ questions, read }) => answerOf(replies.splice(0, questions.length), read));
    },
    score({ expect }, { output, answerError }) {
      if (answerError) return erroredVerdict([], answerError);
      const { label, reason } = output as Judged;
      // A score is right or wrong only beside the others.
      const isScored = typeof expect === 'number';
      const message = `Labelled ${expect}, and judged ${label}. ${reason}`;
      const failure = {
        mode: 'disagreement',
        severity: 'medium',
        stage: 'target',
        score: OVERALL,
        field: 'output',
        message,
      } as const;
      const agrees = isScored || label === expect;
      return verdictOf({
        scores: { [OVERALL]: isScored ? null : 100 * Number(agrees) },
        failures: agrees ? [] : [failure],
        stageScores: {},
        correctionsMade: [],
      });
    },
  };
}
