// A scan as a role is shown it.
import { readFileSync } from 'node:fs';
import type { Finding, Viewport } from '../../browser/types.ts';
import { oneLine } from '../../runtime/text.ts';

export interface Picture {
  label: string;
  png: Uint8Array;
}

type Capture<Tile> = { viewport: Viewport; tiles: readonly Tile[]; truncated: boolean };
type Captured = { captures: readonly Capture<string>[] };

export const screenLabel = ({ viewport, tiles, truncated }: Capture<unknown>, index: number): string =>
  `${viewport.name}, ${viewport.width} wide, screen ${index + 1} of ${tiles.length}${
    truncated && index === tiles.length - 1 ? ' (the page goes on below)' : ''
  }`;

export const screenshotsOf = (
  run: { path(inner: string): string },
  scan: Captured | undefined,
  prefix = '',
): Picture[] =>
  (scan?.captures ?? []).flatMap((capture) =>
    capture.tiles.map((path, index) => ({
      label: prefix + screenLabel(capture, index),
      png: readFileSync(run.path(path)),
    })),
  );

export function findingText({ rule, severity, viewports, places, message, fix }: Finding): string {
  const where = [viewports.join(' and '), places.slice(0, 6).join(', ')].filter(Boolean).join('; ');
  return oneLine(`${rule} (${severity}): ${message}${fix ? ` ${fix}` : ''}${where ? ` [${where}]` : ''}`);
}
