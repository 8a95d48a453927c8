// Reading a workflow from YAML. Each problem is reported with its file and line.
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { lineOf, parseYaml } from '../yaml.ts';
import { WorkflowError } from './define.ts';
import { START } from './shape.ts';
import type { Routes } from './types.ts';

/** Where a step leads: always to `next`, or by its outcome. */
export const Route = z.strictObject({ next: z.string().optional(), on: z.record(z.string(), z.string()).optional() });
type Route = z.infer<typeof Route>;

/** What every workflow file has. A file's own schema extends it. */
export const WorkflowFile = z.strictObject({
  version: z.literal(1),
  start: z.string(),
  steps: z.record(z.string(), Route),
});

export function routesOf({ start, steps }: { start: string; steps: Record<string, Route> }): Routes {
  const routes = Object.entries(steps).flatMap(([name, { next, on }]) => {
    if (next && on)
      throw new WorkflowError([{ path: ['steps', name, 'on'], message: 'a step takes "next" or "on", not both' }]);
    return (next ?? on) ? [[name, next ?? on]] : [];
  });
  return { ...Object.fromEntries(routes), start };
}

/** A file keeps each route in its step, and some grants under other headings. */
function placeInFile([section, name, ...rest]: readonly PropertyKey[], file: object): PropertyKey[] {
  if (section === 'kind') return ['name'];
  if (section === 'routes') return name === START ? [START] : ['steps', name ?? ''];
  const isElsewhere =
    section === 'roles' && name !== undefined && !Object.hasOwn(Reflect.get(file, 'roles') ?? {}, name);
  const holder = isElsewhere && Object.entries(file).find(([, part]) => Object.hasOwn(Object(part), name))?.[0];
  return [holder || section, name, ...rest].filter((key) => key !== undefined);
}

/** Parses a file, and has `build` make something of it. What that refuses is given its place in the file. */
export function readWorkflowFile<File extends object, Built>(
  text: string,
  name: string,
  schema: z.ZodType<File>,
  build: (file: File) => Built,
): Built {
  const file = parseYaml(text, schema, name);
  try {
    return build(file);
  } catch (error) {
    if (!(error instanceof WorkflowError)) throw error;
    const lines = error.problems.map(({ path, message }) => {
      const place = placeInFile(path, file);
      return `${name}, line ${lineOf(text, place)}: ${place.join('.')}: ${message}`;
    });
    throw new InputError(lines.join('\n'));
  }
}
