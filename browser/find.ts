import { existsSync, readdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { join, resolve } from 'node:path';
import which from 'which';
import { InputError } from '../runtime/errors.ts';

const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_APPS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];
/** The executable inside one unpacked Chrome for Testing, on each platform. */
const CACHED_EXECUTABLES = [
  'chrome',
  'chrome.exe',
  'Google Chrome for Testing.app/Contents/MacOS/Google Chrome for Testing',
];

/** Where Chrome is downloaded to when the machine has no browser. */
export const browserCache = (): string => join(homedir(), '.cache', 'stagecraft');

const executable = (command: string): string | null => {
  const found = which.sync(command, { nothrow: true });
  return found && resolve(found);
};

function usualPlaces(): string[] {
  if (process.platform === 'darwin') {
    return ['/Applications', join(homedir(), 'Applications')].flatMap((folder) =>
      MAC_APPS.map((app) => join(folder, `${app}.app`, 'Contents', 'MacOS', app)),
    );
  }
  if (process.platform !== 'win32') return [];
  const folders = ['PROGRAMFILES', 'PROGRAMFILES(X86)', 'LOCALAPPDATA'].flatMap((name) => process.env[name] ?? []);
  return WINDOWS_APPS.flatMap((app) => folders.map((folder) => join(folder, app)));
}

/** Newest version first. */
function subfolders(dir: string): string[] {
  if (!existsSync(dir)) return [];
  return readdirSync(dir, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(dir, entry.name))
    .sort((a, b) => b.localeCompare(a, 'en', { numeric: true }));
}

const cached = (): string[] =>
  subfolders(join(browserCache(), 'chrome'))
    .flatMap(subfolders)
    .flatMap((folder) => CACHED_EXECUTABLES.map((name) => join(folder, name)));

/** The browser's executable, or null when there is none or the user chose `none`. */
export function findBrowser(setting?: string): string | null {
  const chosen = setting || process.env.STAGECRAFT_BROWSER;
  if (chosen === 'none') return null;
  if (chosen) {
    const found = executable(chosen);
    if (found) return found;
    const source = setting ? 'The browser setting' : 'STAGECRAFT_BROWSER';
    throw new InputError(`${source} names ${chosen}, which is not an executable. Give the path of Chrome, or "none".`);
  }
  for (const candidate of [...COMMANDS, ...usualPlaces(), ...cached()]) {
    const found = executable(candidate);
    if (found) return found;
  }
  return null;
}

export const canUseApt = (): boolean => process.getuid?.() === 0 && executable('apt-get') !== null;

/** The command that would install a browser here. */
export const installHint = (): string =>
  canUseApt()
    ? 'apt-get update && apt-get install -y chromium'
    : `npx @puppeteer/browsers@2 install chrome@stable --path "${browserCache()}"`;
