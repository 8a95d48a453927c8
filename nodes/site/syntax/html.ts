import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';
import { cssProblems, jsonProblems, type Problem, scriptProblems } from './code.ts';

/** Errors that a browser passes over without any change to the page, or that a fragment has by nature. */
const HARMLESS = /doctype|character-reference|control-character|noncharacter|^open-elements-left|^eof-in-element/;
/** Elements that are whole without an end tag. */
const NEEDS_NO_END = new Set(
  `area base br col embed hr img input link meta param source track wbr
  caption colgroup dd dt head li optgroup option p rp rt tbody td tfoot th thead tr`.split(/\s+/),
);

function elementsIn(parent: Tree.ParentNode): Tree.Element[] {
  const found: Tree.Element[] = [];
  const waiting = parent.childNodes.toReversed();
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    if (!('tagName' in node)) continue;
    found.push(node);
    for (const child of ('content' in node ? node.content : node).childNodes.toReversed()) waiting.push(child);
  }
  return found;
}

function unclosed({ tagName, sourceCodeLocation: at }: Tree.Element, text: string): Problem[] {
  if (!at?.startTag || at.endTag || NEEDS_NO_END.has(tagName) || text[at.startTag.endOffset - 2] === '/') return [];
  // The parser keeps these two open whatever follows. Their end tags are optional, but a page without them was cut off.
  if (['html', 'body'].includes(tagName) && /<\/(html|body)\s*>/i.test(text)) return [];
  return [{ line: at.startLine, message: `<${tagName}> is never closed` }];
}

function embedded({ tagName, attrs, childNodes, sourceCodeLocation: at }: Tree.Element): Problem[] {
  if (tagName !== 'style' && tagName !== 'script') return [];
  const code = childNodes.map((child) => ('value' in child ? child.value : '')).join('');
  const type = attrs.find(({ name }) => name === 'type')?.value.toLowerCase() ?? '';
  let problems: Problem[] = [];
  if (tagName === 'style') problems = cssProblems(code);
  else if (/^(module|.*\/javascript|text\/babel)?$/.test(type)) problems = scriptProblems(code, 'inline.js');
  else if (/json|importmap/.test(type) && code.trim()) problems = jsonProblems(code);
  const above = (at?.startTag?.endLine ?? 1) - 1;
  return problems.map(({ line, message }) => ({ line: above + line, message: `in <${tagName}>: ${message}` }));
}

/** The markup's own errors, then those of its styles and scripts, then what was left open, innermost first. */
export function htmlProblems(text: string): Problem[] {
  const problems: Problem[] = [];
  const document = parse(text, {
    sourceCodeLocationInfo: true,
    onParseError({ code, startLine: line }) {
      const message = code.replace(/^eof-(in|before)/, 'the file ends $1 a').replaceAll('-', ' ');
      if (!HARMLESS.test(code)) problems.push({ line, message });
    },
  });
  const elements = elementsIn(document);
  return [
    ...problems,
    ...elements.flatMap(embedded),
    ...elements.toReversed().flatMap((element) => unclosed(element, text)),
  ];
}
