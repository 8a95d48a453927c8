// A table as people save it: with any usual separator or as a workbook, and perhaps a title above its header.
import { type Info, parse } from 'csv-parse/sync';
import fs from 'fs-extra';
import { InputError, messageOf } from '../../../runtime/errors.ts';
import { readText } from '../../../runtime/text.ts';
import { type Entry, MAX_FILE_BYTES, type Reading } from './entry.ts';

const SEPARATORS = [',', ';', '\t', '|'];
/** Room for a title, a date and Excel's "sep=" line. */
const MAX_LINES_ABOVE_HEADER = 20;
/** A workbook is compressed about tenfold. */
const MAX_WORKBOOK_BYTES = 10_000_000;

export interface Row {
  cells: string[];
  where: string;
}

/** Each filled cell of a row has a named column. */
export interface Table {
  header: Row;
  rows: Row[];
}

const squash = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, '');

/** The known spelling of a name that differs from it only in case and spacing. */
export const spelt = (name: string, known: readonly string[]): string =>
  known.includes(name.trim()) ? name.trim() : (known.find((key) => squash(key) === squash(name)) ?? name.trim());

const filled = (cells: readonly string[]): number => cells.filter((cell) => cell.trim()).length;

/** How many of the wanted columns a row names, alone or as the first part of a dotted name. */
function namedIn(cells: readonly string[], wanted: readonly string[]): number {
  const names = cells.map((cell) => squash(cell.replace(/"|\..*/g, '')));
  return wanted.filter((name) => names.includes(squash(name))).length;
}

/** The first of the rows that name the most wanted columns, or else the first row with anything in it. */
function headerAmong<T extends { cells: string[] }>(rows: readonly T[], wanted: readonly string[]): T | undefined {
  const candidates = rows.filter(({ cells }) => filled(cells) > 0);
  const counts = candidates.map(({ cells }) => namedIn(cells, wanted));
  return candidates[counts.indexOf(Math.max(...counts))];
}

function tableOf([header, ...body]: readonly Row[], advice: string): Table[] {
  if (!header) return [];
  const names = header.cells.map((name) => name.trim());
  const twice = names.find((name, index) => name && names.indexOf(name) !== index);
  if (twice) throw new InputError(`${header.where}: the column "${twice}" is there twice.`);
  const rows = body.filter(({ cells }) => filled(cells) > 0);
  for (const { cells, where } of rows) {
    const stray = cells.findIndex((cell, index) => cell.trim() && !names[index]);
    if (stray !== -1) throw new InputError(`${where}: cell ${stray + 1} has no column. ${advice}`);
  }
  return [{ header: { ...header, cells: names }, rows }];
}

/**
 * Two stray quotes make one valid cell of all the rows between them. Its lines then look like rows, where prose has a
 * space after its commas, and a program that quoted the cell on purpose would have doubled a quote within it.
 */
function hasSwallowedRows(lines: readonly string[], cells: number, separator: RegExp): boolean {
  const own = lines.filter((line) => line.trim());
  const rowLike = own.filter((line) => line.split(separator).length === cells);
  return cells > 1 && own.length > 1 && rowLike.length * 2 > own.length && !own.some((line) => /[^,;\t|]""/.test(line));
}

export function csvTables(file: string, wanted: readonly string[]): Table[] {
  const lines = readText(file, MAX_FILE_BYTES).split('\n');
  const readings = lines.slice(0, MAX_LINES_ABOVE_HEADER).flatMap((line, above) =>
    /^"?sep=."?$/i.test(line)
      ? []
      : SEPARATORS.map((delimiter) => ({ above, delimiter, cells: line.split(delimiter) }))
          .sort((a, b) => b.cells.length - a.cells.length)
          .filter(({ cells }, _, [widest]) => filled(widest?.cells ?? cells) > 0),
  );
  const { above = 0, delimiter = ',', cells: names = [] } = headerAmong(readings, wanted) ?? {};
  let records: { record: string[]; info: Info }[];
  try {
    // Blank lines stand in for those above the header, so that the parser's line numbers are the file's.
    const table = '\n'.repeat(above) + lines.slice(above).join('\n');
    const options = { delimiter, info: true, relax_column_count: true, relax_quotes: true, skip_empty_lines: true };
    records = parse(table, { ...options, ltrim: delimiter !== '\t' }) as never;
  } catch (error) {
    throw new InputError(`${file}: ${messageOf(error)}`);
  }
  const isSpaced = names.slice(1).some((name) => name.startsWith(' '));
  const separator = new RegExp(`[${delimiter}]${isSpaced ? '' : '(?! )'}`);
  const rows = records.map(({ record: cells, info }) => {
    const line = info.lines - cells.join('').split('\n').length + 1;
    const where = `${file}, line ${line}`;
    if (hasSwallowedRows(lines.slice(line - 1, info.lines), cells.length, separator))
      throw new InputError(
        `${where}: a quote here is not closed until line ${info.lines}, so the rows between would be one cell. Write a quote inside a quoted text twice. If it is one cell, save the table as .xlsx.`,
      );
    return { cells, where };
  });
  return tableOf(rows, `Quote any text that holds "${delimiter}".`);
}

const cellText = (cell: unknown): string =>
  cell instanceof Date
    ? cell.toISOString().replace(/(T00:00:00)?\.000Z$/, '')
    : String(cell ?? '')
        .replace(/\r\n?/g, '\n')
        .normalize();

/** `pick` chooses among the sheets that hold anything. Each that it leaves out is named. */
export async function workbookTables(
  file: string,
  wanted: readonly string[],
  { note }: Reading,
  pick: (sheet: { name: string; index: number; named: number }) => boolean,
): Promise<Table[]> {
  if (!fs.existsSync(file)) throw new InputError(`Cannot read ${file}: there is no such file.`);
  if (fs.statSync(file).size > MAX_WORKBOOK_BYTES)
    throw new InputError(`${file} is over the limit of ${MAX_WORKBOOK_BYTES.toLocaleString('en')} bytes.`);
  const { default: readWorkbook } = await import('read-excel-file/node');
  const sheets = await readWorkbook(fs.readFileSync(file), { trim: false }).catch((error) => {
    throw new InputError(`${file} cannot be read as a workbook: ${messageOf(error)}. Save it as .xlsx or "CSV UTF-8".`);
  });
  return sheets.flatMap(({ sheet: name, data }, index) => {
    const rows = data.map((row, at) => ({
      cells: row.map(cellText),
      where: `${file}, sheet "${name}", row ${at + 1}`,
    }));
    const header = headerAmong(rows.slice(0, MAX_LINES_ABOVE_HEADER), wanted);
    if (header && pick({ name, index, named: namedIn(header.cells, wanted) }))
      return tableOf(rows.slice(rows.indexOf(header)), 'Give its column a name.');
    if (rows.some(({ cells }) => filled(cells) > 0)) note?.(`${file}: the sheet "${name}" was not read.`);
    return [];
  });
}

/** The table in a file that is no document. `sheet` is a name or a number, and by default the first. */
export async function tablesIn(
  file: string,
  wanted: readonly string[],
  reading: Reading,
  sheet?: string,
): Promise<Table[]> {
  if (/\.(csv|tsv|txt)$/i.test(file)) return csvTables(file, wanted);
  if (!/\.xlsx$/i.test(file))
    throw new InputError(`${file} is not supported. Give a CSV, .xlsx, YAML, JSON or JSONL file.`);
  return workbookTables(file, wanted, sheet ? {} : reading, ({ name, index }) =>
    [name, `${index + 1}`].includes(sheet ?? '1'),
  );
}

/** Each row as a record of texts, by the names of the columns. */
export const recordsOf = ({ header, rows }: Table): Entry[] =>
  rows.map(({ cells, where }) => ({
    value: Object.fromEntries(header.cells.flatMap((name, index) => (name ? [[name, cells[index] ?? '']] : []))),
    where: () => where,
  }));
