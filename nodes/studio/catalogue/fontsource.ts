// Gets a Fontsource package through the user's own npm, which knows their registry, proxy and certificates.
import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import spawn from 'cross-spawn';
import fs from 'fs-extra';
import { z } from 'zod';
import { childEnv } from '../../../runtime/env.ts';
import { codeOf, FaultError } from '../../../runtime/errors.ts';
import { toJson, writeAtomic } from '../../../runtime/files.ts';
import { exclusively } from '../../../runtime/lock.ts';
import { makeScratch, removeScratch } from '../../../runtime/scratch.ts';

/** The major version whose layout vendor.ts reads. */
const MAJOR = 5;
const TIMEOUT_MS = 90_000;

const Version = z.string().regex(/^\d[\w.+-]*$/);
/** npm 12 prints an object by package name, where earlier ones print a list. */
const Packed = z.preprocess((printed) => Object.values(printed ?? {}), z.tuple([z.object({ version: Version })]));
const Cached = z.object({ v: z.literal(1), version: Version, integrity: z.string() });

/** npm's codes in plain words. Its own messages can hold the registry's address, and these reach a role. */
const CAUSES: [RegExp, string][] = [
  [/^(E404|ETARGET)$/, 'the npm registry does not have it'],
  [/^EINTEGRITY$/, 'the download does not match the checksum that the npm registry gives for it'],
  [/^(E401|E403|ENEEDAUTH)$/, 'the npm registry refused access'],
  [
    /^(ECONN|ENOTFOUND|EAI_|ETIMEDOUT|ENET|EHOST|ENOTCACHED|FETCH_ERROR)/,
    'the npm registry cannot be reached, and it is not in the cache',
  ],
];

export interface FontSource {
  /** The output folder, which holds the cache. */
  out: string;
  /** npm runs here, so that this folder's .npmrc counts. */
  project: string;
  signal?: AbortSignal | undefined;
}

const integrityOf = (bytes: Uint8Array): string => `sha512-${createHash('sha512').update(bytes).digest('base64')}`;

/** npm checks the download against the registry's checksum, and runs none of the package's scripts. */
async function download(spec: string, { project, signal }: FontSource) {
  const failure = (cause: string) => new FaultError(`Could not get ${spec}: ${cause}.`);
  const folder = makeScratch('font');
  try {
    const flags = ['--json', '--ignore-scripts', '--no-update-notifier', '--fetch-retries=0', '--fetch-timeout=30000'];
    const npm = spawn('npm', ['pack', spec, '--pack-destination', folder, ...flags], {
      cwd: project,
      env: childEnv(),
      stdio: ['ignore', 'pipe', 'pipe'],
      timeout: TIMEOUT_MS,
      signal,
    });
    const said = Promise.all([npm.stdout, npm.stderr].map((stream) => (stream ? text(stream).catch(() => '') : '')));
    const [status] = await once(npm, 'close').catch((error) => {
      throw codeOf(error) === 'ENOENT' ? failure('npm is not installed') : error;
    });
    const [stdout = '', stderr = ''] = await said;
    if (status !== 0) {
      const code =
        /\bcode"?:? "?([A-Z][A-Z\d_]+)/.exec(stdout + stderr)?.[1] ?? (status === null ? 'ETIMEDOUT' : 'no code');
      throw failure(`${CAUSES.find(([pattern]) => pattern.test(code))?.[1] ?? 'npm failed'} (${code})`);
    }
    const [{ version }] = Packed.parse(JSON.parse(stdout));
    return { version, archive: fs.readFileSync(join(folder, fs.readdirSync(folder)[0] ?? '')) };
  } finally {
    removeScratch(folder);
  }
}

/** A font's package. The first version fetched is kept, so that a resumed run gets the same bytes, also offline. */
export function fontPackage(id: string, source: FontSource): Promise<{ version: string; archive: Buffer }> {
  const folder = join(source.out, 'cache', 'fonts');
  const [archiveFile, recordFile] = [join(folder, `${id}.tgz`), join(folder, `${id}.json`)];
  fs.ensureDirSync(folder);
  return exclusively(archiveFile, async () => {
    const record = Cached.safeParse(fs.readJsonSync(recordFile, { throws: false })).data;
    const kept = record && fs.existsSync(archiveFile) && fs.readFileSync(archiveFile);
    if (kept && integrityOf(kept) === record.integrity) return { version: record.version, archive: kept };

    const { version, archive } = await download(`@fontsource/${id}@${record?.version ?? MAJOR}`, source);
    writeAtomic(archiveFile, archive);
    writeAtomic(recordFile, toJson({ v: 1, version, integrity: integrityOf(archive) }));
    return { version, archive };
  });
}
