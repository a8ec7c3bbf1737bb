import type { Case } from "../case.js";

/** A `...Many` call on two workers against the same call on one. */
export function scalingCase(
  id: string,
  work: string,
  prepare: () => Promise<() => Promise<unknown>>,
): Case {
  return {
    id,
    work: `${work}, 2 workers`,
    peer: "the same on 1 worker",
    must: 1.7,
    goal: 1.9,
    async prepare() {
      const run = await prepare();
      return {
        ours: { name: "2 workers", settings: { workers: 2 }, run },
        peers: [{ name: "1 worker", settings: { workers: 1 }, run }],
      };
    },
  };
}
