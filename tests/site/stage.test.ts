import { join } from 'node:path';
import fs from 'fs-extra';
import { expect, it, onTestFinished, vi } from 'vitest';
import { Stage } from '../../browser/app/stage.ts';
import { isInside, listTree, manifestOf } from '../../runtime/files.ts';
import { tempDir } from '../support/workspace.ts';

const DATABASE = ['postgres://app', 'tide9f31@db.internal/app'].join(':');

async function staged(app, more = {}, version?) {
  const stage = new Stage({ app, top: app, left: [], secrets: [], ...more });
  onTestFinished(() => stage.remove());
  await stage.put(version);
  return Object.assign(stage, { read: (path) => fs.readFileSync(join(stage.cwd, path), 'utf8') });
}

it('has only the secrets that the user names', async () => {
  const app = tempDir({
    '.env.local': `VITE_MAP_KEY=public\nDATABASE_URL=${DATABASE}\nSMTP_PASS=private\nAUTHOR_NAME="Ada L"\n`,
    '.npmrc': '',
    'secrets.json': '',
    'db.js': `connect("${DATABASE}")`,
    'generated.js': 'ignored, and needed',
    'node_modules/lib/test.pem': '',
  });
  vi.stubEnv('CACHE_URL', DATABASE);
  onTestFinished(() => void vi.unstubAllEnvs());

  const plain = await staged(app);
  expect(listTree(plain.cwd)).toEqual(['.env.local', 'generated.js', 'node_modules/lib/test.pem']);
  expect(plain.read('.env.local')).toBe("AUTHOR_NAME='Ada L'\nVITE_MAP_KEY='public'\n");
  expect(plain.env()).not.toHaveProperty('CACHE_URL');
  expect(plain.lacks).toMatch(/without DATABASE_URL, SMTP_PASS, \.npmrc, db\.js, secrets\.json\. .*appSecrets/);

  const trusted = await staged(app, { secrets: ['DATABASE_URL', 'CACHE_URL', './secrets.json'] });
  expect(listTree(trusted.cwd)).toContain('secrets.json');
  expect(trusted.read('.env.local')).toMatch(/tide9f31/);
  expect(trusted.read('.env.local')).not.toMatch(/SMTP_PASS/);
  expect(trusted.portable('Wrong password "tide9f31"')).toBe('Wrong password "[DATABASE_URL]"');
  expect(trusted.env().CACHE_URL).toBe(DATABASE);
});

it.each(['utf8', 'utf16le'] as const)('filters an .env that Windows saved as %s', async (encoding) => {
  const text = '\uFEFF# Mail\r\nstray words\r\nexport SMTP_PASS=private\r\n\r\nAUTHOR_NAME = Zoë # the owner\r\n';
  const stage = await staged(tempDir({ '.env': Buffer.from(text, encoding) }));
  expect(stage.read('.env')).toBe("AUTHOR_NAME='Zoë'\n");
});

it("lets no write reach the user's files, and starts each version afresh", async () => {
  const top = tempDir({
    'app/film.bin': Buffer.alloc(21_000_000),
    'app/gone.js': '',
    'app/node_modules/lib/index.js': 'lib',
    'app/node_modules/.vite/deps.json': '',
    'node_modules/hoisted/index.js': '',
    'ui/index.js': '',
  });
  const app = join(top, 'app');
  const outside = tempDir({
    'media/a.txt': '',
    'node_modules/linked/package.json': '{"dependencies":{"its-own":"1"}}',
    'node_modules/its-own/index.js': '',
  });
  fs.symlinkSync(join(outside, 'media'), join(app, 'media'));
  fs.symlinkSync(join(outside, 'node_modules/linked'), join(app, 'node_modules/linked'));
  fs.symlinkSync('../ui', join(top, 'node_modules/ui'));
  fs.outputFileSync(join(app, 'node_modules/.bin/tool'), `#!/bin/sh\nexport NODE_PATH="${app}/node_modules"\n`);
  const before = [top, outside].map(manifestOf);

  const stage = await staged(app, { top }, { tree: tempDir({ 'new.js': '' }), original: tempDir({ 'gone.js': '' }) });
  expect(fs.readdirSync(stage.cwd)).toEqual(['film.bin', 'media', 'new.js', 'node_modules']);
  expect(fs.readdirSync(join(stage.cwd, 'node_modules'))).toEqual(['.bin', 'lib', 'linked']);
  expect(stage.read('node_modules/.bin/tool')).toContain(`"${stage.cwd}/node_modules"`);
  expect(stage.relocate(`cd '${app}' && ls ${top}-2`)).toBe(`cd '${stage.cwd}' && ls ${top}-2`);
  const linked = fs.realpathSync(join(stage.cwd, 'node_modules/linked'));
  expect([isInside(outside, linked), fs.existsSync(join(linked, '../its-own/index.js'))]).toEqual([false, true]);

  const written = [
    'film.bin',
    'media/a.txt',
    'node_modules/lib/index.js',
    'node_modules/lib/cache',
    'node_modules/linked/package.json',
    '../node_modules/hoisted/index.js',
    '../node_modules/ui/index.js',
  ];
  for (const path of written) fs.appendFileSync(join(stage.cwd, path), 'spoilt');
  expect([top, outside].map(manifestOf)).toEqual(before);

  await stage.put();
  expect(fs.readdirSync(stage.cwd)).toEqual(['film.bin', 'gone.js', 'media', 'node_modules']);
  expect([listTree(join(stage.cwd, 'node_modules/lib')), stage.read('node_modules/lib/index.js')]).toEqual([
    ['index.js'],
    'lib',
  ]);
});
