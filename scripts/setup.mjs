// Gets a clone ready to run: packages, a build and a browser. Silent when nothing is missing.
// Only Node's built-ins are imported at the top, since the packages may not be there yet.
import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = dirname(dirname(fileURLToPath(import.meta.url)));
const readJson = (...path) => JSON.parse(fs.readFileSync(join(root, ...path), 'utf8'));

/** A child's output goes to stderr, which leaves stdout to the command that follows set-up. */
function run(command, args, options = {}) {
  const { status, error } = spawnSync(command, args, { cwd: root, stdio: ['ignore', 2, 2], ...options });
  if (status !== 0) throw new Error(`\`${[command, ...args].join(' ')}\` failed${error ? `: ${error.message}` : '.'}`);
}

function checkNode() {
  const least = readJson('package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(least, 'en', { numeric: true }) >= 0) return;
  throw new Error(
    `Stagecraft needs Node ${least} or later, and this is ${process.versions.node}. See https://nodejs.org.`,
  );
}

/** Compares contents with npm's record of its last install, because git touches the lockfile without changing it. */
function packagesAreCurrent() {
  if (!fs.existsSync(join(root, 'node_modules', '.package-lock.json'))) return false;
  const installed = readJson('node_modules', '.package-lock.json').packages;
  return Object.entries(readJson('package-lock.json').packages).every(
    ([path, wanted]) => path === '' || (installed[path] ? installed[path].version === wanted.version : wanted.optional),
  );
}

function installPackages() {
  if (packagesAreCurrent()) return;
  if (fs.lstatSync(join(root, 'node_modules'), { throwIfNoEntry: false })?.isSymbolicLink()) {
    // `npm ci` would empty a folder that belongs to another checkout.
    console.error('node_modules does not match the lockfile. It is a link, so it was left as it is.');
    return;
  }
  console.error('Installing packages…');
  // On Windows npm is a batch file, which only a shell can start.
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund', [], { shell: true });
}

async function downloadChrome(cacheDir) {
  const { Browser, detectBrowserPlatform, install, resolveBuildId } = await import('@puppeteer/browsers');
  const buildId = await resolveBuildId(Browser.CHROME, detectBrowserPlatform(), 'stable');
  await install({ browser: Browser.CHROME, buildId, cacheDir });
}

async function ensureBrowser() {
  const { tsImport } = await import('tsx/esm/api');
  const { browserCache, canUseApt, findBrowser, installHint } = await tsImport('../browser/find.ts', import.meta.url);
  if (process.env.STAGECRAFT_BROWSER === 'none' || findBrowser()) return;
  try {
    if (canUseApt()) {
      console.error("No Chrome, Chromium or Edge was found. Installing Debian's chromium with apt…");
      const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
      run('apt-get', ['update', '-qq'], { env });
      run('apt-get', ['install', '-y', '-qq', 'chromium'], { env });
    } else {
      console.error(`No Chrome, Chromium or Edge was found. Downloading Chrome to ${browserCache()}…`);
      await downloadChrome(browserCache());
    }
    if (!findBrowser()) throw new Error('It is still not there.');
  } catch (error) {
    throw new Error(
      `Could not install a browser. ${error.message}\nSet STAGECRAFT_BROWSER to the path of one, or run: ${installHint()}`,
    );
  }
}

try {
  checkNode();
  installPackages();
  run(process.execPath, [join('scripts', 'build.mjs')]);
  await ensureBrowser();
} catch (error) {
  console.error(error.message);
  process.exitCode = error.exitCode ?? 1;
}
