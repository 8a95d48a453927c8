import type { ComponentProps } from 'react';

/** An ornament, drawn in lines of the text's colour. */
export const Drawing = (props: ComponentProps<'svg'>) => (
  <svg fill="none" stroke="currentColor" strokeLinecap="round" aria-hidden="true" {...props} />
);
