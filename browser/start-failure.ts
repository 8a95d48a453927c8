// Why a browser ended as soon as it started. Puppeteer drops what it printed when the connection is a pipe.
import { execFile } from 'node:child_process';
import { childEnv } from '../runtime/env.ts';
import { makeScratch, removeScratch } from '../runtime/scratch.ts';
import { clip } from '../runtime/text.ts';

const SECOND_TRY_MS = 5000;
const NO_SANDBOX = /No usable sandbox|SUID sandbox helper|Failed to move to new namespace/;

const sandboxHint = (executable: string): string =>
  `It could not make its sandbox. Since Ubuntu 23.10, AppArmor allows that only to browsers that have a profile, and ${executable} has none. Install Google Chrome's .deb package, which has one, or give this browser a profile with "userns," in /etc/apparmor.d. On a CI machine, "sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0" is enough.`;

/** Starts it once more, only to hear it. Empty when it says nothing. */
export async function whyNotStarted(executable: string, flags: readonly string[]): Promise<string> {
  const profile = makeScratch('browser');
  const args = [...flags, '--headless', `--user-data-dir=${profile}`, '--dump-dom', 'about:blank'];
  const options = { env: childEnv(), timeout: SECOND_TRY_MS };
  const said = await new Promise<string>((resolve) => {
    execFile(executable, args, options, (error, _, stderr) => resolve(error && !error.killed ? stderr : ''));
  }).finally(() => removeScratch(profile));
  if (NO_SANDBOX.test(said)) return sandboxHint(executable);
  const [line = ''] = said.match(/.*(FATAL|error while loading).*/) ?? said.trim().split('\n').slice(-1);
  return line && `It said: ${clip(line, 300)}`;
}
