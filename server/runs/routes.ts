import { Readable } from 'node:stream';
import fs from 'fs-extra';
import { Hono } from 'hono';
import { z } from 'zod';
import { drawDifference } from '../../browser/difference.ts';
import { auditRun } from '../../graphs/verify.ts';
import { DamageError } from '../../runtime/errors.ts';
import { toJson } from '../../runtime/files.ts';
import { ATTESTATION_FILE } from '../../runtime/journal/attestation.ts';
import { JOURNAL_FILE } from '../../runtime/journal/journal.ts';
import { SUMMARY_FILE, summarise } from '../../runtime/journal/summary.ts';
import { HttpError, jsonBody, queryOf } from '../http.ts';
import { callOf, callsOf } from '../views/calls.ts';
import { filesOf, timelineOf } from '../views/contents.ts';
import { fileIn } from '../views/files.ts';
import { below, folderOf, openRun, RUN_STATUSES } from '../views/folder.ts';
import { listOf } from '../views/list.ts';
import { matcherFor, pageOf, searchable } from '../views/paging.ts';
import { partingOf } from '../views/parting.ts';
import { targetOf } from '../views/review.ts';
import type { Workspace } from '../workspace.ts';
import { createAppPreview } from './app-preview.ts';
import { detailOf } from './detail.ts';
import { launcherOf } from './launcher.ts';
import { filesInPatch } from './patch.ts';
import { createPreviews } from './previews.ts';
import { missingAs404, Paged, Search } from './shared.ts';
import { ResumeRequest, resumeRun, StudioRequest, startStudio } from './start.ts';

const Filter = Paged.extend({ kind: Search, status: z.enum(RUN_STATUSES).optional(), search: Search, like: Search });
const Png = z.string().endsWith('.png');
const OnePath = z.strictObject({ path: z.string() });

/** The journal holds no hash of these. One is a chain, and the other is signed. */
const SELF_CHECKING = [JOURNAL_FILE, ATTESTATION_FILE];

/** Whatever else a file holds, HTML and SVG too, it is sent from this origin as plain text. */
const typeOf = (path: string) => (path.endsWith('.png') ? 'image/png' : 'text/plain; charset=utf-8');

export function runRoutes(workspace: Workspace) {
  const { out } = workspace;
  const launcher = launcherOf(workspace);
  const previewUrl = createPreviews(workspace);
  const app = createAppPreview(workspace);

  return new Hono()
    .onError(missingAs404)
    .get('/runs', queryOf(Filter), async (c) => c.json(await listOf(out, c.req.valid('query'))))
    .post('/runs', jsonBody(StudioRequest), async (c) =>
      c.json({ runId: await startStudio(workspace, c.req.valid('json')) }, 201),
    )
    .get('/runs/:id', (c) => {
      const runId = c.req.param('id');
      try {
        const run = openRun(out, runId);
        return c.json({ ...detailOf(run, out), canStop: run.status === 'running' && launcher.has(runId) });
      } catch (error) {
        if (!(error instanceof DamageError)) throw error;
        return c.json({ runId, status: 'damaged' as const, message: error.message });
      }
    })
    .post('/runs/:id/resume', jsonBody(ResumeRequest), async (c) => {
      await resumeRun(workspace, c.req.param('id'), c.req.valid('json'), app.makeWayFor);
      return c.json({ runId: c.req.param('id') }, 202);
    })
    .post('/runs/:id/stop', async (c) => {
      const runId = c.req.param('id');
      if (!launcher.has(runId))
        throw new HttpError(409, 'Only a run that this workspace is running can be stopped here.');
      await launcher.stop(runId);
      return c.json({ runId });
    })
    .post('/runs/:id/verify', (c) => {
      const { ok, problems, checked } = auditRun(folderOf(out, c.req.param('id')), { out });
      return c.json({ ok, problems, checked });
    })
    .post('/runs/:id/preview', jsonBody(OnePath), async (c) =>
      c.json({ url: await previewUrl(openRun(out, c.req.param('id')), c.req.valid('json').path) }),
    )
    .get('/runs/:id/app', (c) => c.json({ app: app.of(c.req.param('id')) }))
    .post('/runs/:id/app', jsonBody(OnePath), async (c) => {
      await app.start(openRun(out, c.req.param('id')), c.req.valid('json').path);
      return c.json({ app: app.of(c.req.param('id')) });
    })
    .delete('/runs/:id/app', async (c) => {
      await app.stop(c.req.param('id'));
      return c.json({ app: null });
    })
    .get('/runs/:id/diff', queryOf(Paged.extend({ with: z.string() })), (c) => {
      const query = c.req.valid('query');
      return c.json(partingOf(openRun(out, c.req.param('id')), openRun(out, query.with), query.page));
    })
    .get('/runs/:id/timeline', queryOf(Paged), (c) =>
      c.json(pageOf(timelineOf(openRun(out, c.req.param('id'))), c.req.valid('query').page)),
    )
    .get('/runs/:id/calls', queryOf(Paged.extend({ role: Search })), (c) => {
      const { role, page } = c.req.valid('query');
      const calls = callsOf(openRun(out, c.req.param('id')));
      return c.json(
        pageOf(
          calls.filter((call) => !role || call.role === role),
          page,
        ),
      );
    })
    .get('/runs/:id/calls/:name', (c) => c.json(callOf(openRun(out, c.req.param('id')), c.req.param('name'))))
    .get('/runs/:id/targets/:number{[0-9]+}', (c) =>
      c.json(targetOf(openRun(out, c.req.param('id')), Number(c.req.param('number')))),
    )
    .get('/runs/:id/files', queryOf(Paged.extend({ search: Search })), (c) => {
      const { search, page } = c.req.valid('query');
      const matches = matcherFor(search);
      const files = filesOf(openRun(out, c.req.param('id')));
      return c.json(
        pageOf(
          files.filter(({ path }) => matches(searchable(path))),
          page,
        ),
      );
    })
    .get('/runs/:id/file', queryOf(OnePath), (c) => {
      const { path } = c.req.valid('query');
      const run = openRun(out, c.req.param('id'));
      if (path === SUMMARY_FILE) return c.text(toJson(summarise(run.events)));
      const file = fs.createReadStream((SELF_CHECKING.includes(path) && below(run.dir, path)) || fileIn(run, path));
      return c.body(Readable.toWeb(file) as ReadableStream, 200, { 'Content-Type': typeOf(path) });
    })
    .get('/runs/:id/patch', queryOf(z.object({ path: z.string().endsWith('.patch') })), async (c) => {
      const file = fileIn(openRun(out, c.req.param('id')), c.req.valid('query').path);
      return c.json({ files: filesInPatch(await fs.readFile(file, 'utf8')) });
    })
    .get('/runs/:id/difference', queryOf(z.object({ before: Png, after: Png })), async (c) => {
      const run = openRun(out, c.req.param('id'));
      const { before, after } = c.req.valid('query');
      const picture = drawDifference(await fs.readFile(fileIn(run, before)), await fs.readFile(fileIn(run, after)));
      if (!picture) throw new HttpError(400, 'The two pictures differ in size.');
      return c.body(new Uint8Array(picture), 200, { 'Content-Type': 'image/png' });
    });
}
