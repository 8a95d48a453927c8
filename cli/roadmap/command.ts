import type { Command } from 'commander';
import { withCommonFlags, withRunFlags } from '../options.ts';

const VISION = 'the id of a saved vision, or a result file of "brain run --confirm"';

export function addRoadmapCommand(program: Command): void {
  const roadmap = program.command('roadmap').description("print a vision's roadmap as a tree, or have one written");

  withCommonFlags(roadmap.command('show', { isDefault: true }))
    .description('print the tree; exit 2 on a cycle or a missing requirement')
    .argument('[vision]', `${VISION} (default: every roadmap)`)
    .action(async (vision, flags) => (await import('./show.ts')).show(vision, flags));

  withRunFlags(roadmap.command('write'))
    .description('have the Product vision specialist write, update and delete items')
    .argument('<vision>', VISION)
    .option('--request <text>', 'what this pass is for')
    .option('--live', 'pay for the model calls')
    .action(async (vision, flags) => (await import('./write.ts')).write(vision, flags));
}
