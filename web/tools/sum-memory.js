/** Streams a sum of as many ciphertexts as its argument says, and prints the process's peak memory in kB. */

import { readFileSync } from "node:fs";
import { configure, paillier } from "trapdoor-wasm";

const count = Number(process.argv[2]);
configure({ workers: 2 });
const key = await paillier.importPrivateKey(
  readFileSync(new URL("../sample-keys/paillier-2048.pem", import.meta.url)),
);
const record = await (await key.publicKey.encrypt(1)).export();

async function* arriving() {
  for (let index = 0; index < count; index++) yield record.slice();
}

if ((await key.decrypt(await key.publicKey.sum(arriving()))) !== BigInt(count))
  throw new Error("The sum is wrong.");
console.log(process.resourceUsage().maxRSS);
