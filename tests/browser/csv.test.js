/** The survey page's reading of spreadsheets. It needs no browser. */

import { expect, test } from "@playwright/test";
import { readColumn } from "../../web/site/survey/column.ts";
import { MAX_ROWS, ONE_COLUMN, readSheet } from "../../web/site/survey/sheet.ts";

function read(text, { mark, ...layout } = {}) {
  const sheet = readSheet(text, layout);
  return readColumn(sheet, sheet.numeric.at(-1) ?? sheet.names.length - 1, mark);
}

const CLEAN = "Name,Pay\nAda,1234.50\nBo,-20.25\nCy,7\n";
const GERMAN = "Name;Pay\nAda;1234,50\nBo;-20,25\nCy;7\n";

test("files as spreadsheets save them give the clean file's values", () => {
  const files = {
    clean: CLEAN,
    "a byte order mark and CRLF": `\ufeff${CLEAN.replaceAll("\n", "\r\n")}`,
    "bare carriage returns": CLEAN.replaceAll("\n", "\r"),
    tabs: CLEAN.replaceAll(",", "\t"),
    "semicolons and decimal commas": GERMAN,
    "a sep= line": `sep=;\n${GERMAN}`,
    "a title": `Pay survey\n${CLEAN}`,
    "a padded title and a gap": `Pay survey;\n;\n${GERMAN}`,
    "a title with a comma": `Pay, by person\n${GERMAN}`,
    "notes above": `Exported by,Dee\n\n${CLEAN}`,
    "empty rows": `\n${CLEAN.replaceAll("\n", "\n,\n\n")}`,
    "a separator after each row": GERMAN.replaceAll("\n", ";\n"),
    "an unnamed first column": CLEAN.replace("Name", ""),
    "semicolons within text": "Tags,Pay\na;b,1234.50\nc;d,-20.25\ne;f,7\n",
    "quoted line breaks": CLEAN.replace("Ada", '"Ada\nL, ""the first"""'),
    accounting: 'Name,Pay\nAda,"$1,234.50"\nBo,($20.25)\nCy, $7 \n',
    "grouped euros": "Name;Pay\nAda;1.234,50 €\nBo;−20,25 €\nCy;7 €\n",
    "grouping by spaces": GERMAN.replace("1234", "1\u202f234"),
    "one column with decimal commas": "Pay\n1234,50\n-20,25\n7\n",
    "a total and a note below": `${CLEAN}Total,1221.25\nSource: payroll\n`,
    subtotals: `${CLEAN.replace("Cy,7", "Sales Total,1214.25\nCy,7")}Design Total,7\nGrand Total,1221.25`,
    "subtotals with and without a name": `${CLEAN.replace("Bo,", "Subtotal,1234.50\nBo,")}East Total,-13.25`,
    "a name that is no total": CLEAN.replace("Bo", "Total Energies"),
    "rows with no answer": `${CLEAN}Di,\nEd,n/a\n`,
  };
  for (const [name, text] of Object.entries(files)) {
    expect(read(text), name).toMatchObject({ values: ["1234.50", "-20.25", "7"], decimals: 2 });
  }
});

test("rows that are left out are listed", () => {
  expect(read(`${CLEAN}\nDi,\nTotal,1221.25\n`)).toMatchObject({ unanswered: [6], summaries: [7] });
});

test("what is ambiguous names its row, and a setting resolves it", () => {
  const cases = [
    ["N;Pay\nA;5\nB;1.234\n", /Row 3 .* 1.234 or 1234/, { mark: "," }, ["5", "1234"]],
    ["Ada,5\nBo,6\n", /Row 1 has numbers where/, { headerRow: 0 }, ["5", "6"]],
    ["Name,2025\nAda,5\n", /Row 1 has numbers where/, { headerRow: 1 }, ["5"]],
    ["Title\nPay\n5\n", /Row 2 has "Pay".* row of names/, { headerRow: 2 }, ["5"]],
    ["1,5\n2,5\n", /Row 1 could be one/, { separator: ONE_COLUMN, headerRow: 0 }, ["1.5", "2.5"]],
  ];
  for (const [text, message, settings, values] of cases) {
    expect(() => read(text)).toThrow(message);
    expect(read(text, settings).values).toEqual(values);
  }
});

test("what cannot be read names the cause and the row", () => {
  const cases = [
    ["", /empty/],
    ["Name,Pay\n", /No column/],
    [Buffer.from(CLEAN, "utf16le").toString(), /not UTF-8/],
    [`${CLEAN}\nDi,12O\n`, /Row 6 has "12O", which is not a number/],
    [`${CLEAN}Di,5\ufffd\n`, /Row 5 .* not UTF-8/],
    [`${CLEAN}Di,1,200\n`, /Row 5 has more cells/],
    [`${CLEAN}"Di,5\n`, /Row 5 has a quote/],
    [`${CLEAN}Di,1.2E+11\n`, /Row 5 .* may have rounded/],
    [`${CLEAN}Di,5%\n`, /Row 5 .* a percentage/],
    [`${CLEAN}Di,$5\nEd,€5\n`, /Row 6 .* another currency/],
    [`${CLEAN}Di,${"9".repeat(19)}\n`, /Row 5 .* over 18 digits/],
    [`${CLEAN}Yhteensä,1221.25\n`, /Row 5 .* the sum of the rows above/],
    [`${GERMAN}Di;1.5\n`, /Row 2 has "1234,50", but row 5 has "1.5"/],
    [`${"a;".repeat(1000)}\n`, /Row 1 has more than the 1000 columns/],
  ];
  for (const [text, message] of cases) expect(() => read(text)).toThrow(message);
});

test("the limit on rows is exact", () => {
  const file = (rows) => `Pay\n${"1.5\n".repeat(rows)}`;
  expect(read(file(MAX_ROWS)).values).toHaveLength(MAX_ROWS);
  for (const rows of [MAX_ROWS + 1, 2e6]) expect(() => read(file(rows))).toThrow(/up to 50,000/);
});
