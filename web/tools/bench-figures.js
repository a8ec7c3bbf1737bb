/** Three significant digits. @param {number} value */
export function short(value) {
  return String(Number(value.toPrecision(3)));
}
