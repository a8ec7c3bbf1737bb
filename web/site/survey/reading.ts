/** What the page learns from a file under the visitor's settings. */

import { type Column, readColumn } from "./column.js";
import type { DecimalMark } from "./numbers.js";
import { type Layout, readSheet, type Setting, type Sheet, SheetError } from "./sheet.js";

const PREVIEW_ROWS = 4;
/** Numbers that nobody adds up. */
const IDENTIFIER = /^(#|no\.?|nr\.?|year|column 1)$|\bid$/i;

export interface Settings extends Layout {
  /** Without one, the first column of numbers. */
  index?: number | undefined;
  mark?: DecimalMark | undefined;
}

export interface Reading {
  /** With its first few rows only. A fault in one column still leaves the others to choose. */
  table?: Sheet & { index: number };
  column?: Column;
  fault?: { message: string; setting: Setting | undefined };
}

export function read(text: string, settings: Settings): Reading {
  const reading: Reading = {};
  try {
    const sheet = readSheet(text, settings);
    const { names, numeric, lines } = sheet;
    const index =
      settings.index ??
      numeric.find((column) => !IDENTIFIER.test(names[column] ?? "")) ??
      numeric.at(-1) ??
      names.length - 1;
    reading.table = { ...sheet, lines: lines.slice(0, PREVIEW_ROWS), index };
    reading.column = readColumn(sheet, index, settings.mark);
  } catch (error) {
    if (!(error instanceof SheetError)) throw error;
    reading.fault = { message: error.message, setting: error.setting };
  }
  return reading;
}
