// A suite's prompts, as its file gives them.

import { dirname, resolve } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { parseJson } from '../../../runtime/json.ts';
import { clip, readText } from '../../../runtime/text.ts';
import { extensionOf } from '../data/documents.ts';
import { type Entry, isRecord, itemsOf } from '../data/entry.ts';
import { yamlEntry } from '../data/yaml.ts';
import { Chat } from './chat.ts';
import { codeFileOf } from './code.ts';
import type { Prompt } from './schema.ts';
import { isFileReference, parsed, refuse, type Source } from './source.ts';

const Named = z.strictObject({
  id: z.string().optional(),
  raw: z.string().optional(),
  label: z.string().optional(),
  config: z.record(z.string(), z.unknown()).optional(),
});

const PATH = /^\S+\.(txt|md|j2|jsonl?|ya?ml|[cm]?[jt]s|py)(:\w+)?$/i;
const YAML_CHAT = /^\s*- role:/;

/** Messages are told apart before they are filled in, so that a quote in a variable cannot break them. */
function templateOf(source: Source, text: string, at: Entry, isYaml = YAML_CHAT.test(text)): Prompt {
  const isLoop = isYaml && /^\s*\{%|:\s+\{\{/m.test(text);
  const value = isYaml && !isLoop ? yamlEntry(text, at.where()).value : parseJson(text);
  if (isYaml && typeof value === 'string') return value;
  return Array.isArray(value) && value.some((item) => isRecord(item) && 'role' in item)
    ? chatOf(source, { ...at, value })
    : text;
}

function chatOf(source: Source, entry: Entry): unknown[] {
  const messages = source.inlined(entry);
  parsed({ ...entry, value: messages }, Chat);
  return messages as unknown[];
}

async function inFile(source: Source, reference: string, at: Entry): Promise<Prompt[]> {
  if (codeFileOf(reference)) {
    await source.checkCode(reference, at);
    return [{ code: reference }];
  }
  const path = source.path(reference);
  const extension = extensionOf(path);
  if (!['.txt', '.md', '.j2', '.json', '.jsonl', '.yaml', '.yml'].includes(extension))
    refuse(
      at,
      `${reference} is not supported. A prompt is in a .txt, .md, .j2, .json, .jsonl, .yaml or JavaScript file.`,
    );
  const whole = readText(path);
  const separator = { '.txt': /^[ \t]*---[ \t]*$/m, '.jsonl': '\n' }[extension];
  const texts = (separator ? whole.split(separator).map((part) => part.trim()) : [whole]).filter((text) => text.trim());
  if (texts.length === 0) refuse(at, `${path} holds no prompt.`);
  return texts.map((text) =>
    templateOf(source, text, { value: text, where: () => path }, /ya?ml/.test(extension) || undefined),
  );
}

export interface NamedPrompt {
  label: string;
  /** What a provider's `prompts` may call it. */
  id?: string | undefined;
  prompt: Prompt;
  config?: Record<string, unknown> | undefined;
}

async function promptsAt(source: Source, entry: Entry, position: number): Promise<NamedPrompt[]> {
  if (Array.isArray(entry.value)) return [{ label: `prompt ${position}`, prompt: chatOf(source, entry) }];
  const {
    id,
    raw = id,
    label,
    config,
  } = typeof entry.value === 'string' ? ({ raw: entry.value } as z.infer<typeof Named>) : parsed(entry, Named);
  if (!raw?.trim()) return refuse(entry, 'this prompt is empty.');
  if (/^(exec:|(portkey|langfuse|helicone):\/\/)/.test(raw))
    refuse(entry, `the prompt ${clip(raw, 60)} is not supported.`);
  const isPath = PATH.test(raw) && (!/\{[{%]/.test(raw) || fs.existsSync(resolve(dirname(source.file), raw)));
  if (!isFileReference(raw) && !isPath) {
    const opening = `${position}. ${clip(raw.trim().replace(/\s+/g, ' '), 24)}`;
    return [
      { label: label ?? (id === raw ? undefined : id) ?? opening, id, config, prompt: templateOf(source, raw, entry) },
    ];
  }
  const found: NamedPrompt[] = [];
  const references = source.matches(raw, entry);
  for (const reference of references) {
    const prompts = await inFile(source, reference, entry);
    const file = reference.replace(/^file:\/\/(\.\/)?/, '');
    const name = references.length > 1 && label ? `${label}: ${file}` : (label ?? file);
    found.push(
      ...prompts.map((prompt, at) => ({ label: prompts.length > 1 ? `${name} #${at + 1}` : name, id, config, prompt })),
    );
  }
  return found;
}

export async function readPrompts(source: Source, entry: Entry): Promise<NamedPrompt[]> {
  const { value } = entry;
  const isMap = isRecord(value) && !('raw' in value || 'id' in value);
  const isChat = Array.isArray(value) && value.some((item) => isRecord(item) && 'role' in item);
  const labelled = (raw: string, label: unknown) => ({ ...entry, value: { raw, label } });
  const entries = isMap
    ? Object.entries(value).map(([raw, label]) => labelled(raw, label))
    : isChat
      ? [entry]
      : itemsOf(entry);
  const prompts: NamedPrompt[] = [];
  for (const [index, own] of entries.entries()) {
    for (const named of await promptsAt(source, own, index + 1)) {
      source.checkTemplates(named.prompt, own);
      prompts.push(named);
    }
  }
  return prompts;
}

/** A grader's own prompt. */
export async function readRubricPrompt(source: Source, entry: Entry): Promise<Prompt | undefined> {
  if (entry.value === undefined) return undefined;
  const [first, second] = await readPrompts(source, entry);
  return first && !second ? first.prompt : refuse(entry, 'a rubricPrompt is one prompt.');
}
