import parseValue from 'postcss-value-parser';

/** An address that a file loads. */
export interface Reference {
  address: string;
  line: number;
}

/** The `url()` and `@import` addresses in a stylesheet or a style attribute. */
export function cssReferences(css: string, firstLine: number): Reference[] {
  const references: Reference[] = [];
  let atRule = '';
  parseValue(css).walk((node) => {
    if (node.type === 'space' || node.type === 'comment') return;
    const isUrl = node.type === 'function' && /(^|[;{])url$/i.test(node.value) && atRule !== 'namespace';
    const address = isUrl ? node.nodes[0]?.value : node.type === 'string' && atRule === 'import' && node.value;
    if (address) references.push({ address, line: firstLine + css.slice(0, node.sourceIndex).split('\n').length - 1 });
    if (node.type !== 'word') atRule = '';
    else
      atRule = node.value.match(/@(import|namespace)$/i)?.[1]?.toLowerCase() ?? (atRule === 'namespace' ? atRule : '');
  });
  return references;
}
