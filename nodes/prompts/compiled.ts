// references/sources/NAME.md is distilled into references/NAME.md, whose first line holds the source's hash.
import { join } from 'node:path';
import fs from 'fs-extra';
import { InputError } from '../../runtime/errors.ts';
import { writeAtomic } from '../../runtime/files.ts';
import { sha256 } from '../../runtime/hash.ts';
import { STAMP } from '../../runtime/prompts.ts';
import { readText } from '../../runtime/text.ts';
import { suggestion } from '../../runtime/yaml.ts';
import { type Dropped, droppedFrom } from './dropped.ts';
import { filesOf, ownText, SOURCES } from './library.ts';

export interface Compiled {
  name: string;
  source: string;
  fragment: string;
  /** `own` is a project's hand-written fragment over a source of ours. `orphaned` has lost its source. */
  status: 'fresh' | 'own' | 'stale' | 'uncompiled' | 'orphaned';
}

export const MAX_SOURCE_BYTES = 200_000;

export const needsWork = ({ status }: Compiled): boolean => status !== 'fresh' && status !== 'own';

/** Of the decoded text, so that another line end or a byte-order mark changes nothing. */
const hashOf = (source: string): string => sha256(source.trim());

export const stampOf = (text: string): string | undefined => STAMP.exec(text.trim())?.[1];

export const unstamped = (text: string): string => text.trim().replace(STAMP, '');

export const stamped = (text: string, source: string): string =>
  `<!-- compiled v1 from sha256:${hashOf(source)} -->\n${unstamped(text)}\n`;

export const draftPath = (out: string, name: string): string => join(out, 'drafts', `${name}.md`);

function statusOf({ source, fragment }: Omit<Compiled, 'status'>, project: string): Compiled['status'] {
  const text = ownText(source, project);
  const stamp = stampOf(ownText(fragment, project) ?? '');
  if (text === undefined) return 'orphaned';
  if (stamp) return stamp === hashOf(text) ? 'fresh' : 'stale';
  return fs.existsSync(join(project, fragment)) && !fs.existsSync(join(project, source)) ? 'own' : 'uncompiled';
}

/** Every source and every compiled fragment, with how the two stand. */
export function checkCompiled(project: string): Compiled[] {
  const names = filesOf('references', project).flatMap((path) => {
    if (path.startsWith(`${SOURCES}/`)) return [path.slice(SOURCES.length + 1, -'.md'.length)];
    return stampOf(ownText(path, project) ?? '') ? [path.slice('references/'.length, -'.md'.length)] : [];
  });
  return [...new Set(names)].sort().map((name) => {
    const pair = { name, source: `${SOURCES}/${name}.md`, fragment: `references/${name}.md` };
    return { ...pair, status: statusOf(pair, project) };
  });
}

/** Takes a source's name, its path or its fragment's path. */
export function findSource(typed: string, project: string): Compiled & { text: string } {
  const all = checkCompiled(project).filter(({ status }) => status !== 'orphaned');
  const key = typed.replaceAll('\\', '/').replace(/^(.*\/)?references\/(sources\/)?|\.md$/gi, '');
  const found = all.find(({ name }) => name.toLowerCase() === key.toLowerCase());
  if (!found) {
    const names = all.map(({ name }) => name);
    throw new InputError(
      `There is no source "${typed}" in ${SOURCES}/.${suggestion(key, names)} There are: ${names.join(', ')}.`,
    );
  }
  const text = ownText(found.source, project) ?? '';
  if (!text.trim()) throw new InputError(`${found.source} is empty.`);
  if (Buffer.byteLength(text) > MAX_SOURCE_BYTES) {
    throw new InputError(
      `${found.source} is over the limit of ${MAX_SOURCE_BYTES.toLocaleString('en')} bytes. Split it.`,
    );
  }
  return { ...found, text };
}

export interface Acceptance {
  out: string;
  project: string;
  /** A file written by hand, in place of the model's draft. */
  from?: string | undefined;
  /** Also when specifics were dropped. */
  force?: boolean | undefined;
}

/** Makes a reviewed draft the project's fragment. The draft may have been edited, so it is compared again. */
export function acceptDraft(typed: string, { out, project, from, force }: Acceptance) {
  const { name, source, fragment, text } = findSource(typed, project);
  const file = from ?? draftPath(out, name);
  if (!from && !fs.existsSync(file)) {
    throw new InputError(`There is no draft of ${name}. "prompt compile ${name}" makes one, and --from takes yours.`);
  }
  const draft = readText(file, MAX_SOURCE_BYTES);
  if (!unstamped(draft)) throw new InputError(`${file} is empty.`);
  if (!from && (stampOf(draft) ?? hashOf(text)) !== hashOf(text)) {
    throw new InputError(`${source} has changed since ${file} was drafted. Compile it again.`);
  }
  const warnings: Dropped[] = droppedFrom(text, unstamped(draft));
  const accepted = warnings.length === 0 || force === true;
  if (accepted) {
    writeAtomic(join(project, fragment), stamped(draft, text));
    if (!from) fs.removeSync(file);
  }
  return { name, source, fragment, draft: file, accepted, warnings };
}
