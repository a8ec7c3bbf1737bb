import type { Case, Side } from "../case.js";
import { expectSame, pipe, randomBytes } from "../inputs.js";
import { loadSodium } from "../peers/sodium.js";
import { elgamalKey } from "./elgamal.js";

const TOTAL = 256 << 20;
const PIECE = 1 << 20;
/** libsodium leaves the chunk size to its caller, so it gets the better of these. */
const SODIUM_CHUNKS = [1 << 16, 1 << 20];

function plaintext(size: number): Uint8Array[] {
  return new Array(TOTAL / size).fill(randomBytes(size));
}

async function ours(decrypting: boolean): Promise<Side> {
  const key = await elgamalKey(3072, 4);
  const [pieces, sealed] = [plaintext(PIECE), [] as Uint8Array[]];
  await pipe(pieces, key.publicKey.encryptStream(), sealed);
  expectSame(await pipe(sealed, key.decryptStream()), TOTAL);
  const run = decrypting
    ? () => pipe(sealed, key.decryptStream())
    : () => pipe(pieces, key.publicKey.encryptStream());
  return { name: "trapdoor-wasm", settings: { workers: 2 }, run };
}

async function secretstream(decrypting: boolean, chunk: number): Promise<Side> {
  const sodium = await loadSodium();
  const key = sodium.crypto_secretstream_xchacha20poly1305_keygen();
  const pieces = plaintext(chunk);
  const seal = (keep?: Uint8Array[]): Uint8Array => {
    const { state, header } = sodium.crypto_secretstream_xchacha20poly1305_init_push(key);
    for (const piece of pieces) {
      const sealed = sodium.crypto_secretstream_xchacha20poly1305_push(state, piece, null, 0);
      keep?.push(sealed);
    }
    return header;
  };
  const sealed: Uint8Array[] = [];
  const header = decrypting ? seal(sealed) : undefined;
  const open = (): void => {
    const state = sodium.crypto_secretstream_xchacha20poly1305_init_pull(header as Uint8Array, key);
    for (const piece of sealed) {
      if (!sodium.crypto_secretstream_xchacha20poly1305_pull(state, piece, null))
        throw new Error("libsodium refused a chunk.");
    }
  };
  return {
    name: `libsodium.js, ${chunk >> 10} KiB chunks`,
    settings: { workers: 2 },
    run: decrypting ? open : () => seal(),
  };
}

export const streamCases: Case[] = [false, true].map((decrypting) => ({
  id: `stream/${decrypting ? "decrypt" : "encrypt"}`,
  work: `${decrypting ? "Decrypting" : "Encrypting"} a stream of 256 MiB, 2 workers`,
  peer: "libsodium.js secretstream",
  must: 1,
  goal: 2,
  slowRounds: 5,
  prepare: async () => ({
    ours: await ours(decrypting),
    peers: await Promise.all(SODIUM_CHUNKS.map((chunk) => secretstream(decrypting, chunk))),
  }),
}));
