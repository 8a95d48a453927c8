import { z } from 'zod';
import { loadPrompt } from '../../runtime/prompts.ts';
import type { Role } from '../../runtime/roles/role.ts';
import { VIEWPORTS } from '../site/viewports.ts';

export const LENSES = ['hierarchy', 'composition', 'rhythm', 'template', 'states'] as const;
export type Lens = (typeof LENSES)[number];

/** Sees pictures and the user's own words on the product: no source, no measured finding, no other lens. */
export const LENS: Role<'product' | 'screenshots'> = {
  name: 'lens',
  tier: 'large',
  backend: 'openai',
  reads: ['product', 'screenshots'],
  writes: ['observation'],
  tools: [],
  maxTurns: 4,
};

export const FIXER: Role<'design' | 'findings' | 'files' | 'screenshots'> = {
  name: 'fixer',
  tier: 'large',
  backend: 'openai',
  reads: ['design', 'findings', 'files', 'screenshots'],
  writes: ['site'],
  tools: ['list_files', 'read_file', 'write_file', 'edit_file', 'delete_file'],
  maxTurns: 30,
};

/** As blind as a lens, and never told what the fixer says it did. */
export const FIX_JUDGE: Role<'seenBefore' | 'screenshots'> = {
  name: 'fix-judge',
  tier: 'large',
  backend: 'openai',
  reads: ['seenBefore', 'screenshots'],
  writes: ['confirmation'],
  tools: [],
};

/** What only the fixer may see. */
const SOURCE = ['design', 'findings', 'files'];

export const ROLES = { lens: { ...LENS, never: SOURCE }, fixer: FIXER, 'fix-judge': { ...FIX_JUDGE, never: SOURCE } };

export const promptPath = (name: Lens | 'fixer' | 'fix-judge'): string => `agents/review/${name}.md`;

/** The prompts that a run will need, by the names that it stores them under. */
export function promptsFor(
  { live, fix, cwd }: { live: boolean; fix: boolean; cwd: string },
  overlay: readonly string[] = [],
): Record<string, string> {
  const paths = [
    ...(live ? LENSES.map(promptPath) : []),
    ...(fix ? [promptPath('fixer')] : []),
    ...(live && fix ? [promptPath('fix-judge')] : []),
  ];
  return Object.fromEntries(paths.map((path) => [path, loadPrompt(path, [...overlay, cwd])]));
}

export const Observation = z.object({
  summary: z.string().min(1).max(600).describe('One or two sentences on how the page does under this lens.'),
  findings: z
    .array(
      z.object({
        problem: z.string().min(1).max(600).describe('What you see, where, and what it costs the visitor.'),
        suggestion: z.string().max(400).describe('The smallest change that would mend it.'),
        severity: z.enum(['primary', 'advisory']),
        viewport: z.enum(VIEWPORTS.map(({ name }) => name)),
        screen: z.int().min(1).describe('The number of the screenshot that shows it best.'),
        box: z
          .object({ x: z.int().min(0), y: z.int().min(0), width: z.int().min(1), height: z.int().min(1) })
          .nullable()
          .describe("Where it lies, in that screenshot's pixels. Null when it is the whole screen."),
      }),
    )
    .max(5),
});
export type Observation = z.infer<typeof Observation>;

export const FixReport = z.object({
  summary: z.string().min(1).max(2000).describe('What you changed, and each finding that you left, with the reason.'),
});

export const FixVerdict = z.object({
  findings: z.array(z.object({ number: z.int().min(1), seen: z.string().max(600), resolved: z.boolean() })),
  regressions: z.array(z.string().min(1).max(600)).max(10).describe('What is plainly worse now. Usually empty.'),
});
