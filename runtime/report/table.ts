// One table, for a page, for Markdown and for a terminal.
import colors from 'picocolors';
import { type Html, html, plain } from '../markup.ts';
import { clip } from '../text.ts';
import { text } from './markdown.ts';
import { type Tone, toneOf } from './theme.ts';

/** Null is a value that is not known. Only a page shows a cell's `tone` and `href`. */
export type Cell = string | number | null | { text: string; tone?: Tone | 'marked' | undefined; href?: string };

export interface Table {
  /** Without one, the table has no heading. */
  title?: string;
  head: readonly string[];
  rows: readonly (readonly Cell[])[];
}

/** A longer table is for a program to read, from the JSON. */
const MAX_ROWS = 50;
const MAX_TERMINAL_ROWS = 12;
const MAX_TERMINAL_CELL = 90;
const LONG_CELL = 32;

export const cellText = (cell: Cell | undefined): string =>
  cell && typeof cell === 'object' ? cell.text : String(cell ?? '–');

export const signed = (value: number): string => (value > 0 ? `+${value}` : String(value));

/** A status, a severity or a change, in its colour. */
export const toned = (word: string): Cell => ({ text: word, tone: toneOf(word) });

/** A table to spread into a list: none when it has no rows, and cut short, saying so, when it has very many. */
export function table(title: string, head: string[], rows: Cell[][]): Table[] {
  if (rows.length === 0) return [];
  const cut = rows.length > MAX_ROWS ? ` (${MAX_ROWS} of ${rows.length})` : '';
  return [{ title: title + cut, head, rows: rows.slice(0, MAX_ROWS) }];
}

function kindOf(texts: readonly string[]) {
  if (texts.every((cell) => /^[-+$]?[\d.,]+%?$|^–$/.test(cell))) return 'number';
  return texts.some((cell) => cell.length > LONG_CELL) ? 'long' : 'short';
}

/** The first cell of a row names it. On a phone each row is a block of labelled values. */
export function tableHtml({ title, head, rows }: Table): Html {
  const heading = title && html`<h2>${title}</h2>`;
  if (head.length === 1 || rows.length === 0)
    return html`${heading}${rows.map(([cell]) => html`<p>${cellText(cell)}</p>`)}`;
  const kinds = head.map((_, column) => kindOf(rows.map((row) => cellText(row[column]))));
  const cellOf = (cell: Cell, column: number) => {
    const { tone, href } = cell && typeof cell === 'object' ? cell : { tone: undefined, href: undefined };
    const content = href ? html`<a href="${href}">${cellText(cell)}</a>` : cellText(cell);
    return column === 0
      ? html`<th scope="row" class="${kinds[0]}">${content}</th>`
      : html`<td class="${kinds[column]} ${tone}" data-label="${head[column]}">${content}</td>`;
  };
  return html`${heading}<div class="scroll" tabindex="0" role="region" aria-label="${title ?? head.join(', ')}"><table>
<thead><tr>${head.map((name, column) => html`<th scope="col" class="${kinds[column]}">${name}</th>`)}</tr></thead>
<tbody>${rows.map((row) => html`<tr>${row.map(cellOf)}</tr>`)}</tbody></table></div>`;
}

export function tableMarkdown({ title, head, rows }: Table): string {
  const line = (cells: readonly Cell[]) => `| ${cells.map((cell) => text(cellText(cell))).join(' | ')} |`;
  const heading = title ? [`## ${text(title)}`, ''] : [];
  return [...heading, line(head), `|${' --- |'.repeat(head.length)}`, ...rows.map(line)].join('\n');
}

/** Outside text as one line of a terminal. */
export const terminalLine = (outside: string, width: number): string =>
  clip(plain(outside).replace(/\s+/g, ' '), width);

/** Rows as lines with their columns lined up. */
export function columns(rows: readonly (readonly Cell[])[], maxCell = Number.POSITIVE_INFINITY): string[] {
  const lines = rows.map((row) => row.map((cell) => terminalLine(cellText(cell), maxCell)));
  const widths: number[] = [];
  for (const line of lines)
    for (const [at, cell] of line.entries()) widths[at] = Math.max(widths[at] ?? 0, cell.length);
  return lines.map((line) =>
    line
      .map((cell, at) => cell.padEnd(widths[at] ?? 0))
      .join('  ')
      .trimEnd(),
  );
}

export function tableText({ title, head, rows }: Table, { maxRows = MAX_TERMINAL_ROWS } = {}): string {
  const [first, ...rest] = columns([head, ...rows.slice(0, maxRows)], MAX_TERMINAL_CELL).map((line) => `  ${line}`);
  const more = rows.length > maxRows ? [`  … and ${rows.length - maxRows} more`] : [];
  return [...(title ? [colors.bold(terminalLine(title, 200))] : []), colors.dim(first), ...rest, ...more].join('\n');
}
