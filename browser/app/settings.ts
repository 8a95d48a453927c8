// The settings that a staged app is given: its own, without the secrets that the user has not named.
import { parseEnv } from 'node:util';
import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import { isSecretSetting } from '../../runtime/credentials.ts';

export type Settings = Record<string, string>;

export class SecretFilter {
  /** The names of the settings that were kept back. */
  readonly withheld = new Set<string>();
  readonly #passed = new Map<string, string>();

  /** `named` are passed whatever they hold. `keys` are secret whatever they look like. */
  constructor(
    private readonly named: readonly string[],
    private readonly keys: readonly string[],
  ) {}

  /** With `isNamed`, the user has named the file that these stand in. With `isQuiet`, what is withheld is not listed. */
  filter(settings: Record<string, string | undefined>, { isNamed = false, isQuiet = false }): Settings {
    const kept: Settings = {};
    for (const [name, value = ''] of Object.entries(settings)) {
      const isSecret = this.keys.includes(name) || isSecretSetting(name, value);
      if (!isSecret || isNamed || this.named.includes(name)) {
        kept[name] = value;
        if (isSecret) this.#remember(name, value);
      } else if (!isQuiet) this.withheld.add(name);
    }
    return kept;
  }

  #remember(name: string, value: string): void {
    // A database's error may quote the password without the address around it.
    for (const part of [value, URL.parse(value)?.password ?? '']) if (part.length > 3) this.#passed.set(part, name);
  }

  /** An .env file's text, written again without its secrets. */
  filterFile(bytes: Uint8Array, isNamed: boolean): string {
    const parsed = Object.entries(parseEnv(legacyHookDecode(bytes, 'utf-8').replace(/\r\n?/g, '\n')));
    // Node takes a line that sets nothing for the start of the next name.
    const named = parsed.map(
      ([name, value]) =>
        [
          name
            .split('\n')
            .at(-1)
            ?.trim()
            .replace(/^export\s+/, '') ?? '',
          value,
        ] as const,
    );
    const settings = Object.fromEntries(named.filter(([name]) => /^[\w.-]+$/.test(name)));
    return Object.entries(this.filter(settings, { isNamed }))
      .map(([name, value]) => {
        const quote = ["'", '"', '`'].find((mark) => !value.includes(mark)) ?? '';
        return `${name}=${quote}${value}${quote}\n`;
      })
      .join('');
  }

  /** What the app said, with the name of each secret that it was passed in the secret's place. */
  redact(text: string): string {
    return [...this.#passed].reduce((rest, [value, name]) => rest.replaceAll(value, `[${name}]`), text);
  }
}
