import { WORKFLOWS } from '../../graphs/registry.ts';
import { plain, print, printJson } from '../../runtime/terminal.ts';
import { mermaid } from '../../runtime/workflow/diagram.ts';
import { loadWorkflow, promptsOf } from '../../runtime/workflow/load.ts';
import { edgesOf } from '../../runtime/workflow/routes.ts';
import type { CommonFlags } from '../options.ts';

async function checked(file: string) {
  const { workflow, source } = await loadWorkflow(file);
  promptsOf(workflow, source.folder);
  return workflow;
}

export async function graph(named: string, { json }: CommonFlags): Promise<void> {
  const workflow = WORKFLOWS.get(named) ?? (await checked(named));
  if (json) printJson({ kind: workflow.kind, start: workflow.routes.start, edges: edgesOf(workflow) });
  else print(plain(mermaid(workflow)));
}
