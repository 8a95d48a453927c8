import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from './errors.ts';
import { InnerPath } from './files.ts';
import { packagePath } from './package.ts';
import { MAX_TEXT_BYTES, readText } from './text.ts';

const INCLUDE = /\{\{([^{}\n]*)\}\}/g;

/** A prompt or workflow file: the project's own when it has one, else ours. */
export function assetPath(path: string, project?: string): string | undefined {
  return [...(project ? [join(project, path)] : []), packagePath(path)].find((candidate) => existsSync(candidate));
}

function expand(path: string, project: string | undefined, chain: readonly string[]): string {
  const where = chain.length > 0 ? `${chain.at(-1)} includes {{${path}}}, which` : `The prompt ${path}`;
  if (!path.endsWith('.md') || !InnerPath.safeParse(path).success) {
    throw new InputError(`${where} is not the path of a Markdown file, such as references/copy.md.`);
  }
  if (chain.includes(path)) throw new InputError(`Circular include: ${[...chain, path].join(' → ')}.`);
  const file = assetPath(path, project);
  if (!file) throw new InputError(`${where} does not exist.`);
  const text = readText(file)
    .trim()
    .replace(INCLUDE, (_, name: string) => expand(name.trim(), project, [...chain, path]));
  if (text.length > MAX_TEXT_BYTES) throw new InputError(`${path} is over 1 MB once its includes are expanded.`);
  return text;
}

/** Assembles a prompt such as `agents/studio/planner.md`. Only prompt files are expanded, never a user's text. */
export const loadPrompt = (path: string, project?: string): string => expand(path, project, []);

/** Wraps outside text in a named tag that the text cannot close or reopen. */
export function tagged(tag: string, text: string): string {
  const inert = text.trim().replace(new RegExp(`<(?=\\s*/?\\s*${tag}\\b)`, 'gi'), '&lt;');
  return `<${tag}>\n${inert}\n</${tag}>`;
}
