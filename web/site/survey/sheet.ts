/** Finds the table in a CSV file as a spreadsheet saved it. What is ambiguous is an error. */

import Papa from "papaparse";
import { looksNumeric } from "./numbers.js";

export const MAX_CSV_BYTES = 10e6;
export const MAX_ROWS = 50_000;
const MAX_COLUMNS = 1000;
/** How many rows the layout is judged by. */
const SAMPLE_ROWS = 200;
/** A separator that text never holds, so that each line is one cell. */
export const ONE_COLUMN = "\0";
export const SAVE_AS_UTF8 = 'In your spreadsheet, save the file as "CSV UTF-8".';

/** The settings that a visitor can override. */
export type Setting = "separator" | "headerRow" | "decimalMark";

/** A fault in the file. With `setting`, that setting resolves it. */
export class SheetError extends Error {
  readonly setting: Setting | undefined;

  constructor(message: string, setting?: Setting) {
    super(message);
    this.setting = setting;
  }
}

export interface Line {
  /** As a spreadsheet numbers its rows. */
  row: number;
  cells: string[];
}

export interface Sheet {
  names: string[];
  /** The columns that mostly hold numbers. */
  numeric: number[];
  /** The rows below the names, without the empty ones. */
  lines: Line[];
  /** 0 where the file has no names. */
  headerRow: number;
}

export interface Layout {
  separator?: string | undefined;
  headerRow?: number | undefined;
}

export function readSheet(file: string, layout: Layout = {}): Sheet {
  if (file.includes("\0")) throw new SheetError(`This is not UTF-8 text. ${SAVE_AS_UTF8}`);
  const text = file.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const declared = text.match(/^sep=(.)\n/i);
  const body = text.slice(declared?.[0].length ?? 0);
  const lines = parse(body, layout.separator ?? declared?.[1] ?? findSeparator(body));
  if (lines.length === 0) throw new SheetError("This file is empty.");

  const headerRow = layout.headerRow ?? findHeader(lines);
  const header = lines.find(({ row }) => row === headerRow);
  if (headerRow > 0 && !header) throw new SheetError(`Row ${headerRow} is empty.`, "headerRow");
  const below = lines.filter(({ row }) => row > headerRow);
  const width = header?.cells.length ?? usualWidth(below).width;
  for (const { row, cells } of below) {
    if (cells.slice(width).some(Boolean)) {
      const cause = "A value that contains the separator must be in quotes.";
      throw new SheetError(`Row ${row} has more cells than the table's ${width} columns. ${cause}`);
    }
  }
  const names = Array.from({ length: width }, (_, at) => header?.cells[at] || `Column ${at + 1}`);
  return { names, numeric: numericColumns(below), lines: below, headerRow };
}

/** The rows that are not empty. A trial reads only the first few, and forgives bad quotes. */
function parse(text: string, delimiter: string, trial = false): Line[] {
  const lines: Line[] = [];
  let row = 0;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole text before it looks at any limit.
    fastMode: false,
    step({ data, errors }, parser) {
      row++;
      if (trial && (lines.length === SAMPLE_ROWS || errors.length > 0)) return parser.abort();
      if (errors.length > 0) throw new SheetError(`Row ${row} has a quote that is never closed.`);
      if (data.length > MAX_COLUMNS)
        throw new SheetError(
          `Row ${row} has more than the ${MAX_COLUMNS} columns that this page takes.`,
        );
      const cells = data.map((cell) => cell.trim());
      if (cells.some(Boolean)) lines.push({ row, cells });
      // Titles and names are not counted against the limit; readColumn holds the answers to it.
      if (lines.length > MAX_ROWS + SAMPLE_ROWS) throw tooManyRows();
    },
  });
  return lines;
}

export function tooManyRows(): SheetError {
  return new SheetError(`This page takes up to ${MAX_ROWS.toLocaleString("en")} rows.`);
}

/** The commonest number of cells, the larger on a tie, and how many rows have it. */
function usualWidth(lines: Line[]): { width: number; rows: number } {
  const counts = new Map<number, number>();
  for (const { cells } of lines) counts.set(cells.length, (counts.get(cells.length) ?? 0) + 1);
  const [width, rows] = [...counts].sort((a, b) => b[1] - a[1] || b[0] - a[0])[0] ?? [1, 0];
  return { width, rows };
}

/** Papa Parse's own guess is thrown by titles and by decimal commas. */
function findSeparator(text: string): string {
  // The comma comes last, so it loses ties: it is the one that numbers contain.
  const trials = ["\t", ";", "|", ","].map((separator) => {
    const lines = parse(text, separator, true);
    const { rows } = usualWidth(lines.filter(({ cells }) => cells.length > 1));
    return { separator, lines, rows };
  });
  const best = trials.reduce((leader, trial) => (trial.rows > leader.rows ? trial : leader));
  if (best.rows === 0) return ONE_COLUMN;

  // Under one name, `12,50` is one number. Under two it is two, and under none it could be either.
  const whole = parse(text, ONE_COLUMN, true).map(({ cells }) => String(cells[0]));
  const first = whole.findIndex(looksNumeric);
  const mostlyNumbers =
    first >= 0 && whole.filter(looksNumeric).length > (whole.length - first) / 2;
  if (best.separator === "\t" || !mostlyNumbers) return best.separator;
  if (first > 0) {
    const named = best.separator === "," && whole[first - 1]?.includes(",");
    return named && best.rows > 1 ? "," : ONE_COLUMN;
  }
  const unsure = best.lines.find(({ cells }) => cells.length > 1) as Line;
  throw new SheetError(
    `Row ${unsure.row} could be one number or several. Choose the separator.`,
    "separator",
  );
}

function numericColumns(lines: Line[]): number[] {
  const sample = lines.slice(0, SAMPLE_ROWS);
  const width = Math.max(0, ...sample.map(({ cells }) => cells.length));
  return Array.from({ length: width }, (_, column) => column).filter((column) => {
    const filled = sample.flatMap(({ cells }) => cells[column] || []);
    return filled.length > 0 && filled.filter(looksNumeric).length >= filled.length / 2;
  });
}

/** The fullest row in the block of rows just above the first numbers. */
function findHeader(lines: Line[]): number {
  const numeric = numericColumns(lines);
  const hasNumber = ({ cells }: Line): boolean =>
    (numeric.length > 0 ? numeric.map((column) => cells[column] ?? "") : cells).some(looksNumeric);
  const first = lines.findIndex(hasNumber);
  if (first < 0) throw new SheetError("No column of this file holds numbers.");
  const filled = ({ cells }: Line): number => cells.filter(Boolean).length;
  let header: Line | undefined;
  for (const [index, line] of lines.slice(0, first).entries()) {
    const startsBlock = lines[index - 1]?.row !== line.row - 1;
    if (
      !header ||
      filled(line) > filled(header) ||
      (startsBlock && filled(line) === filled(header))
    )
      header = line;
  }
  // A title fills its first cell only, where names stand above the numbers.
  const { row } = lines[first] as Line;
  const isWide = ({ cells }: Line): boolean => cells.slice(1).some(Boolean);
  if (header && (isWide(header) || !lines.slice(first).some(isWide))) return header.row;
  throw new SheetError(
    `Row ${row} has numbers where the column names should be. Enter the row that has the names, or 0 if none has.`,
    "headerRow",
  );
}
