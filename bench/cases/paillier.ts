import { paillier } from "trapdoor-wasm";
import { sampleKey } from "../../web/sample-keys/index.js";
import type { Case, Side } from "../case.js";
import { expectSame, randomBigint } from "../inputs.js";
import { damgardJurik, type Primes } from "../peers/paillier.js";
import { equationsCase } from "./equations.js";
import { scalingCase } from "./scaling.js";

type Peer = typeof import("paillier-bigint");

interface Keys extends paillier.KeyPair {
  theirs: InstanceType<Peer["PrivateKey"]>;
}

const loadPeer = (): Promise<Peer> => import("paillier-bigint");
const samplePrivateKey = async (bits: number): Promise<paillier.PrivateKey> =>
  paillier.importPrivateKey(await sampleKey(`paillier-${bits}`));

export async function samplePrimes(bits: number): Promise<Primes> {
  return (await (await samplePrivateKey(bits)).export("paillier-bigint")) as Primes;
}

/** The peer gets the same key, with g = n + 1 and the primes, which is its fastest setting. */
async function sameKey(bits: number): Promise<Keys> {
  const [privateKey, peer] = [await samplePrivateKey(bits), await loadPeer()];
  const { lambda, mu, p, q, publicKey } = await privateKey.export("paillier-bigint");
  const theirs = new peer.PrivateKey(
    lambda,
    mu,
    new peer.PublicKey(publicKey.n, publicKey.g),
    p,
    q,
  );
  return { publicKey: privateKey.publicKey, privateKey, theirs };
}

/** Ciphertexts of ones, in each library's own form. Making more than 200 different ones would only take time. */
async function ones(
  { publicKey }: Keys,
  count: number,
): Promise<[paillier.Ciphertext[], bigint[]]> {
  const made = await publicKey.encryptMany(new Array(200).fill(1));
  const bare = await Promise.all(made.map((each) => each.export("raw")));
  const repeat = <T>(list: T[]): T[] =>
    Array.from({ length: count }, (_, index) => list[index % 200] as T);
  return [repeat(made), repeat(bare)];
}

function versus(
  info: Omit<Case, "peer" | "prepare">,
  bits: number,
  prepare: (keys: Keys) => Promise<[Side["run"], Side["run"]]>,
  selfTimed = false,
): Case {
  return {
    ...info,
    peer: "paillier-bigint",
    async prepare() {
      const [ours, theirs] = await prepare(await sameKey(bits));
      return {
        ours: { name: "trapdoor-wasm", run: ours, selfTimed },
        peers: [{ name: "paillier-bigint", run: theirs }],
      };
    },
  };
}

const value = randomBigint(64);

function sizeCases(bits: number): Case[] {
  return [
    versus(
      {
        id: `paillier/encrypt/${bits}`,
        work: `Paillier encryption, ${bits} bits, key in use`,
        must: 20,
        goal: 40,
      },
      bits,
      async ({ publicKey, theirs }) => {
        expectSame(theirs.decrypt(await (await publicKey.encrypt(value)).export("raw")), value);
        return [() => publicKey.encrypt(value), () => theirs.publicKey.encrypt(value)];
      },
    ),
    versus(
      {
        id: `paillier/first-encrypt/${bits}`,
        work: `A Paillier key's first encryption, ${bits} bits`,
        must: 2,
        goal: 4,
        slowRounds: 9,
      },
      bits,
      async ({ theirs }) => {
        const fresh: paillier.PublicKey[] = [];
        while (fresh.length < 9) fresh.push((await paillier.generateKeyPair({ bits })).publicKey);
        const first = async (): Promise<number> => {
          const [publicKey, start] = [fresh.pop(), performance.now()];
          await publicKey?.encrypt(value);
          return performance.now() - start;
        };
        return [first, () => theirs.publicKey.encrypt(value)];
      },
      true,
    ),
    versus(
      {
        id: `paillier/decrypt/${bits}`,
        work: `Paillier decryption, ${bits} bits`,
        must: 6,
        goal: 12,
      },
      bits,
      async ({ publicKey, privateKey, theirs }) => {
        const bare = theirs.publicKey.encrypt(value);
        const ciphertext = await publicKey.importCiphertext(bare);
        expectSame(await privateKey.decrypt(ciphertext), value);
        return [() => privateKey.decrypt(ciphertext), () => theirs.decrypt(bare)];
      },
    ),
  ];
}

function dotCase(
  name: string,
  options: { bound?: bigint },
  targets: Pick<Case, "must" | "goal">,
): Case {
  const work = `Dot product, 1,000 ciphertexts, 32-bit weights, ${name} bound`;
  return versus(
    { id: `paillier/dot/${name}`, work, slowRounds: 7, ...targets },
    2048,
    async (keys) => {
      const [[items, bare], { publicKey }] = [await ones(keys, 1000), keys.theirs];
      const weights = items.map(() => randomBigint(32));
      const ours = (): Promise<paillier.Ciphertext> => keys.publicKey.dot(items, weights, options);
      expectSame(
        await keys.privateKey.decrypt(await ours()),
        weights.reduce((sum, weight) => sum + weight),
      );
      return [
        ours,
        () =>
          publicKey.addition(
            ...bare.map((each, index) => publicKey.multiply(each, weights[index] as bigint)),
          ),
      ];
    },
  );
}

/** Sums exported ciphertexts as they arrive from an async iterable. */
async function streamedSum(count: number): Promise<() => Promise<void>> {
  const privateKey = await samplePrivateKey(2048);
  const records = await Promise.all(
    (await privateKey.publicKey.encryptMany(new Array(100).fill(1))).map((each) => each.export()),
  );
  async function* arriving(): AsyncGenerator<Uint8Array> {
    for (let index = 0; index < count; index++) yield records[index % 100] as Uint8Array;
  }
  return async () =>
    expectSame(await privateKey.decrypt(await privateKey.publicKey.sum(arriving())), count);
}

/** The peer starts its workers through `window.URL`, and the suite itself runs in a worker. */
async function withWindow(task: () => Promise<unknown>): Promise<void> {
  Object.assign(globalThis, { window: globalThis });
  await task().finally(() => Reflect.deleteProperty(globalThis, "window"));
}

export const paillierCases: Case[] = [
  ...[2048, 3072].flatMap(sizeCases),
  versus(
    { id: "paillier/sum/10000", work: "Sum of 10,000 ciphertexts, 2048 bits", must: 1.5, goal: 3 },
    2048,
    async (keys) => {
      const [items, bare] = await ones(keys, 10_000);
      expectSame(await keys.privateKey.decrypt(await keys.publicKey.sum(items)), 10_000);
      return [() => keys.publicKey.sum(items), () => keys.theirs.publicKey.addition(...bare)];
    },
  ),
  versus(
    {
      id: "paillier/sum/stored",
      work: "Sum of 10,000 stored ciphertexts: our checksummed bytes, and hex for the peer",
    },
    2048,
    async (keys) => {
      const [items, bare] = await ones(keys, 10_000);
      const [records, texts] = [
        await Promise.all(items.map((each) => each.export())),
        bare.map((each) => `0x${each.toString(16)}`),
      ];
      return [
        () => keys.publicKey.sum(records),
        () => keys.theirs.publicKey.addition(...texts.map(BigInt)),
      ];
    },
  ),
  versus(
    { id: "paillier/add", work: "A running total, by 1,000 single additions, 2048 bits" },
    2048,
    async (keys) => {
      const [items, bare] = await ones(keys, 1001);
      const ours = (): paillier.Ciphertext => items.reduce((sum, each) => sum.add(each));
      expectSame(await keys.privateKey.decrypt(ours()), 1001);
      return [ours, () => bare.reduce((sum, each) => keys.theirs.publicKey.addition(sum, each))];
    },
  ),
  versus(
    { id: "paillier/multiply", work: "One multiplication by a 64-bit factor, 2048 bits" },
    2048,
    async (keys) => {
      const [[item], [bare = 0n]] = await ones(keys, 1);
      return [() => item?.multiply(value), () => keys.theirs.publicKey.multiply(bare, value)];
    },
  ),
  dotCase("declared", { bound: 2n ** 32n }, { must: 8, goal: 20 }),
  dotCase("default", {}, {}),
  {
    id: "paillier/generate/2048",
    work: "Paillier key generation, 2048 bits, 2 workers",
    peer: "paillier-bigint",
    must: 3,
    goal: 6,
    samples: 20,
    async prepare() {
      const [peer, settings] = [await loadPeer(), { workers: 2 }];
      return {
        ours: {
          name: "trapdoor-wasm",
          settings,
          run: () => paillier.generateKeyPair({ bits: 2048 }),
        },
        peers: [
          {
            name: "paillier-bigint",
            settings,
            run: () => withWindow(() => peer.generateRandomKeys(2048, true)),
          },
          {
            name: "paillier-bigint, synchronous",
            settings,
            run: () => peer.generateRandomKeysSync(2048, true),
          },
        ],
      };
    },
  },
  scalingCase("paillier/many/encrypt", "Paillier encryptMany, 2048 bits, 400 values", async () => {
    const { publicKey } = await samplePrivateKey(2048);
    return () => publicKey.encryptMany(new Array(400).fill(value));
  }),
  scalingCase("paillier/many/decrypt", "Paillier decryptMany, 2048 bits, 200 values", async () => {
    const key = await samplePrivateKey(2048);
    const items = await key.publicKey.encryptMany(new Array(200).fill(value));
    return () => key.decryptMany(items);
  }),
  ...(["encrypt", "decrypt"] as const).map((operation) =>
    equationsCase(
      {
        id: `paillier/damgard-jurik/${operation}`,
        work: `Damgård-Jurik ${operation}ion, 2048 bits, s = 2`,
      },
      async () => {
        const [{ publicKey, privateKey }, primes] = [
          await paillier.generateKeyPair({ bits: 2048, s: 2 }),
          await samplePrimes(2048),
        ];
        const ciphertext = await publicKey.encrypt(value);
        expectSame(await privateKey.decrypt(ciphertext), value);
        const ours =
          operation === "encrypt"
            ? () => publicKey.encrypt(value)
            : () => privateKey.decrypt(ciphertext);
        return { ours, peer: (power) => damgardJurik(power, primes)[operation] };
      },
    ),
  ),
  {
    id: "paillier/million/time",
    work: "Streaming a sum of 1,000,000 ciphertexts, 2 workers",
    peer: "our own ten sums of 100,000: linear time gives 1",
    slowRounds: 1,
    async prepare() {
      const [whole, tenth, settings] = [
        await streamedSum(1_000_000),
        await streamedSum(100_000),
        { workers: 2 },
      ];
      const tenTimes = async (): Promise<void> => {
        for (let round = 0; round < 10; round++) await tenth();
      };
      return {
        ours: { name: "one sum", settings, run: whole },
        peers: [{ name: "ten sums of 100,000", settings, run: tenTimes }],
      };
    },
  },
  {
    id: "paillier/million/memory",
    work: "Peak memory of a Node process that streams a sum of 1,000,000 ciphertexts",
    peer: "our own sum of 100,000: flat memory gives 1",
    slowRounds: 1,
    unit: "kB",
    needsHost: true,
    prepare: async (host) => ({
      ours: { name: "1,000,000", selfTimed: true, run: () => host("sumMemory", 1_000_000) },
      peers: [{ name: "a sum of 100,000", selfTimed: true, run: () => host("sumMemory", 100_000) }],
    }),
  },
];
