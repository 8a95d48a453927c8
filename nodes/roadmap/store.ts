// A vision's roadmap on disk: roadmaps/<vision id>/<item id>.md. People may edit the files by hand.
import { join } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../runtime/errors.ts';
import { writeAtomic } from '../../runtime/files.ts';
import { readText } from '../../runtime/text.ts';
import { roadmapDir, VISION_ID } from '../brain/session/roadmap-folder.ts';
import { asKey, formatItem, ItemId, parseItem, type RoadmapItem } from './item.ts';
import { linkProblems, type RoadmapNode, roadmapTree } from './tree.ts';

export const MAX_ITEMS = 200;

export interface Roadmap {
  items: RoadmapItem[];
  /** Empty while there are problems. */
  tree: RoadmapNode[];
  /** Unreadable files, missing requirements and cycles. */
  problems: string[];
}

const namesIn = (dir: string): string[] => (fs.existsSync(dir) ? fs.readdirSync(dir).sort() : []);

const itemFiles = (dir: string): string[] => namesIn(dir).filter((name) => /^[^.].*\.md$/i.test(name));

/** The ids of the visions that have a roadmap. */
export const listRoadmaps = (out: string): string[] =>
  namesIn(join(out, 'roadmaps')).filter(
    (id) =>
      VISION_ID.test(id) && fs.statSync(roadmapDir(out, id)).isDirectory() && itemFiles(roadmapDir(out, id)).length > 0,
  );

/** A vision without a roadmap has no items. A damaged file is named, and hides no other. */
export function readRoadmap(out: string, visionId: string): Roadmap {
  const dir = roadmapDir(out, visionId);
  const files = itemFiles(dir);
  if (files.length > MAX_ITEMS) return { items: [], tree: [], problems: [`${dir} has over ${MAX_ITEMS} items.`] };
  const items: RoadmapItem[] = [];
  const problems: string[] = [];
  for (const name of files) {
    const [file, id] = [join(dir, name), asKey(name)];
    try {
      const refusal = ItemId.safeParse(id).error?.issues[0]?.message;
      if (refusal) throw new InputError(`${file}: its name ${refusal}.`);
      if (items.some((item) => item.id === id)) throw new InputError(`${file} is a second item called ${id}.`);
      items.push(parseItem(id, readText(file), file));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      problems.push(error.message);
    }
  }
  // An unreadable item would also be reported as missing by all that require it.
  if (problems.length === 0) problems.push(...linkProblems(items));
  return { items, tree: problems.length > 0 ? [] : roadmapTree(items), problems };
}

/** Takes the folder from `before` to `after`. Files of items that are the same in both are left as they were typed. */
export function saveRoadmap(
  out: string,
  visionId: string,
  before: readonly RoadmapItem[],
  after: readonly RoadmapItem[],
): void {
  const problems = linkProblems(after);
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  const dir = roadmapDir(out, visionId);
  const files = itemFiles(dir);
  const fileOf = (id: string) => join(dir, files.find((name) => asKey(name) === id) ?? `${ItemId.parse(id)}.md`);
  const unchanged = new Set(before.map((item) => item.id + formatItem(item)));
  for (const item of after) {
    if (!unchanged.has(item.id + formatItem(item))) writeAtomic(fileOf(item.id), formatItem(item));
  }
  for (const { id } of before) {
    if (!after.some((item) => item.id === id)) fs.removeSync(fileOf(id));
  }
}
