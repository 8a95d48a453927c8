import { strToU8, zipSync } from 'fflate';
import { html } from '../../runtime/markup.ts';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

function cell(value, row, column) {
  const at = `${String.fromCharCode(65 + column)}${row + 1}`;
  if (typeof value === 'string') return html`<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`.markup;
  return `<c r="${at}" t="${typeof value === 'boolean' ? 'b' : 'n'}"><v>${Number(value).toPrecision(17).replace(/\.0+$/, '')}</v></c>`;
}

/** An .xlsx file, from rows by sheet name. Numbers have 17 digits, as Excel writes them. */
export function workbook(sheets) {
  const each = (write) => Object.keys(sheets).map(write).join('');
  const files = {
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><sheets>${each((name, n) => `<sheet name="${name}" sheetId="${n + 1}" r:id="r${n}"/>`)}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each((_, n) => `<Relationship Id="r${n}" Type="${RELATIONS}/worksheet" Target="worksheets/sheet${n + 1}.xml"/>`)}</Relationships>`,
  };
  for (const [n, rows] of Object.values<unknown[][]>(sheets).entries()) {
    const data = rows.map(
      (cells, row) => `<row r="${row + 1}">${cells.map((value, at) => cell(value, row, at)).join('')}</row>`,
    );
    files[`xl/worksheets/sheet${n + 1}.xml`] =
      `<worksheet xmlns="${MAIN}"><sheetData>${data.join('')}</sheetData></worksheet>`;
  }
  return Buffer.from(zipSync(Object.fromEntries(Object.entries(files).map(([name, xml]) => [name, strToU8(xml)]))));
}
