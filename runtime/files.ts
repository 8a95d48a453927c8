import { createHash, randomUUID } from 'node:crypto';
import { dirname, isAbsolute, join, relative, sep } from 'node:path';
import fs from 'fs-extra';
import writeFileAtomic from 'write-file-atomic';
import { z } from 'zod';
import { hashValue, sha256 } from './hash.ts';
import { assertMayWrite } from './write-guard.ts';

/** A relative POSIX path that stays below its root, so that a stored path can never point at another file. */
export const InnerPath = z.string().refine((path) => !/^[a-z]:|\\|(^|\/)(\.\.)?(\/|$)/i.test(path), {
  error: 'must be a relative path without ".."',
});

export const posixPath = (from: string, to: string): string => relative(from, to).replaceAll(sep, '/');

export const isInside = (folder: string, path: string): boolean => {
  const inner = posixPath(folder, path);
  return !/^\.\.(\/|$)/.test(inner) && !isAbsolute(inner);
};

export const ancestors = (dir: string): string[] => (dirname(dir) === dir ? [dir] : [dir, ...ancestors(dirname(dir))]);

export const Artifact = z.object({ path: InnerPath, sha256: z.string() });
export type Artifact = z.infer<typeof Artifact>;

/** The file is whole and flushed, or absent. */
export function writeAtomic(path: string, data: string | Uint8Array): void {
  assertMayWrite(path);
  fs.ensureDirSync(dirname(path));
  // The library makes one write call, and would put a file that a full disk cut short in the whole one's place.
  writeFileAtomic.sync(path, '', { tmpfileCreated: (draft) => fs.writeFileSync(draft, Buffer.from(data)) });
}

export const toJson = (value: unknown): string => `${JSON.stringify(value, null, 2)}\n`;

/** A function gives a large file in pieces, so that it is never whole in memory. */
export type FileData = string | Uint8Array | (() => Iterable<string | Uint8Array>);

/** As `writeAtomic`, for the one process that holds the folder. Returns the file's hash. */
function writePieces(path: string, pieces: Iterable<string | Uint8Array>): string {
  assertMayWrite(path);
  const hash = createHash('sha256');
  fs.ensureDirSync(dirname(path));
  const fd = fs.openSync(`${path}.draft`, 'w');
  try {
    for (const piece of pieces) {
      const bytes = typeof piece === 'string' ? Buffer.from(piece) : piece;
      hash.update(bytes);
      fs.writeFileSync(fd, bytes);
    }
    fs.fsyncSync(fd);
  } finally {
    fs.closeSync(fd);
  }
  fs.renameSync(`${path}.draft`, path);
  return hash.digest('hex');
}

export const writeArtifact = (root: string, path: string, data: FileData): Artifact => ({
  path,
  sha256: writePieces(join(root, InnerPath.parse(path)), typeof data === 'function' ? data() : [data]),
});

async function flushNow(path: string): Promise<void> {
  // Only Windows needs write access for this. Elsewhere it would keep the disk from being remounted.
  const fd = fs.openSync(path, process.platform === 'win32' ? 'r+' : 'r');
  try {
    await fs.fdatasync(fd);
  } finally {
    fs.closeSync(fd);
  }
}

let flushes: Promise<unknown> = Promise.resolve();

/** Waits, off the main thread, for a file to reach the disk. Flushes overlap, but return in the order they began. */
export function flush(path: string): Promise<void> {
  const own = flushNow(path);
  flushes = Promise.allSettled([flushes, own]).then(() => {});
  return flushes.then(() => own);
}

/**
 * As `writeArtifact`, but other work goes on while the disk flushes. `then` runs once the data is safe, and gives the
 * file its place, or none. So a caller can choose a name, write the file and journal it with no wait in between.
 */
export async function withDraft<T>(
  root: string,
  data: string,
  then: (place: (path: string) => Artifact) => T | Promise<T>,
) {
  const draft = join(root, `.${randomUUID()}.draft`);
  const bytes = Buffer.from(data);
  let isPlaced = false;
  try {
    fs.writeFileSync(draft, bytes);
    await flush(draft);
    return await then((path) => {
      const file = join(root, InnerPath.parse(path));
      assertMayWrite(file);
      fs.ensureDirSync(dirname(file));
      fs.renameSync(draft, file);
      isPlaced = true;
      return { path, sha256: sha256(bytes) };
    });
  } finally {
    // What a read-only disk keeps, the next resume removes.
    if (!isPlaced) await fs.remove(draft).catch(() => {});
  }
}

/** Null for anything but a regular file. */
export function hashFile(path: string): string | null {
  return fs.existsSync(path) && fs.lstatSync(path).isFile() ? sha256(fs.readFileSync(path)) : null;
}

/** What Finder and Explorer leave in a folder that someone has only looked at. */
const LITTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/;

/** What an agent's `npm install` or `git init` leaves in its work folder. */
const LITTER_OR_TOOLING = new RegExp(`${LITTER.source}|^(node_modules|\\.git)$`);

/** Everything but folders below `dir`, as sorted POSIX paths. Links are listed and not followed. */
export function listTree(dir: string, prefix = '', skipped = LITTER): string[] {
  if (!fs.existsSync(dir)) return [];
  return fs
    .readdirSync(dir, { withFileTypes: true })
    .filter(({ name }) => !skipped.test(name))
    .flatMap((entry) =>
      entry.isDirectory() ? listTree(join(dir, entry.name), `${prefix}${entry.name}/`, skipped) : [prefix + entry.name],
    )
    .sort();
}

export const artifactAt = (root: string, path: string): Artifact => ({
  path,
  sha256: hashFile(join(root, path)) ?? 'not a file',
});

export const manifestOf = (dir: string): Artifact[] => listTree(dir).map((path) => artifactAt(dir, path));

export const treeHash = (dir: string): string => hashValue(manifestOf(dir));

/** Makes `to` hold the regular files of `from` alone, without packages or history. Links could lead anywhere, and stay behind. */
export function copyTree(from: string, to: string): void {
  assertMayWrite(to);
  fs.emptyDirSync(to);
  for (const path of listTree(from, '', LITTER_OR_TOOLING)) {
    if (fs.lstatSync(join(from, path)).isFile()) writeAtomic(join(to, path), fs.readFileSync(join(from, path)));
  }
}

/** How a folder differs from its manifest, a line for each file. `name` is how the lines call the folder. */
export function treeProblems(dir: string, manifest: readonly Artifact[], name: string): string[] {
  const found = new Map(manifestOf(dir).map((file) => [file.path, file.sha256]));
  const problems = manifest.flatMap(({ path, sha256: expected }) => {
    const actual = found.get(path);
    found.delete(path);
    return actual === expected ? [] : [`${name}/${path} ${actual ? 'has changed' : 'is missing'}`];
  });
  return [...problems, ...[...found.keys()].map((path) => `${name}/${path} was added`)];
}

/** False also for a link that leads nowhere. */
export function isReadable(path: string): boolean {
  try {
    fs.accessSync(path, fs.constants.R_OK);
    return true;
  } catch {
    return false;
  }
}
