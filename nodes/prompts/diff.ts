import { createTwoFilesPatch, FILE_HEADERS_ONLY } from 'diff';
import { z } from 'zod';
import { InputError } from '../../runtime/errors.ts';
import { readInput } from '../../runtime/journal/inputs.ts';
import { readJournal } from '../../runtime/journal/journal.ts';
import { existingRunDir } from '../../runtime/journal/store.ts';
import { packagePath } from '../../runtime/package.ts';
import { assetPath, loadPrompt } from '../../runtime/prompts.ts';
import { WAVES } from '../lab/live/waves.ts';
import { type RolePrompt, rolesOf } from './library.ts';

const LabSuite = z.object({ prompts: z.record(z.string(), z.string()) });

/** A unified diff, which is empty when the texts are equal. */
export function unifiedDiff(before: { name: string; text: string }, after: { name: string; text: string }): string {
  if (before.text === after.text) return '';
  const lines = (text: string) => text && `${text}\n`;
  const options = { context: 2, headerOptions: FILE_HEADERS_ONLY };
  return createTwoFilesPatch(
    before.name,
    after.name,
    lines(before.text),
    lines(after.text),
    undefined,
    undefined,
    options,
  );
}

type Earlier = (role: RolePrompt) => string | undefined;

function shipped(): Earlier {
  const ours = rolesOf(packagePath());
  return (role) => {
    const { path } = ours.find(({ id }) => id === role.id) ?? role;
    return assetPath(path, []) ? loadPrompt(path, []) : '';
  };
}

/** A run keeps each prompt under its path, except that the Lab keeps them in its suite. */
function storedIn(out: string, runId: string): Earlier {
  const dir = existingRunDir(out, runId);
  const { events } = readJournal(dir);
  const suite = LabSuite.safeParse(JSON.parse(readInput(dir, events, 'suite.json') ?? 'null')).data;
  return ({ path }) => {
    const [wave = ''] = Object.entries(WAVES).find(([, { prompt }]) => prompt === path) ?? [];
    return readInput(dir, events, path) ?? suite?.prompts[wave];
  };
}

/** How these roles' assembled prompts differ from ours, or from those that a run used. */
export function diffPrompts(roles: readonly RolePrompt[], project: string, run?: { out: string; id: string }) {
  const earlier = run ? storedIn(run.out, run.id) : shipped();
  const compared = roles.flatMap((role) => {
    const text = earlier(role);
    if (text === undefined) return [];
    const before = { name: `${run ? `run ${run.id}` : 'stagecraft'}: ${role.id}`, text };
    const diff = unifiedDiff(before, { name: `project: ${role.id}`, text: loadPrompt(role.path, project) });
    return [{ role: role.name, id: role.id, changed: diff !== '', diff }];
  });
  if (compared.length === 0) {
    throw new InputError(`Run ${run?.id} stored no prompt${roles.length === 1 ? ` of ${roles[0]?.id}` : ''}.`);
  }
  return compared;
}
