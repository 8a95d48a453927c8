// LangChain turns either API's stream into blocks of text, thinking and tool arguments. This follows them as they grow.
import type { ChatModelStreamEvent } from '@langchain/core/language_models/event';
import { APIError } from 'openai';
import type { Line } from '../api/wire.ts';

export interface Block {
  type: string;
  /** For a tool call. */
  tool?: string | undefined;
  text: string;
}

/** `fields` holds all of a block so far, where the others hold what is new. */
type Delta = { text?: string; reasoning?: string; args?: string; fields?: { args?: string } };

/** Fills `blocks` in order. Returns the error that the server put in its stream, if it did. */
export async function follow(events: AsyncIterable<ChatModelStreamEvent>, line: Line, blocks: Block[] = []) {
  try {
    for await (const event of events) {
      if (event.event === 'content-block-start') {
        const { type, name } = event.content;
        blocks[event.index] = { type, tool: typeof name === 'string' ? name : undefined, text: '' };
      }
      const block = event.event === 'content-block-delta' && blocks[event.index];
      if (!block) continue;
      const { text, reasoning, args, fields } = event.delta as Delta;
      const added = text ?? reasoning ?? args ?? fields?.args?.slice(block.text.length) ?? '';
      block.text += added;
      line.flowing(block.type === 'reasoning' ? { text: '' } : { tool: block.tool, text: block.text }, added);
    }
  } catch (error) {
    if (error instanceof APIError && error.error) return error.error;
    throw error;
  }
  return undefined;
}
