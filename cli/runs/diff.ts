import { createTwoFilesPatch } from 'diff';
import colors from 'picocolors';
import { InputError } from '../../runtime/errors.ts';
import { locateRun } from '../../runtime/journal/store.ts';
import { describeSpend, spendOf } from '../../runtime/models/spend.ts';
import { coloured, plain, print, printJson } from '../../runtime/terminal.ts';
import { plural } from '../../runtime/text.ts';
import { diffRuns, type Side } from '../../runtime/workflow/diff.ts';
import { openRecord } from '../../runtime/workflow/record.ts';
import type { CommonFlags } from '../options.ts';

const saidIn = ({ said }: Side): string => said.map(({ role, text }) => `The ${role} said:\n${text}\n`).join('');

export function diff(names: readonly string[], { out, json }: CommonFlags) {
  const [a, b, ...extra] = names.map((name) => openRecord(locateRun(out, name)));
  if (!a || !b || extra.length > 0) throw new InputError('Name two runs to compare: runs diff A B.');
  const found = diffRuns(a, b);
  if (json) return printJson(found);

  for (const [sign, { id, events }] of [
    ['-', a],
    ['+', b],
  ] as const)
    print(coloured(`${sign} ${id}  (${describeSpend(spendOf(events))})`));
  const { shared, partsAt, inputs, steps } = found;
  print(
    plain(
      partsAt
        ? `\nThey share ${plural(shared, 'step')}, and part at ${partsAt}.`
        : `\nAll ${plural(shared, 'step')} came out the same.`,
    ),
  );
  if (inputs.length > 0) print(plain(`These inputs differ: ${inputs.join(', ')}.`));
  for (const {
    step,
    same,
    sides: [left, right],
  } of steps) {
    const only = !left ? b.id : !right && a.id;
    print(
      `\n${colors.bold(plain(step))}${only ? colors.dim(plain(`  only in ${only}`)) : same ? colors.dim('  the same') : ''}`,
    );
    if (same) continue;
    if (left?.summary) print(coloured(`- ${left.summary}`));
    if (right?.summary) print(coloured(`+ ${right.summary}`));
    if (!left || !right) continue;
    const patch = createTwoFilesPatch('', '', saidIn(left), saidIn(right), '', '', { context: 1000 });
    const lines = patch.split('\n').slice(patch.split('\n').findIndex((line) => line.startsWith('@@')) + 1);
    if (patch.includes('\n@@')) print(coloured(lines.join('\n').trimEnd()));
  }
}
