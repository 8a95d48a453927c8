import fs from 'fs-extra';
import { copyTree } from '../../../runtime/files.ts';
import type { StepContext } from '../../../runtime/journal/step.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { threadOf } from '../../../runtime/roles/attempts.ts';
import { tagOf } from '../../../runtime/workflow/fields.ts';
import { findingText } from '../../site/evidence.ts';
import { fileTools } from '../../site/file-tools.ts';
import { keepTextForms, strayChanges, undoStrayChanges } from '../overhaul/source.ts';
import { startFinding } from '../scan.ts';
import { ORIGINAL } from '../sites.ts';
import { teamTools } from '../specialists/team.ts';
import type { DesignFlag, State } from '../state.ts';
import type { Studio } from '../studio.ts';
import { type KnownFields, readableProject, renderFor } from './fields.ts';
import { BuildReport } from './replies.ts';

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
  fields: KnownFields;
  state: State;
  /** Why the build does not start. It holds ports and times, which differ after a resume. */
  startLog?: string;
}

/** A few ignored files may be meant for the page. Many are a tool's output, and not worth a second call. */
const MAX_ADVISED_STRAYS = 3;

async function askBuilder(studio: Studio, context: StepContext, job: Job, asked: string): Promise<BuildReport> {
  const { task, item, tree, instructions, fields, state, startLog } = job;
  const site = studio.path(tree);
  const role = studio.role('builder');
  const { entry } = studio.sites;
  const hasEntry = () => studio.options.target?.start || fs.existsSync(`${site}/${entry}`);
  const report = await askRole(context, role, fields, {
    name: task,
    item,
    writes: 'site',
    prompt: studio.prompt('builder'),
    reply: BuildReport,
    render: renderFor(asked),
    folders: { project: readableProject(studio, role.tools), workspace: tree },
    open: () => ({
      content:
        startLog && role.reads.includes('mechanicalFindings') ? [tagged(tagOf('mechanicalFindings'), startLog)] : [],
      tools: [...fileTools({ project: studio.project, site }), ...teamTools({ studio, state, tree })],
    }),
    check: () => (hasEntry() ? [] : [`site/${entry} does not exist. The site starts there.`]),
    advise(reply) {
      const strays = strayChanges(studio, tree);
      return [
        ...flagsOf(reply, instructions).flatMap(({ status }, index) =>
          status === 'unexplained'
            ? [`Instruction ${index + 1} is neither built nor explained. Build it, or give the reason.`]
            : [],
        ),
        ...(strays.length > MAX_ADVISED_STRAYS ? [] : strays).map(
          ({ path, reason }) =>
            `Your change to site/${path} will be undone, as ${reason}. Make the page work without it.`,
        ),
      ];
    },
  });
  keepTextForms(studio, tree);
  undoStrayChanges(studio, tree);
  return report;
}

export async function runBuilder(studio: Studio, context: StepContext, job: Job) {
  const { task, item, tree, base, instructions, fields, state } = job;
  // Whatever a crash left here is rebuilt from the journal, so a folder that merely exists counts for nothing.
  if (base) copyTree(studio.path(base), studio.path(tree));
  else fs.emptyDirSync(studio.path(tree));
  let report = await askBuilder(studio, context, job, task === 'build' && base && base !== ORIGINAL ? 'revise' : task);

  // A build that does not start cannot be evaluated, which would end the run over a typing slip.
  const repair = item ? `${item}-repair` : 'repair';
  const failure = state.hasBrowser && (await studio.sites.failureOf(tree));
  if (failure && studio.canAsk('builder', threadOf(context, task, repair))) {
    studio.run.journal.append({ type: 'notice', message: 'The build does not start, so it goes back with the log.' });
    const told = { ...fields, baselineFindings: undefined, mechanicalFindings: undefined };
    const startLog = findingText(startFinding(failure));
    const asked = task === 'build' ? 'revise' : task;
    const repaired = await askBuilder(studio, context, { ...job, item: repair, fields: told, startLog }, asked);
    report = { ...repaired, summary: `${report.summary} ${repaired.summary}` };
  }
  return { summary: report.summary, flags: flagsOf(report, instructions), treeHash: context.keepTree(tree) };
}
