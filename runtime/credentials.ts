// What counts as a credential: a file by its name or its content, and a setting by its name or its value.
import fs from 'fs-extra';
import ignore from 'ignore';
import { lineAt } from './text.ts';

const SETTINGS_FILES = ['.env', '.env.*', '.env-*', '.env_*', '*.env', '.dev.vars', '.dev.vars.*', '.flaskenv'];
const DATA = ['json', 'yaml', 'yml', 'toml', 'ini', 'txt', 'xml', 'csv', 'properties'];

const CREDENTIAL_FILES = ignore().add([
  ...SETTINGS_FILES,
  '.env*',
  // The folders and files in which tools keep a sign-in.
  ...['.ssh', '.aws', '.azure', '.gnupg', '.kube', '.terraform', '.secrets', '**/.docker/config.json', 'kubeconfig'],
  ...['.npmrc', '.netrc', '_netrc', '.pypirc', '.git-credentials', '.pgpass', '.my.cnf', '.htpasswd', '.s3cfg'],
  ...['.vault-token', '.sentryclirc', '.*_history', 'wp-config.php', 'local.settings.json', '*.publishsettings'],
  // Private keys and their stores.
  ...['id_rsa*', 'id_dsa*', 'id_ecdsa*', 'id_ed25519*'],
  ...['pem', 'key', 'p8', 'p12', 'pfx', 'ppk', 'jks', 'keystore', 'keytab', 'kdbx', 'ovpn'].map((end) => `*.${end}`),
  ...['*.tfstate', '*.tfstate.*', '*.tfvars', '*.tfvars.json', '*.secret', '*.secrets'],
  ...['*service?account*.json', '*serviceaccount*.json', '*firebase-adminsdk*.json', 'client_secret*.json'],
  ...['secret', 'secrets', 'secrets.*', 'credentials'].flatMap((name) => DATA.map((end) => `${name}.${end}`)),
]);
const SETTINGS = ignore().add(SETTINGS_FILES);

const matches = (rules: typeof SETTINGS, path: string) => ignore.isPathValid(path) && rules.ignores(path);

/** `path` is relative, with forward slashes. */
export const isCredentialName = (path: string): boolean => matches(CREDENTIAL_FILES, path);

/** A file of NAME=value lines, of which only some may be secret. */
export const isSettingsFile = (name: string): boolean => matches(SETTINGS, name);

const ISSUED = [
  /[sr]k_(?:live|test)_[A-Za-z\d]{16,}|whsec_[A-Za-z\d]{24,}/,
  /sk-(?=[\w-]{0,200}\d)(?=[\w-]{0,200}[A-Za-z\d]{16})[\w-]{20,}/,
  /gh[pousr]_[A-Za-z\d]{30,}|github_pat_\w{40,}|glpat-[\w-]{20,}|(?:npm|hf|gsk)_[A-Za-z\d]{30,}/,
  /A[KS]IA[A-Z\d]{16}\b|GOCSPX-[\w-]{20,}|SG\.[\w-]{20,}\.[\w-]{20,}|shp(?:at|ss)_[a-f\d]{32}|sb_secret_[\w-]{20,}/,
  /xox[abeprs]-\d[\w-]{16,}|hooks\.slack\.com\/services\/T\w+\/\w+\/\w{16,}|discord\.com\/api\/webhooks\/\d+\/[\w-]{30,}/,
];

/** Each pattern's first group is the secret itself. */
const SHAPES: readonly [kind: string, pattern: RegExp][] = [
  ['a private key', /-----BEGIN [A-Z ]*PRIVATE KEY(?: BLOCK)?-----(?:\s|\\[rn])+([\w+/:-]{8,})/g],
  ['an API key', new RegExp(`(?<![\\w+/-])(${ISSUED.map(({ source }) => source).join('|')})`, 'g')],
  ['an address with a password', /:\/\/[^\s:@/'"`<>]{0,80}:([^\s@/'"`<>]{3,200})@(?!example\.)[\w[]/g],
];

/** A value that is given a secret's name. It counts only when it mixes letters and digits, as prose does not. */
const assignedTo = (names: string, quote: string) =>
  new RegExp(
    `(?:${names})["']?[ \\t]{0,20}[:=]>?[ \\t]{0,20}${quote}(?=[^\\s"']{0,200}\\d)(?=[^\\s"']{0,200}[a-z])([\\w+/=!@#%^&*.~-]{8,400})(?=["'\\s;]|$)`,
    'gi',
  );
const PRIVATE_NAMES = 'secret|passw(?:or)?d|_pass|(?:secret|private|service.?role)(?:.?access)?.?key';
/** In code, an "apiKey" or a "token" is mostly one that is made for browsers, as those of maps and search are. */
const IN_CODE = assignedTo(PRIVATE_NAMES, `["']`);
const IN_DATA = assignedTo(`${PRIVATE_NAMES}|(?:api|access|auth|refresh).?(?:key|token)|\\btoken`, `["']?`);
const DATA_FILE = new RegExp(`(^|[\\\\/])\\.?[^.\\\\/]+$|\\.(${DATA.join('|')}|cfg|conf|sh|log|bak)$`, 'i');

const PLACEHOLDER =
  /[${}<>[\]]|^%|\*{3}|x{4}|\.{3}|example|your|change.?me|placeholder|dummy|^(pass(word)?|pwd|secret|postgres|root)$|^(pk[._]|[\^~]?\d+\.\d)/i;
/** The marks by which secret scanners are told that a line is meant to be public. */
const ALLOWED = /gitleaks:allow|pragma: allowlist secret/;
export const REMOVE_OR_ALLOW = 'Take it out, or end its line with a "gitleaks:allow" comment if it is public.';

/** The first credential in a text, such as "an API key on line 3". */
export function credentialIn(text: string, path = ''): string | undefined {
  for (const [kind, pattern] of [...SHAPES, ['a password or key', DATA_FILE.test(path) ? IN_DATA : IN_CODE] as const]) {
    for (const { index, 1: value = '' } of text.matchAll(pattern)) {
      const [restOfLine = ''] = text.slice(index, index + 1000).split('\n');
      if (!PLACEHOLDER.test(value) && !ALLOWED.test(restOfLine)) return `${kind} on line ${lineAt(text, index)}`;
    }
  }
  return undefined;
}

const SNIFF_BYTES = 4096;
const MAX_SCANNED_BYTES = 5_000_000;

/** As `credentialIn`, for the start of a file. Pictures and other binary files are not read through. */
export function credentialInFile(path: string): string | undefined {
  const fd = fs.openSync(path, 'r');
  try {
    const start = (limit: number) => {
      const bytes = Buffer.allocUnsafe(Math.min(limit, fs.fstatSync(fd).size));
      return bytes.subarray(0, fs.readSync(fd, bytes, 0, bytes.length, 0));
    };
    const head = start(SNIFF_BYTES);
    if (head.includes(0) && !/^(fffe|feff)/.test(head.toString('hex', 0, 2))) return undefined;
    // The patterns are ASCII, which reads the same in any encoding once UTF-16's zeros are gone.
    return credentialIn(start(MAX_SCANNED_BYTES).toString('latin1').replaceAll('\0', ''), path);
  } finally {
    fs.closeSync(fd);
  }
}

const SECRET_WORD =
  /SECRET|PASSW|PASSPHRASE|CREDENTIAL|AUTHORI[SZ]ATION|(KEY|TOKEN)S?\d*(_|$)|(^|_)(O?AUTH|PASS|CREDS|DSN|SALT|PEPPER|PAT|JWT|WEBHOOK)(_|$)|_(PWD?|PIN|SK)$/;
/** The last word of a setting that is about a secret and holds none, as in AUTH_URL and TOKEN_TTL. */
const ABOUT_ONE = /(?<!WEBHOOK)_(UR[LI]|HOST|DOMAIN|ISSUER|AUDIENCE|PROVIDER|NAME|ENABLED|DISABLED|TTL|MODE|LENGTH)$/;

export function isSecretName(name: string): boolean {
  const words = name
    .replace(/([a-z])([A-Z])/g, '$1_$2')
    .replace(/\W/g, '_')
    .toUpperCase();
  return SECRET_WORD.test(words) && !ABOUT_ONE.test(words);
}

/** Frameworks put these in the page, so they are no secret, whatever they are called. */
const FOR_THE_BROWSER = /^(VITE|NEXT_PUBLIC|NUXT_PUBLIC|EXPO_PUBLIC|PUBLIC|REACT_APP|VUE_APP|GATSBY)_/;
/** A user in an address, and a password or key in a query or a connection string. */
const SIGNS_IN = /:\/\/[^\s/]+@|(^|[?&;\s])\w*(password|pwd|key|token|secret|sig)=[^\s&;]/i;

/** A long run of letters and digits that is the whole value, or a part of an address. */
const looksRandom = (value: string): boolean =>
  (/^https?:/.test(value) || !/^([/.~]|[a-z]:\\)|\s/i.test(value)) &&
  (value.match(/[A-Za-z\d]{20,}/g) ?? []).some((run) => /\d/.test(run) && /[A-Za-z]/.test(run));

export function isSecretSetting(name: string, value: string): boolean {
  if (/^(|true|false|yes|no|on|off|0|1)$/i.test(value)) return false;
  if (credentialIn(value)) return true;
  return !FOR_THE_BROWSER.test(name) && (isSecretName(name) || SIGNS_IN.test(value) || looksRandom(value));
}
