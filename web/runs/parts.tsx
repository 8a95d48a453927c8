// Small pieces that the run pages and the Lab's share.
import { type ComponentProps, type ReactNode, useState } from 'react';
import { count } from '../format.ts';
import { Badge, Button, Chevron, Select, TextField, type Tone } from '../ui/index.ts';
import { useAddress } from './address.ts';
import { fileUrl, type Run, type RunRow } from './api.ts';

export const STATUSES: Record<RunRow['status'], { label: string; tone: Tone }> = {
  running: { label: 'Running', tone: 'accent' },
  paused: { label: 'Paused', tone: 'warn' },
  stopped: { label: 'Stopped by a fault', tone: 'bad' },
  killed: { label: 'Killed', tone: 'bad' },
  finished: { label: 'Finished', tone: 'neutral' },
  damaged: { label: 'Damaged', tone: 'bad' },
};

export function Standing({
  run,
}: {
  run: { status: RunRow['status']; outcome?: Run['outcome']; step?: string | null };
}) {
  const { label, tone } = run.outcome ?? STATUSES[run.status];
  const isUnderWay = run.step && ['running', 'paused', 'killed'].includes(run.status);
  return <Badge tone={tone}>{isUnderWay ? `${label} at ${run.step}` : label}</Badge>;
}

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

/** A name from the code, such as "visionQuality" or "visual-director", as words. */
export const inWords = (name: string) =>
  capitalised(name.replace(/[-_]/g, ' ').replace(/(?<=[a-z])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`));

export const Quiet = ({ children }: { children: ReactNode }) => (
  <p className="rounded-lg border border-dashed px-5 py-8 text-center text-muted">{children}</p>
);

export const Mono = ({ children }: { children: ReactNode }) => (
  <code className="wrap-anywhere font-mono text-[0.85em]">{children}</code>
);

export const Bullets = ({ items }: { items: readonly string[] }) => (
  <ul className="grid list-disc grid-cols-1 gap-1.5 pl-5 marker:text-edge">
    {[...new Set(items)].map((item) => (
      <li key={item}>{item}</li>
    ))}
  </ul>
);

/** Its content is made only once it is opened, since that can be long or hold pictures. */
export function Fold({
  title,
  startsOpen = false,
  children,
}: {
  title: ReactNode;
  startsOpen?: boolean;
  children: ReactNode;
}) {
  const [isOpen, setOpen] = useState(startsOpen);
  return (
    <details open={startsOpen} className="min-w-0" onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary className="flex min-h-11 list-none items-center gap-2 font-semibold text-[0.95rem] text-accent lg:min-h-9">
        <Chevron className={isOpen ? 'rotate-90' : ''} />
        {title}
      </summary>
      {isOpen && <div className="grid grid-cols-1 gap-3 pt-1 pb-2">{children}</div>}
    </details>
  );
}

type Choice = readonly [value: string, label: string];

export const optionsOf = (choices: readonly Choice[]) =>
  choices.map(([value, label]) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

export const Switch = (props: {
  label: string;
  choices: readonly Choice[];
  value: string;
  onChange(value: string): void;
}) => (
  <fieldset className="min-w-0">
    <legend className="mb-1.5 font-semibold text-[0.95rem]">{props.label}</legend>
    <div className="flex flex-wrap gap-0.5 rounded-md bg-sunken p-0.5">
      {props.choices.map(([value, label]) => (
        <button
          key={value}
          type="button"
          aria-pressed={value === props.value}
          onClick={() => props.onChange(value)}
          className="min-h-11 rounded-sm border border-transparent px-3.5 font-semibold text-[0.95rem] text-muted hover:text-ink aria-pressed:border-edge aria-pressed:bg-surface aria-pressed:text-ink lg:min-h-9"
        >
          {label}
        </button>
      ))}
    </div>
  </fieldset>
);

/** A select that is one parameter of the address. */
export function Filter({
  name,
  choices,
  ...rest
}: ComponentProps<typeof Select> & { name: string; choices: readonly Choice[] }) {
  const address = useAddress();
  return (
    <Select value={address.get(name) ?? ''} onChange={(event) => address.set({ [name]: event.target.value })} {...rest}>
      {optionsOf(choices)}
    </Select>
  );
}

export function SearchField(props: { label: string; placeholder?: string; className?: string }) {
  const address = useAddress();
  return (
    <TextField
      type="search"
      maxLength={200}
      defaultValue={address.get('search')}
      onChange={(event) => address.set({ search: event.target.value })}
      {...props}
    />
  );
}

export function Pager({ of, noun }: { of: { page: number; pages: number; total: number }; noun: string }) {
  const address = useAddress();
  const { page, pages, total } = of;
  const turn = (label: string, to: number) => (
    <Button disabled={to < 1 || to > pages} onClick={() => address.set({ page: String(to) })}>
      {label}
    </Button>
  );
  return (
    <div className="flex flex-wrap items-center justify-between gap-3">
      <p role="status" className="text-muted text-sm">
        {count(total, noun)}
        {pages > 1 && `, page ${page} of ${pages}`}
      </p>
      {pages > 1 && (
        <div className="flex gap-2">
          {turn('Previous', page - 1)}
          {turn('Next', page + 1)}
        </div>
      )}
    </div>
  );
}

type PictureProps = { runId: string; path: string; alt: string; width?: number; height?: number; className?: string };

/** One of a run's pictures, as a link to itself at full size. */
export const Picture = ({ runId, path, alt, className = 'w-full', ...size }: PictureProps) => (
  <a href={fileUrl(runId, path)} target="_blank" rel="noreferrer" className="block min-h-6 min-w-6 rounded-md">
    <img
      src={fileUrl(runId, path)}
      alt={alt}
      loading="lazy"
      className={`rounded-md border bg-sunken ${className}`}
      {...size}
    />
  </a>
);

export const Figure = ({ value, label }: { value: ReactNode; label: string }) => (
  <div className="flex min-w-0 flex-col-reverse justify-end">
    <dt className="text-muted text-sm">{label}</dt>
    <dd className="font-serif text-[2rem] tabular-nums leading-tight">{value}</dd>
  </div>
);

/** A score on a line from 0 to `max`, with a mark at its floor. */
export function ScoreBar({
  label,
  value,
  floor,
  max,
}: {
  label: string;
  value: number | null;
  floor?: number | null | undefined;
  max: number;
}) {
  const isUnder = value !== null && typeof floor === 'number' && value < floor;
  return (
    <div className="relative min-w-0">
      <div className="flex items-baseline justify-between gap-3 text-sm">
        <span className="min-w-0">{label}</span>
        <span className="shrink-0 tabular-nums">
          <b className={`font-semibold ${isUnder ? 'text-bad' : ''}`}>{value ?? 'n/a'}</b>
          {typeof floor === 'number' && <span className={isUnder ? 'text-bad' : 'sr-only'}>, needs {floor}</span>}
        </span>
      </div>
      <div className="relative mt-1 h-1.5 rounded-full bg-line" aria-hidden="true">
        <div
          className={`h-full rounded-full ${isUnder ? 'bg-bad' : 'bg-accent'}`}
          style={{ width: `${(100 * (value ?? 0)) / max}%` }}
        />
        {typeof floor === 'number' && (
          <div className="absolute -top-[3px] -ml-0.5 h-3 w-0.5 bg-ink" style={{ left: `${(100 * floor) / max}%` }} />
        )}
      </div>
    </div>
  );
}
