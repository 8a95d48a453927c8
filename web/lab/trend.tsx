import { Link } from 'react-router';
import { labPath } from '../runs/api.ts';

/** With more points than this their figures would collide, and only the latest has one. */
const LABELLED = 6;

/** A score over runs, the oldest first. The line is drawn stretched, and the points are links laid over it. */
export function Trend({ points }: { points: readonly { runId: string; score: number }[] }) {
  const lowest = Math.min(90, Math.floor(Math.min(...points.map(({ score }) => score)) / 10) * 10);
  const x = (index: number) => (100 * (index + 0.5)) / points.length;
  const y = (score: number) => (100 * (100 - score)) / (100 - lowest);
  return (
    <div className="relative mt-6 mb-3 ml-9 h-36">
      {[100, (100 + lowest) / 2, lowest].map((level) => (
        <div key={level} className="absolute inset-x-0 border-t" style={{ top: `${y(level)}%` }} aria-hidden="true">
          <span className="absolute -top-2.5 right-full mr-2 whitespace-nowrap text-muted text-sm tabular-nums">
            {level}
          </span>
        </div>
      ))}
      <svg
        viewBox="0 0 100 100"
        preserveAspectRatio="none"
        className="absolute size-full overflow-visible"
        aria-hidden="true"
      >
        <polyline
          points={points.map(({ score }, index) => `${x(index)},${y(score)}`).join(' ')}
          fill="none"
          strokeWidth="2"
          vectorEffect="non-scaling-stroke"
          className="stroke-accent"
        />
      </svg>
      {points.map(({ runId, score }, index) => (
        <Link
          key={runId}
          to={labPath(runId)}
          title={`${score} in ${runId}`}
          aria-label={`${score} in ${runId}`}
          className="group absolute grid size-6 -translate-1/2 place-items-center rounded-full"
          style={{ left: `${x(index)}%`, top: `${y(score)}%` }}
        >
          <span className="size-2.5 rounded-full border-2 border-accent bg-paper group-hover:bg-accent" />
          {(index === points.length - 1 || points.length <= LABELLED) && (
            <span className="absolute bottom-full font-semibold text-sm tabular-nums leading-none">{score}</span>
          )}
        </Link>
      ))}
    </div>
  );
}
