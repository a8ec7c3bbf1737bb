import { configure, signcrypt } from "trapdoor-wasm";
import type { Program } from "./program.js";

export const firstResult: Program = async ({ message, kernel }) => {
  if (kernel === "portable") configure({ kernel });
  const [alice, bob] = [await signcrypt.generateKeyPair(), await signcrypt.generateKeyPair()];
  const box = await alice.privateKey.signcrypt(message, bob.publicKey);
  return async () => {
    const opened = await bob.privateKey.open(box, { from: alice.publicKey });
    return new TextDecoder().decode(opened.message) === message;
  };
};
