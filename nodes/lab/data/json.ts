// JSON.parse drops a repeated key, rounds a long number and knows no lines.
import { type MemberNode, parse, tokenize, type ValueNode } from '@humanwhocodes/momoa';
import { InputError, messageOf } from '../../../runtime/errors.ts';
import { parseJson } from '../../../runtime/json.ts';
import { isTooDeep, MAX_DEPTH, TOO_DEEP } from '../../../runtime/yaml-document.ts';
import type { Entry, Reading } from './entry.ts';
import { numberAt } from './numbers.ts';

/** It allows what people leave in a file that they edit: comments, single quotes and a last comma. */
const LENIENT = { mode: 'json5' } as const;
const NESTING: Record<string, number> = { LBrace: 1, LBracket: 1, RBrace: -1, RBracket: -1 };

type Place = (line: number) => string;

function treeOf(text: string, place: Place): ValueNode {
  try {
    let depth = 0;
    for (const { type, loc } of tokenize(text, LENIENT)) {
      depth += NESTING[type] ?? 0;
      if (depth > MAX_DEPTH) throw new InputError(`${place(loc.start.line)}: ${TOO_DEEP}`);
    }
    return parse(text, LENIENT).body;
  } catch (error) {
    if (error instanceof InputError) throw error;
    const cause = messageOf(error).replace(/ \(\d+:\d+\)$/, '');
    throw new InputError(`${place(Object(error).line ?? 1)}: this is not valid JSON. ${cause}`);
  }
}

const keyOf = ({ name }: MemberNode): string => (name.type === 'String' ? name.value : name.name);

function lineIn(node: ValueNode, [key, ...rest]: readonly PropertyKey[], line = 1): number {
  const member = node.type === 'Object' ? node.members.find((candidate) => keyOf(candidate) === key) : undefined;
  const part = node.type === 'Array' && typeof key === 'number' ? node.elements[key] : member;
  return part ? lineIn(part.value, rest, part.loc.start.line) : line;
}

function exactValue(text: string, place: Place, reading: Reading): unknown {
  function read(node: ValueNode, path: PropertyKey[]): unknown {
    const { start, end } = node.loc;
    if (node.type === 'Null') return null;
    if (node.type === 'String' || node.type === 'Boolean') return node.value;
    if (node.type === 'Array') return node.elements.map(({ value }, index) => read(value, [...path, index]));
    if (node.type !== 'Object')
      return numberAt(text.slice(start.offset, end.offset), path, () => place(start.line), reading);
    const members = new Map<string, unknown>();
    for (const member of node.members) {
      const key = keyOf(member);
      if (members.has(key))
        throw new InputError(`${place(member.loc.start.line)}: keys must be unique, and "${key}" is there twice.`);
      members.set(key, read(member.value, [...path, key]));
    }
    return Object.fromEntries(members);
  }
  return read(treeOf(text, place), []);
}

const squeezed = (text: string): string => text.replace(/\s+/g, '');

/** `place` names a line of the text. */
export function jsonEntry(text: string, place: Place, reading: Reading = {}): Entry {
  const quick = parseJson(text);
  // A value that prints as it was written has lost nothing, and most do. The tree takes twenty times as long.
  const isWhole = quick !== undefined && !isTooDeep(quick) && squeezed(JSON.stringify(quick)) === squeezed(text);
  return {
    value: isWhole ? quick : exactValue(text, place, reading),
    where: (path = []) => place(lineIn(treeOf(text, place), path)),
  };
}
