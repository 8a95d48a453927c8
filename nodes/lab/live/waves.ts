import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { InputError } from '../../../runtime/errors.ts';
import { listTree } from '../../../runtime/files.ts';
import type { Caller } from '../../../runtime/models/backend.ts';
import { loadPrompt } from '../../../runtime/prompts.ts';
import { extractorRole, writerRole } from '../../brain/live/roles.ts';
import { judgeRole } from './model-judge.ts';

/** The model calls of a case, in order. Each is one wave, and the name of its step and its task. */
export const WAVES: Record<string, { prompt: string; role(): Caller }> = {
  extraction: { prompt: 'agents/brain/extraction.md', role: extractorRole },
  summary: { prompt: 'agents/brain/summary.md', role: writerRole },
  outputs: { prompt: 'agents/brain/outputs.md', role: writerRole },
  judge: { prompt: 'agents/lab/judge.md', role: judgeRole },
};

export const byWave = <T>(value: (wave: (typeof WAVES)[string], name: string) => T): Record<string, T> =>
  Object.fromEntries(Object.entries(WAVES).map(([name, wave]) => [name, value(wave, name)]));

/** `variant` is a folder laid out like the package, which holds only the files that differ. */
export function loadPrompts(variant: string | undefined): Record<string, string> {
  const ours = byWave(({ prompt }) => loadPrompt(prompt));
  if (variant === undefined) return ours;
  if (!existsSync(variant)) throw new InputError(`There is no prompt folder ${variant}.`);
  const theirs = byWave(({ prompt }) => loadPrompt(prompt, [variant, '.']));
  const isUsed = Object.entries(WAVES).some(
    ([name, { prompt }]) => theirs[name] !== ours[name] || existsSync(join(variant, prompt)),
  );
  if (isUsed) return theirs;
  const [found] = listTree(variant).filter((path) => path.endsWith('.md'));
  const paths = Object.values(WAVES).map(({ prompt }) => prompt);
  throw new InputError(
    `${variant} changes no prompt${found ? ` (${found} is not one)` : ''}. Put a variant at one of these paths inside it: ${paths.join(', ')}.`,
  );
}
