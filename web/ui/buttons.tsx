import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { Link } from 'react-router';

const VARIANTS = {
  primary: 'border-accent bg-accent px-5 text-on-accent hover:border-ink hover:bg-ink',
  secondary: 'border-edge bg-surface px-4 text-ink hover:bg-sunken',
  quiet: 'border-transparent px-3 text-accent hover:bg-accent-soft',
  danger: 'border-bad bg-bad px-4 text-on-accent hover:border-ink hover:bg-ink',
};
type Look = { variant?: keyof typeof VARIANTS; className?: string | undefined };

const look = ({ variant = 'secondary', className = '' }: Look) =>
  `inline-flex min-h-11 items-center justify-center gap-2 rounded-md border py-1.5 text-center font-semibold text-[0.95rem] transition-colors disabled:pointer-events-none disabled:opacity-45 aria-disabled:cursor-progress aria-disabled:opacity-60 lg:min-h-10 ${VARIANTS[variant]} ${className}`;

/** A busy button ignores presses but keeps the focus, which a disabled one would lose. */
export const Button = ({
  variant,
  className,
  busy,
  onClick,
  ...rest
}: ComponentProps<'button'> & Look & { busy?: boolean }) => (
  <button
    type="button"
    aria-disabled={busy || undefined}
    onClick={busy ? (event) => event.preventDefault() : onClick}
    className={look({ variant, className })}
    {...rest}
  />
);

export const ButtonLink = ({ variant, className, ...rest }: ComponentProps<typeof Link> & Look) => (
  <Link className={look({ variant, className })} {...rest} />
);

export const DownloadLink = ({ variant, className, ...rest }: ComponentProps<'a'> & Look) => (
  <a download className={look({ variant, className })} {...rest} />
);

export function CopyButton({ text, children = 'Copy', ...rest }: Look & { text: string; children?: ReactNode }) {
  const [outcome, setOutcome] = useState<string>();
  useEffect(() => {
    const timer = outcome ? setTimeout(() => setOutcome(undefined), 2500) : undefined;
    return () => clearTimeout(timer);
  }, [outcome]);
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => setOutcome('Copied'),
      () => setOutcome('The browser refused to copy'),
    );
  return (
    <Button onClick={copy} {...rest}>
      <span aria-live="polite">{outcome ?? children}</span>
    </Button>
  );
}
