import { readFileSync } from 'node:fs';
import { parseEnv } from 'node:util';
import { childEnv } from '../../runtime/env.ts';

/** Frameworks put these in the page, so they are no secret, whatever they are called. */
const FOR_THE_BROWSER = /^(VITE|NEXT_PUBLIC|NUXT_PUBLIC|EXPO_PUBLIC|PUBLIC|REACT_APP|VUE_APP|GATSBY)_/;

/** An .env file without its credentials. */
export function publicSettings(file: string): string {
  const all = parseEnv(readFileSync(file, 'utf8').replace(/^\uFEFF/, '')) as Record<string, string>;
  const harmless = childEnv(all);
  return Object.entries(all)
    .filter(([name]) => name in harmless || FOR_THE_BROWSER.test(name))
    .map(([name, value]) => {
      const quote = ["'", '"', '`'].find((mark) => !value.includes(mark)) ?? '';
      return `${name}=${quote}${value}${quote}\n`;
    })
    .join('');
}
