import { once } from 'node:events';
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { context, propagation, trace } from '@opentelemetry/api';
import { InMemorySpanExporter, NodeTracerProvider, SimpleSpanProcessor } from '@opentelemetry/sdk-trace-node';
import { afterAll, beforeEach, expect, it, onTestFinished, vi } from 'vitest';
import { clerk, KNOCK, knock, NOTE, serve } from '../support/clerk.ts';
import { workspace } from '../support/workspace.ts';

const exporter = new InMemorySpanExporter();
new NodeTracerProvider({ spanProcessors: [new SimpleSpanProcessor(exporter)] }).register();
beforeEach(() => exporter.reset());
afterAll(() => {
  for (const api of [trace, context, propagation]) api.disable();
});

const knocker = () => clerk({ open: () => ({ tools: [knock(() => ['Nobody.'])] }) });
const allAttributes = () =>
  JSON.stringify(exporter.getFinishedSpans().map(({ attributes, status }) => [attributes, status]));

it("a run's steps, roles, calls and tools are nested spans in the user's SDK, without content", async () => {
  await serve(({ turn }) => (turn ? NOTE : KNOCK));
  await knocker().start();
  const spans = exporter.getFinishedSpans();
  const parentOf = (span) => spans.find((other) => other.spanContext().spanId === span.parentSpanContext?.spanId);
  expect(spans.map((span) => [span.name, parentOf(span)?.name])).toEqual([
    ['chat gpt-6-luna', 'invoke_agent clerk'],
    ['execute_tool knock', 'invoke_agent clerk'],
    ['chat gpt-6-luna', 'invoke_agent clerk'],
    ['invoke_agent clerk', 'step ask'],
    ['step ask', 'invoke_workflow clerk'],
    ['invoke_workflow clerk', undefined],
  ]);
  expect(spans[2].attributes).toMatchObject({
    'gen_ai.operation.name': 'chat',
    'gen_ai.provider.name': 'openai',
    'gen_ai.request.model': 'gpt-6-luna',
    'gen_ai.response.id': 'resp_r2',
    'gen_ai.response.finish_reasons': ['stop'],
    'gen_ai.usage.input_tokens': 100,
    'stagecraft.cost.usd': 0.00002,
  });
  expect(allAttributes()).not.toMatch(/Take a note|Nobody|Done/);
});

it('content is there when asked for, a failure is marked, and a resume does not count a call twice', async () => {
  vi.stubEnv('OTEL_INSTRUMENTATION_GENAI_CAPTURE_MESSAGE_CONTENT', 'true');
  const answers = [KNOCK, { status: 401 }, NOTE];
  await serve(() => answers.shift());
  const run = knocker();
  await expect(run.start()).rejects.toThrow();
  await run.resume();
  const calls = exporter.getFinishedSpans().filter(({ name }) => name.startsWith('chat'));
  expect(calls.map(({ attributes }) => attributes['error.type'])).toEqual([undefined, 'ProviderError', undefined]);
  expect(allAttributes()).toMatch(/Take a note.*Nobody.*Done/);
});

it('the command sends its spans to the collector that the environment names', async () => {
  const posts = [];
  const collector = createServer(async (request, response) => {
    posts.push([request.url, request.headers['content-type'], String(await buffer(request))]);
    response.end();
  });
  await once(collector.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => collector.close());
  const env = {
    OTEL_EXPORTER_OTLP_ENDPOINT: `http://127.0.0.1:${collector.address().port}`,
    OTEL_SERVICE_NAME: 'nightly',
  };
  const space = workspace({ 'stagecraft.yaml': 'browser: none' }, env);
  expect((await space.cli('studio', 'run', 'A page for a ferry.', '--backend', 'handoff')).code).toBe(4);
  expect(posts.map(([url, type]) => [url, type])).toContainEqual(['/v1/traces', 'application/x-protobuf']);
  const sent = posts.map(([, , body]) => body).join();
  expect(sent).toMatch(/nightly.*invoke_agent planner.*invoke_workflow studio/s);
  expect(sent).not.toContain('ferry');
});
