import { join } from 'node:path';
import fs from 'fs-extra';
import type { Html } from '../../../runtime/markup.ts';
import { picture } from '../../../runtime/report/parts.ts';
import type { Report, TargetResult } from './result.ts';

/** With hundreds of pages, all their pictures would make a file that no browser opens. */
const MAX_BYTES = 30_000_000;

/** Draws a stored picture into the page, or gives false when there was no room for it. */
export type EmbedImage = (path: string | null | undefined, alt: string) => Html | false;

const markedTiles = ({ captures, findings }: TargetResult) =>
  findings
    .flatMap(({ boxes = [] }) => boxes)
    .map(({ viewport, tile }) => captures.find((capture) => capture.viewport.name === viewport)?.tiles[tile]);

/** Picks the pictures that fit, the most telling first. */
export function imageEmbedder({ targets }: Report, dir: string, maxBytes = MAX_BYTES): EmbedImage {
  const wanted = [
    targets
      .flatMap(({ confirmation }) => confirmation?.pictures ?? [])
      .flatMap((p) => [p.before, p.after, p.difference]),
    targets.flatMap(({ findings }) => findings.map(({ crop }) => crop)),
    targets.flatMap(markedTiles),
    targets.flatMap(({ captures }) => captures.map(({ tiles }) => tiles[0])),
    targets.flatMap(({ captures }) => captures.flatMap(({ tiles }) => tiles)),
  ];
  const chosen = new Set<string>();
  let room = maxBytes;
  for (const path of new Set(wanted.flat())) {
    if (!path) continue;
    const { size } = fs.statSync(join(dir, path));
    if (size > room) continue;
    room -= size;
    chosen.add(path);
  }

  return (path, alt) => (path && chosen.has(path) ? picture(fs.readFileSync(join(dir, path)), alt) : false);
}
