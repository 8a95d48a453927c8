import fs from 'fs-extra';
import { Hono } from 'hono';
import { z } from 'zod';
import { runBrain } from '../../graphs/brain.ts';
import { readResults } from '../../nodes/brain/results.ts';
import { stageLog } from '../../nodes/brain/stage-log.ts';
import { currentDesign, listSnapshots } from '../../nodes/brain/system-design.ts';
import { readTraces } from '../../nodes/brain/trace.ts';
import { InnerPath } from '../../runtime/files.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { runDir } from '../../runtime/journal/store.ts';
import { summarise } from '../../runtime/journal/summary.ts';
import { packagePath } from '../../runtime/package.ts';
import { readText } from '../../runtime/text.ts';
import { parseYaml } from '../../runtime/yaml.ts';
import { brainRun } from '../brain-run.ts';
import { HttpError, jsonBody } from '../http.ts';
import { assertWhole } from '../views/files.ts';
import { openRun } from '../views/folder.ts';
import { ConsoleRequest } from '../vision/requests.ts';
import type { Workspace } from '../workspace.ts';

function readingOf(out: string, runId: string) {
  const dir = runDir(out, runId);
  const run = fs.existsSync(dir) ? summarise(readJournal(dir).events) : undefined;
  if (run?.kind !== 'brain' || !run.result) throw new HttpError(404, `There is no finished Brain run "${runId}".`);
  assertWhole(openRun(out, runId));
  const [result] = readResults(dir, z.array(InnerPath).parse(run.result.files).slice(0, 1));
  const [trace] = readTraces(dir, 1);
  if (!result || !trace) throw new HttpError(404, `Run "${runId}" holds no result.`);
  return { runId, result, stages: stageLog(dir), spend: run.spend, trace: JSON.stringify(trace, null, 2) };
}

export type Reading = ReturnType<typeof readingOf>;

const Header = z.object({ created: z.string(), summary: z.string(), changeType: z.string(), author: z.string() });

/** The newest first. A working copy that is ahead of every snapshot leads the list. */
function designVersions() {
  const snapshots = listSnapshots(packagePath())
    .reverse()
    .map(({ version, path }) => {
      const [, head = '', markdown = ''] = /^---\n(.*?\n)---\n+(.*)$/s.exec(readText(path)) ?? [];
      return { version, about: parseYaml(head, Header, path) as z.infer<typeof Header> | null, markdown };
    });
  const markdown = currentDesign(packagePath());
  return snapshots[0]?.markdown === markdown
    ? snapshots
    : [{ version: 'working-copy', about: null, markdown }, ...snapshots];
}

export function adminRoutes(workspace: Workspace) {
  let cancelling = new AbortController();
  return new Hono()
    .post('/console', jsonBody(ConsoleRequest), async (c) => {
      const { pitch, confirm, live } = c.req.valid('json');
      const { runId } = await brainRun(workspace, { live: live && confirm, cancel: cancelling.signal }, (options) =>
        runBrain({ ...options, pitches: [{ name: 'The pitch', text: pitch }], confirm }),
      );
      return c.json(readingOf(workspace.out, runId), 201);
    })
    .delete('/console', (c) => {
      cancelling.abort();
      cancelling = new AbortController();
      return c.json({});
    })
    .get('/console/:runId', (c) => c.json(readingOf(workspace.out, c.req.param('runId'))))
    .get('/design', (c) => c.json({ versions: designVersions() }));
}
