import { PrivateKey, PublicKey } from "paillier-bigint";
import type { Program } from "./program.js";

export const firstResult: Program = async ({ paillier: { n, lambda, mu } }) => {
  const publicKey = new PublicKey(BigInt(n), BigInt(n) + 1n);
  const sealed = publicKey.encrypt(42n);
  return async () => new PrivateKey(BigInt(lambda), BigInt(mu), publicKey).decrypt(sealed) === 42n;
};
