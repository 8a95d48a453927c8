import { findRole } from '../../nodes/prompts/library.ts';
import { sectionsOf } from '../../nodes/prompts/sections.ts';
import { loadCatalogue } from '../../nodes/studio/catalogue/catalogue.ts';
import { sampleContent, sampleOf } from '../../nodes/studio/catalogue/sample.ts';
import { loadPrompt } from '../../runtime/prompts.ts';
import { plain, print, printError, printJson } from '../../runtime/terminal.ts';
import type { CommonFlags } from '../options.ts';

const sampleText = (seed: string, project: string): string =>
  sampleContent(sampleOf(loadCatalogue(project), seed, 1), project)
    .map((part) => (typeof part === 'string' ? part : `[A picture: ${part.label}]`))
    .join('\n\n');

async function tokensOf(prompt: string, sample: string) {
  const { countTokens, ENCODING } = await import('../../nodes/prompts/tokens.ts');
  const parts = [
    ...sectionsOf(prompt),
    ...(sample ? [{ name: 'catalogue_sample', kind: 'request', text: sample }] : []),
  ];
  const sections = parts.map(({ name, kind, text }) => ({ name, kind, tokens: countTokens(text) }));
  return { encoding: ENCODING, tokens: sections.reduce((sum, { tokens }) => sum + tokens, 0), sections };
}

export async function show(typed: string, flags: CommonFlags & { seed?: string; tokens?: boolean }): Promise<void> {
  const project = process.cwd();
  const { id, name, path } = findRole(typed, project);
  const prompt = loadPrompt(path, project);
  const sample = id === 'studio/visual-director' && flags.seed !== undefined ? sampleText(flags.seed, project) : '';
  if (flags.seed !== undefined && !sample && !flags.json) printError(`The seed changes nothing for ${name}.`);
  const text = sample ? `${prompt}\n\n${sample}` : prompt;
  const counted = flags.tokens ? await tokensOf(prompt, sample) : undefined;

  if (flags.json) printJson({ role: name, id, path, text, ...counted });
  else if (!counted) print(plain(text));
  else {
    const rows = [...counted.sections, { name: 'total', kind: counted.encoding, tokens: counted.tokens }];
    const width = Math.max(...rows.map((row) => row.name.length));
    for (const row of rows) print(`${String(row.tokens).padStart(6)}  ${row.name.padEnd(width)}  ${row.kind}`);
  }
}
