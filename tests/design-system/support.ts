import { defineConfig, parse } from '@terrazzo/parser';

/** The names of the tokens. It throws on any that break the format. */
export async function validateDtcg(tokens: object) {
  const config = defineConfig({}, { cwd: new URL('./', import.meta.url) });
  const source = { filename: new URL('tokens.json', import.meta.url), src: JSON.stringify(tokens) };
  return Object.keys((await parse([source], { config })).tokens);
}
