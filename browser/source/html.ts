import { parse, type DefaultTreeAdapterTypes as Tree } from 'parse5';

export interface Tag {
  name: string;
  isHtml: boolean;
  attributes: Partial<Record<string, string>>;
  /** The text directly inside it, and the line where that starts. */
  text: string;
  textLine: number;
  line: number;
}

function tagsIn(parent: Tree.ParentNode): Tag[] {
  return parent.childNodes.flatMap((node) => {
    if (!('tagName' in node)) return [];
    const line = node.sourceCodeLocation?.startLine ?? 1;
    const tag: Tag = {
      name: node.tagName,
      isHtml: node.namespaceURI.endsWith('/xhtml'),
      attributes: Object.fromEntries(node.attrs.map(({ name, value }) => [name, value])),
      text: node.childNodes.map((child) => ('value' in child ? child.value : '')).join(''),
      textLine: node.sourceCodeLocation?.startTag?.endLine ?? line,
      line,
    };
    return [tag, ...tagsIn(node)];
  });
}

/** A page's elements in document order, as a browser would parse them. */
export const parseTags = (html: string): Tag[] => tagsIn(parse(html, { sourceCodeLocationInfo: true }));
