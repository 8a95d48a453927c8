import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from './errors.ts';
import { InnerPath } from './files.ts';
import { packagePath } from './package.ts';
import { lineAt, MAX_TEXT_BYTES, readText } from './text.ts';

const MAX_INCLUDE_DEPTH = 64;
const INCLUDE = /\{\{([^{}\n]*)\}\}/g;

/** The first line of a compiled fragment holds its source's hash. It is for `prompt check`, and no model sees it. */
export const STAMP = /^<!-- compiled v1 from sha256:([\da-f]{64}) -->\s*/;

/** Folders laid out like the package, whose files stand in for ours. The first that has a file wins. */
export type Overlay = string | readonly string[];

/** A prompt or workflow file: the project's own when it has one, else ours. */
export function assetPath(path: string, project: Overlay = '.'): string | undefined {
  return [...[project].flat().map((dir) => join(dir, path)), packagePath(path)].find((file) => existsSync(file));
}

/** The files that a prompt's own text includes. */
export const includesOf = (text: string): string[] => [...text.matchAll(INCLUDE)].map(([, name = '']) => name.trim());

/**
 * Assembles a prompt such as `agents/writer.md`. Only prompt files are expanded, never a user's text.
 * The project is the working folder unless one is given.
 */
export function loadPrompt(root: string, project: Overlay = '.'): string {
  // Files that each include the next many times would otherwise be read an exponential number of times.
  const expanded = new Map<string, string>();
  function expand(path: string, chain: readonly string[], line?: number): string {
    const where =
      chain.length > 0 ? `Line ${line} of ${chain.at(-1)} includes {{${path}}}, which` : `The prompt ${path}`;
    if (!path.endsWith('.md') || !InnerPath.safeParse(path).success) {
      throw new InputError(`${where} is not the path of a Markdown file, such as references/copy.md.`);
    }
    if (chain.includes(path)) throw new InputError(`Circular include: ${[...chain, path].join(' → ')}.`);
    if (chain.length > MAX_INCLUDE_DEPTH)
      throw new InputError(`${where} is deeper than the limit of ${MAX_INCLUDE_DEPTH} includes.`);
    const file = assetPath(path, project);
    if (!file) throw new InputError(`${where} does not exist.`);
    const saved = readText(file);
    const own = saved.trim().replace(STAMP, '');
    let length = own.length;
    const text = own.replace(INCLUDE, (include, name: string) => {
      const part =
        expanded.get(name.trim()) ?? expand(name.trim(), [...chain, path], lineAt(saved, saved.indexOf(include)));
      length += part.length - include.length;
      if (length > MAX_TEXT_BYTES) throw new InputError(`${path} is over 1 MB once its includes are expanded.`);
      return part;
    });
    expanded.set(path, text);
    return text;
  }
  return expand(root, []);
}

/** Wraps outside text in a named tag that the text cannot close or reopen. */
export function tagged(tag: string, text: string): string {
  const inert = text.trim().replace(new RegExp(`<(?=\\s*/?\\s*${tag}\\b)`, 'gi'), '&lt;');
  return `<${tag}>\n${inert}\n</${tag}>`;
}
