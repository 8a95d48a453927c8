import type { ComponentProps, Key, ReactNode } from 'react';

export const TONES = {
  neutral: 'bg-sunken text-muted',
  accent: 'bg-accent-soft text-accent',
  good: 'bg-good-soft text-good',
  warn: 'bg-warn-soft text-warn',
  bad: 'bg-bad-soft text-bad',
};
export type Tone = keyof typeof TONES;

export const Badge = ({ tone = 'neutral', children }: { tone?: Tone; children: ReactNode }) => (
  <span
    className={`inline-block whitespace-nowrap rounded-sm px-2 py-0.5 font-sans font-semibold text-[0.8rem] ${TONES[tone]}`}
  >
    {children}
  </span>
);

export const Chevron = ({ className = '' }) => (
  <svg viewBox="0 0 16 16" className={`size-3.5 shrink-0 ${className}`} aria-hidden="true">
    <path d="m6 3 5 5-5 5" fill="none" stroke="currentColor" strokeWidth="1.8" strokeLinecap="round" />
  </svg>
);

const FILLS = { neutral: 'bg-edge', accent: 'bg-accent', good: 'bg-good', warn: 'bg-warn', bad: 'bg-bad' };

export const Meter = ({
  value,
  max = 100,
  label,
  tone = 'accent',
}: {
  value: number;
  max?: number;
  label: string;
  tone?: Tone;
}) => (
  // biome-ignore lint/a11y/useSemanticElements: browsers do not let <meter> be styled alike
  <div
    role="meter"
    aria-label={label}
    aria-valuenow={value}
    aria-valuemin={0}
    aria-valuemax={max}
    className="h-1.5 w-full overflow-hidden rounded-full bg-line"
  >
    <div
      className={`h-full rounded-full transition-[width] duration-500 ${FILLS[tone]}`}
      style={{ width: `${max > 0 ? Math.min(100, (100 * value) / max) : 0}%` }}
    />
  </div>
);

/** Terms and their values. A pair without a value is left out. */
export const Facts = ({ items }: { items: readonly (readonly [string, ReactNode])[] }) => (
  <dl className="min-w-0 divide-y border-y">
    {items
      .filter(([, value]) => value || value === 0)
      .map(([term, value]) => (
        <div
          key={term}
          className="grid grid-cols-1 gap-x-6 py-2.5 sm:grid-cols-[minmax(0,min(11rem,35%))_minmax(0,1fr)]"
        >
          <dt className="text-muted text-sm sm:pt-0.5">{term}</dt>
          <dd>{value}</dd>
        </div>
      ))}
  </dl>
);

export const Code = ({ className = '', ...rest }: ComponentProps<'pre'>) => (
  <pre
    className={`wrap-anywhere min-w-0 whitespace-pre-wrap rounded-md bg-sunken p-4 font-mono text-[0.8rem] leading-relaxed ${className}`}
    {...rest}
  />
);

interface TableProps<Row> {
  /** Read out, not shown. */
  caption: string;
  columns: readonly { header: string; cell(row: Row): ReactNode; align?: 'left' | 'right' }[];
  rows: readonly Row[];
  rowKey(row: Row, index: number): Key;
}

/** Scrolls sideways by itself where the screen is too narrow. */
export function Table<Row>({ caption, columns, rows, rowKey }: TableProps<Row>) {
  const cell = (align?: string) =>
    `px-3 py-2.5 first:pl-0 last:pr-0 ${align === 'right' ? 'text-right tabular-nums' : 'text-left'}`;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <section aria-label={caption} tabIndex={0} className="scrolls-sideways relative min-w-0">
      <table className="w-full text-[0.95rem]">
        <caption className="sr-only">{caption}</caption>
        <thead>
          <tr className="border-edge border-b">
            {columns.map(({ header, align }) => (
              <th
                key={header}
                scope="col"
                className={`whitespace-nowrap font-semibold text-muted text-sm ${cell(align)}`}
              >
                {header}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={rowKey(row, index)} className="border-b align-baseline">
              {columns.map((column) => (
                <td key={column.header} className={cell(column.align)}>
                  {column.cell(row)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  );
}
