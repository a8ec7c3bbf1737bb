/** Faults in the shipped WebAssembly's memory. The Rust tests also strike every intermediate value. */

import { configure, rsa } from "trapdoor-wasm";
import { expect, test } from "vitest";
import { minimal } from "../reference/rsa.js";
import { expectBytes, utf8 } from "../support/helpers.js";
import { numbersOf, SHAPES } from "../support/rsa.js";

let instance;
WebAssembly.Instance = class extends WebAssembly.Instance {
  constructor(...args) {
    super(...args);
    instance = this;
  }
};

/** Where the second word of a number lies in memory. */
function copiesOf(number) {
  const memory = Buffer.from(instance.exports.memory.buffer);
  const [pattern, copies] = [minimal(number).reverse().subarray(8, 16), []];
  for (let at = memory.indexOf(pattern); at >= 0; at = memory.indexOf(pattern, at + 1))
    copies.push(memory.subarray(at));
  return copies;
}

test.each(SHAPES)("a bit flipped in a %s key releases nothing wrong", async (name, options) => {
  configure({ workers: 0 });
  const made = await rsa.generateKeyPair(options);
  const [der, [{ d, primes }]] = [
    await made.privateKey.export("der"),
    await numbersOf(made.privateKey),
  ];
  const { publicKey } = made;
  const item = { ciphertext: await publicKey.encrypt("hello"), publicKey };
  const operations = [
    async (key) => expectBytes(await key.decrypt(item), utf8("hello")),
    async (key) => expect(await publicKey.verify("hello", await key.sign("hello"))).toBe(true),
  ].slice(0, name === "rabin" ? 1 : 2);
  const exponents = primes.map((p) => (name === "rabin" ? (p + 1n) / 4n : d % (p - 1n)));
  // A batch key works its exponents out from its primes.
  const secrets = name === "batch" ? primes : [...primes, ...exponents];
  made.privateKey.destroy();

  for (const operation of operations) {
    let detected = 0;
    for (const secret of secrets) {
      for (let copy = 0, count = 1; copy < count; copy++) {
        const key = await rsa.importPrivateKey(der, { allowWeak: true });
        if (copy % 2 === 0) await operation(key);
        const copies = copiesOf(secret);
        count = 2 * copies.length;
        const bytes = copies[copy >> 1];
        if (bytes) bytes[0] ^= 4;
        await operation(key).catch((error) => {
          if (error.code !== "FAULT_DETECTED") throw error;
          detected++;
          // The damaged copy is gone, so the next call works.
          return operation(key);
        });
        key.destroy();
      }
    }
    expect(detected).toBeGreaterThanOrEqual(secrets.length);
  }
});
