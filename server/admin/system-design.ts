// Versions of the system design. docs/system-design/current.md is the working copy; a snapshot is never changed.
import { join } from 'node:path';
import fs from 'fs-extra';
import { stringify } from 'yaml';
import { COMPONENTS } from '../../nodes/brain/components.ts';
import { InputError } from '../../runtime/errors.ts';
import { writeAtomic } from '../../runtime/files.ts';
import { readText } from '../../runtime/text.ts';

const FOLDER = 'docs/system-design';
const VERSIONS_FILE = 'nodes/brain/versions.ts';
const SNAPSHOT = /^system-design-v(\d+)\.(\d+)\.md$/;

type Change = { summary: string; changeType: string; author: string; major: boolean };

/** The archived versions under a project's root, the oldest first. */
export function listSnapshots(root: string): { version: string; major: number; minor: number; path: string }[] {
  return fs
    .readdirSync(join(root, FOLDER))
    .flatMap((name) => {
      const [, major, minor] = SNAPSHOT.exec(name) ?? [];
      return major
        ? [{ version: name.slice(0, -3), major: Number(major), minor: Number(minor), path: join(root, FOLDER, name) }]
        : [];
    })
    .sort((a, b) => a.major - b.major || a.minor - b.minor);
}

/** The working copy, with the table of components as the code has it. */
export function currentDesign(root: string): string {
  const rows = Object.values(COMPONENTS).map(({ title, persona, job }) => `| ${title} | ${persona} | ${job} |`);
  const table = ['| Component | Persona | Job |', '| --- | --- | --- |', ...rows].join('\n');
  return `${readText(join(root, FOLDER, 'current.md')).trim()}\n\n## Components\n\n${table}\n`;
}

/** Writes the next version, and makes it the one that traces name. Returns its path. */
export function writeSnapshot(root: string, { major, ...change }: Change): string {
  if (!change.summary.trim()) throw new InputError('Say what changed: npm run design:snapshot -- "the change"');
  const design = currentDesign(root);
  const last = listSnapshots(root).at(-1);
  if (last && readText(last.path).endsWith(design))
    throw new InputError(`Nothing has changed since ${last.version}. Edit ${FOLDER}/current.md first.`);
  const version = `system-design-v${!last || major ? `${(last?.major ?? 0) + 1}.0` : `${last.major}.${last.minor + 1}`}`;
  const path = `${FOLDER}/${version}.md`;
  const header = stringify({ v: 1, version, created: new Date().toISOString(), ...change });
  fs.writeFileSync(join(root, path), `---\n${header}---\n\n${design}`, { flag: 'wx' });
  writeAtomic(
    join(root, VERSIONS_FILE),
    readText(join(root, VERSIONS_FILE)).replace(/system-design-v\d+\.\d+/, version),
  );
  return path;
}
