import { type Context, Hono } from 'hono';
import { productOf, visionMarkdown } from '../../nodes/brain/session/exports.ts';
import { withVerdict } from '../../nodes/brain/session/revisions.ts';
import type { VisionSession } from '../../nodes/brain/session/session.ts';
import {
  createSession,
  deleteSession,
  listSessions,
  noteInSession,
  readSession,
  spendOfSession,
  updateSession,
} from '../../nodes/brain/session/store.ts';
import { readRoadmap } from '../../nodes/roadmap/store.ts';
import { slug } from '../../runtime/stored.ts';
import { HttpError, jsonBody, queryOf } from '../http.ts';
import type { Workspace } from '../workspace.ts';
import { generator } from './generator.ts';
import { AssessmentRequest, Edit, Pair, Verdict, VisionRequest } from './requests.ts';
import { coaching, judgeVision, withEdit, withInterpretation } from './steps.ts';
import { cardOf, compareRevisions, viewOf } from './views.ts';

export type { RoadmapNode } from '../../nodes/roadmap/tree.ts';
export type Vision = ReturnType<typeof viewOf>;
export type Card = ReturnType<typeof cardOf>;
export type Comparison = ReturnType<typeof compareRevisions>;

const download = (c: Context, name: string, markdown: string) =>
  c.body(markdown, 200, {
    'Content-Type': 'text/markdown; charset=utf-8',
    'Content-Disposition': `attachment; filename="${name}"`,
  });

export function visionRoutes(workspace: Workspace) {
  const { out } = workspace;
  const { generate, cancel, assertIdle, isWriting } = generator(workspace);
  const stored = (c: Context) => readSession(out, c.req.param('id') ?? '');

  // A card needs the coach's reading, which is too slow to repeat for every project on every save.
  let cards = new Map<string, Card>();
  function cardsOf(sessions: VisionSession[]): Card[] {
    const keyOf = ({ id, revision, updatedAt, history }: VisionSession) =>
      `${id} ${revision} ${updatedAt} ${history.at(-1)?.verdict?.is}`;
    cards = new Map(sessions.map((session) => [keyOf(session), cards.get(keyOf(session)) ?? cardOf(session)]));
    return [...cards.values()];
  }

  return new Hono()
    .get('/visions', (c) => {
      const { sessions, problems } = listSessions(out);
      return c.json({ visions: cardsOf(sessions), problems });
    })
    .post('/visions', (c) => c.json(viewOf(createSession(out)), 201))
    .get('/visions/:id', (c) => c.json(viewOf(stored(c))))
    .patch('/visions/:id', jsonBody(Edit), async (c) => {
      const { revision, ...edit } = c.req.valid('json');
      const target = { id: c.req.param('id'), revision };
      return c.json(viewOf(await updateSession(out, target, (session) => withEdit(session, edit))));
    })
    .delete('/visions/:id', async (c) => {
      const id = c.req.param('id');
      assertIdle(id);
      await deleteSession(out, id);
      return c.json({ id });
    })
    .post('/answer-assessment', jsonBody(AssessmentRequest), (c) => {
      const { answers, rewrite } = c.req.valid('json');
      return c.json(coaching(answers, rewrite));
    })
    .post('/vision', jsonBody(VisionRequest), async (c) => {
      const request = c.req.valid('json');
      const session = await (request.action === 'generate'
        ? generate(request)
        : updateSession(out, request, (saved) => withInterpretation(saved, request.clarifications)));
      return c.json(viewOf(session));
    })
    .get('/visions/:id/generation', (c) => c.json({ writing: isWriting(c.req.param('id')) }))
    .delete('/visions/:id/generation', async (c) => {
      await cancel(c.req.param('id'));
      return c.json({ writing: false });
    })
    .post('/visions/:id/feedback', jsonBody(Verdict), async (c) => {
      const { revision, verdict, note } = c.req.valid('json');
      const session = stored(c);
      if (session.revision !== revision) throw new HttpError(409, 'This vision has changed. Read it again first.');
      const submission = judgeVision(out, session, verdict, note);
      await noteInSession(out, session, (saved) => withVerdict(saved, verdict === 'reject' ? 'rejected' : 'accepted'));
      return c.json(
        submission.eligible ? { eligible: true as const, candidateId: submission.candidate.id } : submission,
      );
    })
    .get('/visions/:id/comparison', queryOf(Pair), (c) => {
      const { from, to } = c.req.valid('query');
      return c.json(compareRevisions(stored(c), from, to));
    })
    .get('/visions/:id/usage', (c) => c.json(spendOfSession(out, stored(c))))
    .get('/visions/:id/roadmap', (c) => c.json(readRoadmap(out, stored(c).id)))
    .get('/visions/:id/vision.md', (c) => {
      const session = stored(c);
      return download(c, `${slug(session.name ?? '')}.md`, visionMarkdown(session));
    })
    .get('/visions/:id/PRODUCT.md', (c) => download(c, 'PRODUCT.md', productOf(out, stored(c))));
}
