// A prompt and a row's variables, as text or chat messages.
import { z } from 'zod';
import { parseJson } from '../../../runtime/json.ts';
import { isRecord } from '../data/entry.ts';
import { yamlEntry } from '../data/yaml.ts';
import { Chat } from './chat.ts';
import type { RunCode } from './code.ts';
import type { Prompt, Vars } from './schema.ts';
import { mapStrings, render } from './template.ts';

/** A template that builds its own messages says so by its first line, or by printing a list. A variable alone never does. */
function messagesIn(template: string, text: string): unknown {
  if (/^\s*(\{%.*?%\}\s*)*- role:/s.test(template)) return yamlEntry(text, 'The prompt').value;
  if (!/^\s*(\{%.*?%\}\s*)*\[\s*\{(?!\{)|^\s*\[.*\|\s*dump|^\s*\{\{[^{}]*\|\s*dump[^{}]*\}\}\s*$/s.test(template))
    return undefined;
  const value = parseJson(text);
  if (value === undefined && /"role"/.test(template))
    throw new Error('Once filled in, the chat prompt is not valid JSON. Print each variable with "| dump".');
  return Array.isArray(value) && value.some((item) => isRecord(item) && 'role' in item) ? value : undefined;
}

/** Text, or chat messages. */
export async function filledIn(
  prompt: Prompt,
  vars: Vars,
  runCode: RunCode,
  around: { prefix?: string | undefined; suffix?: string | undefined } = {},
): Promise<string | Chat> {
  let messages: unknown;
  if (typeof prompt === 'string') {
    const template = `${around.prefix ?? ''}${prompt}${around.suffix ?? ''}`;
    const text = render(template, vars);
    messages = messagesIn(template, text);
    if (!messages) return text;
  } else if (Array.isArray(prompt)) messages = mapStrings(prompt, (text) => render(text, vars));
  else {
    const { env: _, ...own } = vars;
    messages = await runCode(prompt.code, { vars: own });
    if (typeof messages === 'string') return messages;
  }
  const { data, error } = Chat.safeParse(messages);
  if (error) throw new Error(`The prompt is neither text nor chat messages. ${z.prettifyError(error)}`);
  return data;
}
