import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { toJson } from '../../runtime/files.ts';
import type { RunOptions } from '../../runtime/journal/run.ts';
import { DEFAULT_OUT } from '../../runtime/journal/store.ts';
import { loadPrompt, tagged } from '../../runtime/prompts.ts';
import { askRole } from '../../runtime/roles/ask.ts';
import type { Role } from '../../runtime/roles/role.ts';
import { plural } from '../../runtime/text.ts';
import type { FunctionStep } from '../../runtime/workflow/types.ts';
import { checkMayAsk } from '../prompts/spending.ts';
import { formatItem, RoadmapItem } from './item.ts';
import { readRoadmap, saveRoadmap } from './store.ts';
import { roadmapTools } from './tools.ts';
import { linkProblems } from './tree.ts';
import { confirmedVision } from './vision.ts';

/** It reads the confirmed vision and never the conversation that led to it, whose scope it would defer to. */
export const PRODUCT_VISION: Role<'vision' | 'before' | 'request'> = {
  name: 'product-vision',
  tier: 'large',
  backend: 'openai',
  reads: ['vision', 'before', 'request'],
  writes: ['roadmap'],
  tools: ['write_roadmap_item', 'update_roadmap_item', 'delete_roadmap_item'],
  maxTurns: 20,
};

export const PROMPT = 'agents/specialists/product-vision.md';
const MAX_REQUEST_CHARS = 4000;

const Ids = z.array(z.string());

export const RoadmapState = z.object({
  vision: z.string(),
  request: z.string(),
  before: z.array(RoadmapItem),
  after: z.array(RoadmapItem).optional(),
  summary: z.string().optional(),
  /** `kept` are items that someone edited during the run, and that the specialist's change did not replace. */
  changes: z.object({ written: Ids, updated: Ids, deleted: Ids, kept: Ids }).optional(),
});
type State = z.infer<typeof RoadmapState>;

export const StoredOptions = z.object({ v: z.literal(1), visionId: z.string(), saved: z.boolean() });

export interface RoadmapOptions extends RunOptions {
  /** A saved vision's id, or the path of a result of `brain run --confirm`. */
  vision: string;
  /** What this pass is for. */
  request?: string | undefined;
  /** Allows a paid back end. */
  live?: boolean | undefined;
}

/** Reads and checks all that a run needs, so that bad input is refused before a run exists. */
export function planRoadmap(options: RoadmapOptions) {
  const { out = DEFAULT_OUT, request = '' } = options;
  if (request.length > MAX_REQUEST_CHARS) throw new InputError(`The request is over ${MAX_REQUEST_CHARS} characters.`);
  const { id, saved, text } = confirmedVision(out, options.vision);
  const { items, problems } = readRoadmap(out, id);
  if (problems.length > 0) throw new InputError(problems.join('\n'));
  checkMayAsk(PRODUCT_VISION, options);
  const start = { v: 1, vision: text, request: request.trim(), before: items };
  return {
    kind: 'roadmap',
    options: { v: 1, visionId: id, saved },
    inputs: { [PROMPT]: loadPrompt(PROMPT), 'start.json': toJson(start) },
  };
}

export const draft: FunctionStep<State> = {
  async run(state, context) {
    let items = new Map<string, RoadmapItem>();
    const { summary } = await askRole(context, PRODUCT_VISION, state, {
      name: 'roadmap',
      writes: 'roadmap',
      prompt: context.run.input(PROMPT) ?? '',
      reply: z.strictObject({ summary: z.string().min(1).max(2000) }),
      render: ({ vision, before, request }) => [
        tagged('vision', vision),
        tagged('roadmap', before.length > 0 ? JSON.stringify(before, null, 1) : 'There are no items yet.'),
        ...(request ? [tagged('request', request)] : []),
      ],
      open() {
        items = new Map(state.before.map((item) => [item.id, item]));
        return { tools: roadmapTools(items) };
      },
      check: () => (items.size > 0 ? [] : ['The roadmap is empty. Items are made with write_roadmap_item.']),
    });
    for (const item of items.values()) context.write(`roadmap/${item.id}.md`, formatItem(item));
    context.say(plural(items.size, 'item'));
    return { after: [...items.values()], summary };
  },
};

/** A run can wait for days, so its changes are merged into the files as they are now. A person's edit wins. */
export const save: FunctionStep<State> = {
  run({ before, after = [] }, { run, say }) {
    const { visionId } = StoredOptions.parse(run.options);
    const now = readRoadmap(run.out, visionId);
    // Links may be broken by a save that was cut short, which this one completes.
    const unreadable = now.problems.filter((problem) => !linkProblems(now.items).includes(problem));
    if (unreadable.length > 0) throw new InputError(unreadable.join('\n'));

    const merged = new Map(now.items.map((item) => [item.id, item]));
    const changes: NonNullable<State['changes']> = { written: [], updated: [], deleted: [], kept: [] };
    for (const id of new Set([...after, ...before].map((item) => item.id))) {
      const [old, next, current] = [before, after, now.items].map((items) => items.find((item) => item.id === id));
      const same = (a?: RoadmapItem, b?: RoadmapItem) => (a && formatItem(a)) === (b && formatItem(b));
      if (same(old, next)) continue;
      if (!same(current, old) && !same(current, next)) changes.kept.push(id);
      else if (next) {
        merged.set(id, next);
        changes[old ? 'updated' : 'written'].push(id);
      } else {
        merged.delete(id);
        changes.deleted.push(id);
      }
    }
    saveRoadmap(run.out, visionId, now.items, [...merged.values()]);
    say(`${changes.written.length} written, ${changes.updated.length} updated, ${changes.deleted.length} deleted`);
    return { changes };
  },
};
