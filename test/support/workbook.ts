import { strToU8, zipSync } from "fflate";

const PERCENT = 1;
const DATE = 2;
export const percent = (value) => ({ value, style: PERCENT });
export const date = (value) => ({ value, style: DATE });

function cellXml(cell, place) {
  if (cell === null) return "";
  if (typeof cell === "string") return `<c r="${place}" t="inlineStr"><is><t>${cell}</t></is></c>`;
  return `<c r="${place}" s="${cell.style ?? 0}"><v>${cell.value ?? cell}</v></c>`;
}

function rowsXml(rows) {
  const cells = (row, number) => row.map((cell, at) => cellXml(cell, `${String.fromCharCode(65 + at)}${number}`));
  return rows.map((row, index) => `<row r="${index + 1}">${cells(row, index + 1).join("")}</row>`).join("");
}

/** The bytes of an .xlsx file. Each sheet is a list of rows, or the XML of its rows. */
export function workbook(sheets) {
  const each = (write) =>
    Object.keys(sheets)
      .map((name, index) => write(name, index + 1))
      .join("");
  const type = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";
  const parts = {
    "xl/workbook.xml": `<workbook xmlns:r="${type}"><sheets>${each((name, id) => `<sheet name="${name}" sheetId="${id}" r:id="rId${id}"/>`)}</sheets></workbook>`,
    "xl/_rels/workbook.xml.rels": `<Relationships>${each((_, id) => `<Relationship Id="rId${id}" Type="${type}/worksheet" Target="worksheets/sheet${id}.xml"/>`)}<Relationship Id="styles" Type="${type}/styles" Target="styles.xml"/></Relationships>`,
    "xl/styles.xml":
      '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="9"/><xf numFmtId="14"/></cellXfs></styleSheet>',
  };
  for (const [index, rows] of Object.values(sheets).entries()) {
    parts[`xl/worksheets/sheet${index + 1}.xml`] =
      `<worksheet><sheetData>${typeof rows === "string" ? rows : rowsXml(rows)}</sheetData></worksheet>`;
  }
  return zipSync(Object.fromEntries(Object.entries(parts).map(([name, xml]) => [name, strToU8(xml)])));
}
