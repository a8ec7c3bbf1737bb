import { configure, paillier } from "trapdoor-wasm";
import type { Program } from "./program.js";

export const firstResult: Program = async ({ kernel, paillier: { publicPem, privatePem } }) => {
  if (kernel === "portable") configure({ kernel });
  const sealed = await (await paillier.importPublicKey(publicPem)).encrypt(42n);
  return async () => (await (await paillier.importPrivateKey(privatePem)).decrypt(sealed)) === 42n;
};
