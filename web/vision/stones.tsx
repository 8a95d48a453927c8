import { Link } from 'react-router';
import type { Vision } from '../../server/vision/routes.ts';
import { pathTo } from './store.ts';

/** No two stones in a river are alike. */
const SHAPES = [
  '58% 42% 48% 52% / 60% 55% 45% 40%',
  '44% 56% 55% 45% / 58% 62% 38% 42%',
  '52% 48% 40% 60% / 64% 52% 48% 36%',
  '60% 40% 54% 46% / 52% 60% 40% 48%',
  '46% 54% 46% 54% / 62% 56% 44% 38%',
  '54% 46% 58% 42% / 56% 64% 36% 44%',
];

const Tick = () => (
  <svg viewBox="0 0 16 16" className="size-4" aria-hidden="true">
    <path d="m3 8.5 3.5 3.5 6.5-8" fill="none" stroke="currentColor" strokeWidth="2" strokeLinecap="round" />
  </svg>
);

type Props = { vision: Vision; assessment: Vision['assessment']; step: string };

/** The five questions and the summary, as stepping stones. */
export function Stones({ vision, assessment, step }: Props) {
  const { stage, id: visionId } = vision.card;
  const stones = [
    ...vision.questions.map(({ id, title, points }) => {
      const earned = assessment.byQuestion[id];
      return { id, title, done: earned.usable, note: `${earned.points} of ${points} points` };
    }),
    {
      id: 'summary',
      title: 'Summary',
      done: stage === 'generated',
      note: { answering: 'Needs all five', answered: 'Ready', summarised: 'To confirm', generated: 'Confirmed' }[stage],
    },
  ];
  return (
    <nav aria-label="Steps">
      <ol className="flex">
        {stones.map(({ id, title, done, note }, index) => {
          const look = done ? 'border-accent bg-accent text-on-accent' : 'border-edge bg-surface text-muted';
          return (
            <li key={id} className="min-w-0 flex-1 last:flex-none md:last:min-w-24">
              <Link
                to={pathTo('builder', visionId, id)}
                aria-current={id === step && 'step'}
                className="group block rounded-md py-1"
              >
                <span className="flex items-center">
                  <span
                    style={{ borderRadius: SHAPES[index] }}
                    className={`grid h-9 w-11 shrink-0 place-items-center border font-semibold text-sm transition-colors group-hover:border-ink ${id === step ? 'border-deep bg-lamp text-deep' : look}`}
                  >
                    {done ? <Tick /> : index + 1}
                  </span>
                  {index < stones.length - 1 && (
                    <span className="mx-1 flex-1 border-edge border-t-2 border-dotted md:mx-3" />
                  )}
                </span>
                <span className="max-md:sr-only">
                  <span className="mt-2 block font-semibold text-[0.95rem]">{title}</span>
                  <span className="block text-muted text-sm">{note}</span>
                </span>
              </Link>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
