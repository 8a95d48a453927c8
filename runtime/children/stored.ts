// The children that a run stores at its start, so that an edit made while it goes on reaches none of them.
import fs from 'fs-extra';
import { z } from 'zod';
import { InputError } from '../errors.ts';
import { sha256 } from '../hash.ts';
import type { Run } from '../journal/run.ts';
import { runDir } from '../journal/store.ts';
import { Child } from './job.ts';

const FILE = 'children.json';

/** Children share most of their inputs, so each text is kept once, under its hash. */
const StoredChildren = z.object({ v: z.literal(1), children: z.array(Child), texts: z.record(z.string(), z.string()) });

export const childId = (parent: string, index: number): string => `${parent}-${index + 1}`;

const mapInputs = (child: Child, change: (value: string) => string): Child => ({
  ...child,
  inputs: Object.fromEntries(Object.entries(child.inputs).map(([name, value]) => [name, change(value)])),
});

/** The parent's input. A run that already has a child's id would be taken for that child, so it is refused. */
export function childrenInput(out: string, parent: string, children: readonly Child[]): Record<string, string> {
  const taken = children.map((_, index) => childId(parent, index)).find((id) => fs.existsSync(runDir(out, id)));
  if (taken && !fs.existsSync(runDir(out, parent)))
    throw new InputError(`Run "${parent}" would need the id "${taken}", which is in use. Choose another --run-id.`);
  const texts: Record<string, string> = {};
  const keep = (text: string) => {
    const hash = sha256(text);
    texts[hash] = text;
    return hash;
  };
  return { [FILE]: JSON.stringify({ v: 1, children: children.map((child) => mapInputs(child, keep)), texts }) };
}

export function readChildren(run: Run): Child[] {
  const { children, texts } = StoredChildren.parse(JSON.parse(run.input(FILE) ?? 'null'));
  return children.map((child) => mapInputs(child, (hash) => texts[hash] ?? ''));
}
