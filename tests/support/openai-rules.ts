import { PNG } from 'pngjs';
import { demand, demandKeys, demandOneOf, demandString, Refusal } from './openai-refusal.ts';
import { checkStrictSchema } from './openai-schema-rules.ts';

/** What a request says, whichever API carried it. */
export interface Reading {
  /** The reply schema's name. */
  task: string;
  schema: Record<string, unknown> | undefined;
  system: string;
  /** Every piece of text in the conversation, the system prompt included. */
  texts: string[];
  images: number;
  tools: string[];
  toolResults: string[];
  turn: number;
}

export const emptyReading = (): Reading => ({
  task: '',
  schema: undefined,
  system: '',
  texts: [],
  images: 0,
  tools: [],
  toolResults: [],
  turn: 0,
});

export const SHARED_PARAMETERS =
  `metadata temperature top_p top_logprobs user safety_identifier service_tier store stream
  stream_options prompt_cache_key prompt_cache_retention prompt_cache_options moderation tools tool_choice
  parallel_tool_calls`.split(/\s+/);

const EFFORTS = ['none', 'minimal', 'low', 'medium', 'high', 'xhigh', 'max'];

export const reasons = (model: string) => /^(o\d|gpt-[5-9])/.test(model) && !model.includes('-chat');

export function unsupported(param: string, model: string, advice = ''): never {
  throw new Refusal(
    `Unsupported parameter: '${param}' is not supported with ${model}.${advice}`,
    param,
    'unsupported_parameter',
  );
}

export function checkModel(body, effort, effortParam: string) {
  const model = demandString(body.model, 'model');
  demandOneOf(body.stream ?? false, [true, false], 'stream');
  if (body.stream_options != null) {
    demand(body.stream, "'stream_options' is only allowed when 'stream' is enabled.", 'stream_options');
    // Responses always reports usage, and knows no switch for it.
    demandKeys(
      body.stream_options,
      'stream_options',
      [],
      ['include_obfuscation', ...(body.messages ? ['include_usage'] : [])],
    );
  }
  if (effort != null) {
    if (model.startsWith('gpt-4')) unsupported(effortParam, model);
    demandOneOf(effort, /^gpt-6.*-(sol|astra)/.test(model) ? EFFORTS.slice(1) : EFFORTS, effortParam);
  }
  if (!reasons(model) || effort === 'none') return;
  for (const param of ['temperature', 'top_p', 'logprobs', 'top_logprobs']) {
    if (body[param] != null) unsupported(param, model);
  }
}

export function checkCap(body, param: string, least: number) {
  const fits = body[param] == null || (Number.isInteger(body[param]) && body[param] >= least);
  demand(fits, `'${param}' must be an integer of at least ${least}.`, param, 'integer_below_min_value');
}

export function checkName(name, at: string): string {
  demand(
    /^[\w-]{1,64}$/.test(demandString(name, at)),
    `'${at}' must match ^[a-zA-Z0-9_-]{1,64}$.`,
    at,
    'invalid_value',
  );
  return name;
}

export function readFormat(format, at: string, reading: Reading) {
  demandKeys(format, at, ['name', 'schema'], ['strict', 'description']);
  reading.task = checkName(format.name, `${at}.name`);
  reading.schema = format.schema;
  if (format.strict) checkStrictSchema(format.schema, format.name, `${at}.schema`);
}

export function readTool(tool, at: string, reading: Reading) {
  demandKeys(tool, at, ['name'], ['description', 'parameters', 'strict']);
  demand(!reading.tools.includes(tool.name), `Two tools are named '${tool.name}'.`, `${at}.name`);
  demand(reading.tools.length < 128, 'A request may have at most 128 tools.', 'tools', 'array_above_max_length');
  reading.tools.push(checkName(tool.name, `${at}.name`));
  if (tool.strict) checkStrictSchema(tool.parameters, tool.name, `${at}.parameters`);
}

/** Decoding is slow, and a tool loop sends each image again on every turn. */
const decoded = new Set<string>();

export function readImage(url, detail, at: string, reading: Reading) {
  demandOneOf(detail ?? 'auto', ['auto', 'low', 'high', 'original'], `${at}.detail`);
  demand(++reading.images <= 1500, 'A request may have at most 1,500 images.', at);
  if (decoded.has(url)) return;
  const [head, data = ''] = demandString(url, at).split(',');
  demand(head === 'data:image/png;base64', `'${at}' must be a PNG in a base64 data URL.`, at, 'invalid_image_url');
  let image: PNG;
  try {
    image = PNG.sync.read(Buffer.from(data, 'base64'));
  } catch {
    throw new Refusal(`The data in '${at}' is not a valid PNG image.`, at, 'image_parse_error');
  }
  const patches = Math.ceil(image.width / 32) * Math.ceil(image.height / 32);
  demand(patches <= 30_000, `The image in '${at}' is too large.`, at, 'image_too_large');
  decoded.add(url);
}

/** Holds tool calls and their results to pairs. */
export function callLedger() {
  const open = new Set<string>();
  return {
    call(id, at: string) {
      demand(demandString(id, at) && id.length <= 64, `'${at}' must have 1 to 64 characters.`, at);
      demand(!open.has(id), `Two tool calls have the id ${id}.`, at);
      open.add(id);
    },
    result: (id, at: string) => demand(open.delete(id), `No tool call is waiting for the result with id ${id}.`, at),
    settled: (at: string) => demand(open.size === 0, `No result was given for tool call ${[...open].join(', ')}.`, at),
  };
}
