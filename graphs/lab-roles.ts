// The Lab's commands that are about the roles of other workflows, and so need the registry.
import { calibrationMaterial } from '../nodes/lab/calibration/material.ts';
import { WAVES } from '../nodes/lab/live/waves.ts';
import type { ReadMaterial } from '../nodes/lab/prepare.ts';
import { roleMaterial } from '../nodes/lab/replay/material.ts';
import type { StoredCaller } from '../nodes/lab/suite/schema.ts';
import { findRole } from '../nodes/prompts/library.ts';
import { loadPrompt } from '../runtime/prompts.ts';
import type { RunRecord } from '../runtime/workflow/record.ts';
import { WORKFLOWS, workflowOf } from './registry.ts';
import { workflowToRun } from './runs.ts';

/** A role by its name, with the settings and the prompt that it has today. */
function judgingRole(typed: string, overlay: string[]): { caller: StoredCaller; prompt: string } {
  const wave = Object.values(WAVES).find(
    ({ prompt, role }) => role().name === typed || prompt === `agents/${typed}.md`,
  );
  const { id, name, path } = findRole(wave?.prompt ?? typed, '.');
  const roles = WORKFLOWS.get(id.split('/')[0] ?? '')?.roles ?? {};
  // Review's lenses are one role with a prompt for each.
  const known = [name, 'lens'].find((each) => Object.hasOwn(roles, each)) ?? name;
  const { tier = 'standard', model, backend = 'openai' } = wave?.role() ?? roles[known] ?? {};
  return {
    caller: { name: wave?.role().name ?? known, tier, model, backend },
    prompt: loadPrompt(path, [...overlay, '.']),
  };
}

const followedBy = async (record: RunRecord) => (workflowOf(record) ? workflowToRun(record) : undefined);

export const materialFor: ReadMaterial = (options, config) => {
  const { labels, role, prompts } = options;
  if (labels === undefined) return roleMaterial(options, config, followedBy);
  return calibrationMaterial({ ...options, labels }, role ? judgingRole(role, [prompts ?? []].flat()) : undefined);
};
