// Keeps a conversation within a size. The result depends on the request alone, so a resume arrives at the same one.
import { parseJson } from '../json.ts';
import { tokensIn } from '../models/spend.ts';
import { automated, type Message, type ModelRequest, type Part } from '../models/types.ts';

/** Each cut spoils the provider's cache from there on, so one deep cut is cheaper than a shallow one every turn. */
const CUT_TO = 0.75;
/** A shorter text saves too little to be worth losing. */
const LONG_TEXT = 400;

type Cut = (message: Message) => Message;

const inResults =
  (cut: (part: Part) => Part): Cut =>
  (message) =>
    message.role === 'tool' ? { ...message, parts: message.parts.map(cut) } : message;

const screenshots = inResults((part) =>
  part.type === 'image' ? automated('left-out', `[A picture was left out to save room: ${part.label}]`) : part,
);

const results = inResults((part) =>
  part.type === 'text' && part.text.length > LONG_TEXT
    ? automated('left-out', '[A long result was left out to save room. Ask again for as little of it as you need.]')
    : part,
);

const shorten = (_: string, value: unknown) =>
  typeof value === 'string' && value.length > LONG_TEXT ? '[Left out to save room. The tool got all of it.]' : value;

/** Such as the whole text of a file that has since been written. */
const longArguments: Cut = (message) => {
  if (message.role !== 'assistant') return message;
  const toolCalls = message.toolCalls.map((call) =>
    call.arguments.length > LONG_TEXT
      ? { ...call, arguments: JSON.stringify(parseJson(call.arguments) ?? {}, shorten) }
      : call,
  );
  return { ...message, toolCalls };
};

/** Sealed reasoning is far longer as text than as tokens, and cannot be cut. */
const sizeOf = (message: Message) => tokensIn({ ...message, carry: undefined });

/** Cuts the oldest first: screenshots, then results, then arguments. The instructions and the request stay whole. */
export function fitContext(request: ModelRequest, maxTokens: number): ModelRequest {
  const messages = [...request.messages];
  const latest = messages.findLastIndex(({ role }) => role === 'assistant');
  if (latest === -1) return request;
  let size = messages.reduce((total, message) => total + sizeOf(message), tokensIn({ ...request, messages: [] }));
  if (size <= maxTokens) return request;

  const apply = (cut: Cut, end: number, goal: number) => {
    for (const [index, message] of messages.slice(0, end).entries()) {
      if (size <= goal) return;
      const smaller = cut(message);
      messages[index] = smaller;
      size += sizeOf(smaller) - sizeOf(message);
    }
  };
  for (const cut of [screenshots, results, longArguments]) apply(cut, latest, maxTokens * CUT_TO);
  // What the role has not seen yet goes last, and only as far as it must.
  for (const cut of [longArguments, screenshots, results]) apply(cut, messages.length, maxTokens);
  return { ...request, messages };
}
