// Parts of a Markdown file that are not its author's statements. They are blanked, so that lines keep their numbers.
import type { Nodes } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';

const COMMENT = /<!--.*?(?:-->|$)/gs;
const HTML_CODE = /<(pre|code|script|style|template|textarea)\b.*?(?:<\/\1\s*>|$)/gis;

type Span = [start: number, end: number];

function spansOf(node: Nodes, isWanted: (node: Nodes) => boolean): Span[] {
  if (isWanted(node)) return [[node.position?.start.offset ?? 0, node.position?.end.offset ?? 0]];
  return 'children' in node ? node.children.flatMap((child) => spansOf(child, isWanted)) : [];
}

function blanked(text: string, spans: readonly Span[]): string {
  const units = text.split('');
  for (const [start, end] of spans) for (let at = start; at < end; at++) if (units[at] !== '\n') units[at] = ' ';
  return units.join('');
}

/** An HTML element or comment may run on through several Markdown blocks, so it is looked for outside code. */
function htmlSpans(text: string, tree: Nodes, pattern: RegExp): Span[] {
  const code = spansOf(tree, ({ type }) => type === 'code' || type === 'inlineCode');
  return [...blanked(text, code).matchAll(pattern)].map(({ index, 0: match }) => [index, index + match.length]);
}

/** An unused link definition is Markdown's own way to write a comment. */
const commentsIn = (text: string, tree: Nodes): Span[] => [
  ...htmlSpans(text, tree, COMMENT),
  ...spansOf(tree, ({ type }) => type === 'definition'),
];

export const withoutComments = (text: string): string => blanked(text, commentsIn(text, fromMarkdown(text)));

/** Without comments and code blocks. Code within a line stays, since people put names in it. */
export function proseOf(text: string): string {
  const tree = fromMarkdown(text);
  const isBlock = ({ type, position }: Nodes) =>
    type === 'code' || (type === 'inlineCode' && position?.start.line !== position?.end.line);
  const shown = blanked(text, commentsIn(text, tree));
  return blanked(shown, [...spansOf(tree, isBlock), ...htmlSpans(shown, tree, HTML_CODE)]);
}
