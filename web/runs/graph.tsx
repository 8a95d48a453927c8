// The graph as a line of stops. Loops swing out to the left of it, and short cuts to the right.
import type { Run } from './api.ts';

type Graph = Run['graph'];

const ROW = 30;
const LANE = 9;
/** From the line to the nearest lane. */
const CLEARANCE = 17;
const BEND = 7;

/** Gives each edge that leaves the line the innermost lane that is free along its length. */
function layOut({ nodes, edges }: Graph) {
  const rowOf = (name: string) => nodes.findIndex((node) => node.name === name);
  const placed: (Graph['edges'][number] & { a: number; b: number; side: number; lane: number })[] = [];
  const spans = edges.map((edge) => ({ ...edge, a: rowOf(edge.from), b: rowOf(edge.to) }));
  for (const span of spans.sort((x, y) => Math.abs(x.a - x.b) - Math.abs(y.a - y.b))) {
    const { a, b } = span;
    const side = b === a + 1 ? 0 : b > a ? 1 : -1;
    const crossed = placed.filter(
      (other) =>
        other.side === side &&
        Math.min(a, b) < Math.max(other.a, other.b) &&
        Math.min(other.a, other.b) < Math.max(a, b),
    );
    placed.push({ ...span, side, lane: side === 0 ? 0 : Math.max(-1, ...crossed.map(({ lane }) => lane)) + 1 });
  }
  const reach = (side: number) =>
    Math.max(10, ...placed.filter((edge) => edge.side === side).map(({ lane }) => CLEARANCE + lane * LANE + 2));
  return { edges: placed.sort((x, y) => Number(x.taken) - Number(y.taken)), left: reach(-1), right: reach(1) };
}

const yOf = (row: number) => row * ROW + ROW / 2;

function pathOf({ a, b, side, lane }: ReturnType<typeof layOut>['edges'][number]): string {
  if (side === 0) return `M0 ${yOf(a)}V${yOf(b)}`;
  const [from, to] = a === b ? [yOf(a) + BEND, yOf(a) - BEND] : [yOf(a), yOf(b)];
  const x = side * (CLEARANCE + lane * LANE);
  const [dx, dy] = [side * BEND, Math.sign(to - from) * BEND];
  const arrow = `m${side * 4} -3.5l${side * -4} 3.5l${side * 4} 3.5`;
  return `M0 ${yOf(a)}L${x - dx} ${from}q${dx} 0 ${dx} ${dy}V${to - dy}q0 ${dy} ${-dx} ${dy}H${side * 8}${arrow}`;
}

const STATES: Record<Graph['nodes'][number]['state'], { dot: string; text: string; word: string }> = {
  done: { dot: 'fill-on-deep stroke-on-deep', text: '', word: 'done' },
  finished: { dot: 'fill-on-deep stroke-on-deep', text: '', word: 'done' },
  ahead: { dot: 'fill-deep stroke-on-deep-muted', text: 'text-on-deep-muted', word: 'not reached' },
  running: { dot: 'fill-lamp stroke-lamp', text: 'font-semibold text-lamp', word: 'running' },
  paused: { dot: 'fill-deep stroke-lamp', text: 'font-semibold text-lamp', word: 'paused' },
  stopped: { dot: 'fill-deep stroke-on-deep', text: 'font-semibold', word: 'stopped here' },
  killed: { dot: 'fill-deep stroke-on-deep', text: 'font-semibold', word: 'killed here' },
};

export function RunGraph({ graph }: { graph: Graph }) {
  const { edges, left, right } = layOut(graph);
  const height = graph.nodes.length * ROW;
  return (
    <section aria-labelledby="graph-title" className="on-deep min-w-0 rounded-lg p-5">
      <h2 id="graph-title" className="font-serif text-2xl">
        The graph
      </h2>
      <p className="mb-3 text-on-deep-muted text-sm">
        {graph.declared ? 'Solid lines are the way that it took.' : 'The steps that its journal has seen.'}
      </p>
      <div className="flex gap-2.5">
        <svg
          viewBox={`${-left} 0 ${left + right} ${height}`}
          width={left + right}
          height={height}
          className="shrink-0 overflow-visible"
          aria-hidden="true"
        >
          {edges.map((edge) => (
            <path
              key={`${edge.from} ${edge.to} ${edge.label}`}
              d={pathOf(edge)}
              fill="none"
              strokeLinejoin="round"
              strokeWidth={edge.taken ? 1.75 : 1}
              strokeDasharray={edge.taken ? undefined : '2 2.5'}
              className={edge.taken ? 'stroke-on-deep' : 'stroke-on-deep-muted/70'}
            >
              <title>{`${edge.from} to ${edge.to}${edge.label ? `, on ${edge.label}` : ''}`}</title>
            </path>
          ))}
          {graph.nodes.map(({ name, state }, row) => (
            <g key={name} transform={`translate(0 ${yOf(row)})`}>
              {state === 'running' && <circle r="11" className="fill-lamp/30 motion-safe:animate-pulse" />}
              <circle r={name === graph.current ? 6 : 4} strokeWidth="1.75" className={STATES[state].dot} />
            </g>
          ))}
        </svg>
        <ol className="min-w-0 flex-1 text-[0.95rem]">
          {graph.nodes.map(({ name, state, passes, outcomes, summary }) => {
            const isCurrent = name === graph.current;
            const ways = graph.edges.filter(({ from }) => from === name);
            return (
              <li
                key={name}
                title={summary || undefined}
                aria-current={isCurrent ? 'step' : undefined}
                className={`relative flex items-center justify-between gap-2 whitespace-nowrap ${STATES[state].text}`}
                style={{ height: ROW }}
              >
                <span className="max-w-3/4 shrink-0 truncate">{name}</span>
                <span className={`truncate text-[0.8rem] ${isCurrent ? '' : 'text-on-deep-muted'}`}>
                  {isCurrent ? STATES[state].word : outcomes.join(', ') || (passes > 1 && `${passes} times`)}
                </span>
                <span className="sr-only">
                  {!isCurrent && `${STATES[state].word}. `}
                  {ways.map(({ to, label }) => `Leads to ${to}${label ? ` on ${label}` : ''}.`).join(' ')}
                </span>
              </li>
            );
          })}
        </ol>
      </div>
    </section>
  );
}
