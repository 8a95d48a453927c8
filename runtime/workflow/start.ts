// What a run of a user's workflow is started with. Bad input is refused before there is a run to leave behind.
import { basename } from 'node:path';
import fs from 'fs-extra';
import { z } from 'zod';
import { configOf } from '../config.ts';
import { InputError } from '../errors.ts';
import { toJson } from '../files.ts';
import { INPUTS } from '../journal/inputs.ts';
import type { RunOptions, RunSpec } from '../journal/run.ts';
import { checkBackend } from '../models/choose.ts';
import { readText } from '../text.ts';
import { suggestion } from '../yaml.ts';
import { fromText, isPng, type JsonSchema, jsonSchemaOf } from './fields.ts';
import { type Loaded, promptsOf, sourceInput } from './load.ts';
import { OUTLINE, outlineText, VALUES } from './outline.ts';
import { roleOf } from './role-step.ts';
import { defaultsOf } from './state.ts';
import type { Values, Workflow } from './types.ts';

const MAX_PICTURE_BYTES = 20_000_000;

/** An input that is read from a file: its text, or a PNG for a picture. */
export class InputFile {
  constructor(readonly path: string) {}
}

const takesPicture = ({ properties }: JsonSchema) => Object.hasOwn(properties ?? {}, 'picture');

function readPicture(path: string): Buffer {
  const size = fs.statSync(path, { throwIfNoEntry: false })?.size;
  if (size === undefined) throw new InputError(`Cannot read ${path}: there is no such file.`);
  if (size > MAX_PICTURE_BYTES) throw new InputError(`${path} is over the limit of 20 MB.`);
  const png = fs.readFileSync(path);
  if (!isPng(png)) throw new InputError(`${path} is not a PNG. Save the picture as one.`);
  return png;
}

/** The state before the first step, and the pictures that it refers to. Text is read as its field's type. */
function valuesOf(workflow: Workflow<object>, given: Values) {
  const { inputs, state, kind } = workflow;
  const values = defaultsOf(workflow);
  const files: Record<string, Buffer> = {};
  const stray = Object.keys(given).find((name) => !inputs.includes(name));
  if (stray !== undefined) {
    throw new InputError(
      `${kind} has no input "${stray}".${suggestion(stray, inputs)} It takes: ${inputs.join(', ') || 'none'}.`,
    );
  }
  const missing = inputs.filter((name) => given[name] === undefined && !state[name]?.safeParse(undefined).success);
  if (missing.length > 0) {
    throw new InputError(
      `${kind} needs ${missing.map((name) => `--input ${name}=TEXT`).join(' ')}. For a file, write NAME=@FILE.`,
    );
  }

  for (const name of inputs.filter((each) => given[each] !== undefined)) {
    const schema = state[name] as z.ZodType;
    const read = (value: unknown, type: JsonSchema): unknown => {
      const items = (type.items ?? {}) as JsonSchema;
      if (Array.isArray(value) && type.type !== 'array' && type.type)
        throw new InputError(`The input ${name} takes one value, and is given ${value.length}.`);
      if (Array.isArray(value)) return value.map((item) => read(item, items));
      if (takesPicture(items)) return read([value], type);
      if (takesPicture(type)) {
        const path = value instanceof InputFile ? value.path : String(value);
        const stored = `pictures/${Object.keys(files).length + 1}.png`;
        files[stored] = readPicture(path);
        return { picture: `${INPUTS}/${stored}`, label: basename(path) };
      }
      const text = value instanceof InputFile ? readText(value.path) : value;
      return typeof text === 'string' ? fromText(type, text, `The input ${name}`) : text;
    };
    const { data, error } = schema.safeParse(read(given[name], jsonSchemaOf(schema)));
    if (error) throw new InputError(`The input ${name} does not fit:\n${z.prettifyError(error)}`);
    // An empty file is a slip more often than a wish, and a default says that it is a wish.
    if (data === '' && !schema.safeParse(undefined).success) throw new InputError(`The input ${name} is empty.`);
    values[name] = data;
  }
  return { values, files };
}

/** For `startRun`. Its body is `execute(runnable(workflow, source), run)`. */
export function specOf({ workflow, source, text }: Loaded, given: Values, options: RunOptions): RunSpec {
  const ours = (['initial', 'forRun', 'prompts'] as const).find((hook) => workflow[hook]);
  if (ours) throw new InputError(`"${ours}" is set for you, from the workflow's inputs and roles. Remove it.`);
  const { values, files } = valuesOf(workflow, given);
  const prompts = promptsOf(workflow, source.folder);
  const settings = { config: configOf(options), overrides: options };
  for (const name of Object.keys(workflow.roles)) checkBackend(settings, roleOf(workflow, name));
  return {
    kind: workflow.kind,
    options: { workflow: source },
    inputs: {
      [OUTLINE]: outlineText(workflow),
      [VALUES]: toJson(values),
      ...(source.file && { [sourceInput(source.file)]: text ?? '' }),
      ...prompts,
      ...files,
    },
  };
}
