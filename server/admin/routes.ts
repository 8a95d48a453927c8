import { Hono } from 'hono';
import { z } from 'zod';
import { runBrain } from '../../graphs/brain.ts';
import { packagePath } from '../../runtime/package.ts';
import { readText } from '../../runtime/text.ts';
import { parseYaml } from '../../runtime/yaml.ts';
import { brainRun } from '../brain-run.ts';
import { jsonBody, queryOf } from '../http.ts';
import { missingAs404 } from '../runs/shared.ts';
import { openRun } from '../views/folder.ts';
import { readingOf } from '../views/pitches.ts';
import { ConsoleRequest } from '../vision/requests.ts';
import type { Workspace } from '../workspace.ts';
import { currentDesign, listSnapshots } from './system-design.ts';

export type Reading = ReturnType<typeof readingOf>;

const Pitch = z.object({ pitch: z.coerce.number().int().min(1).optional() });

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
    .onError(missingAs404)
    .post('/console', jsonBody(ConsoleRequest), async (c) => {
      const { pitch, confirm, live } = c.req.valid('json');
      const { runId } = await brainRun(workspace, { live: live && confirm, cancel: cancelling.signal }, (options) =>
        runBrain({ ...options, pitches: [{ name: 'The pitch', text: pitch }], confirm }),
      );
      return c.json(readingOf(openRun(workspace.out, runId)), 201);
    })
    .delete('/console', (c) => {
      cancelling.abort();
      cancelling = new AbortController();
      return c.json({});
    })
    .get('/console/:runId', queryOf(Pitch), (c) =>
      c.json(readingOf(openRun(workspace.out, c.req.param('runId')), c.req.valid('query').pitch)),
    )
    .get('/design', (c) => c.json({ versions: designVersions() }));
}
