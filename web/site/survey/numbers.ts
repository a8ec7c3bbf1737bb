/** Numbers as spreadsheets write them, read exactly. */

export type DecimalMark = "." | ",";

/** Digits on either side of the mark. Together they stay below the library's default bound. */
export const MAX_DIGITS = 18;

const MAX_CELL_LENGTH = 80;
const CURRENCY = /\p{Sc}|\b(?:EUR|USD|GBP|CHF)\b/u;

/** Digits, bare or in groups (of three, or in India of two and then three), and a fraction. */
function pattern(mark: DecimalMark): RegExp {
  const separator = `[${mark === "." ? "," : "."}\\s'’]`;
  const grouped = `[1-9]\\d{0,2}(?:${separator}\\d{3})+|[1-9]\\d?(?:,\\d\\d)+,\\d{3}`;
  const whole = mark === "." ? grouped : `[1-9]\\d{0,2}(?:${separator}\\d{3})+`;
  return new RegExp(`^(${whole}|\\d*)(?:[${mark}](\\d*))?$`);
}

const PATTERNS = { ".": pattern("."), ",": pattern(",") };

export function currencyOf(cell: string): string | undefined {
  return cell.match(CURRENCY)?.[0];
}

/** The cell as plain decimal text, such as `-1234.50`, if it is a number under this mark. */
export function readNumber(cell: string, mark: DecimalMark): string | undefined {
  if (cell.length > MAX_CELL_LENGTH) return undefined;
  // A currency sign may stand on either side of the digits, but not among them.
  const [before = "", after = ""] = cell.split(CURRENCY, 3);
  if (cell.split(CURRENCY).length > 2 || (/\d/.test(before) && /\d/.test(after))) return undefined;
  const text = (before + after).replace(/^'/, "").trim();
  const negative = text.match(/^[-−–](.*)$|^\((.*)\)$|^(.*)-$/s);
  const unsigned = negative ? negative.slice(1).join("") : text.replace(/^\+/, "");
  const [, grouped = "", fraction = ""] = unsigned.trim().match(PATTERNS[mark]) ?? [];
  if (!grouped && !fraction) return undefined;
  const whole = grouped.replace(/\D/g, "") || "0";
  return `${negative ? "-" : ""}${whole}${fraction && "."}${fraction}`;
}

export function isNumber(cell: string): boolean {
  return (readNumber(cell, ".") ?? readNumber(cell, ",")) !== undefined;
}

export const SCIENTIFIC = /^[-+]?[\d.,]+e[-+]?\d+$/i;

/** For finding the layout: also the forms that are refused later, with their cause. */
export function looksNumeric(cell: string): boolean {
  return isNumber(cell.replace(/%$/, "")) || SCIENTIFIC.test(cell);
}

/** Plain decimal text as a count of its smallest unit. */
export function scaled(value: string, decimals: number): bigint {
  const [whole = "", fraction = ""] = value.split(".");
  return BigInt(whole + fraction.padEnd(decimals, "0"));
}
