/** What a benchmark case is, and what running one gives. */

import type { Configuration } from "trapdoor-wasm";

/** One competitor. */
export interface Side {
  name: string;
  /** The library's settings while this side runs. One thread, unless this names workers. */
  settings?: Configuration;
  /** One operation. */
  run(): unknown;
  /** Takes the figure from `run`'s result instead of the clock. */
  selfTimed?: boolean;
}

export interface Contest {
  ours: Side;
  /** The best of these in each round is the peer. */
  peers: Side[];
  /** Figures that are not times, such as memory, read when the rounds are over. */
  note?(): string;
}

/** What only the command line can do, by name: native programs, and reading the built files. */
export type Host = <T = number>(task: string, ...args: (number | string)[]) => Promise<T>;

export interface Case {
  /** A path such as `power/2048`. Filters match it. */
  id: string;
  work: string;
  peer: string;
  /** Targets for the peer's time divided by ours, where there are any. */
  must?: number;
  goal?: number;
  /** A paper's figure for the same ratio, and why ours differs. */
  paper?: { ratio: number; remark?: string };
  /** Random work, such as key generation: compare means of this many single runs, not medians. */
  samples?: number;
  /** For work that takes seconds: this many rounds of one run each, with no warm-up. */
  slowRounds?: number;
  unit?: "ms" | "kB";
  needsHost?: boolean;
  /** The case is skipped on a machine with fewer cores. */
  needsCores?: number;
  /** Makes the inputs, and throws unless every side computes the right result. */
  prepare(host: Host): Promise<Contest>;
}

export type CaseInfo = Omit<Case, "prepare">;

export interface Measurement {
  /** Per operation, in the case's unit. */
  ours: number;
  peer: number;
  peerName: string;
  ratio: number;
  /** The quartiles of the rounds' ratios, or for means two standard errors each way. */
  spread: [number, number];
  kernel: string;
  workers: number;
  note?: string | undefined;
}

export type Row = CaseInfo & ({ measured: Measurement } | { skipped: string } | { failed: string });
