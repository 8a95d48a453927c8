import { demand, demandKeys, demandList, demandOneOf, demandString, Refusal } from './openai-refusal.ts';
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

const PARAMETERS = `instructions text reasoning include max_output_tokens max_tool_calls truncation background prompt
  previous_response_id conversation context_management`.split(/\s+/);
const ENCRYPTED = 'reasoning.encrypted_content';

// Ids say what they need, so that any instance of the server can check a conversation that another one began.
const seal = (reasoningId: string) => Buffer.from(`sealed ${reasoningId}`).toString('base64');
const reasoningBehind = (callId: string) => /^call_(r\d+)_\d+$/.exec(callId)?.[1];

/** Checks a Responses request, and fills `reading` as it goes. */
export function readResponsesRequest(body, reading: Reading) {
  demandKeys(body, '', ['model', 'input'], [...SHARED_PARAMETERS, ...PARAMETERS]);
  if (body.reasoning) demandKeys(body.reasoning, 'reasoning', [], ['effort', 'summary']);
  checkModel(body, body.reasoning?.effort, 'reasoning.effort');
  checkCap(body, 'max_output_tokens', 16);
  if (body.include?.includes(ENCRYPTED) && body.model.startsWith('gpt-4')) unsupported('include', body.model);

  if (body.text) demandKeys(body.text, 'text', [], ['format', 'verbosity']);
  if (body.text?.format) {
    const { type, ...format } = body.text.format;
    demandOneOf(type, ['text', 'json_object', 'json_schema'], 'text.format.type');
    if (type === 'json_schema') readFormat(format, 'text.format', reading);
  }
  for (const [index, { type, ...tool }] of (body.tools ?? []).entries()) {
    demandOneOf(type, ['function'], `tools[${index}].type`);
    readTool(tool, `tools[${index}]`, reading);
  }

  if (body.instructions != null) {
    reading.system = demandString(body.instructions, 'instructions');
    reading.texts.push(body.instructions);
  }
  const items =
    typeof body.input === 'string' ? [{ role: 'user', content: body.input }] : demandList(body.input, 'input');
  readItems(items, body, reading);
}

const fromModel = (item) => item?.role === 'assistant' || ['reasoning', 'function_call'].includes(item?.type);

function readItems(items, body, reading: Reading) {
  const calls = callLedger();
  const reasoningIds = new Set<string>();
  for (const [index, item] of items.entries()) {
    const at = `input[${index}]`;
    const type = item?.type ?? 'message';
    demandOneOf(type, ['message', 'reasoning', 'function_call', 'function_call_output'], `${at}.type`);
    if (fromModel(item) && !fromModel(items[index - 1])) reading.turn++;

    if (type === 'reasoning') {
      checkReasoning(item, items[index + 1], at, body);
      reasoningIds.add(item.id);
    } else if (type === 'function_call') {
      demandKeys(item, at, ['type', 'call_id', 'name', 'arguments'], ['id', 'status']);
      checkName(item.name, `${at}.name`);
      calls.call(item.call_id, `${at}.call_id`);
      const needed = body.store === false && reasoningBehind(item.call_id);
      demand(!needed || reasoningIds.has(`rs_${needed}`), `Call ${item.call_id} came without its reasoning item.`, at);
      reading.texts.push(demandString(item.arguments, `${at}.arguments`));
    } else if (type === 'function_call_output') {
      demandKeys(item, at, ['type', 'call_id', 'output'], ['id', 'status']);
      calls.result(item.call_id, `${at}.call_id`);
      reading.toolResults.push(readContent(item.output, 'tool', `${at}.output`, reading));
    } else {
      demandKeys(item, at, ['role', 'content'], ['type', 'id', 'status', 'phase']);
      demandOneOf(item.role, ['system', 'developer', 'user', 'assistant'], `${at}.role`);
      const text = readContent(item.content, item.role, `${at}.content`, reading);
      if (item.role === 'system' || item.role === 'developer') reading.system += text;
    }
  }
  calls.settled('input');
}

function checkReasoning(item, next, at: string, body) {
  demandKeys(item, at, ['type', 'id', 'summary'], ['encrypted_content', 'content', 'status']);
  demand(fromModel(next), `Reasoning item ${item.id} came without the item that must follow it.`, at);
  if (body.store !== false) return;
  if (item.encrypted_content == null) {
    throw new Refusal(`Item ${item.id} was not found: nothing is kept when 'store' is false.`, at, null, 404);
  }
  const intact = item.encrypted_content === seal(item.id);
  demand(intact, `The encrypted content of ${item.id} could not be verified.`, at, 'invalid_encrypted_content');
}

function readContent(content, role: string, field: string, reading: Reading): string {
  const textType = role === 'assistant' ? 'output_text' : 'input_text';
  const parts = typeof content === 'string' ? [{ type: textType, text: content }] : demandList(content, field);
  const texts: string[] = [];
  for (const [index, part] of parts.entries()) {
    const at = `${field}[${index}]`;
    demandOneOf(part?.type, role === 'user' || role === 'tool' ? [textType, 'input_image'] : [textType], `${at}.type`);
    if (part.type === textType) {
      demandKeys(part, at, ['type', 'text'], role === 'assistant' ? ['annotations', 'logprobs'] : []);
      texts.push(demandString(part.text, `${at}.text`));
    } else {
      demandKeys(part, at, ['type', 'image_url'], ['detail']);
      readImage(part.image_url, part.detail, `${at}.image_url`, reading);
    }
  }
  reading.texts.push(...texts);
  return texts.join('\n');
}

export const thinks = (body) => reasons(body.model) && body.reasoning?.effort !== 'none';

export function responsesReply(body, id: string, { text, refusal, calls, truncated, usage }) {
  const status = truncated ? 'incomplete' : 'completed';
  const output: object[] = [];
  if (thinks(body)) {
    const encrypted_content = body.include?.includes(ENCRYPTED) ? seal(`rs_${id}`) : null;
    output.push({ type: 'reasoning', id: `rs_${id}`, summary: [], encrypted_content });
  }
  if (text || refusal) {
    const part = refusal ? { type: 'refusal', refusal } : { type: 'output_text', text, annotations: [], logprobs: [] };
    output.push({ type: 'message', id: `msg_${id}`, role: 'assistant', status, content: [part] });
  }
  for (const [index, { id: call_id, ...call }] of calls.entries()) {
    output.push({ type: 'function_call', id: `fc_${id}_${index}`, call_id, status, ...call });
  }
  return {
    id: `resp_${id}`,
    object: 'response',
    created_at: 1_800_000_000,
    model: body.model,
    status,
    error: null,
    incomplete_details: truncated ? { reason: 'max_output_tokens' } : null,
    instructions: body.instructions ?? null,
    tools: body.tools ?? [],
    tool_choice: 'auto',
    parallel_tool_calls: true,
    temperature: 1,
    top_p: 1,
    metadata: {},
    output,
    usage: usage && {
      input_tokens: usage.input,
      output_tokens: usage.output,
      total_tokens: usage.input + usage.output,
      input_tokens_details: { cached_tokens: usage.cached, cache_write_tokens: usage.cacheWrite },
      output_tokens_details: { reasoning_tokens: usage.reasoning },
    },
  };
}
