import { type ComponentProps, type KeyboardEvent, type ReactNode, useEffect, useId } from 'react';
import { Link } from 'react-router';
import { Chevron } from './data.tsx';

interface PageProps {
  title: string;
  lead?: ReactNode;
  actions?: ReactNode;
  back?: { to: string; label: string };
  children?: ReactNode;
}

export function Page({ title, lead, actions, back, children }: PageProps) {
  useEffect(() => {
    document.title = `${title} · Stagecraft`;
  }, [title]);
  return (
    <div className="mx-auto grid max-w-6xl grid-cols-1 gap-8">
      <div className="flex flex-wrap items-end justify-between gap-x-8 gap-y-4">
        <div className="min-w-0 max-w-full">
          {back && (
            <Link to={back.to} className="link -mt-3 inline-flex min-h-11 items-center gap-1 text-sm">
              <Chevron className="rotate-180" />
              {back.label}
            </Link>
          )}
          <h1 className="font-serif text-[2rem] leading-[1.15] tracking-tight lg:text-[2.6rem]">{title}</h1>
          {lead && <div className="mt-1.5 max-w-2xl text-muted">{lead}</div>}
        </div>
        {actions && (
          <div className="flex max-w-full flex-wrap items-center gap-2 empty:hidden max-sm:grow max-sm:*:grow">
            {actions}
          </div>
        )}
      </div>
      {children}
    </div>
  );
}

type SectionProps = { title: string; note?: ReactNode; actions?: ReactNode; className?: string; children?: ReactNode };

export const Section = ({ title, note, actions, className = '', children }: SectionProps) => (
  <section className={`grid min-w-0 grid-cols-1 content-start gap-4 ${className}`}>
    <div className="flex flex-wrap items-end justify-between gap-x-6 gap-y-3">
      <div className="min-w-0 max-w-full">
        <h2 className="font-serif text-2xl leading-tight">{title}</h2>
        {note && <div className="mt-0.5 max-w-2xl text-muted text-sm">{note}</div>}
      </div>
      {actions && <div className="flex max-w-full flex-wrap items-center gap-2">{actions}</div>}
    </div>
    {children}
  </section>
);

export const Card = ({ className = '', ...rest }: ComponentProps<'div'>) => (
  <div className={`min-w-0 rounded-lg border bg-surface p-5 lg:p-6 ${className}`} {...rest} />
);

interface TabsProps<Id extends string> {
  label: string;
  tabs: readonly { id: Id; label: ReactNode }[];
  value: Id;
  onChange(id: Id): void;
  /** The chosen tab's panel. */
  children?: ReactNode;
}

const TABS_IN_A_PHONE_ROW = 4;
/** Underlined tabs that wrap read as two separate bars, so on a phone they become a block of keys. */
const KEYS =
  'max-sm:mb-0 max-sm:grow max-sm:rounded-md max-sm:border max-sm:bg-sunken max-sm:text-sm max-sm:aria-selected:bg-surface';

export function Tabs<Id extends string>({ label, tabs, value, onChange, children }: TabsProps<Id>) {
  const prefix = useId();
  const isCrowded = tabs.length > TABS_IN_A_PHONE_ROW;
  const move = (event: KeyboardEvent) => {
    const at = tabs.findIndex(({ id }) => id === value);
    const to = { ArrowLeft: at - 1, ArrowRight: (at + 1) % tabs.length, Home: 0, End: -1 }[event.key];
    const next = to === undefined ? undefined : tabs.at(to);
    if (!next) return;
    event.preventDefault();
    onChange(next.id);
    document.getElementById(`${prefix}-tab-${next.id}`)?.focus();
  };
  return (
    <div className="grid min-w-0 grid-cols-1 gap-6">
      <div
        role="tablist"
        aria-label={label}
        className={`flex flex-wrap border-b sm:gap-x-6 ${isCrowded ? 'max-sm:gap-1 max-sm:border-0' : 'gap-x-6'}`}
        onKeyDown={move}
      >
        {tabs.map((tab) => (
          <button
            key={tab.id}
            id={`${prefix}-tab-${tab.id}`}
            type="button"
            role="tab"
            aria-selected={tab.id === value}
            aria-controls={`${prefix}-panel`}
            tabIndex={tab.id === value ? 0 : -1}
            onClick={() => onChange(tab.id)}
            className={`-mb-px min-h-11 min-w-11 border-transparent border-b-2 font-semibold text-muted hover:text-ink aria-selected:border-accent aria-selected:text-ink ${isCrowded ? `${KEYS} ${tabs.length % 3 === 0 ? 'max-sm:basis-1/4' : 'max-sm:basis-1/5'}` : ''}`}
          >
            {tab.label}
          </button>
        ))}
      </div>
      <div
        id={`${prefix}-panel`}
        role="tabpanel"
        aria-labelledby={`${prefix}-tab-${value}`}
        className="grid grid-cols-1 gap-8"
      >
        {children}
      </div>
    </div>
  );
}
