import { rsa } from "trapdoor-wasm";
import * as reference from "../reference/rsa.js";
import { sampleKey } from "./helpers.js";

export const WEAK = { allowWeak: true };

/** Every shape of key, at a length that is quick and is no whole number of bytes. */
export const SHAPES = Object.entries({
  standard: {},
  "three-prime": { variant: "multi-prime", primes: 3 },
  "four-prime": { primes: 4 },
  "five-prime": { primes: 5 },
  "p²q": { variant: "multi-power" },
  "p⁴q": { variant: "multi-power", primes: 5 },
  rebalanced: { variant: "rebalanced" },
  "three-prime rebalanced": { variant: "rebalanced", primes: 3 },
  batch: { variant: "batch", batchSize: 5 },
  rabin: { variant: "rabin" },
}).map(([name, options]) => [name, { bits: 1029, ...WEAK, ...options }]);

export const sampleRsaKey = (name, options) =>
  rsa.importPrivateKey(sampleKey(`rsa-${name}`), options);

/** The reference's form of a private key, for each of its public keys. */
export async function numbersOf(key) {
  return ["multi-power", "batch", "rabin"].includes(key.variant)
    ? reference.readKeys(await key.export("der"))
    : [reference.fromJwk(await key.export("jwk"))];
}

export const base64url = (value) => reference.minimal(value).toString("base64url");

/** A JSON Web Key with these BigInt members. */
export function toJwk(numbers) {
  const members = Object.entries(numbers).map(([name, value]) => [name, base64url(value)]);
  return { kty: "RSA", ...Object.fromEntries(members) };
}
