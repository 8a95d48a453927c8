import { Link } from 'react-router';
import type { Vision } from '../../server/vision/routes.ts';
import { Meter } from '../ui/index.ts';
import { pathTo } from './store.ts';

type Props = { vision: Vision; assessment: Vision['assessment'] };

export function BiggestGap({ vision, assessment }: Props) {
  const gap = vision.questions.find(({ id }) => id === assessment.biggestGap);
  if (!gap) return <p className="text-muted">No gap is left: every answer earns its full points.</p>;
  const { points, followUp } = assessment.byQuestion[gap.id];
  return (
    <p>
      <span className="block font-semibold">
        Biggest gap:{' '}
        <Link className="link" to={pathTo('builder', vision.card.id, gap.id)}>
          {gap.title}
        </Link>
        , with {gap.points - points} points to gain
      </span>
      <span className="text-muted">{followUp}</span>
    </p>
  );
}

export const Points = ({ points }: { points: number }) => (
  <div className="grid gap-2">
    <p className="text-muted text-sm">
      <span className="mr-1 font-serif text-4xl text-ink">{points}</span> of 100 points
    </p>
    <Meter value={points} label="Input score" />
  </div>
);

export const Score = (props: Props) => (
  <section
    aria-label="All five answers"
    className="grid grid-cols-1 items-end gap-x-10 gap-y-4 sm:grid-cols-[11rem_minmax(0,1fr)] lg:px-8"
  >
    <Points points={props.assessment.points} />
    <BiggestGap {...props} />
  </section>
);
