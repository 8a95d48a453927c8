import { serveStatic } from '@hono/node-server/serve-static';
import { Hono } from 'hono';
import { packagePath, packageVersion } from '../runtime/package.ts';
import { adminRoutes } from './admin/routes.ts';
import { todaysSpend } from './daily-limit.ts';
import { ownOriginOnly, safeHeaders, smallBodiesOnly } from './guards.ts';
import { errorResponse, HttpError } from './http.ts';
import { labRoutes } from './lab/routes.ts';
import { runRoutes } from './runs/routes.ts';
import { visionRoutes } from './vision/routes.ts';
import type { Workspace } from './workspace.ts';

export const workspaceRoutes = (workspace: Workspace) =>
  new Hono().get('/workspace', async (c) => {
    const { live, out } = workspace;
    const hasConsultant = workspace.settings().consultant !== undefined;
    return c.json({ live, out, hasConsultant, version: packageVersion(), today: await todaysSpend(workspace) });
  });

export function createApp(workspace: Workspace) {
  const root = packagePath('dist', 'web');
  const missing = () => {
    throw new HttpError(404, 'There is no such route.');
  };
  return new Hono()
    .onError(errorResponse)
    .use(safeHeaders, ownOriginOnly, smallBodiesOnly)
    .route('/api', workspaceRoutes(workspace))
    .route('/api', visionRoutes(workspace))
    .route('/api', adminRoutes(workspace))
    .route('/api', runRoutes(workspace))
    .route('/api', labRoutes(workspace))
    .all('/api/*', missing)
    .on('GET', ['/', '/pinboard'], (c) => c.redirect('/projects'))
    .get('/assets/*', serveStatic({ root }), missing)
    .get('*', serveStatic({ root, path: 'index.html' }))
    .all('*', missing);
}
