import { demand, demandKeys, demandList, demandOneOf, demandString } from './openai-refusal.ts';
import {
  callLedger,
  checkCap,
  checkModel,
  checkName,
  type Reading,
  readFormat,
  readImage,
  readTool,
  reasons,
  SHARED_PARAMETERS,
  unsupported,
} from './openai-rules.ts';

const PARAMETERS =
  `max_tokens max_completion_tokens reasoning_effort response_format verbosity modalities audio n seed stop
  frequency_penalty presence_penalty logit_bias logprobs prediction web_search_options`.split(/\s+/);

/** Checks a Chat Completions request, and fills `reading` as it goes. */
export function readChatRequest(body, reading: Reading) {
  demandKeys(body, '', ['model', 'messages'], [...SHARED_PARAMETERS, ...PARAMETERS]);
  checkModel(body, body.reasoning_effort, 'reasoning_effort');
  checkCap(body, 'max_tokens', 1);
  checkCap(body, 'max_completion_tokens', 1);
  if (body.max_tokens != null) {
    if (reasons(body.model)) unsupported('max_tokens', body.model, " Use 'max_completion_tokens'.");
    demand(body.max_completion_tokens == null, "Set 'max_tokens' or 'max_completion_tokens', not both.", 'max_tokens');
  }

  if (body.response_format) {
    const { type, json_schema } = body.response_format;
    demandKeys(body.response_format, 'response_format', ['type'], ['json_schema']);
    demandOneOf(type, ['text', 'json_object', 'json_schema'], 'response_format.type');
    if (type === 'json_schema') readFormat(json_schema, 'response_format.json_schema', reading);
  }
  if (body.tools != null) {
    const allowed = !/^gpt-(5\.[6-9]|[6-9])/.test(body.model) || body.reasoning_effort === 'none';
    demand(allowed, `Function tools are not supported for ${body.model} here. Use /v1/responses.`, 'tools');
    for (const [index, tool] of demandList(body.tools, 'tools').entries()) {
      demandKeys(tool, `tools[${index}]`, ['type', 'function']);
      demandOneOf(tool.type, ['function'], `tools[${index}].type`);
      readTool(tool.function, `tools[${index}].function`, reading);
    }
  }

  const calls = callLedger();
  for (const [index, message] of demandList(body.messages, 'messages').entries()) {
    readMessage(message, `messages[${index}]`, calls, reading);
  }
  calls.settled('messages');
}

function readMessage(message, at: string, calls, reading: Reading) {
  const role = message?.role;
  demandOneOf(role, ['system', 'developer', 'user', 'assistant', 'tool'], `${at}.role`);
  if (role === 'tool') {
    demandKeys(message, at, ['role', 'content', 'tool_call_id']);
    calls.result(message.tool_call_id, `${at}.tool_call_id`);
    reading.toolResults.push(readContent(message, at, reading));
    return;
  }
  calls.settled(at);
  if (role !== 'assistant') {
    demandKeys(message, at, ['role', 'content'], ['name']);
    const text = readContent(message, at, reading);
    if (role !== 'user') reading.system += text;
    return;
  }

  demandKeys(message, at, ['role'], ['content', 'name', 'refusal', 'tool_calls']);
  reading.turn++;
  if (message.content != null || !message.tool_calls) readContent(message, at, reading);
  for (const call of message.tool_calls ? demandList(message.tool_calls, `${at}.tool_calls`) : []) {
    demandKeys(call, `${at}.tool_calls`, ['id', 'type', 'function']);
    demandKeys(call.function, `${at}.tool_calls.function`, ['name', 'arguments']);
    checkName(call.function.name, `${at}.tool_calls.function.name`);
    calls.call(call.id, `${at}.tool_calls.id`);
    reading.texts.push(demandString(call.function.arguments, `${at}.tool_calls.function.arguments`));
  }
}

function readContent({ role, content }, message: string, reading: Reading): string {
  const parts =
    typeof content === 'string' ? [{ type: 'text', text: content }] : demandList(content, `${message}.content`);
  const texts: string[] = [];
  for (const [index, part] of parts.entries()) {
    const at = `${message}.content[${index}]`;
    demandOneOf(part?.type, role === 'user' ? ['text', 'image_url'] : ['text'], `${at}.type`);
    demandKeys(part, at, ['type', part.type]);
    if (part.type === 'text') texts.push(demandString(part.text, `${at}.text`));
    else {
      demandKeys(part.image_url, `${at}.image_url`, ['url'], ['detail']);
      readImage(part.image_url.url, part.image_url.detail, `${at}.image_url`, reading);
    }
  }
  reading.texts.push(...texts);
  return texts.join('\n');
}

export function chatReply(body, id: string, { text, refusal, calls, truncated, usage }) {
  const toolCalls = calls.map(({ id, ...call }) => ({ id, type: 'function', function: call }));
  const message = {
    role: 'assistant',
    content: text ?? null,
    refusal: refusal ?? null,
    tool_calls: calls.length > 0 ? toolCalls : undefined,
  };
  const whole = calls.length > 0 ? 'tool_calls' : 'stop';
  return {
    id: `chatcmpl-${id}`,
    object: 'chat.completion',
    created: 1_800_000_000,
    model: body.model,
    choices: [{ index: 0, message, logprobs: null, finish_reason: truncated ? 'length' : whole }],
    usage: usage && {
      prompt_tokens: usage.input,
      completion_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      prompt_tokens_details: { cached_tokens: usage.cached, cache_write_tokens: usage.cacheWrite },
      completion_tokens_details: { reasoning_tokens: usage.reasoning },
    },
  };
}
