// What a project tells its coding agents. It speaks of source, so only roles that see source may be granted it.
import { join } from 'node:path';
import fs from 'fs-extra';
import { credentialIn } from '../../runtime/credentials.ts';
import { messageOf } from '../../runtime/errors.ts';
import { ignoredAmong } from '../../runtime/git-ignore.ts';
import { readText } from '../../runtime/text.ts';

/** The name under which a run keeps its copy. */
export const NOTES_INPUT = 'project-notes.md';

const NOTE_FILES = ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', '.cursorrules'];
const MAX_NOTE_BYTES = 40_000;

/** Loads softly: a file that is absent is passed over, and one that cannot be used is named in `skipped`. */
export function projectNotes(project: string): { text: string; skipped: string[] } {
  const present = fs.readdirSync(project).sort();
  const names = NOTE_FILES.flatMap((known) => present.filter((name) => name.toLowerCase() === known.toLowerCase()));
  const notes = new Map<string, string>();
  const skipped: string[] = [];
  const ignored = ignoredAmong(project, names);
  for (const name of names) {
    const file = join(project, name);
    // CLAUDE.md is often a link to AGENTS.md, and any other link could lead out of the project.
    if (fs.lstatSync(file).isSymbolicLink()) continue;
    try {
      const text = readText(file, MAX_NOTE_BYTES).trim();
      const found = credentialIn(text);
      const why = ignored.has(name) ? 'Git ignores it.' : found && `It holds ${found}.`;
      if (why) skipped.push(`${name} was left out of the project's notes. ${why}`);
      else if (text && !notes.has(text)) notes.set(text, name);
    } catch (error) {
      skipped.push(`${name} was left out of the project's notes. ${messageOf(error)}`);
    }
  }
  return { text: [...notes].map(([text, name]) => `From ${name}:\n\n${text}`).join('\n\n'), skipped };
}
