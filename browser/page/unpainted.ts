// Painting a page at a new width costs more than laying it out. A transparent page is only laid out.
let veil: Animation | undefined;

export const isUnpainted = (): boolean => veil !== undefined;

export function stopPainting(): void {
  veil ??= document.documentElement.animate({ opacity: [0, 0] }, { duration: 0, fill: 'both' });
}

export function resumePainting(): void {
  veil?.cancel();
  veil = undefined;
}
