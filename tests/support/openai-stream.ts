// A reply as the real API streams it: every event in its order, with text in small pieces.

/** A few pieces, however long the text is. */
export function pieces(text = '') {
  const characters = [...(text ?? '')];
  const size = Math.max(7, Math.ceil(characters.length / 8));
  const count = Math.ceil(characters.length / size);
  return Array.from({ length: count }, (_, n) => characters.slice(n * size, (n + 1) * size).join(''));
}

function* itemEvents(item, output_index) {
  const at = { item_id: item.id, output_index };
  const empty = { message: { content: [] }, function_call: { arguments: '' } }[item.type];
  yield { type: 'response.output_item.added', output_index, item: { ...item, ...empty, status: 'in_progress' } };
  if (item.type === 'function_call') {
    for (const delta of pieces(item.arguments)) yield { type: 'response.function_call_arguments.delta', ...at, delta };
    yield { type: 'response.function_call_arguments.done', ...at, name: item.name, arguments: item.arguments };
  }
  for (const [content_index, part] of (item.content ?? []).entries()) {
    const field = part.type === 'refusal' ? 'refusal' : 'text';
    yield { type: 'response.content_part.added', ...at, content_index, part: { ...part, [field]: '' } };
    for (const delta of pieces(part[field])) yield { type: `response.${part.type}.delta`, ...at, content_index, delta };
    yield { type: `response.${part.type}.done`, ...at, content_index, [field]: part[field] };
    yield { type: 'response.content_part.done', ...at, content_index, part };
  }
  yield { type: 'response.output_item.done', output_index, item };
}

function responsesEvents(reply, error) {
  const begun = { ...reply, status: 'in_progress', incomplete_details: null, output: [], usage: null };
  const items = reply.output.flatMap((item, index) => [...itemEvents(item, index)]);
  const failure = [
    { code: null, param: null, ...error, type: 'error' },
    { type: 'response.failed', response: { ...begun, status: 'failed', error, usage: reply.usage } },
  ];
  return [
    { type: 'response.created', response: begun },
    { type: 'response.in_progress', response: begun },
    ...(error ? items.slice(0, items.length >> 1) : items),
    ...(error ? failure : [{ type: `response.${reply.status}`, response: reply }]),
  ].map((event, sequence_number) => `event: ${event.type}\ndata: ${JSON.stringify({ ...event, sequence_number })}\n\n`);
}

function chatEvents({ choices: [{ message, finish_reason }], usage, ...head }, error, body) {
  // Usage comes only when it was asked for, in a last chunk without choices.
  const counts = body.stream_options?.include_usage;
  const chunk = (choices) => ({ ...head, object: 'chat.completion.chunk', choices, ...(counts && { usage: null }) });
  const deltas = [
    { role: 'assistant', content: message.content === null ? null : '', refusal: null },
    ...(message.reasoning_details ?? []).flatMap(({ text, signature, ...detail }) => [
      ...pieces(text).map((more) => ({ reasoning: more, reasoning_details: [{ ...detail, text: more }] })),
      { reasoning_details: [{ ...detail, signature }] },
    ]),
    ...pieces(message.content).map((content) => ({ content })),
    ...pieces(message.refusal).map((refusal) => ({ refusal })),
    ...(message.tool_calls ?? []).flatMap((call, index) => [
      { tool_calls: [{ index, ...call, function: { name: call.function.name, arguments: '' } }] },
      ...pieces(call.function.arguments).map((more) => ({ tool_calls: [{ index, function: { arguments: more } }] })),
    ]),
  ].map((delta) => chunk([{ index: 0, delta, logprobs: null, finish_reason: null }]));
  const line = (event) => `data: ${JSON.stringify(event)}\n\n`;
  if (error) return [...deltas.slice(0, deltas.length >> 1), { error, usage }].map(line);
  const ending = [
    chunk([{ index: 0, delta: {}, finish_reason }]),
    ...(counts && usage ? [{ ...chunk([]), usage }] : []),
  ];
  return [...[...deltas, ...ending].map(line), 'data: [DONE]\n\n'];
}

/** With `error`, the stream fails half-way. */
export const eventsOf = ({ api, body }, reply, error) =>
  (api === 'chat' ? chatEvents : responsesEvents)(reply, error, body);
