// A role's stored replies beside new ones. They are graded as a suite's outputs are.
import { childId } from '../../../runtime/children/stored.ts';
import { ofType } from '../../../runtime/journal/events.ts';
import type { Run } from '../../../runtime/journal/run.ts';
import { runDir } from '../../../runtime/journal/store.ts';
import { parseJson } from '../../../runtime/json.ts';
import { spendOf } from '../../../runtime/models/spend.ts';
import { ModelReply } from '../../../runtime/models/types.ts';
import { openRecord } from '../../../runtime/workflow/record.ts';
import { threadsIn } from '../children.ts';
import type { Question, Reply } from '../live/calls.ts';
import type { Plan, Trial } from '../plan.ts';
import { type Answer, NO_ANSWER } from '../record.ts';
import type { Work } from '../subjects.ts';
import { callerOf, forkKey, forksOf, replayOf } from './forks.ts';

type Said = { text: string; usd: number | null; latencyMs?: number | null; finish?: string };

function saidIn(dir: string, thread: string): Said | string {
  const record = openRecord(dir);
  const events =
    threadsIn(record.events).find(([first]) => first && 'thread' in first && first.thread === thread) ?? [];
  const folder = ofType(events, 'call-intent').at(-1)?.folder;
  if (!folder) return `The step did not ask it this time: ${ofType(record.events, 'completed').at(-1)?.summary}`;
  return { text: record.json(`${folder}/reply.json`, ModelReply).text, usd: spendOf(events).usd };
}

/** A dry run has no `run`, and so no forks. */
export function replayWork(plan: Plan, suite: Work, run: Run | undefined): Work {
  const forks = [...forksOf(plan).keys()];

  function answerOf(trial: Trial, reply: Reply | undefined): Answer {
    const { was, request, thread } = replayOf(plan, trial);
    const prompt = trial.variant === 0 ? was.system : request.system;
    const fork = forks.indexOf(forkKey(plan, trial) ?? '');
    const runId = run && fork !== -1 ? childId(run.id, fork) : undefined;
    const said = run && runId ? saidIn(runDir(run.out, runId), thread) : (reply ?? was);
    const cell = { prompt, usd: null, latencyMs: null, checks: [] };
    if (typeof said === 'string') return { ...NO_ANSWER, runId, cell, answerError: { stage: 'target', message: said } };
    if ('outage' in said)
      return { ...NO_ANSWER, cell, answerError: { stage: 'provider', message: said.outage, outage: true } };
    const { text, usd, latencyMs = null, finish } = said as Said;
    return {
      ...NO_ANSWER,
      runId,
      output: (request.replySchema && parseJson(text)) ?? text,
      cell: { ...cell, usd, latencyMs, finish },
    };
  }

  return {
    ...suite,
    async answer(trials, askAll) {
      const asked = trials.filter((trial) => trial.variant > 0 && !forkKey(plan, trial));
      const replies = await askAll(
        asked.map(
          (trial): Question => ({
            caller: callerOf(plan, trial),
            request: replayOf(plan, trial).request,
            sample: trial.repeat,
          }),
        ),
      );
      const replyTo = new Map(asked.map((trial, index) => [trial, replies[index]]));
      return trials.map((trial) => answerOf(trial, replyTo.get(trial)));
    },
  };
}
