import { paillier, verifiable } from "trapdoor-wasm";
import { lepcov } from "trapdoor-wasm/insecure";
import { sampleKey } from "../../web/sample-keys/index.js";
import type { Case } from "../case.js";
import { expectSame, randomBigint } from "../inputs.js";
import { verifiable as equations, type Primes } from "../peers/paillier.js";
import { equationsCase } from "./equations.js";
import { samplePrimes } from "./paillier.js";

type Operation = "encrypt" | "evaluate" | "verify" | "decrypt";

interface Stored extends verifiable.EncryptedDataset {
  key: verifiable.PrivateKey;
}

async function store(key: verifiable.PrivateKey, count: number): Promise<Stored> {
  return { key, ...(await key.encryptDataset(new Array(count).fill(1))) };
}

/** The operations on a dataset's first rows, one per weight. */
async function operations(
  { key, id, rows }: Stored,
  weights: bigint[],
): Promise<Record<Operation, () => Promise<unknown>>> {
  const [writer, query] = [await key.createDataset(), { dataset: id, weights }];
  const evaluate = (): Promise<Uint8Array> =>
    key.publicKey.evaluate(rows.slice(0, weights.length), weights);
  const result = await evaluate();
  expectSame(
    await key.decrypt(result, query),
    weights.reduce((sum, weight) => sum + weight),
  );
  return {
    encrypt: () => writer.append(1),
    evaluate,
    verify: () => key.publicKey.verify(result, query),
    decrypt: () => key.decrypt(result, query),
  };
}

const randomWeights = (length: number): bigint[] => Array.from({ length }, () => randomBigint(32));
const datasets = new Map<string, Promise<Stored>>();

/** Encrypting takes longest, so cases share their datasets. */
function shared(
  name: string,
  count: number,
  key: () => Promise<verifiable.PrivateKey>,
): Promise<Stored> {
  const dataset = datasets.get(name) ?? key().then((found) => store(found, count));
  datasets.set(name, dataset);
  return dataset;
}

const sample = (count: number): Promise<Stored> =>
  shared(`sample ${count}`, count, async () =>
    verifiable.importPrivateKey(await sampleKey("verifiable-2048")),
  );

const peerCases = (["encrypt", "evaluate", "verify"] as const).map((operation) => {
  const work = `Verifiable: ${operation} ${operation === "encrypt" ? "one row" : "500 rows with 32-bit weights"}, 2048 bits`;
  return equationsCase(
    { id: `verifiable/${operation}`, work, ...(operation === "encrypt" ? {} : { slowRounds: 7 }) },
    async () => {
      const [weights, primes] = [randomWeights(500), await samplePrimes(2048)];
      const signing = (await (
        await paillier.generateKeyPair({ bits: 2048 })
      ).privateKey.export("paillier-bigint")) as Primes;
      return {
        ours: (await operations(await sample(500), weights))[operation],
        peer: (power) => equations(power, primes, signing, weights)[operation],
      };
    },
  );
});

const growthCases = (["evaluate", "verify"] as const).map(
  (operation): Case => ({
    id: `verifiable/growth/${operation}`,
    work: `Verifiable: ${operation} 5,000 rows, 2048 bits`,
    peer: "our own 500 rows, ten times: linear time gives 1",
    slowRounds: 5,
    async prepare() {
      const dataset = await sample(5000);
      const [large, small] = [
        await operations(dataset, randomWeights(5000)),
        await operations(dataset, randomWeights(500)),
      ];
      const tenTimes = async (): Promise<void> => {
        for (let round = 0; round < 10; round++) await small[operation]();
      };
      return {
        ours: { name: "5,000 rows", run: large[operation] },
        peers: [{ name: "500 rows, ten times", run: tenTimes }],
      };
    },
  }),
);

/** The paper's Table 2 in milliseconds, for 50, 100 and 500 rows, from Java on a 1.2 GHz laptop. */
const TABLE_2: Record<number, Record<"generate" | "encrypt" | "decrypt" | "evaluate", number[]>> = {
  1024: {
    generate: [285, 299, 346],
    encrypt: [65, 62, 69],
    decrypt: [86, 109, 403],
    evaluate: [57, 112, 1042],
  },
  2048: {
    generate: [2501, 2686, 2862],
    encrypt: [502, 537, 560],
    decrypt: [571, 724, 1925],
    evaluate: [297, 854, 19995],
  },
  3072: {
    generate: [10038, 9994, 10190],
    encrypt: [1804, 1787, 1791],
    decrypt: [1945, 2290, 9679],
    evaluate: [737, 1953, 43211],
  },
  4096: {
    generate: [25279, 25755, 26040],
    encrypt: [4029, 4040, 4078],
    decrypt: [4199, 4645, 16810],
    evaluate: [1255, 3250, 67233],
  },
};
const COUNTS = [50, 100, 500];

/** The repaired scheme beside the printed one. Making a key or a row does not depend on the count here. */
function paperCase(
  bits: number,
  operation: "generate" | "encrypt" | "decrypt" | "evaluate",
  count?: number,
): Case {
  const times = TABLE_2[bits]?.[operation] ?? [];
  const printed = count
    ? `${times[COUNTS.indexOf(count)]}`
    : `${Math.min(...times)} to ${Math.max(...times)}`;
  const side = async (
    name: string,
    scheme: Pick<typeof verifiable, "generateKeyPair">,
  ): Promise<{ name: string; run(): unknown }> => {
    const generate = async (): Promise<verifiable.PrivateKey> =>
      (await scheme.generateKeyPair({ bits, allowWeak: true })).privateKey;
    if (operation === "generate") return { name, run: generate };
    const dataset = await shared(`${name} ${bits}`, 500, generate);
    return { name, run: (await operations(dataset, randomWeights(count ?? 1)))[operation] };
  };
  return {
    id: `paper/lepcov/${bits}/${operation}${count ? `/${count}` : ""}`,
    work: `Repaired LEPCoV: ${operation}, ${bits} bits${count ? `, ${count} rows with 32-bit weights` : ""}`,
    peer: "our own LEPCoV as printed",
    ...(operation === "generate" ? { samples: 5 } : { slowRounds: 5 }),
    prepare: async () => ({
      ours: await side("repaired", verifiable),
      peers: [await side("as printed", lepcov)],
      note: () => `the paper, on a 1.2 GHz laptop: ${printed} ms`,
    }),
  };
}

const paperCases = Object.keys(TABLE_2)
  .map(Number)
  .flatMap((bits) => [
    paperCase(bits, "generate"),
    paperCase(bits, "encrypt"),
    ...COUNTS.flatMap((count) => [
      paperCase(bits, "decrypt", count),
      paperCase(bits, "evaluate", count),
    ]),
  ]);

export const verifiableCases: Case[] = [...peerCases, ...growthCases, ...paperCases];
