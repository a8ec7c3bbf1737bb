import { checkPrimeSync } from "node:crypto";
import fc from "fast-check";
import { engine } from "trapdoor-wasm";
import { fixedBasePowers, generatePrime, powers, productOfPowers } from "trapdoor-wasm/math";
import { expect, test } from "vitest";
import { power } from "../reference/numbers.js";
import { expectError, seededBigint } from "../support/helpers.js";

/** Each limb width of this build, and the most limbs that it is used for (docs/architecture.md). */
const LAYOUTS = {
  fma: { 48: 15, 47: 31, 46: 63, 45: 127, 44: 255, 43: 511, 42: 1023 },
  portable: { 25: 14, 24: 62, 23: 254, 22: 1022, 21: 4094 },
}[process.env.TRAPDOOR_KERNEL];

test("runs on the build that was asked for", async () => {
  expect(await engine()).toEqual({ kernel: process.env.TRAPDOOR_KERNEL, workers: 2 });
});

test("agrees with BigInt on extreme limbs, on both sides of every change of limb width", async () => {
  const layouts = Object.entries(LAYOUTS)
    .map(([width, limbs]) => [Number(width), limbs])
    .reverse();
  const sizes = layouts.flatMap(([width, limbs]) => [
    [Math.min(width * limbs - 8, 32_768), width],
    [Math.min(width * limbs - 7, 32_767), width - 1],
  ]);
  for (const [bits, width] of sizes) {
    const all = (1n << BigInt(bits)) - 1n;
    const half = 1n << BigInt(width - 1);
    const repeated = (limb) =>
      BigInt(
        `0b${limb
          .toString(2)
          .padStart(width, "0")
          .repeat(bits / width + 1)}`,
      ) & all;
    const patterns = [all, 0n, repeated(half), repeated(half - 1n), seededBigint(bits, bits)];
    const items = patterns.flatMap((pattern) => {
      const modulus = pattern | (all - (all >> 1n)) | 1n;
      // Each base is chosen so that its Montgomery form has the pattern's limbs.
      const shift = BigInt(width * Math.ceil((bits + 8) / width));
      const inverseOfR = power((modulus + 1n) / 2n, shift, modulus);
      const bases = [modulus - 1n, ...patterns.map((limbs) => (limbs * inverseOfR) % modulus)];
      return bases.map((base) => ({ base, exponent: 11n, modulus }));
    });
    expect(await powers(items)).toEqual(
      items.map(({ base, modulus }) => power(base, 11n, modulus)),
    );
  }
});

test("agrees with BigInt at every small length", async () => {
  const items = Array.from({ length: 1300 }, (_, index) => ({
    base: seededBigint(index + 9, `base ${index}`),
    exponent: seededBigint(index % 70, `exponent ${index}`),
    modulus: seededBigint(index + 2, index) | (2n << BigInt(index)) | 1n,
  }));
  expect(await powers(items)).toEqual(
    items.map((item) => power(item.base, item.exponent, item.modulus)),
  );
});

const natural = (bits) => fc.bigInt(0n, 1n << BigInt(bits));
const odd = natural(2200).map((value) => 2n * value + 3n);

test("powers of mixed lengths", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ base: natural(5000), exponent: natural(2200), modulus: odd }), {
        maxLength: 3,
      }),
      async (items) => {
        expect(await powers(items)).toEqual(
          items.map((item) => power(item.base, item.exponent, item.modulus)),
        );
      },
    ),
  ));

test("products of powers and fixed bases", () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.record({ base: natural(2300), exponent: natural(70) }), {
        maxLength: 140,
        size: "max",
      }),
      odd,
      async (terms, modulus) => {
        const product = terms.reduce(
          (sum, term) => (sum * power(term.base, term.exponent, modulus)) % modulus,
          1n,
        );
        expect(await productOfPowers(terms, modulus)).toBe(product);
        const [base, exponents] = [modulus / 3n, terms.map((term) => term.exponent)];
        expect(await fixedBasePowers(base, exponents, modulus)).toEqual(
          exponents.map((e) => power(base, e, modulus)),
        );
      },
    ),
    { numRuns: 12 },
  ));

test.each([
  [64, true],
  [521, true],
  [1536, false],
])("OpenSSL accepts a %i-bit prime (safe: %s)", async (bits, safe) => {
  const prime = await generatePrime({ bits, safe });
  expect([prime >> BigInt(bits - 3), prime % 4n]).toEqual([7n, 3n]);
  for (const value of safe ? [prime, prime / 2n] : [prime])
    expect(checkPrimeSync(value)).toBe(true);
});

test("refuses what it cannot compute", async () => {
  const item = { base: 2n, exponent: 3n, modulus: 7n };
  for (const modulus of [0n, 1n, 8n])
    await expectError(
      powers([item, { ...item, modulus }]),
      "INVALID_ARGUMENT",
      /powers\[1\].modulus must be odd/,
    );
  await expectError(
    powers([{ ...item, modulus: (1n << 32_768n) + 1n }]),
    "LIMIT_EXCEEDED",
    /32768 bits/,
  );
  await expectError(powers([{ ...item, exponent: -1n }]), "INVALID_ARGUMENT", /negative/);
  await expectError(powers([{ ...item, base: 2 }]), "INVALID_ARGUMENT", /bigint/);
  for (const bits of [63, 8193])
    await expectError(generatePrime({ bits }), "LIMIT_EXCEEDED", /64 to 8192/);
});
