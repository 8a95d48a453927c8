import { z } from 'zod';
import type { RenderedStyles } from '../../browser/styles.ts';
import { paletteFrom } from './palette.ts';
import { roundedFrom, spacingFrom } from './scales.ts';
import { typographyFrom } from './typography.ts';

const Hex = z.string().regex(/^#[0-9a-f]{6}$/);
const Pixels = z.number().nonnegative();

const TypeStyle = z.strictObject({
  /** Preferred font first. The names come from the page, and hold nothing that CSS, Markdown or DTCG would act on. */
  fontFamily: z.array(z.string().regex(/^[\p{L}\p{N} ._+-]+$/u)).min(1),
  fontSize: Pixels,
  fontWeight: z.number().min(1).max(1000),
  /** A ratio of the font size. */
  lineHeight: z.number().nonnegative(),
  letterSpacing: z.number(),
});
export type TypeStyle = z.infer<typeof TypeStyle>;

/** A few values, named by use. Lengths are in px. A token that the page gives no evidence for is left out. */
export const DesignTokens = z.strictObject({
  colors: z.strictObject({
    background: Hex,
    surface: Hex.optional(),
    text: Hex,
    'text-muted': Hex.optional(),
    primary: Hex,
    'on-primary': Hex.optional(),
    accent: Hex.optional(),
    border: Hex.optional(),
  }),
  typography: z.partialRecord(z.enum(['display', 'heading', 'body', 'label']), TypeStyle),
  rounded: z.partialRecord(z.enum(['none', 'sm', 'md', 'lg', 'full']), Pixels),
  spacing: z.partialRecord(z.enum(['xs', 'sm', 'md', 'lg', 'xl']), Pixels),
});
export type DesignTokens = z.infer<typeof DesignTokens>;

export const tokensFrom = (styles: RenderedStyles): DesignTokens =>
  DesignTokens.parse({
    colors: paletteFrom(styles.colors),
    typography: typographyFrom(styles.type),
    rounded: roundedFrom(styles.radii),
    spacing: spacingFrom(styles.spacing),
  });
