import { basename, join } from 'node:path';
import colors from 'picocolors';
import { hashFile } from '../../runtime/files.ts';
import { plain, print, printJson, shortPath } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import type { Show } from '../../runtime/workflow/types.ts';
import type { DesignSystemResult } from './steps.ts';

export const showDesignSystem: Show<DesignSystemResult> = ({ runId, dir, result }, { json }) => {
  // The copy in the output folder may be the user's own, or a later run's.
  const places = result.files.map((path) => {
    const [own, published] = [join(dir, path), join(dir, '..', '..', basename(path))];
    return [basename(path), hashFile(published) === hashFile(own) ? published : own] as const;
  });
  if (json) return printJson({ runId, status: 'finished', ...result, files: Object.fromEntries(places) });

  const { name, tokens, additions, left } = result;
  const outcome =
    additions === null
      ? `${plural(tokens, 'token')}, measured on what the site renders.`
      : `DESIGN.md is kept as it is, with its ${plural(tokens, 'token')}. Proposed apart: ${plural(additions, 'addition')}.`;
  print(`\n${colors.bold(colors.green(`The design system of ${plain(name)}.`))} ${outcome}\n`);
  for (const [, path] of places) print(`  ${shortPath(path)}`);
  if (left.length > 0) print(`\nYour own ${left.join(', ')} stayed in place. To replace: run again with --overwrite.`);
};
