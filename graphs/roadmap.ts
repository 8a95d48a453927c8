import { updateSession } from '../nodes/brain/session/store.ts';
import { showRoadmap } from '../nodes/roadmap/display.ts';
import {
  draft,
  PRODUCT_VISION,
  PROMPT,
  planRoadmap,
  type RoadmapOptions,
  RoadmapState,
  StoredOptions,
  save,
} from '../nodes/roadmap/steps.ts';
import { startRun } from '../runtime/journal/run.ts';
import { spendOf } from '../runtime/models/spend.ts';
import { loadPrompt } from '../runtime/prompts.ts';
import { defineWorkflow } from '../runtime/workflow/define.ts';
import { execute } from '../runtime/workflow/execute.ts';

export const roadmap = defineWorkflow({
  kind: 'roadmap',
  state: RoadmapState.shape,
  views: ['roadmap'],
  roles: { [PRODUCT_VISION.name]: { ...PRODUCT_VISION, prompt: PROMPT, writes: ['roadmap'] } },
  settings: ({ options }) => StoredOptions.parse(options),
  initial: ({ input }) => RoadmapState.parse(JSON.parse(input('start.json') ?? 'null')),
  async open(run, { visionId, saved }) {
    // The run is noted first, so that its cost and its files are the vision's even if it never ends.
    if (saved) {
      await updateSession(run.out, { id: visionId }, (it) => ({ ...it, runIds: [...new Set([...it.runIds, run.id])] }));
    }
    return { run, visionId };
  },
  prompts: (_, overlay) => ({ [PROMPT]: loadPrompt(PROMPT, [...overlay, '.']) }),
  steps: { draft, save },
  routes: { start: 'draft', draft: 'save', save: 'end' },
  result: ({ summary = '', changes }, { run, visionId }) => ({
    visionId,
    summary,
    ...changes,
    spend: spendOf(run.journal.events),
  }),
  show: showRoadmap,
});

/** Has the Product vision specialist write a confirmed vision's roadmap, or bring it up to date. */
export const runRoadmap = async (options: RoadmapOptions) =>
  startRun(planRoadmap(options), options, (run) => execute(roadmap, run));
