/** One column of a sheet as exact numbers, or an error that names the row. */

import { quoted } from "../ui/format.js";
import {
  currencyOf,
  type DecimalMark,
  isNumber,
  MAX_DIGITS,
  readNumber,
  SCIENTIFIC,
  scaled,
} from "./numbers.js";
import { MAX_ROWS, SAVE_AS_UTF8, type Sheet, SheetError, tooManyRows } from "./sheet.js";

const NO_ANSWER = /^(|[-–—]+|n\/?a|#n\/a|nan|null|none)$/i;
const SUMMARY = /^((grand |sub-?)?totals?|sum|summe|gesamt|average|mean):?$/i;
/** Such as "Sales Total", which is a subtotal only if its number says so too. */
const MAYBE_SUMMARY = /\b(sub-?)?totals?\b|\b(summe|ergebnis)\b/i;

export interface Column {
  /** Plain decimal text, with at most `decimals` digits after the point. */
  values: string[];
  decimals: number;
  /** The rows that were left out: those with no answer, and the sheet's own totals. */
  unanswered: number[];
  summaries: number[];
}

interface Answer {
  row: number;
  cell: string;
  /** The row's first cell that is not empty. */
  label: string;
  /** Whether a row such as "Subtotal" lies between this answer and the one before. */
  followsSummary: boolean;
}

const quote = ({ row, cell }: Answer): string => `Row ${row} has ${quoted(cell)}`;

export function readColumn(sheet: Sheet, index: number, mark?: DecimalMark): Column {
  const answers: Answer[] = [];
  const unanswered: number[] = [];
  const summaries: number[] = [];
  for (const { row, cells } of sheet.lines) {
    const cell = cells[index] ?? "";
    const label = cells.find(Boolean) ?? "";
    if (NO_ANSWER.test(cell)) unanswered.push(row);
    else if (SUMMARY.test(label)) summaries.push(row);
    else {
      const followsSummary = (summaries.at(-1) ?? 0) > (answers.at(-1)?.row ?? 0);
      answers.push({ row, cell, label, followsSummary });
    }
  }
  if (answers.length === 0) throw new SheetError("This column has no numbers.");
  if (answers.length > MAX_ROWS) throw tooManyRows();

  const stranger = answers.find(({ cell }) => !isNumber(cell));
  if (stranger) {
    const names =
      stranger === answers[0] && sheet.names.length === 1
        ? " If it is a name, enter its row as the row of names."
        : "";
    throw new SheetError(`${quote(stranger)}, ${whyNoNumber(stranger.cell)}${names}`);
  }
  const priced = answers.filter(({ cell }) => currencyOf(cell));
  const foreign = priced.find(({ cell }) => currencyOf(cell) !== currencyOf(priced[0]?.cell ?? ""));
  if (foreign) throw new SheetError(`${quote(foreign)}, in another currency than the rows above.`);

  const chosen = mark ?? findMark(answers);
  const texts = answers.map((answer) => exactly(answer, chosen));
  const decimals = texts.reduce((most, text) => Math.max(most, text.split(".")[1]?.length ?? 0), 0);

  const values: string[] = [];
  let sum = 0n;
  // A subtotal covers the rows since the top, or since some earlier summary.
  const starts = new Set([sum]);
  for (const [at, answer] of answers.entries()) {
    const text = texts[at] as string;
    const number = scaled(text, decimals);
    if (answer.followsSummary) starts.add(sum);
    if (at > 0 && MAYBE_SUMMARY.test(answer.label) && starts.has(sum - number)) {
      summaries.push(answer.row);
      starts.add(sum);
      continue;
    }
    const isLast = at === answers.length - 1 && summaries.every((row) => row < answer.row);
    if (isLast && number === sum) refuseTrailingTotal(values, answer);
    values.push(text);
    sum += number;
  }
  return { values, decimals, unanswered, summaries: summaries.sort((a, b) => a - b) };
}

function whyNoNumber(cell: string): string {
  if (cell.includes("\ufffd")) return `with a character that is not UTF-8. ${SAVE_AS_UTF8}`;
  if (SCIENTIFIC.test(cell))
    return "which the spreadsheet may have rounded. Format the column as a plain number.";
  if (cell.endsWith("%")) return "a percentage. Format the column as a plain number.";
  return "which is not a number. Correct it, or empty the cell.";
}

/** The one mark under which every cell is a number, or either where they agree. */
function findMark(answers: Answer[]): DecimalMark {
  const needsComma = answers.find(({ cell }) => readNumber(cell, ".") === undefined);
  const needsPoint = answers.find(({ cell }) => readNumber(cell, ",") === undefined);
  if (needsComma && needsPoint) {
    const other = quote(needsPoint).replace("Row", "row");
    throw new SheetError(`${quote(needsComma)}, but ${other}. Use one decimal mark throughout.`);
  }
  if (needsComma || needsPoint) return needsComma ? "," : ".";
  const unsure = answers.find(({ cell }) => readNumber(cell, ".") !== readNumber(cell, ","));
  if (!unsure) return ".";
  const readings = `${readNumber(unsure.cell, ".")} or ${readNumber(unsure.cell, ",")}`;
  throw new SheetError(
    `${quote(unsure)}, which could be ${readings}. Choose the decimal mark.`,
    "decimalMark",
  );
}

function exactly(answer: Answer, mark: DecimalMark): string {
  const value = readNumber(answer.cell, mark);
  if (value === undefined)
    throw new SheetError(`${quote(answer)}, which does not fit this decimal mark.`, "decimalMark");
  if (!new RegExp(`\\d{${MAX_DIGITS + 1}}`).test(value)) return value;
  throw new SheetError(`${quote(answer)}, with over ${MAX_DIGITS} digits on one side of the mark.`);
}

/** A total under a label that we do not know would be counted twice. */
function refuseTrailingTotal(above: string[], last: Answer): void {
  // With fewer, an equal sum is as likely to be chance.
  if (above.filter((value) => /[1-9]/.test(value)).length < 3) return;
  throw new SheetError(
    `${quote(last)}, the sum of the rows above it. If it is a total, delete it. If it is an answer, move it up.`,
  );
}
