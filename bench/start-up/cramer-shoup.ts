import { configure, cramerShoup } from "trapdoor-wasm";
import type { Program } from "./program.js";

export const firstResult: Program = async ({ message, kernel }) => {
  // The fma build is left to the feature test, whose time counts.
  if (kernel === "portable") configure({ kernel });
  const { publicKey, privateKey } = await cramerShoup.generateKeyPair();
  const sealed = await publicKey.encrypt(message);
  return async () => new TextDecoder().decode(await privateKey.decrypt(sealed)) === message;
};
