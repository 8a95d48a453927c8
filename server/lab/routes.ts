import { Hono } from 'hono';
import { z } from 'zod';
import { Candidate, listCandidates, reviewCandidate } from '../../nodes/brain/learning/candidates.ts';
import { Verdict } from '../../nodes/lab/verdict.ts';
import { newRunId } from '../../runtime/journal/store.ts';
import { jsonBody, queryOf } from '../http.ts';
import { launcherOf } from '../runs/launcher.ts';
import { missingAs404, Paged, Search } from '../runs/shared.ts';
import { MaxUsd } from '../runs/start.ts';
import { fileIn } from '../views/files.ts';
import { openRun } from '../views/folder.ts';
import { caseOf, casesOf, comparisonOf } from '../views/lab-cases.ts';
import { defaultGroups } from '../views/lab-groups.ts';
import { labRunOf, REPORT } from '../views/lab-report.ts';
import { rowsOf } from '../views/lab-rows.ts';
import { candidateOf } from '../views/learning.ts';
import { pageOf } from '../views/paging.ts';
import type { Workspace } from '../workspace.ts';
import { buildsIn, outputsOf, pairsOf } from './label-sets.ts';
import { giveLabel, Label, labellingOf } from './labels.ts';

/** The cases are those that `lab run` takes by default. A request cannot name fixtures, prompts or a target. */
const LabRequest = z.strictObject({
  groups: z.array(z.string().max(200)).max(100).optional(),
  limit: z.int().optional(),
  repeat: z.int().optional(),
  /** A run id. */
  baseline: z.string().optional(),
  live: z.boolean().default(false),
  maxUsd: MaxUsd,
});

const CaseFilter = Paged.extend({
  status: Verdict.shape.status.optional(),
  group: Search,
  mode: Search,
  search: Search,
});
const RowFilter = Paged.extend({ only: z.enum(['verdicts', 'outputs', 'failing']).optional(), search: Search });
/** Without a run, the Studio's builds. */
const SetName = z.object({ run: z.string().optional(), pairs: z.enum(['yes']).optional() });
const Decision = z.strictObject({ decision: z.enum(['approve', 'decline']), note: z.string().optional() });

export function labRoutes(workspace: Workspace) {
  const { out, config } = workspace;

  const labelSet = ({ run, pairs }: z.infer<typeof SetName>) =>
    run === undefined ? buildsIn(out) : (pairs ? pairsOf : outputsOf)(openRun(out, run));

  return new Hono()
    .onError(missingAs404)
    .get('/lab/groups', async (c) => c.json({ groups: await defaultGroups() }))
    .post('/lab/runs', jsonBody(LabRequest), async (c) => {
      const { groups, limit, repeat, baseline, live, maxUsd } = c.req.valid('json');
      const runId = newRunId('lab');
      const report = baseline === undefined ? undefined : fileIn(openRun(out, baseline), REPORT);
      await launcherOf(workspace).launch({
        runId,
        command: ['lab', 'run'],
        flags: { 'run-id': runId, config, group: groups, limit, repeat, baseline: report, live },
        paid: live ? { maxUsd } : null,
      });
      return c.json({ runId }, 201);
    })
    .get('/lab/runs/:id', async (c) => c.json(await labRunOf(openRun(out, c.req.param('id')))))
    .get('/lab/runs/:id/cases', queryOf(CaseFilter), async (c) =>
      c.json(await casesOf(openRun(out, c.req.param('id')), c.req.valid('query'))),
    )
    .get('/lab/runs/:id/case', queryOf(z.object({ name: z.string() })), async (c) =>
      c.json(await caseOf(openRun(out, c.req.param('id')), c.req.valid('query').name)),
    )
    .get('/lab/runs/:id/rows', queryOf(RowFilter), async (c) =>
      c.json(await rowsOf(openRun(out, c.req.param('id')), c.req.valid('query'))),
    )
    .get('/lab/labels', queryOf(SetName.extend({ at: Paged.shape.page })), async (c) => {
      const query = c.req.valid('query');
      return c.json(await labellingOf(out, await labelSet(query), query.at));
    })
    .post('/lab/labels', jsonBody(SetName.extend({ id: z.string(), label: Label })), async (c) => {
      const body = c.req.valid('json');
      return c.json(await giveLabel(out, await labelSet(body), body.id, body.label));
    })
    .get('/lab/compare', queryOf(Paged.extend({ before: z.string(), after: z.string() })), async (c) => {
      const { before, after, page } = c.req.valid('query');
      return c.json(await comparisonOf(openRun(out, before), openRun(out, after), page));
    })
    .get('/lab/candidates', queryOf(Paged.extend({ status: Candidate.shape.status.optional() })), (c) => {
      const { status, page } = c.req.valid('query');
      const { candidates, problems } = listCandidates(out);
      const found = candidates.filter((candidate) => !status || candidate.status === status);
      return c.json({ ...pageOf(found.map(candidateOf), page), problems });
    })
    .post('/lab/candidates/:id', jsonBody(Decision), (c) => {
      const { decision, note } = c.req.valid('json');
      return c.json(candidateOf(reviewCandidate(out, c.req.param('id'), decision, note)));
    });
}
