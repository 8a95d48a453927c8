// Gemini's generateContent, after the SDK's types and the published rules for schemas and thought signatures.
import type { Dialect } from './loopback.ts';
import { DEFAULT_USAGE, EVENT_STREAM, fitted, respond } from './openai-answers.ts';
import { demand, demandKeys, demandList, demandOneOf, Refusal } from './openai-refusal.ts';
import { readImage } from './openai-rules.ts';
import { pieces } from './openai-stream.ts';

const PATH = /^\/v1beta\/models\/([\w.-]+):(generateContent$|streamGenerateContent\?alt=sse$)/;
const SETTINGS = 'maxOutputTokens temperature seed thinkingConfig responseMimeType responseJsonSchema'.split(' ');
const KEYWORDS = `$id $defs $ref $anchor type format title description enum items prefixItems minItems maxItems minimum
  maximum anyOf oneOf properties additionalProperties required propertyOrdering`.split(/\s+/);

export function checkGeminiSchema(node) {
  demandKeys(node, 'schema', [], KEYWORDS);
  const children = [...Object.values({ ...node.properties, ...node.$defs }), ...(node.anyOf ?? []), node.items ?? []];
  children.flat().forEach(checkGeminiSchema);
}

export const isSignature = (text) => /^c2ln\d+$/.test(text) || text === 'skip_thought_signature_validator';
const isOld = (model) => model.startsWith('gemini-2');

function readPart(part, reading, model) {
  const kinds = ['text', 'inlineData', 'functionCall', 'functionResponse'];
  demandKeys(part, 'parts', [], [...kinds, 'thoughtSignature']);
  demand(
    kinds.filter((kind) => part[kind]).length === 1,
    "required oneof field 'data' must have one initialized field",
  );
  demand(!part.thoughtSignature || isSignature(part.thoughtSignature), 'Corrupted thought signature.');
  const { text, inlineData, functionCall, functionResponse } = part;
  if (inlineData) readImage(`data:${inlineData.mimeType};base64,${inlineData.data}`, undefined, 'inlineData', reading);
  if (functionCall) demandKeys(functionCall, 'functionCall', ['name'], ['id', 'args']);
  if (text ?? functionCall) reading.texts.push(text ?? JSON.stringify(functionCall.args));
  if (!functionResponse) return;
  demandKeys(functionResponse, 'functionResponse', ['name', 'response'], ['id', 'parts']);
  demand(!functionResponse.parts || !isOld(model), 'Multimodal function responses are not supported for this model.');
  for (const inner of functionResponse.parts ?? []) readPart(inner, reading, model);
  reading.toolResults.push(functionResponse.response.output);
  reading.texts.push(functionResponse.response.output);
}

function read(request, reading) {
  const { body } = request;
  const [, model] = PATH.exec(request.url);
  request.model = model;
  demandKeys(
    body,
    '',
    ['contents'],
    ['systemInstruction', 'tools', 'toolConfig', 'generationConfig', 'safetySettings'],
  );
  const settings = body.generationConfig ?? {};
  demandKeys(settings, 'generationConfig', [], SETTINGS);
  demandKeys(settings.thinkingConfig ?? {}, 'thinkingConfig', [], [isOld(model) ? 'thinkingBudget' : 'thinkingLevel']);
  if (settings.responseJsonSchema) {
    demandOneOf(settings.responseMimeType, ['application/json'], 'responseMimeType');
    demand(
      !(body.tools && isOld(model)),
      "Function calling with a response mime type: 'application/json' is unsupported",
    );
    checkGeminiSchema(settings.responseJsonSchema);
    reading.schema = settings.responseJsonSchema;
  }
  for (const tool of body.tools?.[0].functionDeclarations ?? []) {
    demandKeys(tool, 'functionDeclarations', ['name'], ['description', 'parametersJsonSchema']);
    checkGeminiSchema(tool.parametersJsonSchema);
    reading.tools.push(tool.name);
  }
  reading.system = body.systemInstruction?.parts.map(({ text }) => text).join('\n') ?? '';
  reading.texts.push(reading.system);

  let waiting = [];
  for (const { role, parts } of demandList(body.contents, 'contents')) {
    demandOneOf(role, ['user', 'model'], 'contents.role');
    for (const part of demandList(parts, 'contents.parts')) readPart(part, reading, model);
    const answered = parts.flatMap(({ functionResponse: result }) => (result ? `${result.id} ${result.name}` : []));
    demand(
      String(answered) === String(waiting),
      'The number of function response parts must equal the number of function call parts.',
    );
    const calls = parts.filter((part) => part.functionCall);
    demand(
      isOld(model) || !calls[0] || calls[0].thoughtSignature,
      'Function call is missing a thought_signature in functionCall parts.',
    );
    waiting = calls.map(({ functionCall: call }) => `${call.id} ${call.name}`);
    reading.turn += Number(role === 'model');
  }
}

const STATUSES = { 400: 'INVALID_ARGUMENT', 404: 'NOT_FOUND', 429: 'RESOURCE_EXHAUSTED', 503: 'UNAVAILABLE' };
const errorBody = (code, error, details = error?.code && [{ reason: error.code }]) => ({
  error: { code, message: error?.message ?? error ?? 'The request failed.', status: STATUSES[code], details },
});

function play(answer, request, number, response) {
  if (answer.status) {
    const wait = answer.headers?.['retry-after'];
    const details = wait && [{ '@type': 'type.googleapis.com/google.rpc.RetryInfo', retryDelay: `${wait}s` }];
    return respond(response, answer.status, errorBody(answer.status, answer.error, details));
  }
  const text =
    answer.json === undefined ? (answer.text ?? answer.truncated) : fitted(answer.json, request.schema, 'The reply');
  // Only the first of several calls is signed, and only newer models give their calls ids.
  const calls = (answer.toolCalls ?? []).map(({ name, arguments: args }, index) => ({
    functionCall: { name, args, id: isOld(request.model) ? undefined : `fc${number}${index}` },
    thoughtSignature: index === 0 ? `c2ln${number}` : undefined,
  }));
  const { input, output, cached, reasoning = 0 } = { ...DEFAULT_USAGE, ...answer.usage };
  const counts = { promptTokenCount: input, cachedContentTokenCount: cached };
  const chunk = (parts, finishReason?) => ({
    ...{ responseId: `r${number}`, modelVersion: request.model },
    candidates: [{ content: { role: 'model', parts }, finishReason, index: 0 }],
    usageMetadata:
      answer.usage === null
        ? undefined
        : {
            ...counts,
            ...(finishReason && { candidatesTokenCount: output - reasoning, thoughtsTokenCount: reasoning }),
          },
  });
  const reason = answer.stop ?? (answer.refusal ? 'SAFETY' : answer.truncated === undefined ? 'STOP' : 'MAX_TOKENS');
  if (!request.url.includes('stream') || answer.unstreamed) {
    return respond(response, 200, chunk([...(text ? [{ text }] : []), ...calls], reason));
  }
  const ending = answer.midway
    ? answer.midway === 'end'
      ? []
      : [errorBody(503, answer.midway.message)]
    : [chunk([{ text: '' }], reason)];
  const events = [
    ...pieces(text).map((piece) => chunk([{ text: piece }])),
    ...calls.map((call) => chunk([call])),
    ...ending,
  ];
  response.writeHead(200, EVENT_STREAM).end(events.map((event) => `data: ${JSON.stringify(event)}\r\n\r\n`).join(''));
}

export const GOOGLE: Dialect = {
  base: '',
  listing: (models) => ({ models: models.map(({ id }) => ({ name: `models/${id}` })) }),
  checkKey(headers, key) {
    if (headers['x-goog-api-key'] !== key)
      throw new Refusal('API key not valid. Please pass a valid API key.', null, 'API_KEY_INVALID');
  },
  apiAt: (url) => (PATH.test(url) ? 'generateContent' : undefined),
  read,
  errorBody,
  play,
};
