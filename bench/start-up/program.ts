import type { Engine } from "trapdoor-wasm";

/** What every program here is given. The Paillier key comes in both libraries' forms. */
export interface Input {
  message: string;
  kernel: Engine["kernel"];
  paillier: Record<"publicPem" | "privatePem" | "n" | "lambda" | "mu", string>;
}

/** Reaches a first result. It returns a test of that result, which is not timed. */
export type Program = (input: Input) => Promise<() => Promise<boolean>>;
