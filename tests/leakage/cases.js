/**
 * Each case takes a build's exports, and gives two makers of input and the call to time. The first
 * class is the fixed one, with the most unusual value that the call accepts. Keys are small, so that
 * a fixed difference is a large share of the time and there are many samples.
 */

import assert from "node:assert/strict";
import { randomBytes } from "node:crypto";
import { derOf, file } from "../fixtures/catalogue/common.js";
import { readContainer, writeContainer } from "../reference/container.js";
import { power, toBigint, toBytes } from "../reference/numbers.js";

const NONE = new Uint8Array();
const one = (length) => toBytes(1n, length);
/** Below any modulus or group order of this length. */
const below = (length) => randomBytes(length).fill(0, 0, 2);
const key = (name) => derOf(file(`${name}.pem`));

/** As rust/wasm/src/list.rs reads and writes. */
const list = (...items) =>
  Buffer.concat(items.flatMap((item) => [toBytes(item.length, 4).reverse(), item]));
const first = (joined) => joined.subarray(4, 4 + Buffer.from(joined).readUInt32LE(0));

/** Fails unless the call is refused for a secret reason. */
function refused(call) {
  try {
    call();
  } catch (thrown) {
    if (thrown.startsWith?.("DECRYPTION_FAILED")) return;
    throw thrown;
  }
  assert.fail("The ciphertext was accepted.");
}

/** 1024 bits. */
const oddNumber = () => toBytes(toBigint(randomBytes(128)) | (1n << 1023n) | 1n, 128);

function powerCase(varied, inputs) {
  return (wasm) => {
    const fixed = [list(below(128)), list(randomBytes(32)), list(oddNumber())];
    const at = ["base", "exponent", "modulus"].indexOf(varied);
    return {
      inputs: inputs.map((make) => () => list(make())),
      run: (input) => wasm.math_powers(...fixed.with(at, input)),
    };
  };
}

function manyPowersCase(call) {
  return (wasm) => {
    const [bases, modulus] = [Array.from({ length: 4 }, () => below(128)), oddNumber()];
    const exponents = (make) => () => list(...bases.map(() => make(32)));
    return {
      inputs: [exponents(one), exponents(randomBytes)],
      run: (input) => call(wasm, bases, input, modulus),
    };
  };
}

/** Leaks on purpose: like most bigint libraries, it drops an exponent's leading zero byte. */
export const CONTROL = powerCase("exponent", [() => randomBytes(31), () => randomBytes(32)]);

/** `classes` gets ways to make ciphertexts, and returns the two makers. */
function rsaCase(variant, padding, accepted, classes) {
  return (wasm) => {
    const secret = wasm.rsa_import_private(file(`rsa-${variant}.private.pem`), false, true);
    const open = first(wasm.rsa_public_halves(secret));
    const [n, e] = readContainer(secret).fields.map(toBigint);
    const decrypt = (input) => wasm.rsa_decapsulate(secret, padding, NONE, 0, input);
    const tools = {
      decrypt,
      encrypt: (message, label = NONE) =>
        first(wasm.rsa_encrypt(open, padding, label, list(message))),
      raise: (block) => toBytes(power(toBigint(block), e, n), 128),
    };
    const run = accepted ? decrypt : (input) => refused(() => decrypt(input));
    return { inputs: classes(tools), run };
  };
}

const zerosOrRandom = ({ encrypt }) => [
  () => encrypt(new Uint8Array(16)),
  () => encrypt(randomBytes(16)),
];

/** Manger's oracle: padding that is right in all but its label, against a first byte that is not 0. */
const nearlyGoodOrBad = ({ encrypt, raise }) => [
  () => encrypt(randomBytes(16), Uint8Array.of(1)),
  () => raise(randomBytes(128).fill(1, 0, 1)),
];

/** Bleichenbacher's oracle. A message's length is public, so good ones are as long as substitutes. */
function goodOrBad({ encrypt, decrypt, raise }) {
  const bad = () => raise(randomBytes(128).fill(1, 0, 1));
  return [() => encrypt(randomBytes(decrypt(bad()).length)), bad];
}

function paillierCase(stem, prepare) {
  return (wasm) => {
    const [open, secret] = [key(`${stem}.public`), key(`${stem}.private`)];
    const [n, [s]] = readContainer(open).fields;
    const [plain, cipher] = [s * n.length, (s + 1) * n.length];
    const random = () => wasm.paillier_encrypt(open, below(plain));
    return prepare({ wasm, open, secret, plain, cipher, random });
  };
}

/** The ciphertext 1 holds 0, and keeps every intermediate value at 1 or 0. */
const paillierDecryption = ({ wasm, secret, cipher, random }) => ({
  inputs: [() => one(cipher), random],
  run: (input) => wasm.paillier_decrypt(secret, input),
});

function elgamalDecryption(wasm) {
  const [open, secret] = [key("elgamal-2.public"), key("elgamal-2.private")];
  const random = () => first(wasm.elgamal_encapsulate(open, 1, NONE));
  return {
    inputs: [() => Buffer.concat([random().subarray(0, 8), one(64), one(64)]), random],
    run: (input) => wasm.elgamal_decapsulate(secret, input, NONE),
  };
}

/** Both are refused: one fails only the last check, and the other every check. */
function cramerShoupRejection(wasm) {
  const secret = wasm.cramer_shoup_generate("efficient", "ristretto255");
  const open = wasm.cramer_shoup_public_half(secret);
  const withRandom = (offset) => () => {
    const header = first(wasm.cramer_shoup_encapsulate(open, 1, NONE));
    header.set(wasm.cramer_shoup_random_element(open), offset);
    return header;
  };
  return {
    inputs: [withRandom(72), withRandom(40)],
    run: (input) => refused(() => wasm.cramer_shoup_decapsulate(secret, input, NONE)),
  };
}

/** A recipient's slot multiplies their point by a nonce that the caller gives. */
function anyPoint(suite, width) {
  return (wasm) => {
    const open = key(`signcrypt-${suite}.public`);
    const [recipients, head] = [list(open), randomBytes(7 + 2 * width)];
    return {
      inputs: [one, below].map((make) => () => Buffer.concat([head, make(width)])),
      run: (input) => wasm.signcrypt_slots(open, input, recipients),
    };
  };
}

/** Importing a key multiplies the generator by its secret. The point fits neither class. */
function generator(suite, width) {
  return (wasm) => {
    const { kind, fields } = readContainer(key(`signcrypt-${suite}.private`));
    return {
      inputs: [one, below].map((make) => () => writeContainer(kind, fields.with(2, make(width)))),
      run(input) {
        try {
          wasm.signcrypt_import_private(input, false);
        } catch (thrown) {
          if (!thrown.includes("does not match")) throw thrown;
        }
      },
    };
  };
}

const SUITES = { ristretto255: 32, e521: 66, "e521-kummer": 66 };

export const CASES = {
  "power: exponent 1 or random": powerCase("exponent", [() => one(32), () => randomBytes(32)]),
  "power: base 1 or random": powerCase("base", [() => one(128), () => below(128)]),
  "power: modulus 2^1023 + 1 or random": powerCase("modulus", [
    () => one(128).fill(128, 0, 1),
    oddNumber,
  ]),
  "product of powers: exponents 1 or random": manyPowersCase((wasm, bases, ...rest) =>
    wasm.math_product_of_powers(list(...bases), ...rest),
  ),
  "fixed-base powers: exponents 1 or random": manyPowersCase((wasm, [base], ...rest) =>
    wasm.math_fixed_base_powers(base, ...rest),
  ),
  "rsa pkcs1: good or bad padding": rsaCase("standard", "pkcs1", true, goodOrBad),
  "rsa oaep: nearly good or bad padding": rsaCase("standard", "oaep", false, nearlyGoodOrBad),
  "rsa oaep: zeros or random message": rsaCase("standard", "oaep", true, zerosOrRandom),
  "rsa oaep+: nearly good or bad padding": rsaCase("standard", "oaep+", false, nearlyGoodOrBad),
  "rabin saep+: nearly good or bad padding": rsaCase("rabin", "saep+", false, nearlyGoodOrBad),
  "paillier decrypt: ciphertext 1 or random": paillierCase("paillier", paillierDecryption),
  "paillier s = 2 decrypt: ciphertext 1 or random": paillierCase("paillier-s2", paillierDecryption),
  "paillier encrypt: 0 or random": paillierCase("paillier", ({ wasm, open, plain }) => ({
    inputs: [() => new Uint8Array(plain), () => below(plain)],
    run: (input) => wasm.paillier_encrypt(open, input),
  })),
  "elgamal decrypt: parts 1 or random": elgamalDecryption,
  "cramer-shoup decrypt: wrong v or wrong u2": cramerShoupRejection,
  ...Object.fromEntries(
    Object.entries(SUITES).flatMap(([suite, width]) => [
      [`${suite} any point: scalar 1 or random`, anyPoint(suite, width)],
      [`${suite} generator: scalar 1 or random`, generator(suite, width)],
    ]),
  ),
};
