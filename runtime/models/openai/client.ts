// LangChain's chat models, set up for one server, and what both of OpenAI's APIs ask of a request.
import { ChatOpenAICompletions, ChatOpenAIResponses } from '@langchain/openai';
import { isAzure } from '../api/fetch.ts';
import { loosened, titled, withSchemaNote } from '../api/schema.ts';
import { base64Of, type CallOptions, type Line, NO_KEY, NO_TIMEOUT, rootOf } from '../api/wire.ts';
import type { ModelRequest } from '../types.ts';
import { effortOf, isClaudeOrGemini, isOpenAIModel } from './models.ts';

/** People paste the whole address that their provider's console shows. */
export const apiRoot = (baseUrl: string): string => rootOf(baseUrl, /\/(chat\/completions|responses)$/);

/** One client serves many requests, so each brings its own line among its fetch options. */
const relay: typeof fetch = (input, init) => (init as { line: Line }).line.fetch(input, init);
export const over = (line: Line) => ({ fetchOptions: { line } }) as never;

/** A client takes longer to make than a request does. */
function kept<Client>(make: (fields: ConstructorParameters<typeof ChatOpenAICompletions>[0] & object) => Client) {
  const clients = new Map<string, Client>();
  return (baseURL: string, model: string): Client => {
    const key = `${baseURL} ${model}`;
    const configuration = { baseURL, logLevel: 'off' as const, fetch: relay };
    const client =
      clients.get(key) ?? make({ model, apiKey: NO_KEY, maxRetries: 0, timeout: NO_TIMEOUT, configuration });
    clients.set(key, client);
    return client;
  };
}

export const chatModel = kept((fields) => new ChatOpenAICompletions(fields));
export const responsesModel = kept((fields) => new ChatOpenAIResponses(fields));

/** On Azure, a deployment's name says nothing of its model. */
export const isOpenAIs = ({ model, baseUrl, isProviders }: CallOptions): boolean =>
  isProviders || isOpenAIModel(model) || isAzure(baseUrl);

export const imageUrl = (path: string, options: CallOptions): string =>
  `data:image/png;base64,${base64Of(path, options)}`;

/** A task's name within the characters and length that a schema's name may have. */
const schemaName = (task: string): string => task.replace(/[^\w-]/g, '_').slice(0, 64) || 'reply';

/** How this server is told of the tools and the reply's schema, in LangChain's call options. */
export function termsOf(request: ModelRequest, options: CallOptions) {
  const { replySchema, tools, system } = request;
  const { without } = options;
  const isStrict = isOpenAIs(options) && !without.has('schema');
  const shaped = isClaudeOrGemini(options.model) ? loosened : (schema: Record<string, unknown>) => schema;
  // Elsewhere the reply's grammar leaves no room for a tool call, so the tools are switched off or refused.
  const isEnforced = isStrict || (tools.length === 0 && !without.has('schema'));
  const json_schema = replySchema && { name: schemaName(request.task), strict: true, schema: shaped(replySchema) };
  return {
    call: {
      tools: tools.map((tool) => ({ type: 'function', function: { ...tool, parameters: shaped(tool.parameters) } })),
      strict: isStrict || undefined,
      response_format: isEnforced && json_schema ? ({ type: 'json_schema', json_schema } as const) : undefined,
    },
    /** Some servers use a schema only as a grammar, so the model would never read its descriptions. */
    described: withSchemaNote(system, replySchema && (isEnforced ? replySchema : titled(replySchema, request))),
    isStrict,
    effort: without.has('effort') ? undefined : effortOf(options),
    temperature: without.has('temperature') ? undefined : options.temperature,
    limit: without.has('limit') ? undefined : options.maxOutputTokens,
  };
}
