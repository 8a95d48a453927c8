import { excerpt } from '../runs.ts';
import { elementsInScope } from '../scope.ts';
import { forget, kindOf, placeOf, styleOf } from '../tree.ts';
import { isOnShow } from './hidden.ts';
import { hoverTargets } from './hovered.ts';
import { labelOf, whyPressable } from './pressable.ts';

/** Something that a visitor opens. `unfold` is every plain disclosure of the page at once. */
export interface Opener {
  how: 'press' | 'hover' | 'unfold';
  place: string;
  kind: string;
  label: string;
  /** Its markup does not say that it opens anything. */
  isGuess: boolean;
}

const MAX_OF_A_KIND = { press: 6, hover: 3, unfold: 1 };

/** Unlike a menu made of `details`, whose panel would lie on its neighbour's. */
export const isFold = (element: Element): boolean =>
  element.matches('details:not([open]) > summary') &&
  [...(element.parentElement?.children ?? [])].every((each) => !/absolute|fixed/.test(styleOf(each).position));

/** Those in scope, one of each kind first. Tabs are last in each round, since they hide what was shown. */
export function findOpeners(canHover: boolean): Opener[] {
  forget();
  const found = [
    ...(canHover ? hoverTargets() : []).map((element) => ({ element, how: 'hover' as const, isGuess: true })),
    ...elementsInScope().flatMap((element) => {
      const why = element.checkVisibility() && whyPressable(element);
      return why
        ? { element, how: isFold(element) ? ('unfold' as const) : ('press' as const), isGuess: why === 'guessed' }
        : [];
    }),
  ].filter(({ element }) => isOnShow(element));
  const counts = new Map<string, number>();
  const ranked = found.flatMap((opener) => {
    const group = opener.how === 'unfold' ? opener.how : `${opener.how} ${kindOf(opener.element)}`;
    const round = counts.get(group) ?? 0;
    counts.set(group, round + 1);
    return round < MAX_OF_A_KIND[opener.how]
      ? { ...opener, rank: round * 2 + Number(opener.element.role === 'tab') }
      : [];
  });
  return ranked
    .sort((a, b) => a.rank - b.rank)
    .map(({ element, how, isGuess }) => ({
      how,
      isGuess,
      place: placeOf(element),
      kind: kindOf(element),
      label: excerpt(labelOf(element)),
    }));
}
