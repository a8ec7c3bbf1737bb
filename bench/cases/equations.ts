import type { Case, Side } from "../case.js";
import { type Power, power } from "../peers/bigint.js";
import { gmpPowers } from "../peers/gmp.js";

/** A scheme that no library offers, against its equations on BigInt and on gmp-wasm. */
export function equationsCase(
  info: Pick<Case, "id" | "work" | "slowRounds">,
  prepare: () => Promise<{ ours: Side["run"]; peer(power: Power): Side["run"] }>,
): Case {
  return {
    ...info,
    peer: "the same equations on the faster of BigInt and gmp-wasm",
    must: 2,
    goal: 4,
    async prepare() {
      const { ours, peer } = await prepare();
      const powers = Object.entries({ BigInt: power, "gmp-wasm": await gmpPowers() });
      return {
        ours: { name: "trapdoor-wasm", run: ours },
        peers: powers.map(([name, each]) => ({ name, run: peer(each) })),
      };
    },
  };
}
