import { type ComponentProps, type ReactNode, useId } from 'react';
import { Chevron } from './data.tsx';

type Labelled = { label: ReactNode; hint?: ReactNode; className?: string };
type Wiring = { id: string; className: string; 'aria-describedby': string | undefined };

function Field({ label, hint, className = '', control }: Labelled & { control(wiring: Wiring): ReactNode }) {
  const id = useId();
  return (
    <div className={`grid min-w-0 content-start gap-1.5 ${className}`}>
      <label htmlFor={id} className="font-semibold text-[0.95rem]">
        {label}
      </label>
      {control({
        id,
        'aria-describedby': hint ? `${id}-hint` : undefined,
        className:
          'min-h-11 w-full min-w-0 rounded-md border border-edge bg-surface px-3 py-2 text-ink disabled:opacity-50 lg:min-h-10',
      })}
      {hint && (
        <p id={`${id}-hint`} className="text-muted text-sm">
          {hint}
        </p>
      )}
    </div>
  );
}

export const TextField = ({ label, hint, className, ...rest }: ComponentProps<'input'> & Labelled) => (
  <Field {...{ label, hint, className }} control={(wiring) => <input {...wiring} {...rest} />} />
);

export const TextArea = ({ label, hint, className, ...rest }: ComponentProps<'textarea'> & Labelled) => (
  <Field {...{ label, hint, className }} control={(wiring) => <textarea rows={3} {...wiring} {...rest} />} />
);

export const Select = ({ label, hint, className, ...rest }: ComponentProps<'select'> & Labelled) => (
  <Field
    {...{ label, hint, className }}
    control={(wiring) => (
      <div className="relative min-w-0">
        <select {...wiring} className={`${wiring.className} appearance-none truncate pr-9`} {...rest} />
        <Chevron className="pointer-events-none absolute top-1/2 right-3 -translate-y-1/2 rotate-90 text-muted" />
      </div>
    )}
  />
);

export const Checkbox = ({ label, hint, className = '', ...rest }: ComponentProps<'input'> & Labelled) => (
  <label className={`flex min-h-11 cursor-pointer items-start gap-3 py-2.5 ${className}`}>
    <input type="checkbox" className="mt-0.5 size-5 shrink-0 accent-accent" {...rest} />
    <span>
      {label}
      {hint && <span className="block text-muted text-sm">{hint}</span>}
    </span>
  </label>
);
