import { wcagContrast } from 'culori';
import type { Look, RenderedStyles } from '../../browser/styles.ts';
import { mapGroup } from './groups.ts';
import { type TypeStyle, typeStyleOf } from './typography.ts';

export type Component = Omit<Look, 'font'> & { font: TypeStyle };

/** The commonest look of each kind of part. The primary button is the one in the primary colour. */
export function componentsFrom(looks: RenderedStyles['looks'], primary: string | undefined): Record<string, Component> {
  // Where the ink cannot be read, a child element sets the colour that is seen.
  const ofKind = (kind: Look['kind']) =>
    looks.filter((look) => look.kind === kind && wcagContrast(look.ink, look.fill) > 1.5);
  const filled = ofKind('button').filter(({ isFilled }) => isFilled);
  const main = filled.find(({ fill }) => fill === primary);
  const parts = {
    'button-primary': main,
    'button-secondary': ofKind('button').find(({ fill, isFilled }) => !isFilled || fill !== main?.fill),
    input: ofKind('input')[0],
    card: ofKind('card')[0],
  };
  return mapGroup(parts, ({ weight: _, font, ...look }: RenderedStyles['looks'][number]) => ({
    ...look,
    font: typeStyleOf(font),
  }));
}
