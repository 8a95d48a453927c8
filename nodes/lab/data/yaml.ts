// YAML that holds people's text, of which its syntax would silently take some for itself.
import { type Document, isPair, isSeq, type Scalar, visit } from 'yaml';
import { z } from 'zod';
import { InputError } from '../../../runtime/errors.ts';
import { clip, lineAt } from '../../../runtime/text.ts';
import { lineOf, parseYaml } from '../../../runtime/yaml.ts';
import type { Entry, Reading } from './entry.ts';
import { numberAt } from './numbers.ts';

/** A tag, a colour or a number sign. A comment has a space after its sign, and goes on in words. */
const SIGN_IN_TEXT = /[ \t]*(#(?:[^\s#]| \d| of ).*)/y;

function keepAsTyped(document: Document, text: string, file: string, reading: Reading): void {
  const aliased = new Set<string>();
  visit(document, { Alias: (_, { source }) => void aliased.add(source) });
  visit(document, {
    Scalar(key, node: Scalar, ancestors) {
      if (node.type !== 'PLAIN' || node.tag) return;
      const [start = 0, end = 0] = node.range ?? [];
      const where = () => `${file}, line ${lineAt(text, start)}`;
      const typed = node.source ?? '';
      if (typeof node.value === 'number') {
        const chain = [...ancestors, node];
        const path = ancestors.flatMap((parent, depth): PropertyKey[] =>
          isPair(parent) ? [String(parent.key)] : isSeq(parent) ? [parent.items.indexOf(chain[depth + 1])] : [],
        );
        node.value = key === 'key' ? typed : numberAt(typed, path, where, reading);
      } else if (typeof node.value === 'string' || typed === '') {
        SIGN_IN_TEXT.lastIndex = end;
        const lost = SIGN_IN_TEXT.exec(text)?.[1];
        if (lost)
          throw new InputError(
            `${where()}: "${clip(lost, 40)}" would be dropped as a comment. Put the text in quotes, or a space after the "#" of a comment.`,
          );
        if (node.anchor && !aliased.has(node.anchor))
          throw new InputError(`${where()}: "&${node.anchor}" would be dropped as an anchor. Put the text in quotes.`);
      }
    },
  });
}

export const yamlEntry = (text: string, file: string, reading: Reading = {}): Entry => ({
  value: parseYaml(text, z.unknown(), file, (document) => keepAsTyped(document, text, file, reading)),
  where: (path = []) => `${file}, line ${lineOf(text, path)}`,
});
