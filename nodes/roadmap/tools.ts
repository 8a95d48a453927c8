// The Product vision specialist's tools. They change a draft in memory, and keep it a valid tree at every call.
import { z } from 'zod';
import { defineTool, type Tool, ToolError } from '../../runtime/roles/tool.ts';
import { EFFORTS, ItemId, type RoadmapItem, STATUSES } from './item.ts';
import { MAX_ITEMS } from './store.ts';
import { linkProblems } from './tree.ts';

const id = ItemId.describe('Lower-case words joined by hyphens, such as offline-mode.');

const FIELDS = {
  name: z.string().min(1).max(80).describe('A few words.'),
  status: z.enum(STATUSES),
  description: z.string().min(1).max(300).describe('One sentence on what a person can newly do.'),
  effort: z.enum(EFFORTS).describe('For a small team: small is days, medium is weeks, large is months.'),
  requires: z.array(z.string()).max(10).describe('The ids of items that must come first. They must exist already.'),
  body: z
    .string()
    .max(8000)
    .describe('Markdown: what it is like to use, why it matters, and how to tell that it works.'),
};

const Update = z.strictObject({
  id,
  name: FIELDS.name.nullable(),
  status: FIELDS.status.nullable(),
  description: FIELDS.description.nullable(),
  effort: FIELDS.effort.nullable(),
  requires: FIELDS.requires.nullable(),
  body: FIELDS.body.nullable(),
});

export function roadmapTools(draft: Map<string, RoadmapItem>): Tool[] {
  function existing(itemId: string): RoadmapItem {
    const item = draft.get(itemId);
    if (!item) throw new ToolError(`There is no item ${itemId}. There are: ${[...draft.keys()].join(', ') || 'none'}.`);
    return item;
  }

  function put(given: RoadmapItem): void {
    const [name = '', description = ''] = [given.name, given.description].map((text) =>
      text.replace(/\s+/g, ' ').trim(),
    );
    if (!name || !description) throw new ToolError('An item needs a name and a description.');
    const item = { ...given, name, description, requires: [...new Set(given.requires)], body: given.body.trim() };
    // A file that holds one of these would be refused as not being text.
    if (/[\0\uFFFD\p{Cs}]/u.test(name + description + item.body))
      throw new ToolError('The text holds a broken character.');
    const problems = linkProblems([...new Map(draft).set(item.id, item).values()]);
    if (problems.length > 0) throw new ToolError(problems.join(' '));
    draft.set(item.id, item);
  }

  return [
    defineTool({
      name: 'write_roadmap_item',
      description: 'Adds a new item. Calls run in order, so one turn can write an item and then those that require it.',
      parameters: z.strictObject({ id, ...FIELDS }),
      stateful: true,
      run(item) {
        if (draft.has(item.id)) throw new ToolError(`${item.id} exists already. update_roadmap_item changes it.`);
        if (draft.size >= MAX_ITEMS) throw new ToolError(`A roadmap holds at most ${MAX_ITEMS} items.`);
        put(item);
        return [`Wrote ${item.id}.`];
      },
    }),
    defineTool({
      name: 'update_roadmap_item',
      description: 'Changes an item. A field that is null stays as it is.',
      parameters: Update,
      stateful: true,
      run(change) {
        put({ ...existing(change.id), ...Object.fromEntries(Object.entries(change).filter(([, v]) => v !== null)) });
        return [`Updated ${change.id}.`];
      },
    }),
    defineTool({
      name: 'delete_roadmap_item',
      description: 'Deletes an item that no other item requires.',
      parameters: z.strictObject({ id }),
      stateful: true,
      run(target) {
        existing(target.id);
        const needing = [...draft.values()].filter(({ requires }) => requires.includes(target.id));
        if (needing.length > 0) {
          throw new ToolError(`It is required by ${needing.map((item) => item.id).join(', ')}. Change those first.`);
        }
        draft.delete(target.id);
        return [`Deleted ${target.id}.`];
      },
    }),
  ];
}
