// The part of the page that the checks look at: all of it, or only what a click revealed or a width broke.
import { elementAt, everyElement, forget } from './tree.ts';

let roots: Element[] | null = null;

export function narrowTo(elements: Element[] | null): void {
  roots = elements;
  forget();
}

export const narrowToPlaces = (places: string[] | null): void =>
  narrowTo(places?.flatMap((place) => elementAt(place) ?? []) ?? null);

export const isNarrowed = (): boolean => roots !== null;

export const elementsInScope = (): Element[] =>
  roots ? [...new Set(roots.flatMap((root) => [root, ...everyElement(root)]))] : everyElement();
