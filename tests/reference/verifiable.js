/** Verifiable sums on BigInt, repaired and as printed, from docs/formats.md. An item is { c, a, b, s, x }. */

import { readContainer, transcript } from "./container.js";
import { bitLength, inverse, mod, power, toBigint, toBytes } from "./numbers.js";
import { below, fixed, readRecord, writeRecord } from "./record.js";

export const signedPower = (base, exponent, modulus) =>
  power(
    exponent < 0n ? inverse(base, modulus) : base,
    exponent < 0n ? -exponent : exponent,
    modulus,
  );

export function readDataset(publicDer, id) {
  const { kind, fields } = readContainer(publicDer);
  const [n, ns, g0, g1] = fields.map(toBigint);
  const [fingerprint, printed] = [transcript(kind, ...fields), kind.includes("forgeable")];
  const e = printed ? BigInt(`0x${id.split("-")[4]}`) : 1n;
  const hash = (name, tau, index, modulus) =>
    below(transcript(`trapdoor verifiable ${name}`, fingerprint, tau, toBytes(index, 4)), modulus);
  return {
    fingerprint,
    id,
    n,
    ns,
    g0,
    g1,
    e,
    ranges: { c: n * n, a: e * n, b: n, s: e * n, x: ns },
    mask: (index) => hash("R", id, index, n * n),
    base: (index) => hash("h", printed ? "" : id, index, ns),
  };
}

function readItem({ ranges }, bytes) {
  let at = 0;
  const read = ([name, range]) => {
    const start = at;
    at += Math.ceil(bitLength(range) / 8);
    return [name, toBigint(bytes.subarray(start, at))];
  };
  return Object.fromEntries(Object.entries(ranges).map(read));
}

export const readRow = (dataset, row) =>
  readItem(dataset, readRecord("row", dataset.fingerprint, row)[2]);

export const readResult = (dataset, result) =>
  readItem(dataset, readRecord("result", dataset.fingerprint, result)[0]);

export function writeResult({ fingerprint, ranges }, item) {
  return writeRecord("result", fingerprint, [
    Buffer.concat(Object.entries(ranges).map(([name, range]) => fixed(item[name], range))),
  ]);
}

const product = (values, weights, modulus) =>
  weights.reduce(
    (total, weight, index) => (total * signedPower(values(index), weight, modulus)) % modulus,
    1n,
  );

/** The repaired scheme's evaluation. */
export function evaluate({ n, ns, g0, g1 }, items, weights) {
  const [a, s] = ["a", "s"].map((name) =>
    weights.reduce((sum, weight, index) => sum + weight * items[index][name], 0n),
  );
  const column = (name, modulus) => product((index) => items[index][name], weights, modulus);
  const excess = (g, sum) => signedPower(g, (mod(sum, n) - sum) / n, ns);
  return {
    c: column("c", n * n),
    a: mod(a, n),
    b: column("b", n),
    s: mod(s, n),
    x: (column("x", ns) * excess(g0, s) * excess(g1, a)) % ns,
  };
}

/** The two equations alone, with no check of ranges or units. */
export function equationsHold({ n, ns, g0, g1, e, mask, base }, { c, a, b, s, x }, weights) {
  const square = n * n;
  return (
    ((1n + a * n) * power(b, n, square)) % square ===
      (c * product(mask, weights, square)) % square &&
    power(x, e * n, ns) === (power(g0, s, ns) * power(g1, a, ns) * product(base, weights, ns)) % ns
  );
}
