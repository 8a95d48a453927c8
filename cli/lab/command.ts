import { type Command, Option } from 'commander';
import { withCommonFlags, withRunFlags } from '../options.ts';

const collect = (value: string, earlier: string[] = []) => [...earlier, value];
const commaList = (value: string, earlier: string[] = []) => [...earlier, ...value.split(',').map((id) => id.trim())];

const fixtures = () =>
  new Option('--fixtures <paths...>', 'YAML, JSON, JSONL, CSV or .xlsx files, folders or patterns');
const baseline = () => new Option('--baseline <report>', 'compare with a run, report or baseline; exit 1 if worse');

export function addLabCommands(program: Command): void {
  const lab = program
    .command('lab')
    .description('evaluate your prompts, functions, roles and workflows, or the Brain')
    .hook('preAction', async () => (await import('./tuning.ts')).tuneForShortRun());

  withRunFlags(lab.command('run'))
    .description('run the cases, judge them and write the reports; free unless --live is given')
    .option('--suite <file>', "prompts, providers, tests and assertions, in promptfoo's format")
    .addOption(fixtures())
    .option('--group <name>', 'only this group (repeatable)', collect)
    .option('--case <id>', 'only this case (repeatable)', collect)
    .option('--failed <report>', 'only the cases that did not pass in an earlier run')
    .option('--limit <n>', 'at most n cases, spread over the groups (default for the live Brain: 5)', Number)
    .option('--repeat <n>', 'run each case n times', Number)
    .addOption(baseline())
    .option('--target <module>', 'evaluate this module or workflow, in place of the Brain')
    .option('--role <name>', 'ask this role again what it was asked in the runs of --from')
    .option('--from <runs...>', 'run ids or folders')
    .option('--model <id>', 'with --role, another model')
    .option('--concurrency <n>', 'calls at once (default: 8)', Number)
    .option('--watch', 'run again when a file changes, without keys')
    .option('--live', 'call models; for the Brain, in every stage and as a judge')
    .option('--prompts <dir>', 'with --live, a folder whose agents/ files stand in for ours')
    .option('--no-cache', 'with --live, pay again for replies that are cached')
    .option('--dry-run', 'estimate the cost, and send nothing')
    .option('--batch', 'with --live, send the calls as batches, at half price')
    .option('--batch-ids <ids>', 'with --live, reuse these batches, from the extraction wave on', commaList)
    .option('--no-wait', 'with --batch, submit and exit 4; "resume" goes on')
    .option('--shard <i/n>', 'only part i of n, for a CI matrix; "lab merge" joins the parts')
    .option('--engine <name>', 'local, or temporal to have workers run the cases')
    .option('--shards <n>', 'with --engine temporal, how many parts (default: 4)', Number)
    .action(async (flags) =>
      flags.watch ? (await import('./watch.ts')).watch(flags) : (await import('./run.ts')).run(flags),
    );

  withRunFlags(lab.command('calibrate'))
    .description('hold a rubric or a judging role to your own labels, of texts or pictures')
    .requiredOption('--labels <file>', 'CSV, .xlsx, YAML, JSON or JSONL: an output and a label, or a, b and a label')
    .option('--rubric <text>', 'the rubric, or @FILE')
    .option('--role <name>', 'judge with the prompt and settings of this role')
    .option('--model <id>', 'another model for the judge')
    .option('--prompts <dir>', 'a folder whose agents/ files stand in for ours')
    .option('--threshold <score>', 'the least score, from 0 to 1, that passes', Number)
    .option('--pairs <n>', 'judge n pairs, drawn from single labels, in both orders', Number)
    .option('--min <value>', 'exit 1 if kappa or the rank correlation is lower', Number)
    .option('--limit <n>', 'at most n labels', Number)
    .option('--repeat <n>', 'judge each n times', Number)
    .addOption(baseline())
    .option('--concurrency <n>', 'calls at once (default: 8)', Number)
    .option('--live', 'call the judge')
    .option('--no-cache', 'pay again for replies that are cached')
    .option('--dry-run', 'estimate the cost, and send nothing')
    .option('--batch', 'with --live, send the calls as a batch, at half price')
    .action(async (flags) => (await import('./run.ts')).run(flags));

  withCommonFlags(lab.command('merge'))
    .description('join the shards of one suite into one run, with its reports and gate')
    .argument('<reports...>', 'run ids, run folders or full reports, in any order')
    .addOption(baseline())
    .option('--run-id <id>', 'a name for the new run')
    .action(async (reports, flags) => (await import('./run.ts')).merge(reports, flags));

  withCommonFlags(lab.command('rescore'))
    .description("judge a stored run again with today's judge, labels and gate; always free")
    .argument('<report>', 'a run id, or a full report')
    .addOption(fixtures())
    .option('--target <module>', 'take the scorers from this module')
    .addOption(baseline())
    .option('--config <file>', 'settings file (default: ./stagecraft.yaml)')
    .option('--run-id <id>', 'a name for the new run')
    .action(async (report, flags) => (await import('./run.ts')).rescore(report, flags));

  withCommonFlags(lab.command('compare'))
    .description('show paired differences between two runs; exit 1 if the second is worse')
    .argument('<before>', 'a run id, a report or a baseline')
    .argument('<after>', 'the same')
    .action(async (before, after, flags) => (await import('./reports.ts')).compareRuns(before, after, flags));

  withCommonFlags(lab.command('baseline'))
    .description('promote a report to a baseline file, to keep in version control')
    .argument('<report>', 'a run id, or a full report')
    .option('--to <file>', 'where to write it', 'lab-baseline.json')
    .option('--force', 'also when the run did not meet the gate')
    .action(async (report, flags) => (await import('./reports.ts')).promote(report, flags));

  withCommonFlags(lab.command('compact'))
    .description('make compact.json and dashboard.md again from a full report')
    .argument('<report>', 'a run id, or a full report')
    .option('--to <dir>', 'where to write them (default: beside the report)')
    .action(async (report, flags) => (await import('./reports.ts')).compact(report, flags));
}
