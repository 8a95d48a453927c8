import { join } from 'node:path';
import fs from 'fs-extra';
import { isIncomplete } from '../../../browser/findings.ts';
import { copyTree, isInside, listTree, posixPath, writeAtomic } from '../../../runtime/files.ts';
import { tagged } from '../../../runtime/prompts.ts';
import { askRole } from '../../../runtime/roles/ask.ts';
import { bullets, plural } from '../../../runtime/text.ts';
import { findingText } from '../../site/evidence.ts';
import { fileTools } from '../../site/file-tools.ts';
import { type Change, changesBetween, gitPatch, writeChanges } from '../../site/patch.ts';
import { listProject } from '../../site/project-files.ts';
import { resolveRoots } from '../../site/roots.ts';
import { reportWithheld } from '../../site/withheld.ts';
import { evidenceOf, wasSeen } from '../evidence.ts';
import { FIXED, inFormOf, isPageSource, isText, ORIGINAL, plainForm, refusalsOf, WORKSPACE } from '../fix/editable.ts';
import { picture } from '../lenses/blind.ts';
import type { Review, ReviewStep } from '../review.ts';
import { FIXER, FixReport, promptPath } from '../roles.ts';
import { isOpen } from '../state.ts';

export const PATCH = 'fix/fix.patch';
export const BATCH = 'fix/batch.json';

/** What one batch can be expected to mend, and what the file tools will hold. */
const MAX_FINDINGS = 60;
const MAX_PICTURES = 12;
const MAX_FILES = 1500;
const MAX_LISTED_FILES = 150;

/** The open findings of all pages, primary ones first. A cause that several pages share is one job. */
function jobsOf(review: Review) {
  const all = review.numbers
    .filter((n) => wasSeen(review, n))
    .flatMap((n) => {
      const { findings, captures } = evidenceOf(review, n);
      return findings.filter((f) => isOpen(f) && !isIncomplete(f)).map((finding) => ({ n, finding, captures }));
    });
  const groups = new Map<string, (typeof all)[number] & { pages: string[] }>();
  for (const job of all) {
    const key = `${job.finding.signature} ${job.finding.message} ${job.finding.places}`;
    const page = review.page(job.n);
    const name = page.kind === 'file' ? `site/${posixPath(review.fixRoot, join(page.root, page.entry))}` : page.page;
    groups.set(key, { ...job, ...groups.get(key), pages: [...(groups.get(key)?.pages ?? []), name] });
  }
  const rank = ({ finding }: (typeof all)[number]) => (finding.severity === 'primary' ? 0 : 1);
  return [...groups.values()].sort((a, b) => rank(a) - rank(b)).slice(0, MAX_FINDINGS);
}

const projectOf = ({ fixRoot, run }: Review) => listProject(fixRoot, { out: run.out });

/** Keeps the user's source as it is now. The patch is made against this, whatever happens to the files later. */
export const copy: ReviewStep = {
  run(_, context, review) {
    const toFix = jobsOf(review).length;
    if (toFix === 0) return { toFix };
    fs.emptyDirSync(review.path(ORIGINAL));
    const project = projectOf(review);
    const source = project.files.filter(isPageSource).slice(0, MAX_FILES);
    reportWithheld(context, project, source);
    for (const path of source) {
      const bytes = fs.readFileSync(join(review.fixRoot, path));
      if (isText(bytes)) writeAtomic(review.path(`${ORIGINAL}/${path}`), bytes);
    }
    context.keepTree(ORIGINAL);
    context.say(`${plural(listTree(review.path(ORIGINAL)).length, 'file')} copied, for ${plural(toFix, 'finding')}`);
    return { toFix };
  },
};

function briefing(review: Review) {
  const jobs = jobsOf(review);
  const screens = new Map<string, string>();
  const findings = jobs.map(({ finding, pages, captures }) => {
    const [box] = finding.boxes ?? [];
    const tile = box && captures.find(({ viewport }) => viewport.name === box.viewport)?.tiles[box.tile];
    if (tile) screens.set(tile, `${pages[0]}, ${box.viewport}, screen ${box.tile + 1}`);
    const shown = tile ? ` (${box.viewport} screen ${box.tile + 1}, at ${Math.round(box.x)},${Math.round(box.y)})` : '';
    return `On ${pages.slice(0, 5).join(', ')}${shown}: ${findingText(finding)}${finding.fix ? ` Suggested: ${finding.fix}` : ''}`;
  });
  return {
    design: jobs[0] && review.contextOf(review.page(jobs[0].n)).design,
    findings: bullets(findings),
    files: listTree(review.path(ORIGINAL), 'site/').slice(0, MAX_LISTED_FILES).join('\n'),
    screenshots: [...screens].slice(0, MAX_PICTURES).map(([path, label]) => picture(review, label, path)),
  };
}

/** What the fixer changed, without the differences of form between its folder and the user's files. */
const editsOf = (review: Review): Change[] =>
  changesBetween(review.path(ORIGINAL), review.path(WORKSPACE))
    .map(({ path, before, after }) => ({ path, before, after: after === null ? null : inFormOf(before, after) }))
    .filter(({ before, after }) => before !== after);

/** Git reads a patch's paths from the top of the repository, and outside one from the folder that it runs in. */
function patchBase({ fixRoot, plan }: Review): string {
  const repository = resolveRoots(fixRoot).repository.path;
  return fs.existsSync(join(repository, '.git')) || !isInside(plan.cwd, fixRoot) ? repository : plan.cwd;
}

export const fix: ReviewStep = {
  async run(_, context, review) {
    const site = review.path(WORKSPACE);
    const editable = new Set(listTree(review.path(ORIGINAL)));
    // Whatever a crash left here is rebuilt from the journal.
    fs.emptyDirSync(site);
    for (const path of editable) {
      fs.outputFileSync(join(site, path), plainForm(fs.readFileSync(review.path(`${ORIGINAL}/${path}`), 'utf8')));
    }
    const whole = projectOf(review);
    const project = { ...whole, files: whole.files.filter((path) => !editable.has(path)) };

    const { summary } = await askRole(context, FIXER, briefing(review), {
      name: 'fix',
      writes: 'site',
      prompt: review.run.input(promptPath('fixer')) ?? '',
      reply: FixReport,
      render: ({ design, files, findings, screenshots }) => [
        ...(design ? [tagged('design_system', design)] : []),
        tagged('files', files),
        ...screenshots,
        tagged('findings', findings),
      ],
      folders: { project, workspace: WORKSPACE },
      open: () => ({ tools: fileTools({ project, site }) }),
      check: () => refusalsOf(editsOf(review), review.fixRoot, site),
    });

    const changes = editsOf(review);
    copyTree(review.path(ORIGINAL), review.path(FIXED));
    writeChanges(review.path(FIXED), changes);
    context.keepTree(FIXED);
    fs.removeSync(site);

    const base = patchBase(review);
    const prefix = posixPath(base, review.fixRoot).replace(/.$/, '$&/');
    context.writeJson(BATCH, {
      version: 1,
      summary,
      patch: changes.length > 0 ? context.write(PATCH, gitPatch(changes, prefix)) : null,
      applyIn: posixPath(review.plan.cwd, base) || '.',
      files: changes.map(({ path }) => prefix + path),
    });
    context.say(`${plural(changes.length, 'file')} changed on the copy`);
    return { changedFiles: changes.length };
  },
};
