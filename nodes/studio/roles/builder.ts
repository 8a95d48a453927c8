import fs from 'fs-extra';
import { copyTree } from '../../../runtime/files.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { fileTools } from '../../../runtime/roles/file-tools.ts';
import { bullets } from '../../../runtime/text.ts';
import { findingText } from '../documents.ts';
import type { DesignFlag, Scan } from '../state.ts';
import type { Studio } from '../studio.ts';
import { type Dossier, renderFor } from './dossier.ts';
import { BuildReport } from './replies.ts';

/** How to serve a tree that the Builder made. */
export const serveSpec = (tree: string) => ({ version: 1, kind: 'static', root: tree, entry: 'index.html' });

export const openFindingsText = (scan: Scan | undefined): string =>
  bullets((scan?.findings ?? []).filter(({ status }) => status === 'open').map(findingText));

function flagsOf(report: BuildReport, instructions: readonly string[]): DesignFlag[] {
  return instructions.map((instruction, index) => {
    const flag = report.flags.find((candidate) => candidate.instruction === index + 1);
    const explained = flag && (flag.status === 'built' || flag.reason.trim());
    return { instruction, status: explained ? flag.status : 'unexplained', reason: flag?.reason.trim() ?? '' };
  });
}

interface Job {
  task: 'build' | 'correct';
  item?: string;
  /** Relative to the run: where to build, and the tree to start from. */
  tree: string;
  base: string | undefined;
  instructions: readonly string[];
  dossier: Dossier;
}

/** The project as a folder, for a role that is granted a way to read it. */
export const readableProject = (studio: Studio, tools: readonly string[]) =>
  tools.includes('read_file') ? studio.project : undefined;

export async function runBuilder(
  studio: Studio,
  context: StepContext,
  { task, item, tree, base, instructions, dossier }: Job,
) {
  const site = studio.path(tree);
  // Whatever a crash left here is rebuilt from the journal, so a folder that merely exists counts for nothing.
  if (base) copyTree(studio.path(base), site);
  else fs.emptyDirSync(site);

  const role = studio.role('builder');
  const report = await askRole(context, role, dossier, {
    name: task,
    item,
    writes: 'site',
    prompt: studio.prompt('builder'),
    reply: BuildReport,
    render: renderFor(task === 'build' && base ? 'revise' : task),
    folders: { project: readableProject(studio, role.tools), workspace: tree },
    open: () => ({ tools: fileTools({ project: studio.project, site }) }),
    check: () =>
      fs.existsSync(`${site}/index.html`) ? [] : ['site/index.html does not exist. The site starts there.'],
    advise: (reply) =>
      flagsOf(reply, instructions).flatMap(({ status }, index) =>
        status === 'unexplained'
          ? [`Instruction ${index + 1} is neither built nor explained. Build it, or give the reason.`]
          : [],
      ),
  });
  return { summary: report.summary, flags: flagsOf(report, instructions), treeHash: context.keepTree(tree) };
}
