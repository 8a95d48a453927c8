import { useEffect, useRef, useState } from 'react';
import { Navigate, useNavigate, useSearchParams } from 'react-router';
import type { Vision } from '../../server/vision/routes.ts';
import { AnswerStep, type Reading } from './answer.tsx';
import { ConfirmStep } from './confirm.tsx';
import { VisionPage } from './frame.tsx';
import { Stones } from './stones.tsx';
import { inputOf, pathTo } from './store.ts';

const readingOf = (vision: Vision): Reading => ({ answers: inputOf(vision).answers, assessment: vision.assessment });

function Step({ vision, step }: { vision: Vision; step: string }) {
  const navigate = useNavigate();
  // The coach reads when it is asked to, so that scores do not jump about under a half-typed sentence.
  const [reading, setReading] = useState(() => readingOf(vision));
  const index = vision.questions.findIndex(({ id }) => id === step);
  const question = vision.questions[index];
  const assessment =
    question && reading.answers[question.id] !== inputOf(vision).answers[question.id]
      ? reading.assessment
      : vision.assessment;
  const go = (to: number) => navigate(pathTo('builder', vision.card.id, vision.questions[to]?.id ?? 'summary'));
  return (
    <>
      <Stones vision={vision} assessment={assessment} step={step} />
      {question ? (
        <AnswerStep {...{ vision, question, index, go }} reading={{ ...reading, assessment }} onRead={setReading} />
      ) : (
        <div id="step" tabIndex={-1}>
          <ConfirmStep vision={vision} />
        </div>
      )}
    </>
  );
}

function Steps({ vision }: { vision: Vision }) {
  const step = useSearchParams()[0].get('step') ?? '';
  const { questions, assessment, card } = vision;
  const isKnown = step === 'summary' || questions.some(({ id }) => id === step);
  const shown = useRef(isKnown ? step : undefined);
  useEffect(() => {
    if (shown.current && shown.current !== step) document.getElementById('step')?.focus({ preventScroll: true });
    if (isKnown) shown.current = step;
  }, [step, isKnown]);
  if (isKnown) return <Step key={step} vision={vision} step={step} />;
  const open = questions.find(({ id }) => !assessment.byQuestion[id].usable);
  return <Navigate replace to={pathTo('builder', card.id, open?.id ?? 'summary')} />;
}

export const Builder = () => (
  <VisionPage title="Build Vision" renames>
    {(vision) => <Steps vision={vision} />}
  </VisionPage>
);
