import { existsSync } from 'node:fs';
import colors from 'picocolors';
import { type Lane, placesOf, type Route, routeRequest } from '../../nodes/studio/routing/route.ts';
import { InputError } from '../../runtime/errors.ts';
import { listRuns } from '../../runtime/journal/store.ts';
import { plain, print, printError, printJson } from '../../runtime/terminal.ts';
import { readText } from '../../runtime/text.ts';
import { type Brief, briefOf } from './brief.ts';
import type { StudioFlags } from './command.ts';

type RouteFlags = StudioFlags & { lane?: Lane; dryRun?: boolean };

const NAMES: Record<Lane, string> = {
  studio: 'Studio',
  review: 'Review',
  'design-system': 'Design system',
  meta: 'Meta',
  correction: 'a narrow correction',
};
const MAX_REQUEST_BYTES = 100_000;
const HERE = 'index.html';

const LANES = `  studio         makes a new surface, or redesigns one
  review         audits a page, free, and changes nothing
  design-system  extracts tokens and a DESIGN.md
  meta           reports on your earlier runs`;

function routeOf(request: string, { lane: chosen, target, start, brief }: RouteFlags): Route {
  const given = target ?? (start && placesOf(request).length === 0 ? '.' : undefined);
  const read = routeRequest(request, given);
  if (read.lane && !chosen) return read;
  const lane = chosen ?? (brief && !read.lane && read.fits.length === 0 ? 'studio' : undefined);
  if (!lane) {
    const fits = read.lane ? [] : read.fits.map((name) => NAMES[name]);
    const doubt = fits.length > 0 ? `could be ${fits.join(' or ')}` : 'does not say which lane it is for';
    throw new InputError(`The request ${doubt}. Choose one with --lane:\n${LANES}`);
  }
  // An address in a brief may be only an example, so a brief has a target only when one is given.
  const named = read.lane === lane ? read.targets : chosen ? placesOf(request) : [];
  const targets = given ? [given] : named;
  const baseline = lane === 'studio' && ((read.lane && read.baseline) || targets.length > 0);
  return {
    lane,
    baseline,
    targets,
    why: chosen ? `--lane ${lane} was given.` : 'It was given as a brief, and names no other job.',
  };
}

async function follow({ lane, baseline, targets }: Route, request: string, flags: RouteFlags, brief: Brief) {
  const { start, offline, project, extend: _extend, ...rest } = flags;
  const pages = targets.length > 0 || !existsSync(HERE) ? targets : ['.'];
  const needed = (found: string[]) => {
    if (found.length > 0) return found;
    throw new InputError('The request names no page, folder or address to work on. Add --target PATH or --target URL.');
  };
  const runs = listRuns(flags.out).filter((id) =>
    /\W/.test(id) ? request.includes(id) : new RegExp(`\\b(run ${id}|${id} run)\\b`).test(request),
  );
  const site = { ...rest, start, offline, root: start && project };

  if (lane === 'studio') {
    const [target, ...more] = baseline ? needed(pages) : [];
    if (more.length > 0) throw new InputError(`The request names ${targets.join(' and ')}. Choose one with --target.`);
    // With --start, "." stood in for the project.
    const named = start && target === '.' ? flags.target : target;
    return (await import('./run.ts')).startStudio(brief, { ...flags, target: named });
  }
  if (lane === 'meta') return (await import('../meta/report.ts')).metaReport(runs, flags);
  const routes = start && project && pages[0] === '.' ? ['/'] : pages;
  if (lane === 'design-system') {
    const accepted = (await import('../../nodes/site/published.ts')).readPublished(flags.out)?.runId;
    const sources = [runs.slice(0, 1), targets.length === 0 && accepted ? [accepted] : [], routes].find(
      ({ length }) => length,
    );
    return (await import('../design-system/run.ts')).designSystem(needed(sources ?? []), site);
  }
  if (lane === 'review' || pages.length > 0) return (await import('../review/run.ts')).review(needed(routes), site);
  if (!flags.json) print('Nothing was run. Make the change in your editor, then check it with "stagecraft review".');
}

/** `studio "REQUEST"`: says which lane the request belongs to, and why, and then runs that lane. */
export async function studioRoute(words: readonly string[], flags: RouteFlags): Promise<void> {
  const brief = await briefOf(words, flags.brief);
  const request = typeof brief === 'string' ? brief : readText(brief.file, MAX_REQUEST_BYTES);
  if (!request.trim()) throw new InputError('The request is empty.');
  if (Buffer.byteLength(request) > MAX_REQUEST_BYTES)
    throw new InputError('The request is over the limit of 100,000 bytes.');

  const route = routeOf(request, flags);
  if (flags.json) printJson({ status: 'routed', ...route });
  else {
    const on = route.targets.length > 0 ? `, on ${route.targets.join(', ')}` : '';
    const heading = colors.bold(`Lane: ${NAMES[route.lane]}${route.baseline ? ' with a baseline' : ''}${plain(on)}`);
    const other = flags.lane ? '' : '\n  --lane chooses another.';
    (flags.dryRun ? print : printError)(`${heading}\n  ${plain(route.why)}${other}`);
  }
  if (!flags.dryRun) await follow(route, request, flags, brief);
}
