// Tells the user which of their files no role is shown.
import { isUtf8 } from 'node:buffer';
import { join } from 'node:path';
import fs from 'fs-extra';
import type { StepContext } from '../../runtime/journal/step.ts';
import { some } from '../../runtime/text.ts';
import type { ProjectFiles } from './project-files.ts';

const TEXT_FILE =
  /\.(x?html?|s?css|sass|less|[cm]?[jt]sx?|vue|svelte|astro|svg|json|mdx?|txt|xml|ya?ml|php|njk|liquid|hbs|ejs|erb|twig)$/i;

/** Text in another encoding than UTF-8. A role would see it damaged, and write the damage back. */
export const isLegacyText = (root: string, path: string): boolean =>
  TEXT_FILE.test(path) && !isUtf8(fs.readFileSync(join(root, path)));

/** Lists them all in withheld.json, and names in a notice those that the user may not expect. */
export function reportWithheld(
  context: StepContext,
  { root, withheld = [] }: ProjectFiles,
  editable: readonly string[] = [],
): void {
  const legacy = editable.filter((path) => isLegacyText(root, path));
  const files = [...withheld, ...legacy.map((path) => ({ path, kind: 'encoding', reason: 'it is not UTF-8' }))];
  if (files.length === 0) return;
  context.writeJson('withheld.json', { version: 1, files });
  const credentials = withheld.filter(({ kind }) => kind === 'credential').map(({ path }) => path);
  const ignored = withheld.filter(({ kind }) => kind === 'ignored').map(({ path }) => path);
  const message = [
    ...(credentials.length > 0 ? [`Withheld from every role as credentials: ${some(credentials, 12)}.`] : []),
    ...(ignored.length > 0 ? [`Withheld because git ignores them: ${some(ignored)}.`] : []),
    ...(legacy.length > 0 ? [`Not UTF-8, so no role may read or change them: ${some(legacy)}.`] : []),
  ].join(' ');
  if (message) context.run.journal.append({ type: 'notice', message: `${message} See withheld.json in the run.` });
}
