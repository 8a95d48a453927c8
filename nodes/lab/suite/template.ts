import nunjucks from 'nunjucks';
import { messageOf } from '../../../runtime/errors.ts';
import { isRecord } from '../data/entry.ts';
import type { Vars } from './schema.ts';

/** With no loader, a template cannot include a file. */
const environment = new nunjucks.Environment([], { autoescape: false }).addFilter('load', JSON.parse);
const compiled = new Map<string, nunjucks.Template>();

export const isTemplate = (text: string): boolean => /\{[{%#]/.test(text);

/** Nunjucks puts the name of a file, which we do not have, before each message. */
const reworded = (error: unknown) =>
  new Error(
    messageOf(error)
      .replace(/\(unknown path\)|Error:/g, '')
      .replace(/\s+/g, ' ')
      .trim(),
  );

export function compile(text: string): nunjucks.Template {
  try {
    const template = compiled.get(text) ?? new nunjucks.Template(text, environment, undefined, true);
    compiled.set(text, template);
    return template;
  } catch (error) {
    throw reworded(error);
  }
}

/** One pass, so whatever a variable holds stays text. */
export function render(text: string, vars: Vars): string {
  if (!isTemplate(text)) return text;
  try {
    return compile(text).render(vars);
  } catch (error) {
    throw reworded(error);
  }
}

export function mapStrings(value: unknown, change: (text: string) => unknown): unknown {
  if (typeof value === 'string') return change(value);
  if (Array.isArray(value)) return value.map((item) => mapStrings(item, change));
  if (!isRecord(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapStrings(item, change)]));
}

/** What stands between the braces of each tag, in all the strings of a value. */
export function tagsIn(value: unknown): string[] {
  const tags: string[] = [];
  mapStrings(value, (text) => {
    const live = text.replace(/\{%-?\s*raw\b.*?endraw\s*-?%\}/gs, '');
    for (const [, tag = ''] of live.matchAll(/\{[{%](.*?)[%}]\}/gs)) tags.push(tag.trim());
  });
  return tags;
}
