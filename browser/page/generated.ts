// Words that style sheets put on the page, such as the labels of a stacked table.
import { areaOf } from '../rect.ts';
import { squash } from './dom.ts';
import { pseudosOf } from './paint.ts';
import { isDrawn, type Run } from './runs.ts';
import { elementsInScope } from './scope.ts';
import { boxOf, isInDrawing } from './tree.ts';

/** Larger words are watermarks. */
const MAX_PX = 40;

export function generatedRuns(): Run[] {
  return elementsInScope()
    .filter((element) => !isInDrawing(element) && areaOf(boxOf(element)) > 4)
    .flatMap((element) =>
      pseudosOf(element).flatMap(({ pseudo, style }) => {
        const text = squash(style.content.match(/^"(.*)"$/)?.[1]);
        if (!/\p{L}{2}/u.test(text) || style.visibility !== 'visible' || !isDrawn(element)) return [];
        // The host's own words again are a shadow or a hover effect.
        if (text === squash(element.textContent)) return [];
        const fontSize = Number.parseFloat(style.fontSize);
        return fontSize >= 4 && fontSize < MAX_PX ? { element, node: null, text, fontSize, pseudo } : [];
      }),
    );
}
