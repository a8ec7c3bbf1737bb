/** Powers on the engine's own BigInt, as fast as a careful programmer would make them. */

export type Power = typeof power;

/** Sliding windows, with the width that suits the exponent. */
export function power(base: bigint, exponent: bigint, modulus: bigint): bigint {
  const bits = exponent.toString(2);
  const width = [8, 24, 80, 240, 672, 1792].filter((length) => bits.length > length).length + 1;
  const odd = [base % modulus];
  const square = width > 1 ? (base * base) % modulus : 0n;
  while (odd.length < 1 << (width - 1)) odd.push(((odd.at(-1) as bigint) * square) % modulus);
  let result = 1n;
  for (let start = 0; start < bits.length; ) {
    const end = bits[start] === "0" ? start + 1 : bits.lastIndexOf("1", start + width - 1) + 1;
    for (let index = start; index < end; index++) result = (result * result) % modulus;
    if (bits[start] === "1") {
      result =
        (result * (odd[Number.parseInt(bits.slice(start, end), 2) >> 1] as bigint)) % modulus;
    }
    start = end;
  }
  return result;
}
