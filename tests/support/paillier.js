import { paillier } from "trapdoor-wasm";
import { readPrivateKey } from "../reference/paillier.js";
import { seededBigint } from "./helpers.js";

export const WEAK = { bits: 512, allowWeak: true };

/** A small key pair, with the reference's reading of it. */
export async function smallKeys(options) {
  const pair = await paillier.generateKeyPair({ ...WEAK, ...options });
  return { ...pair, key: readPrivateKey(await pair.privateKey.export("der")) };
}

/** Gives another seeded number at each call. */
export function seededNumbers(seed) {
  let count = 0;
  return (bits) => seededBigint(bits, `${seed} ${count++}`);
}
