// Servers that speak OpenAI's API, each with what its docs, source or issue threads say that it does differently.
import { checkClaudeSchema } from './anthropic-server.ts';
import { checkGeminiSchema, isSignature } from './google-server.ts';
import type { Dialect } from './loopback.ts';
import { errorBody, play } from './openai-answers.ts';
import { demand, Refusal } from './openai-refusal.ts';
import { OPENAI } from './openai-server.ts';

/** `check` gets a copy of the body, and takes out of it what OpenAI would not know. `adapt` changes a reply. */
const chatServer = ({ check, adapt, ...rest }): Dialect => ({
  ...OPENAI,
  apiAt: (url) => (url === '/v1/chat/completions' ? 'chat' : undefined),
  read(request, reading) {
    const body = structuredClone(request.body);
    check(body);
    OPENAI.read({ ...request, body }, reading);
  },
  play: (answer, request, number, response) => play(answer, request, number, response, adapt),
  ...rest,
});

const toolTurns = ({ messages }) => messages.filter((message) => message.tool_calls);
const schemasIn = (body) =>
  [
    body.response_format?.json_schema.schema ?? [],
    ...(body.tools ?? []).map((tool) => tool.function.parameters),
  ].flat();

export const AZURE: Dialect = {
  ...OPENAI,
  base: '/openai/deployments/house?api-version=2025-04-01-preview',
  apiAt: (url) =>
    ({
      '/openai/deployments/house/chat/completions?api-version=2025-04-01-preview': 'chat',
      '/openai/responses?api-version=2025-04-01-preview': 'responses',
    })[url],
  checkKey(headers, key) {
    if (headers['api-key'] !== key)
      throw new Refusal('Access denied due to invalid subscription key.', null, '401', 401);
  },
  // The deployment holds a model that its name does not tell of.
  read: (request, reading) => OPENAI.read({ ...request, body: { ...request.body, model: 'gpt-6.2-sol' } }, reading),
};

const THOUGHT = {
  type: 'reasoning.text',
  text: 'The tool will know the answer.',
  signature: 'c2ln',
  format: 'anthropic-claude-v1',
  index: 0,
};

/** With Claude behind it. */
export const OPENROUTER = chatServer({
  check(body) {
    for (const schema of schemasIn(body)) checkClaudeSchema(schema, 'output_format.schema');
    for (const turn of toolTurns(body)) {
      const [{ text, signature } = {}, ...more] = turn.reasoning_details ?? [];
      demand(
        text === THOUGHT.text && signature === THOUGHT.signature && more.length === 0,
        'Expected a signed block before `tool_use`.',
      );
      delete turn.reasoning_details;
    }
  },
  adapt({ choices: [{ message }], usage }) {
    message.reasoning_details = [THOUGHT];
    if (usage) usage.cost = 0.0123;
  },
  errorBody: (code, { message }) => ({
    error:
      code === 401
        ? { code, message }
        : { code, message: 'Provider returned error', metadata: { raw: JSON.stringify({ error: { message } }) } },
  }),
});

/** Google's own compatible endpoint. */
export const GEMINI_COMPATIBLE = chatServer({
  check(body) {
    schemasIn(body).forEach(checkGeminiSchema);
    demand(!(body.tools && body.response_format), 'Function calling with this response mime type is unsupported');
    for (const { tool_calls } of toolTurns(body)) {
      demand(
        isSignature(tool_calls[0].extra_content?.google.thought_signature),
        'Function call is missing a thought_signature.',
      );
      delete tool_calls[0].extra_content;
    }
  },
  adapt({ choices: [{ message }] }) {
    if (message.tool_calls) message.tool_calls[0].extra_content = { google: { thought_signature: 'c2ln1' } };
  },
  errorBody: (status, error) => [errorBody(status, error)],
});

/** The reply's grammar leaves no way to call a tool, and nothing says so. */
function loseTools({ choices: [choice] }, { body }) {
  if (body.response_format && choice.message.tool_calls) choice.message = { role: 'assistant', content: '{}' };
}

const tokensOf = (text) => Math.ceil(text.length / 4);

export const vllm = (context = 32_768) =>
  chatServer({
    check({ messages, max_tokens = 0 }) {
      const input = tokensOf(JSON.stringify(messages).replace(/base64,[^"]*/g, ''));
      const said = `This model's maximum context length is ${context} tokens.`;
      demand(input < context, `${said} However, your request has ${input} input tokens.`);
      demand(
        input + max_tokens <= context,
        `'max_tokens' or 'max_completion_tokens' is too large: ${max_tokens}. ${said}`,
      );
    },
    adapt: loseTools,
    errorBody: (code, { message }) => ({ object: 'error', message, type: 'BadRequestError', code }),
  });

export const ollama = (context = 131_072) =>
  chatServer({
    check: (body) => demand(body.max_tokens, 'Ollama reads max_tokens alone, so this reply would have no limit.'),
    adapt(reply, request) {
      loseTools(reply, request);
      reply.system_fingerprint = 'fp_ollama';
      // It drops the oldest messages until the rest fits, and keeps the instructions and the last one.
      const sizes = request.body.messages.map((message) =>
        tokensOf(JSON.stringify(message).replace(/base64,[^"]*/g, '')),
      );
      const total = () => sizes.reduce((sum, size) => sum + size);
      while (total() > context && sizes.length > 2) sizes.splice(1, 1);
      const prompt_tokens = total() > context ? context / 2 : total();
      if (reply.usage) reply.usage = { prompt_tokens, completion_tokens: reply.usage.completion_tokens };
    },
  });
