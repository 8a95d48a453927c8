import { useMutation } from '@tanstack/react-query';
import type { Vision } from '../../server/vision/routes.ts';
import { read } from '../api.ts';
import { Button, Card, Failed, Notice } from '../ui/index.ts';
import { Coach } from './coach.tsx';
import { ChangedElsewhere, useDraft } from './drafts.ts';
import { SaveProblem } from './frame.tsx';
import { Score } from './score.tsx';
import { api, inputOf } from './store.ts';

export type Question = Vision['questions'][number];
/** What the coach last read, and what it made of that. */
export type Reading = { answers: ReturnType<typeof inputOf>['answers']; assessment: Vision['assessment'] };

const HINTS: Record<Question['id'], string> = {
  customer: 'Name one kind of person and their situation. Say who pays, if that is someone else.',
  problem: 'Say when it goes wrong, how they cope, and what that costs them.',
  future: 'Leave the product out. Describe their life once the problem is gone.',
  difference: 'Name what they use today, and the one thing that it cannot do.',
  product: 'Say what kind of thing it is, in the words that a customer would use.',
};

/** On a narrow screen the coach is below the card, and may be out of sight. */
const showFeedback = () => document.getElementById('feedback')?.scrollIntoView({ block: 'nearest' });

interface Props {
  vision: Vision;
  question: Question;
  index: number;
  reading: Reading;
  onRead(reading: Reading): void;
  go(index: number): void;
}

export function AnswerStep({ vision, question, index, reading, onRead, go }: Props) {
  const { id, title, prompt, points, removed } = question;
  const draft = useDraft(vision, {
    name: id,
    stored: (saved) => inputOf(saved).answers[id] ?? '',
    edit: (text) => ({ answers: { [id]: text } }),
  });
  const check = useMutation({
    async mutationFn() {
      const { answers } = inputOf(await draft.flush());
      const assessment = await read(api['answer-assessment'].$post({ json: { answers } }));
      onRead({ answers, assessment });
      return assessment.byQuestion[id];
    },
  });
  // An answer that will not do stops the first press, so that the coach is heard. The stones lead anywhere.
  const isRead = draft.isSaved && draft.stored === (reading.answers[id] ?? '');
  const next = () =>
    check.mutate(undefined, { onSuccess: ({ usable }) => (usable || isRead ? go(index + 1) : showFeedback()) });
  const replace = (text: string) => {
    draft.type(text);
    check.mutate();
    document.getElementById('step')?.focus();
  };

  return (
    <div className="grid grid-cols-1 items-start gap-6 xl:grid-cols-[minmax(0,1fr)_22rem] xl:grid-rows-[auto_1fr]">
      <Card className="grid grid-cols-1 gap-5 lg:p-8">
        <div>
          <h2 className="font-serif text-[1.65rem] leading-tight lg:text-[2rem]">
            <label htmlFor="step">{prompt}</label>
          </h2>
          <p id="hint" className="mt-2 text-muted">
            {HINTS[id]}
          </p>
        </div>
        <div>
          <textarea
            id="step"
            aria-describedby="hint"
            rows={5}
            value={draft.text}
            onChange={(event) => draft.type(event.target.value)}
            onBlur={draft.saveQuietly}
            onKeyDown={(event) => event.key === 'Enter' && (event.ctrlKey || event.metaKey) && check.mutate()}
            className="block w-full rounded-md border border-edge bg-paper p-4 font-serif text-xl leading-normal"
          />
          <p className="mt-2 flex justify-between gap-4 text-muted text-sm">
            <span>
              {title}, {index + 1} of 5, worth {points} points
            </span>
            <span className="shrink-0">
              {draft.problem ? 'Not saved' : draft.isSaved ? draft.stored && 'Saved' : 'Saving…'}
            </span>
          </p>
        </div>
        {removed.length > 0 && <Notice tone="warn">Removed before saving: {removed.join(', ')}.</Notice>}
        <SaveProblem draft={draft} />
        {check.isError && !draft.problem && !(check.error instanceof ChangedElsewhere) && (
          <Failed error={check.error} />
        )}
        <div className="flex flex-wrap gap-2 max-sm:*:grow">
          <Button
            variant="primary"
            busy={check.isPending}
            onClick={() => check.mutate(undefined, { onSuccess: showFeedback })}
          >
            Check my answer
          </Button>
          <Button busy={check.isPending} onClick={next}>
            Next: {vision.questions[index + 1]?.title ?? 'Summary'}
          </Button>
          {index > 0 && (
            <Button variant="quiet" className="ml-auto max-sm:hidden" onClick={() => go(index - 1)}>
              Back
            </Button>
          )}
        </div>
      </Card>
      <Coach
        {...{ question, reading, isRead }}
        saved={async () => inputOf(await draft.flush()).answers}
        onReplace={replace}
      />
      <Score vision={vision} assessment={reading.assessment} />
    </div>
  );
}
