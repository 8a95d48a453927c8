// What `lab calibrate` is planned from.
import { InputError, messageOf } from '../../../runtime/errors.ts';
import { sha256 } from '../../../runtime/hash.ts';
import { loadPrompt } from '../../../runtime/prompts.ts';
import { readText } from '../../../runtime/text.ts';
import type { Material } from '../prepare.ts';
import { GRADERS, graderCaller } from '../suite/graders.ts';
import { modelSettings } from '../suite/providers.ts';
import type { StoredCaller } from '../suite/schema.ts';
import { render, tagsIn } from '../suite/template.ts';
import { BEYOND_CHANCE } from './figures.ts';
import { drawPairs, readLabels } from './labels.ts';
import type { Item } from './schema.ts';

export interface CalibrateOptions {
  labels: string;
  /** Its text, or @FILE. */
  rubric?: string | undefined;
  role?: string | undefined;
  model?: string | undefined;
  /** The least score that passes, as on an `llm-rubric` assertion. */
  threshold?: number | undefined;
  /** Judges this many pairs, drawn from single labels. */
  pairs?: number | undefined;
  /** The least kappa or rank correlation that meets the gate. */
  min?: number | undefined;
  prompts?: string | undefined;
}

const ROLE_RUBRIC =
  'The standards in your instructions. Judge from what you are shown here: this time you have no tools.';

export async function calibrationMaterial(
  options: CalibrateOptions,
  role?: { caller: StoredCaller; prompt: string },
): Promise<Material> {
  const { labels, rubric: given, model, threshold, pairs, min } = options;
  const isShare = (value = 0) => value >= 0 && value <= 1;
  const problem = [
    !given?.trim() && !role && 'Name the judge, with --rubric TEXT, --rubric @FILE or --role NAME.',
    !(isShare(threshold) && isShare(min)) && '--threshold and --min are numbers from 0 to 1.',
    pairs !== undefined &&
      !(Number.isInteger(pairs) && pairs >= 1 && pairs <= 10_000) &&
      '--pairs is a whole number from 1 to 10,000.',
  ].find(Boolean);
  if (problem) throw new InputError(problem);

  const notes: string[] = [];
  const { fixtures, pictures } = await readLabels(labels, (note) => notes.push(note));
  const all = pairs ? drawPairs(fixtures, pairs) : fixtures;
  const rubric = given?.startsWith('@') ? readText(given.slice(1)).trim() : (given ?? ROLE_RUBRIC);
  const varsOf = all.map(({ input }) => (input as Item).vars);
  const unknown = tagsIn(rubric).find(
    (tag) => /^\w+$/.test(tag) && !/^(end|else)/.test(tag) && !varsOf.some((vars) => tag in vars),
  );
  if (unknown) throw new InputError(`The rubric names {{${unknown}}}, which the judge cannot be shown from ${labels}.`);
  try {
    for (const vars of varsOf) render(rubric, vars);
  } catch (error) {
    throw new InputError(`The rubric is not a Nunjucks template: ${messageOf(error)}`);
  }
  const caller = { ...(role?.caller ?? graderCaller()), ...(model && { settings: modelSettings(model) }) };
  const systemFor = (type: string) =>
    [role?.prompt ?? [], loadPrompt(GRADERS[type]?.prompt ?? '', [options.prompts ?? [], '.'].flat())]
      .flat()
      .join('\n\n');
  const prompts = { 'llm-rubric': systemFor('llm-rubric'), 'select-best': systemFor('select-best') };
  return {
    ...{ all, notes, sources: [], callers: [[caller.name, caller]] },
    setup: {
      mode: 'calibration',
      fixtures: [labels],
      prompts: Object.fromEntries(
        Object.entries({ rubric, ...prompts }).map(([name, text]) => [name, sha256(text).slice(0, 12)]),
      ),
      floors: min === undefined ? {} : Object.fromEntries(BEYOND_CHANCE.map((name) => [name, min])),
    },
    plan: { prompts, pictures, judge: { caller, rubric, threshold, isRole: !!role } },
  };
}
