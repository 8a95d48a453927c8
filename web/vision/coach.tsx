import { useMutation } from '@tanstack/react-query';
import { useEffect, useRef, useState } from 'react';
import { read } from '../api.ts';
import { Button, Failed, TextArea } from '../ui/index.ts';
import type { Question, Reading } from './answer.tsx';
import { Otter } from './otter.tsx';
import { api } from './store.ts';

const PLEASED_FROM = 8;

const NOTHING = {
  weave: 'That reply gives me nothing to add, so your answer is as it was.',
  rephrase: 'I have no plainer way to say it.',
};

function Preview({ text, onUse, onKeep }: { text: string; onUse(): void; onKeep(): void }) {
  const box = useRef<HTMLElement>(null);
  useEffect(() => box.current?.focus(), []);
  return (
    <section
      ref={box}
      tabIndex={-1}
      aria-label="Preview"
      onKeyDown={(event) => event.key === 'Escape' && onKeep()}
      className="grid grid-cols-1 gap-3 rounded-md bg-surface p-4"
    >
      <h3 className="font-semibold text-muted text-sm">Preview. Your answer has not changed.</h3>
      <p className="font-serif text-lg leading-snug">{text}</p>
      <div className="flex flex-wrap gap-2 *:grow">
        <Button variant="primary" onClick={onUse}>
          Replace my answer
        </Button>
        <Button onClick={onKeep}>Keep mine</Button>
      </div>
    </section>
  );
}

interface Props {
  question: Question;
  reading: Reading;
  /** False once the answer has changed since the coach read it. */
  isRead: boolean;
  /** The five answers, once what is being typed has been saved. */
  saved(): Promise<Reading['answers']>;
  onReplace(text: string): void;
}

export function Coach({ question: { id }, reading, isRead, saved, onReplace }: Props) {
  const { quality, feedback, followUp, usable } = reading.assessment.byQuestion[id];
  const isAnswered = Boolean(reading.answers[id]);
  const [reply, setReply] = useState('');
  const rewrite = useMutation({
    async mutationFn(mode: 'weave' | 'rephrase') {
      const asked = mode === 'weave' ? { mode, question: id, reply } : { mode, question: id };
      return (await read(api['answer-assessment'].$post({ json: { answers: await saved(), rewrite: asked } }))).preview;
    },
  });
  const { data: preview, reset } = rewrite;
  // A preview of an earlier answer would undo what has been typed since.
  useEffect(() => {
    if (!isRead) reset();
  }, [isRead, reset]);
  const use = (text: string) => {
    reset();
    setReply('');
    onReplace(text);
  };
  const dismiss = () => {
    reset();
    document.getElementById('step')?.focus();
  };

  return (
    <section aria-labelledby="coach" className="grid grid-cols-1 gap-4 rounded-lg bg-accent-soft p-5 xl:row-span-2">
      <div className="flex items-center gap-3">
        <Otter
          className="-ml-1 w-36 shrink-0"
          mood={!isAnswered || !isRead ? 'listening' : quality >= PLEASED_FROM ? 'pleased' : 'thinking'}
        />
        <div>
          <h2 id="coach" className="font-serif text-2xl leading-tight">
            Otter Coach
          </h2>
          {isAnswered && (
            <p className="text-muted text-sm">
              Quality <strong className="text-base text-ink">{quality}</strong> of 10
            </p>
          )}
        </div>
      </div>
      <p id="feedback" aria-live="polite" className="scroll-mb-16">
        {!isAnswered &&
          'Write it as you would say it. When you check your answer, I will tell you what is strong and ask for what is missing.'}
        {isAnswered &&
          (isRead ? feedback : 'You have changed this since I read it. Check it again when you are ready.')}
        {isAnswered && isRead && !usable && <strong> The summary needs more than this.</strong>}
        {isAnswered && isRead && !followUp && ' I have nothing more to ask.'}
      </p>
      {preview ? (
        <Preview text={preview} onUse={() => use(preview)} onKeep={dismiss} />
      ) : (
        isAnswered && (
          <div className="grid grid-cols-1 gap-2 border-accent/25 border-t pt-4">
            {followUp && (
              <>
                <TextArea label={followUp} rows={2} value={reply} onChange={(event) => setReply(event.target.value)} />
                <Button
                  disabled={!reply.trim() || !isRead}
                  busy={rewrite.isPending}
                  onClick={() => rewrite.mutate('weave')}
                >
                  Weave this into my answer
                </Button>
              </>
            )}
            <Button
              variant="quiet"
              disabled={!isRead}
              busy={rewrite.isPending}
              onClick={() => rewrite.mutate('rephrase')}
            >
              Rephrase with AI
            </Button>
            <p role="status" className="text-center text-muted text-sm">
              {preview === null
                ? NOTHING[rewrite.variables ?? 'rephrase']
                : 'Rewrites are free, and made by local rules.'}
            </p>
          </div>
        )
      )}
      {rewrite.isError && <Failed error={rewrite.error} />}
    </section>
  );
}
