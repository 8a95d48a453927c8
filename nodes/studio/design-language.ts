import { type Forbidden, redact } from '../../runtime/roles/boundary.ts';
import { replaceTokens } from '../../runtime/roles/identifiers.ts';

export const DESIGN_LANGUAGE = 'design-language.md';

const CODE_BLOCK = /^(```|~~~)[\s\S]*?^\1.*$/gm;
const FRONT_MATTER = /^---\n[\s\S]*?\n---/;

const asWords = (name: string) => name.replace(/(?<=[a-z])(?=[A-Z])|(?<=[a-z])[-_]+(?=\w)/g, ' ');

/** A DESIGN.md for a role that sees no source: its values and its prose, with tokens named in words. */
export function designLanguageOf(designMd: string, forbidden: Forbidden): string {
  const plain = designMd
    .replace(CODE_BLOCK, '')
    .replace(FRONT_MATTER, (tokens) => replaceTokens(tokens, asWords).replace(/[{}"]/g, ''));
  return redact(plain, forbidden);
}
