import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import fs from 'fs-extra';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { hiddenAmong, listProject } from '../../nodes/site/project-files.ts';
import { projectNotes } from '../../nodes/site/project-notes.ts';
import { credentialIn, isSecretSetting } from '../../runtime/credentials.ts';
import { agentEnv } from '../../runtime/env.ts';
import { tempDir } from '../support/workspace.ts';

// In pieces, so that no scanner takes this file for a leak.
const RANDOM = 'q7Zp2LmX9vB4nR8tY1wK6dH3sF5gJ0aC';
const PRIVATE_KEY = ['-----BEGIN OPENSSH PRIVATE', 'KEY-----\nb3BlbnNzaC1rZXktdjEAAAAA\n'].join(' ');
const DATABASE = ['postgres://app', 'tide9f31@db.internal/app'].join(':');

const git = (cwd, ...args) => execFileSync('git', args, { cwd });
const list = (root) => listProject(root, { out: join(root, 'out') });
const emptyFiles = (paths) => Object.fromEntries(paths.map((path) => [path, '']));

function stubEnv(name, value) {
  vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

describe('a project', () => {
  it('withholds files that are named like credentials, and lists them', () => {
    const secret = ['.dev.vars', '.git-credentials', 'ID_RSA', 'cert.p12', 'prod.env', 'terraform.tfstate'];
    const below = ['a/secrets.json', 'a/service-account.json'];
    const harmless = ['a/credentials.tsx', 'a/env.ts', 'a/keyboard.js', 'a/secret-garden.html'];
    const { files, withheld } = list(tempDir(emptyFiles([...secret, ...below, ...harmless])));
    expect(files).toEqual(harmless);
    expect(withheld.map(({ path, kind }) => `${kind} ${path}`)).toEqual(
      [...secret, ...below].map((path) => `credential ${path}`),
    );
  });

  it('withholds a credential under any name and in any encoding', () => {
    const { files, withheld } = list(
      tempDir({
        deploy: PRIVATE_KEY,
        'gcp.json': JSON.stringify({ type: 'service_account', private_key: PRIVATE_KEY }),
        'notes.txt': Buffer.from(`\uFEFFFor staging:\r\n${DATABASE}`, 'utf16le'),
        'page.html': '<input type="password" name="password">',
      }),
    );
    expect(files).toEqual(['page.html']);
    expect(withheld.map(({ reason }) => reason)).toEqual([
      'it holds a private key on line 1',
      'it holds a private key on line 1',
      'it holds an address with a password on line 2',
    ]);
  });

  it('leaves out all that git ignores, and nothing that it tracks', () => {
    const root = tempDir({
      ...emptyFiles(['web/by-exclude.txt', 'web/by-global.txt', 'web/dist/a.js', 'web/kept.log', 'web/:odd [é].log']),
      ...emptyFiles(['web/inner/own.log', 'web/inner/by-inner.txt']),
      '.gitignore': 'dist/\n*.log\n',
    });
    stubEnv('XDG_CONFIG_HOME', tempDir({ 'git/ignore': 'by-global.txt\n' }));
    for (const [folder, name] of [
      [root, 'by-exclude.txt'],
      [join(root, 'web/inner'), 'by-inner.txt'],
    ]) {
      git(folder, 'init', '-q');
      fs.outputFileSync(join(folder, '.git/info/exclude'), `${name}\n`);
    }
    git(root, 'add', '-f', 'web/kept.log');

    const web = join(root, 'web');
    expect(list(web).files).toEqual(['kept.log', 'inner/own.log']);
    expect([...hiddenAmong(web, ['new/dist/b.js', 'new/b.js', 'new/id_rsa'])].sort()).toEqual([
      'new/dist/b.js',
      'new/id_rsa',
    ]);
    // An ignored folder that the user names is theirs to name.
    expect(list(join(web, 'dist')).files).toEqual(['a.js']);
    stubEnv('PATH', '');
    expect(list(web).files).toEqual(['by-global.txt', 'inner/own.log']);
  });

  it("keeps a person's ignored notes, and notes with a key, from the roles", () => {
    const root = tempDir({
      '.gitignore': 'CLAUDE.md',
      'CLAUDE.md': 'Mine.',
      'GEMINI.md': DATABASE,
      'AGENTS.md': 'Ours.',
    });
    expect(projectNotes(root)).toEqual({
      text: 'From AGENTS.md:\n\nOurs.',
      skipped: [
        expect.stringMatching(/^CLAUDE.md .*ignores/),
        expect.stringMatching(/^GEMINI.md .*password on line 1/),
      ],
    });
  });
});

it.each([
  ['api.js', `const stripe = new Stripe('sk_live_${RANDOM}');`, true],
  ['api.py', `client = OpenAI(api_key="sk-proj-${RANDOM}")`, true],
  ['mail.js', `auth: { user: 'me', password: 'Tide-9f31c2' }`, true],
  ['deploy.yml', `api_token: ${RANDOM}`, true],
  ['run.sh', `export AWS_SECRET_ACCESS_KEY=${RANDOM}`, true],
  ['api.js', `const key = 'sk_live_${RANDOM}'; // gitleaks:allow`, false],
  ['search.js', `algolia({ apiKey: '${RANDOM}' })`, false],
  ['spinner.css', '.sk-fading-circle-12-before-the-end {}', false],
  ['de.json', '{ "password": "Passwort", "secret": "Mindestens 8 Zeichen" }', false],
  ['package.json', '{ "generate-password": "^1.7.1-beta2" }', false],
  ['README.md', 'Set postgres://user:password@localhost/app, and sk-xxxxxxxxxxxxxxxxxxxxxxx1.', false],
  ['index.html', '<link href="https://fonts.example/css2?family=Inter:wght@400">', false],
])('in %s, %j is a credential: %s', (path, text, expected) =>
  expect(credentialIn(text, path) !== undefined).toBe(expected),
);

it('tells secret settings from harmless ones', () => {
  const secret = {
    DATABASE_URL: DATABASE,
    SMTP_PASS: 'tide',
    PGPASSWORD: 'tide',
    apiKey: 'a',
    ODD: RANDOM,
    VITE_AI: `sk-${RANDOM}`,
    HOOK: `https://h.test/${RANDOM}`,
    SQL: 'Server=db;Pwd=tide',
  };
  const harmless = {
    AUTHOR_NAME: 'Ada',
    NEXTAUTH_URL: 'http://localhost:3000',
    VITE_MAP_KEY: RANDOM,
    SKIP_AUTH: 'true',
    TOKEN_TTL: '60',
    DB: 'postgres://localhost/app',
    PATH: `/nix/store/${RANDOM}/bin`,
    PWD: '/srv',
  };
  const found = Object.entries({ ...secret, ...harmless }).filter(([name, value]) => isSecretSetting(name, value));
  expect(Object.fromEntries(found)).toEqual(secret);
});

it("an agent gets no credential under a harmless name, but for its proxy's", () => {
  expect(agentEnv({ DATABASE_URL: DATABASE, HTTPS_PROXY: DATABASE, SMTP_PASS: 'a', AUTHOR_NAME: 'Ada' })).toEqual({
    HTTPS_PROXY: DATABASE,
    AUTHOR_NAME: 'Ada',
  });
});
