import { type Power, powers } from "trapdoor-wasm/math";
import type { Case, Side } from "../case.js";
import { expectSame, randomBigint } from "../inputs.js";
import { power } from "../peers/bigint.js";
import { gmpPower } from "../peers/gmp.js";

type Peer = (pair: Power[], expected: bigint[]) => Promise<Side>;

const bigint: Peer = async (pair) => ({
  name: "BigInt",
  run: () => pair.map(({ base, exponent, modulus }) => power(base, exponent, modulus)),
});

function gmp(routine: "mpz_powm" | "mpz_powm_sec"): Peer {
  return async (pair, expected) => {
    const jobs = await Promise.all(pair.map(() => gmpPower(routine)));
    for (const [at, { base, exponent, modulus }] of pair.entries())
      jobs[at]?.set(base, exponent, modulus);
    const run = (): void => {
      for (const job of jobs) job.run();
    };
    run();
    expectSame(
      jobs.map((job) => job.result()),
      expected,
    );
    return { name: `gmp-wasm ${routine}`, run };
  };
}

const numBigint: Peer = async (pair, expected) => {
  const peer = await import("../generated/num-bigint.js");
  const bytes = (value: bigint): Uint8Array => {
    const hex = value.toString(16);
    const pairs = hex.padStart(hex.length + (hex.length % 2), "0").match(/../g) ?? [];
    return Uint8Array.from(pairs, (digits) => Number.parseInt(digits, 16));
  };
  const inputs = pair.map(
    ({ base, exponent, modulus }) => [bytes(base), bytes(exponent), bytes(modulus)] as const,
  );
  const run = (): Uint8Array[] => inputs.map((input) => peer.power(...input));
  expectSame(run(), expected.map(bytes));
  return { name: "num-bigint", run };
};

function pairOfPowers(
  bits: number,
  peers: Peer[],
  settings: Side["settings"] = {},
): Pick<Case, "work" | "prepare"> {
  return {
    work: `A pair of secret powers, ${bits} bits${settings.kernel ? ", portable build" : ""}`,
    async prepare() {
      const pair = [0, 1].map(() => ({
        base: randomBigint(bits - 1),
        exponent: randomBigint(bits),
        modulus: randomBigint(bits) | 1n,
      }));
      const expected = pair.map(({ base, exponent, modulus }) => power(base, exponent, modulus));
      expectSame(await powers(pair), expected);
      const sides = await Promise.all(peers.map((peer) => peer(pair, expected)));
      return {
        ours: { name: "trapdoor-wasm", settings, run: () => powers(pair) },
        peers: sides.map((side) => ({ ...side, settings })),
      };
    },
  };
}

const SIZES = [1024, 2048, 4096];

export const powerCases: Case[] = [
  ...SIZES.map((bits) => ({
    id: `power/best-peer/${bits}`,
    peer: "the faster of windowed BigInt and gmp-wasm",
    must: bits === 1024 ? 1.6 : 2,
    goal: 3,
    ...pairOfPowers(bits, [bigint, gmp("mpz_powm")]),
  })),
  ...SIZES.map((bits) => ({
    id: `power/num-bigint/${bits}`,
    peer: "num-bigint in wasm",
    must: 7,
    goal: 12,
    ...pairOfPowers(bits, [numBigint]),
  })),
  ...SIZES.map((bits) => ({
    id: `power/portable/${bits}`,
    peer: "gmp-wasm mpz_powm_sec",
    must: 1.8,
    goal: 2.5,
    ...pairOfPowers(bits, [gmp("mpz_powm_sec")], { kernel: "portable" }),
  })),
];
