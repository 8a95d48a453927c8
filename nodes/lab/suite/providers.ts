// promptfoo's provider ids and their `config`, as our settings for a call.
import { z } from 'zod';
import { RoleSettings } from '../../../runtime/config.ts';
import { isSecretName } from '../../../runtime/credentials.ts';
import { sha256 } from '../../../runtime/hash.ts';
import { isReasoningModel } from '../../../runtime/models/openai/models.ts';
import { isApi } from '../../../runtime/models/providers.ts';
import { type Entry, isRecord, partOf } from '../data/entry.ts';
import { parsed, refuse, type Source } from './source.ts';
import { isTemplate, render } from './template.ts';

/** Servers that speak OpenAI's protocol, with the variable that holds the key of each. */
const COMPATIBLE: Record<string, [baseUrl: string, apiKeyEnv: string]> = {
  openrouter: ['https://openrouter.ai/api/v1', 'OPENROUTER_API_KEY'],
  groq: ['https://api.groq.com/openai/v1', 'GROQ_API_KEY'],
  deepseek: ['https://api.deepseek.com/v1', 'DEEPSEEK_API_KEY'],
  mistral: ['https://api.mistral.ai/v1', 'MISTRAL_API_KEY'],
  togetherai: ['https://api.together.xyz/v1', 'TOGETHER_API_KEY'],
  xai: ['https://api.x.ai/v1', 'XAI_API_KEY'],
};
const ID = /^(\w+):(?:(chat|responses|messages):)?(.+)$/;
const OTHER_TASK =
  /^(completion|embeddings?|image|video|moderation|assistant|realtime|transcription|agents|live|claude-agent-sdk|codex[\w-]*)(:|$)/;

/** Fields that go into the request as they are. */
const SENT_AS_GIVEN = [
  ...['top_p', 'top_k', 'seed', 'stop', 'stop_sequences', 'presence_penalty', 'frequency_penalty', 'logit_bias'],
  ...['response_format', 'verbosity', 'thinking', 'service_tier', 'user', 'store', 'metadata'],
];

const Tokens = z.int().positive().optional();
const Fields = z.record(z.string(), z.unknown());

const Config = z.strictObject({
  ...Object.fromEntries(SENT_AS_GIVEN.map((name) => [name, z.unknown().optional()])),
  temperature: RoleSettings.shape.temperature,
  ...{ max_tokens: Tokens, max_completion_tokens: Tokens, max_output_tokens: Tokens, maxOutputTokens: Tokens },
  reasoning_effort: z.string().optional(),
  reasoning: z.strictObject({ effort: z.string() }).optional(),
  apiBaseUrl: z.string().optional(),
  apiHost: z.string().optional(),
  apiKey: z.coerce.string().optional(),
  apiKeyEnvar: RoleSettings.shape.apiKeyEnv,
  apiKeyRequired: z.boolean().optional(),
  headers: RoleSettings.shape.headers,
  maxRetries: RoleSettings.shape.maxRetries,
  omitDefaults: z.boolean().optional(),
  passthrough: Fields.optional(),
});

const Provider = z.strictObject({
  id: z.string(),
  label: z.string().optional(),
  config: Fields.nullish(),
  transform: z.string().optional(),
  prompts: z.array(z.string()).optional(),
});

/** The forms are `ID`, `{id, config}` and `{ID: {config}}`. */
function spelledOut(entry: Entry): Entry {
  const { value } = entry;
  if (typeof value === 'string') return { ...entry, value: { id: value } };
  const [[id, rest] = [], other] = isRecord(value) ? Object.entries(value) : [];
  if (!id || other || !isRecord(rest) || id === 'config') return entry;
  return { ...partOf(entry, id), value: { label: rest.id, ...rest, id } };
}

const withEnv = (text: string): string => render(text, { env: process.env });

/** A run stores its suite, so a secret is known to it only by the name of a variable. */
function variableFor(text: string, purpose: string): string {
  const named = /^\{\{\s*env\.([A-Z][A-Z\d_]*)\s*\}\}$/.exec(text)?.[1];
  if (named) return named;
  const name = `STAGECRAFT_SUITE_SECRET_${sha256(purpose).slice(0, 12).toUpperCase()}`;
  process.env[name] = withEnv(text);
  return name;
}

function serverOf(id: string, entry: Entry): RoleSettings & { model: string } {
  const [, vendor = '', kind, model = ''] = ID.exec(id) ?? [];
  if (!OTHER_TASK.test(model)) {
    if (vendor === 'openai' && (kind === 'chat' || kind === 'responses')) return { backend: vendor, model, api: kind };
    if (isApi(vendor)) return { backend: vendor, model };
    const ollama = `${process.env.OLLAMA_BASE_URL?.replace(/\/$/, '') || 'http://localhost:11434'}/v1`;
    const [baseUrl, apiKeyEnv] =
      vendor === 'ollama' ? [ollama] : Object.hasOwn(COMPATIBLE, vendor) ? (COMPATIBLE[vendor] ?? []) : [];
    if (baseUrl) return { backend: 'openai', model, api: 'chat', baseUrl, apiKeyEnv };
  }
  const known = ['openai', 'anthropic', 'google', 'ollama', ...Object.keys(COMPATIBLE)].join(', ');
  return refuse(
    entry,
    `the provider "${id}" is not supported. Give VENDOR:MODEL for a chat model of ${known}, or echo. For another compatible server, give openai:chat:MODEL an apiBaseUrl; for your own code, use --target.`,
  );
}

function settingsOf(id: string, name: string, entry: Entry, given: Entry): RoleSettings {
  const server = serverOf(id, entry);
  const config = parsed(given, Config);
  const { apiBaseUrl, apiHost, apiKey, headers } = config;
  const ownUrl = apiBaseUrl ?? (apiHost && `https://${apiHost}/v1`);
  const baseUrl = ownUrl ? withEnv(ownUrl) : server.baseUrl;
  if (ownUrl && !RoleSettings.shape.baseUrl.safeParse(baseUrl).success)
    refuse(given, `${ownUrl} is not an http(s) address.`);
  const secret = (text: string, field: string) => variableFor(text, `${name} ${baseUrl} ${field}`);
  const header = ([field, text]: [string, string]) => [
    field,
    /auth/i.test(field) || isSecretName(field) || isTemplate(text) ? `\${${secret(text, field)}}` : text,
  ];
  const extra = Object.entries(config).filter(([field]) => SENT_AS_GIVEN.includes(field));
  const extraBody = { ...Object.fromEntries(extra), ...config.passthrough };
  if ('tools' in extraBody || 'functions' in extraBody)
    refuse(given, 'tools are not supported in a suite. Use --target.');
  // promptfoo's defaults, without which the same suite would be sampled in another way.
  const isPlain = server.backend === 'openai' && !isReasoningModel(server.model) && !config.omitDefaults;
  const tokens =
    config.max_completion_tokens ?? config.max_output_tokens ?? config.maxOutputTokens ?? config.max_tokens;
  const settings: RoleSettings = {
    ...server,
    baseUrl,
    // A vendor's key was not set for another address.
    apiKeyEnv: apiKey ? secret(apiKey, 'key') : (config.apiKeyEnvar ?? (ownUrl ? undefined : server.apiKeyEnv)),
    headers: headers && Object.fromEntries(Object.entries(headers).map(header)),
    temperature: config.temperature ?? (isPlain ? 0 : undefined),
    maxOutputTokens: tokens ?? (isPlain ? 1024 : undefined),
    reasoningEffort: config.reasoning_effort ?? config.reasoning?.effort,
    maxRetries: config.maxRetries,
    // Nobody watches a suite's replies arrive, and a stream takes more work to read.
    stream: server.backend === 'openai' ? false : undefined,
    extraBody: Object.keys(extraBody).length > 0 ? extraBody : undefined,
  };
  return JSON.parse(JSON.stringify(settings));
}

/** `over` is a prompt's own `config`. */
export function readProvider(source: Source, given: Entry, over: Record<string, unknown> = {}) {
  const entry = spelledOut(
    typeof given.value === 'string' && /\.(ya?ml|json)$/.test(given.value) ? source.follow(given) : given,
  );
  const { id: template, label, config, transform, prompts } = parsed(entry, Provider);
  const id = withEnv(template);
  const name = label ?? id;
  const place = partOf(entry, 'config');
  const merged = { ...place, value: source.inlined({ ...place, value: { ...config, ...over } }) };
  return { name, transform, prompts, settings: id === 'echo' ? null : settingsOf(id, name, entry, merged) };
}

export const readGrader = (source: Source, entry: Entry): RoleSettings | undefined =>
  entry.value === undefined ? undefined : (readProvider(source, entry).settings ?? refuse(entry, 'echo cannot grade.'));

/** As `--model` and `ask` take it: a provider's id, or the name of a model on the usual server. */
export function modelSettings(id: string): RoleSettings {
  const vendor = ID.exec(id)?.[1] ?? '';
  const isId = isApi(vendor) || vendor === 'ollama' || Object.hasOwn(COMPATIBLE, vendor);
  return isId ? serverOf(id, { value: id, where: () => 'The model' }) : { model: id };
}
