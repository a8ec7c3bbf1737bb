/** The published declarations, as a strict project sees them. */

import { elgamal, TrapdoorError } from "trapdoor-wasm";
import { importPublicKey } from "trapdoor-wasm/elgamal";

const { publicKey, privateKey } = await elgamal.generateKeyPair({ bits: 2048 });
const copy: elgamal.PublicKey = await importPublicKey(await publicKey.export());
export const blob = new Blob([await privateKey.decrypt(await copy.encrypt("hello"))]);
export const stream = blob.stream().pipeThrough(copy.encryptStream());
export const code = (error: unknown) => error instanceof TrapdoorError && error.code;

// @ts-expect-error A number is not a message.
await copy.encrypt(5);
