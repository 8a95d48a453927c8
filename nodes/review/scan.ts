import { dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { AppFailure } from '../../browser/app/start.ts';
import { installHint } from '../../browser/find.ts';
import { isIncomplete, mergeFindings } from '../../browser/findings.ts';
import { inspect } from '../../browser/inspect.ts';
import type { Finding, Inspection } from '../../browser/types.ts';
import type { StepContext } from '../../runtime/journal/step.ts';
import { plural } from '../../runtime/text.ts';
import { findFiles, type Page, type Target } from '../site/targets.ts';
import { applyWaivers } from '../site/waivers.ts';
import { withSources } from './locate.ts';
import type { Review } from './review.ts';
import { pageLoadFinding, sourceChecks } from './source-checks.ts';
import { isVerified, type Scan } from './state.ts';

type Scanned = Scan & Pick<Inspection, 'links'>;

const NOTHING: Scan = {
  version: 1,
  error: null,
  detector: 'fallback',
  findings: [],
  captures: [],
  skipped: [],
  notes: [],
  pageText: '',
};

/** A page that never arrived is the user's bad input. One that arrived and then hung is a page with a defect. */
const neverArrived = ({ rule, message }: Finding): boolean =>
  rule === 'page-load' && /^The (page did not load|site has no)/.test(message);

/** A folder stands for its index page, which its owner may not expect. */
function otherPagesNote(page: Page): string[] {
  if (page.kind !== 'file' || !page.isFolder) return [];
  const others = findFiles('**/*.html', dirname(join(page.root, page.entry))).length - 1;
  const pattern = `${page.target.replace(/\/$/, '')}/**/*.html`;
  return others > 0
    ? [
        `Only index.html was reviewed. To include ${plural(others, 'other page')}, name "${pattern}", or follow its links with --crawl.`,
      ]
    : [];
}

function captureNotes(inspection: Inspection | undefined): string[] {
  if (!inspection) return [`There is no browser, so only the source was checked. To get one: ${installHint()}`];
  const { ledTo } = inspection.links ?? {};
  const limits = inspection.captures.flatMap(
    ({ viewport: { name, verified, measuredWidth }, rendered, truncated, tiles }) => {
      if (!verified) return `The browser gave ${measuredWidth} px for the ${name} viewport, so that one is missing.`;
      if (!rendered) return `The page was not rendered at the ${name} viewport, so the source checks were added.`;
      return truncated ? `At the ${name} viewport the pictures end after ${plural(tiles.length, 'screen')}.` : [];
    },
  );
  return ledTo ? [`The address led on to ${ledTo}, so that is the page which was reviewed.`, ...limits] : limits;
}

/** Loggers colour their console errors. */
const withoutColours = (finding: Finding): Finding => ({
  ...finding,
  message: stripVTControlCharacters(finding.message),
});

const unreviewed = (error: string): Scan => ({ ...NOTHING, error, findings: [pageLoadFinding(error)] });

async function scanPage(review: Review, context: StepContext, page: Page, folder: string, hasBrowser: boolean) {
  const { design, waivers } = review.contextOf(page);
  const inspection = hasBrowser
    ? await review.withUrl(page, async (url) =>
        inspect(await review.browser(), url, { ...review.tabs, designMd: design, zones: false }),
      )
    : undefined;
  const seen = review.app.portableFindings(inspection?.findings ?? []);
  const captures = (inspection?.captures ?? []).map(({ viewport, rendered, truncated, tiles }) => ({
    viewport,
    rendered,
    truncated,
    offsets: tiles.map(({ y }) => y),
    tiles: tiles.map(({ png }, index) => context.write(`${folder}/${viewport.name}-${index + 1}.png`, png)),
  }));

  const read = isVerified({ captures }) || seen.some(neverArrived) ? [] : await sourceChecks(review, page);
  // Where a viewport did render, the browser's word on a rule is the better one.
  const all = mergeFindings([...seen, ...read.filter(({ rule }) => !seen.some((other) => other.rule === rule))]);
  const absent = captures.some(({ rendered }) => rendered) ? undefined : all.find(neverArrived);
  if (absent) {
    const error = [absent.message, await review.app.failure()].filter(Boolean).join(' ');
    return { ...NOTHING, error, findings: [absent] };
  }

  const findings = all.flatMap((finding) =>
    applyWaivers([withoutColours(finding)], isIncomplete(finding) ? [] : waivers),
  );
  return {
    ...NOTHING,
    captures,
    detector: inspection?.detector ?? 'fallback',
    skipped: inspection?.skipped ?? [],
    pageText: inspection?.visibleText ?? '',
    notes: [...captureNotes(inspection), ...(review.plan.maxPages ? [] : otherPagesNote(page))],
    links: inspection?.links,
    findings: withSources(findings, page, review.plan.cwd).map((finding, index) => {
      const png = inspection?.crops[finding.signature];
      return png ? { ...finding, crop: context.write(`${folder}/finding-${index + 1}.png`, png) } : finding;
    }),
  };
}

/** Takes a complete snapshot of a target into `folder`. Only a fault of ours throws: a page's own is a finding. */
export async function scanTarget(
  review: Review,
  context: StepContext,
  { target, folder, hasBrowser }: { target: Target; folder: string; hasBrowser: boolean },
): Promise<Scanned> {
  const { links, ...scan }: Scanned =
    target.kind === 'invalid'
      ? unreviewed(target.problem)
      : await scanPage(review, context, target, folder, hasBrowser).catch((error) => {
          if (error instanceof AppFailure) return unreviewed(error.message);
          throw error;
        });
  context.writeJson(`${folder}/scan.json`, scan);
  return { ...scan, links };
}
