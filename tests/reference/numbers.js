/** Plain BigInt arithmetic for the reference implementations. */

export const toBigint = (bytes) => BigInt(`0x0${Buffer.from(bytes).toString("hex")}`);

export const toBytes = (value, length) =>
  Buffer.from(value.toString(16).padStart(2 * length, "0"), "hex");

export const bitLength = (value) => value.toString(2).length;

export const mod = (value, modulus) => ((value % modulus) + modulus) % modulus;

export function power(base, exponent, modulus) {
  let result = 1n % modulus;
  for (const bit of exponent.toString(2))
    result = (result * result * (bit === "1" ? base : 1n)) % modulus;
  return result;
}

export function inverse(value, modulus) {
  let [a, b, x, y] = [mod(value, modulus), modulus, 1n, 0n];
  while (b > 0n) [a, b, x, y] = [b, a % b, y, x - (a / b) * y];
  if (a !== 1n) throw new Error("not a unit");
  return mod(x, modulus);
}
