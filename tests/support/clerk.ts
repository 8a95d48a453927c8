// The least graph that asks a role, for tests of the runtime.
import { join } from 'node:path';
import { END, START, StateGraph, StateSchema } from '@langchain/langgraph';
import fs from 'fs-extra';
import { onTestFinished, vi } from 'vitest';
import { z } from 'zod';
import { ofType } from '../../runtime/journal/events.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { continueRun, startRun } from '../../runtime/journal/run.ts';
import { step } from '../../runtime/journal/step.ts';
import { askRole } from '../../runtime/roles/ask.ts';
import { defineTool } from '../../runtime/roles/tool.ts';
import { startOpenAI } from './openai-server.ts';
import { tempDir } from './workspace.ts';

export const role = { name: 'clerk', tier: 'small', reads: ['open'], writes: ['note'], tools: ['knock'], maxTurns: 3 };
export const NOTE = { json: { note: 'Done.' } };

export async function serve(answer) {
  const server = await startOpenAI(answer);
  vi.stubEnv('OPENAI_BASE_URL', server.url);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    return server.close();
  });
  return server;
}

export const settings = (yaml) => join(tempDir({ 'stagecraft.yaml': yaml }), 'stagecraft.yaml');

/** A one-node graph in which the clerk does `task`. */
export function clerk(task, grant = {}) {
  const out = tempDir();
  const body = async (run) => {
    const usual = {
      name: 'note',
      writes: 'note',
      prompt: 'Take a note.',
      reply: z.object({ note: z.string() }),
      render: (view) => [JSON.stringify(view)],
    };
    const node = step(run, 'ask', {
      run: (state, context) => askRole(context, { ...role, ...grant }, state, { ...usual, ...task }),
    });
    const schema = new StateSchema({ open: z.array(z.string()), hidden: z.string(), note: z.string().optional() });
    const graph = new StateGraph(schema).addNode('ask', node).addEdge(START, 'ask').addEdge('ask', END).compile();
    return { exitCode: 0, result: await graph.invoke({ open: ['a'], hidden: 'the hidden field' }) };
  };
  return {
    out,
    events: (type) => ofType(readJournal(join(out, 'runs/run')).events, type),
    stored: (path) => fs.readJsonSync(join(out, 'runs/run', path)),
    start: (options?) => startRun({ kind: 'clerk' }, { out, runId: 'run', backend: 'openai', ...options }, body),
    resume: (options?) => continueRun('run', { out, ...options }, body),
  };
}

export const knock = (run, name = 'knock') =>
  defineTool({ name, description: 'Knocks.', parameters: z.strictObject({}), stateful: true, run });
export const KNOCK = { toolCalls: [{ name: 'knock', arguments: {} }] };
