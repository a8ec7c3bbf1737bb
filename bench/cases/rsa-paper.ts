/** Tables 1 and 3 of Boneh and Shacham's "Fast Variants of RSA": each variant against standard RSA. */

import { rsa } from "trapdoor-wasm";
import type { Case } from "../case.js";
import { decryption } from "./rsa-sides.js";

/** Milliseconds for each ciphertext, unbatched and in batches of 2, 4 and 8. */
const TABLE_1: [bits: number, unbatched: number, ...batched: number[]][] = [
  [768, 4.67, 3.09, 1.93, 1.55],
  [1024, 8.38, 5.27, 3.18, 2.42],
  [2048, 52.96, 29.43, 16.41, 10.81],
];

const BATCH_REMARK = "Each ciphertext here is also blinded, checked and unpadded.";

/** Speed-ups at 1024 bits. */
const TABLE_3: [work: string, ratio: number, options: rsa.GenerateOptions, remark: string][] = [
  ["Batch RSA, 4 ciphertexts", 2.64, { variant: "batch", batchSize: 4 }, BATCH_REMARK],
  [
    "Multi-prime RSA, N = pqr",
    1.73,
    { variant: "multi-prime", primes: 3 },
    "Blinding, the fault check and OAEP do not shrink with the primes.",
  ],
  [
    "Multi-power RSA, N = p²q",
    2.3,
    { variant: "multi-power", primes: 3 },
    "The lift and the fault check are modulo p².",
  ],
  [
    "Rebalanced RSA",
    3.06,
    { variant: "rebalanced" },
    "The fault check lengthens each prime by 64 bits.",
  ],
];

function speedUp(
  id: string,
  work: string,
  options: rsa.GenerateOptions,
  paper: NonNullable<Case["paper"]>,
): Case {
  const side = async (shape: rsa.GenerateOptions) => {
    const { privateKey } = await rsa.generateKeyPair({ ...shape, allowWeak: true });
    return decryption(privateKey, options.batchSize);
  };
  return {
    id: `paper/rsa/${id}`,
    work: `${work}, ${options.bits} bits`,
    peer: "our own standard RSA",
    paper,
    prepare: async () => ({
      ours: await side(options),
      peers: [await side({ bits: options.bits })],
    }),
  };
}

const table1 = TABLE_1.flatMap(([bits, unbatched, ...batched]) =>
  batched.map((time, row) => {
    const batchSize = 2 << row;
    return speedUp(
      `table-1/${bits}/${batchSize}`,
      `Batch RSA, ${batchSize} ciphertexts`,
      { variant: "batch", bits, batchSize },
      { ratio: Number((unbatched / time).toFixed(2)), remark: BATCH_REMARK },
    );
  }),
);

const table3 = [1024, 2048, 3072].flatMap((bits) =>
  TABLE_3.map(([work, ratio, options, remark]) => {
    // At the paper's size, its k. At the others, the least that is safe.
    const k = options.variant === "rebalanced" ? (bits > 1024 ? bits / 8 + 128 : 160) : undefined;
    return speedUp(
      `table-3/${bits}/${options.variant}`,
      k ? `${work}, k = ${k}` : work,
      { ...options, bits, exponentBits: k },
      { ratio, remark: bits > 1024 ? `The paper's figure is for 1024 bits. ${remark}` : remark },
    );
  }),
);

export const rsaPaperCases: Case[] = [...table1, ...table3];
