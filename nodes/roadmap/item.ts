// One roadmap item as a Markdown file: YAML front matter, then a free body.
import { stringify } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { parseYaml } from '../../runtime/yaml.ts';

export const STATUSES = ['planned', 'in-progress', 'done'] as const;
export const EFFORTS = ['small', 'medium', 'large'] as const;

/** An item's id is its file's name, so it must be safe as one. */
export const ItemId = z
  .string()
  .max(60)
  .regex(/^[a-z\d]+(-[a-z\d]+)*$/, 'must be lower-case words joined by hyphens, such as offline-mode');

/** People write "In progress" and "Offline-Mode.md" by hand. */
export const asKey = (text: string): string =>
  text
    .trim()
    .toLowerCase()
    .replace(/\.md$/, '')
    .replace(/[\s_]+/g, '-');

const Words = z.union([z.string(), z.number()]).transform(String);
const Key = Words.transform(asKey);
const Line = Words.transform((text) => text.replace(/\s+/g, ' ').trim()).pipe(z.string().min(1, 'it is empty'));

const FrontMatter = z.strictObject({
  v: z.literal(1, 'this release reads only format version 1').optional(),
  name: Line,
  status: Key.pipe(z.enum(STATUSES)),
  description: Line,
  effort: Key.pipe(z.enum(EFFORTS)),
  requires: z
    .union([z.array(Words), Words.transform((text) => text.split(','))])
    .nullish()
    .transform((ids) => [...new Set((ids ?? []).map(asKey).filter(Boolean))]),
});

export const RoadmapItem = z.object({
  id: ItemId,
  name: z.string(),
  status: z.enum(STATUSES),
  description: z.string(),
  effort: z.enum(EFFORTS),
  requires: z.array(z.string()),
  body: z.string(),
});
export type RoadmapItem = z.infer<typeof RoadmapItem>;

export function parseItem(id: string, text: string, file: string): RoadmapItem {
  const [, head, body = ''] = /^(\s*---[ \t]*\n[\s\S]*?\n)---[ \t]*(?:\n([\s\S]*))?$/.exec(text) ?? [];
  if (!head) throw new InputError(`${file} must begin with front matter between two lines of "---".`);
  const { v: _version, ...fields } = parseYaml(head, FrontMatter, file);
  return { id, ...fields, body: body.trim() };
}

export function formatItem({ name, status, description, effort, requires, body }: RoadmapItem): string {
  const head = stringify({ v: 1, name, status, description, effort, requires }, { lineWidth: 0 });
  return `---\n${head}---\n${body.trim() && `\n${body.trim()}\n`}`;
}
