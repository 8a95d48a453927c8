import { execFile, execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import fs from 'fs-extra';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { browserCache, findBrowser } from '../../browser/find.ts';
import { inspect } from '../../browser/inspect.ts';
import { launchBrowser } from '../../browser/launch.ts';
import { openSession } from '../../browser/session.ts';
import { readStyles } from '../../browser/styles.ts';
import { FaultError, InputError } from '../../runtime/errors.ts';
import { browserPath, folder, MOBILE, otherServer, PHONE, page, site } from './support.ts';

afterEach(() => void vi.unstubAllEnvs());

function executable(path: string, script = ''): string {
  fs.outputFileSync(path, `#!/bin/sh\n${script}`, { mode: 0o755 });
  return path;
}

describe.runIf(process.platform === 'linux')('findBrowser', () => {
  test('prefers the setting, then the variable, then PATH, then the newest download', () => {
    const dir = folder();
    vi.stubEnv('HOME', dir).stubEnv('PATH', dir).stubEnv('STAGECRAFT_BROWSER', '');
    expect(findBrowser()).toBeNull();
    const download = (version: string) =>
      executable(join(browserCache(), `chrome/linux-${version}/chrome-linux64/chrome`));
    download('99.0');
    expect(download('140.0')).toBe(findBrowser());
    expect(executable(join(dir, 'google-chrome'))).toBe(findBrowser());
    vi.stubEnv('STAGECRAFT_BROWSER', executable(join(dir, 'mine')));
    expect(findBrowser()).toBe(join(dir, 'mine'));
    expect(findBrowser('google-chrome')).toBe(join(dir, 'google-chrome'));
    expect(findBrowser('none')).toBeNull();
  });

  test('refuses a choice that is not an executable', () => {
    const dir = folder({ notes: '' });
    for (const path of [dir, join(dir, 'notes'), join(dir, 'gone')])
      expect(() => findBrowser(path)).toThrow(InputError);
  });
});

describe.skipIf(process.platform === 'win32')('launchBrowser', () => {
  test('a browser that does not start is a fault, and was given no keys', async () => {
    const dir = folder();
    vi.stubEnv('OPENAI_API_KEY', 'canary');
    await expect(launchBrowser(executable(join(dir, 'broken'), `env > ${dir}/env; exit 1`))).rejects.toThrow(
      FaultError,
    );
    expect(fs.readFileSync(join(dir, 'env'), 'utf8')).not.toContain('canary');
    await expect(launchBrowser(join(dir, 'gone'))).rejects.toThrow(FaultError);
  });

  test.each(['closed', 'killed'])('a browser that is %s makes pending and later calls fault', async (how) => {
    const browser = await launchBrowser(browserPath());
    onTestFinished(browser.close);
    const url = await site(page('Tides'));
    const session = await openSession(browser, url, PHONE);
    const stalled = await otherServer(() =>
      how === 'closed' ? browser.close() : browser.internals.puppeteer.process()?.kill('SIGKILL'),
    );
    await expect(inspect(browser, stalled.origin, { ...PHONE, timeoutMs: 600_000 })).rejects.toThrow(FaultError);
    await expect(session.act({ type: 'key', key: 'Tab' })).rejects.toThrow(FaultError);
    await expect(openSession(browser, url, PHONE)).rejects.toThrow(FaultError);
    await expect(readStyles(browser, url, { viewport: MOBILE, allowOrigins: [] })).rejects.toThrow(FaultError);
    await session.close();
  });

  test.each(['short', 'x'.repeat(50)])(
    'a killed browser leaves nothing in a temporary folder named %s',
    async (name) => {
      const temp = join(fs.mkdtempSync(join(tmpdir(), 't')), name);
      fs.mkdirSync(temp);
      onTestFinished(() => fs.remove(dirname(temp)));
      vi.stubEnv('TMPDIR', temp);
      const browser = await launchBrowser(browserPath());
      browser.internals.puppeteer.process()?.kill('SIGKILL');
      await once(browser.internals.gone, 'abort');
      await browser.close();
      expect(fs.readdirSync(temp)).toEqual([]);
    },
  );

  // A dying browser may close the pipe that it writes before the one that it reads, with a command still unread.
  test('a pipe that is reset after the browser was given up does not end Node', async () => {
    const dir = folder();
    const dying = executable(
      join(dir, 'dying'),
      `'${browserPath()}' "$@" & echo $! > ${dir}/pid; wait; dd bs=1 count=1 <&3; exec 4>&-; sleep 5`,
    );
    const script = `import fs from 'node:fs';
      import { assertAlive, launchBrowser } from '${new URL('../../browser/launch.ts', import.meta.url)}';
      await launchBrowser(process.argv[1]).then(async (browser) => {
        process.kill(Number(fs.readFileSync(process.argv[2])), 'SIGKILL');
        try { for (;;) await assertAlive(browser); } finally { await browser.close(); }
      }).catch((error) => console.log(error.constructor.name));`;
    const args = ['--import', 'tsx', '--input-type=module', '-e', script, dying, join(dir, 'pid')];
    expect(await promisify(execFile)(process.execPath, args)).toEqual({ stdout: 'FaultError\n', stderr: '' });
  });

  test('killing Node leaves no browser, and the next launch removes its profile', async () => {
    const temp = folder();
    const script = `import { launchBrowser } from '${new URL('../../browser/launch.ts', import.meta.url)}';
      console.log((await launchBrowser(process.argv[1])).version);`;
    const args = ['--import', 'tsx', '--input-type=module', '-e', script, browserPath()];
    const child = spawn(process.execPath, args, {
      env: { ...process.env, TMPDIR: temp },
      stdio: ['ignore', 'pipe', 'inherit'],
    });
    onTestFinished(() => void child.kill('SIGKILL'));
    await once(child.stdout, 'data');
    const isRunning = () => execFileSync('ps', ['-A', '-ww', '-o', 'args'], { encoding: 'utf8' }).includes(temp);
    const profiles = () => fs.readdirSync(temp).filter((name) => name.startsWith('stagecraft-browser-'));
    expect(isRunning()).toBe(true);
    child.kill('SIGKILL');
    await expect.poll(isRunning, { timeout: 30_000 }).toBe(false);
    expect(profiles()).toHaveLength(1);

    vi.stubEnv('TMPDIR', temp);
    await (await launchBrowser(browserPath())).close();
    expect(profiles()).toEqual([]);
  });
});
