// YAML's syntax, within limits. Left alone, its parser overflows the stack on deep nesting, which can abort Node, and
// compares every key of a map with every other.
import {
  Composer,
  type CST,
  type Document,
  type ErrorCode,
  isAlias,
  isCollection,
  isNode,
  isPair,
  isScalar,
  Lexer,
  type Node,
  Parser,
  visit,
  type YAMLError,
} from 'yaml';

export const MAX_DEPTH = 64;
export const MAX_ALIASES = 10_000;
/** What all the aliases of a file may stand for, in characters. */
export const MAX_ALIASED_CHARS = 10_000_000;

export const TOO_DEEP = `this is nested deeper than the limit of ${MAX_DEPTH} levels.`;

/** The same limit for a value that came from JSON, whose parser has none. */
export const isTooDeep = (value: unknown, depth = 1): boolean =>
  typeof value === 'object' &&
  value !== null &&
  (depth > MAX_DEPTH || Object.values(value).some((inner) => isTooDeep(inner, depth + 1)));

export class YamlProblem extends Error {
  constructor(
    readonly offset: number,
    message: string,
  ) {
    super(message);
  }
}

const QUOTE_IT = 'Put the text in quotes.';

/** Added to the parser's words where they do not say what to do. */
const ADVICE: Partial<Record<ErrorCode, string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put any text that holds ": " in quotes.',
  BAD_DQ_ESCAPE: 'Put text that holds a backslash, such as a Windows path, in single quotes.',
  BAD_SCALAR_START: QUOTE_IT,
  TAG_RESOLVE_FAILED: QUOTE_IT,
  UNEXPECTED_TOKEN: 'Check the indentation, and put text that begins with a sign in quotes.',
  TAB_AS_INDENT: 'Indent with spaces.',
};

/** The parser names such a token by its grammar, as in "map-value-ind", which tells a person nothing. */
function strayToken(text: string, { offset }: CST.ErrorToken): YamlProblem {
  const hasTab = /^ *\t/.test(text.slice(text.lastIndexOf('\n', offset) + 1));
  return new YamlProblem(
    offset,
    hasTab
      ? `Tabs are not allowed as indentation. ${ADVICE.TAB_AS_INDENT}`
      : `this line does not fit with those above it. ${ADVICE.UNEXPECTED_TOKEN}`,
  );
}

function* tokensOf(text: string): Generator<CST.Token> {
  const parser = new Parser();
  for (const lexeme of new Lexer().lex(text)) {
    for (const token of parser.next(lexeme)) {
      // The composer would go on to describe every later error too.
      if (token.type === 'error') throw strayToken(text, token);
      yield token;
    }
    // The stack also holds the document, and the value being read.
    if (parser.stack.length > MAX_DEPTH + 2) throw new YamlProblem(parser.offset - 1, TOO_DEEP);
  }
  yield* parser.end();
}

/** How large and how deep a node is once its aliases are written out. */
interface Extent {
  aliased: number;
  depth: number;
}

/** Refuses a key that is there twice, and aliases that lead nowhere, round in a circle or past a limit. */
function checkNodes(root: unknown): void {
  const anchors = new Map<string, Extent | undefined>();
  const total = { aliases: 0, chars: 0 };

  function follow(name: string, refuse: (message: string) => never): Extent {
    if (!anchors.has(name)) refuse(`"*${name}" is read as an alias, and no "&${name}" comes before it. ${QUOTE_IT}`);
    const extent = anchors.get(name) ?? refuse(`"*${name}" is inside the value that it stands for.`);
    total.aliases += 1;
    total.chars += extent.aliased;
    if (total.aliases > MAX_ALIASES) refuse(`this alias is over the limit of ${MAX_ALIASES.toLocaleString('en')}.`);
    if (total.chars > MAX_ALIASED_CHARS)
      refuse(`the aliases stand for more than the limit of ${MAX_ALIASED_CHARS.toLocaleString('en')} characters.`);
    return extent;
  }

  function measure(node: Node): Extent {
    const [start = 0, end = 0] = node.range ?? [];
    const refuse = (message: string): never => {
      throw new YamlProblem(start, message);
    };
    if (isAlias(node)) return follow(node.source, refuse);
    if (node.anchor) anchors.set(node.anchor, undefined);
    const extent = { aliased: 0, depth: 0 };
    const keys = new Set<unknown>();
    for (const item of isCollection(node) ? node.items : []) {
      if (isPair(item) && isScalar(item.key)) {
        const { value, range } = item.key;
        if (keys.has(value))
          throw new YamlProblem(range?.[0] ?? start, `Map keys must be unique, and "${String(value)}" is there twice.`);
        keys.add(value);
      }
      for (const inner of (isPair(item) ? [item.key, item.value] : [item]).filter(isNode).map(measure)) {
        extent.aliased += inner.aliased;
        extent.depth = Math.max(extent.depth, inner.depth + 1);
      }
    }
    if (extent.depth > MAX_DEPTH) refuse(TOO_DEEP);
    if (node.anchor) anchors.set(node.anchor, { ...extent, aliased: extent.aliased + end - start });
    return extent;
  }

  if (isNode(root)) measure(root);
}

/** A quote that is never closed is noticed far below the line that opened it. */
function placeOf({ code, pos: [offset] }: YAMLError, document: Document): number {
  let place = offset;
  if (code !== 'MISSING_CHAR') return place;
  visit(document, {
    Scalar(_, { type, range }) {
      if (type?.startsWith('QUOTE') && range?.[1] === offset) place = range[0];
    },
  });
  return place;
}

/** YAML copied from a web page has no-break spaces in its very syntax, and its parser takes them for letters. */
const PASTED = /^[ -]*(?:[^\s:]+:)?\u00a0|[{[,]\u00a0|[{,] ?\w+:\u00a0|\u00a0$/m;

/** One document, which is safe to turn into a value. Throws a YamlProblem for the first thing that is wrong. */
export function readDocument(text: string): Document {
  const composer = new Composer({ merge: true, uniqueKeys: false, logLevel: 'error' });
  const spaced = PASTED.test(text) ? text.replaceAll('\u00a0', ' ') : text;
  const [document, ...others] = composer.compose(tokensOf(spaced), true, text.length);
  if (!document) throw new YamlProblem(0, 'this is not YAML.');
  // An unknown tag is only a warning, and "!important note" would lose its first word.
  const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (error)
    throw new YamlProblem(placeOf(error, document), [error.message, ADVICE[error.code] ?? []].flat().join('. '));
  const second = others.find(({ contents }) => contents && contents.range[1] > contents.range[0]);
  if (second) throw new YamlProblem(second.range[0], '"---" starts a second document here. A file holds one.');
  checkNodes(document.contents);
  return document;
}
