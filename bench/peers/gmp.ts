/** gmp-wasm through its low-level binding, with numbers kept inside its memory. */

import type { Power } from "./bigint.js";

export interface GmpPower {
  set(base: bigint, exponent: bigint, modulus: bigint): void;
  /** Computes the power, and leaves it in GMP's memory. */
  run(): void;
  result(): bigint;
}

let loading: ReturnType<typeof import("gmp-wasm").init> | undefined;

export async function gmpPower(routine: "mpz_powm" | "mpz_powm_sec"): Promise<GmpPower> {
  loading ??= import("gmp-wasm").then((gmp) => gmp.init());
  const { binding } = await loading;
  const [out, ...inputs] = [0, 1, 2, 3].map(() => {
    const number = binding.mpz_t();
    binding.mpz_init(number);
    return number;
  }) as [number, number, number, number];
  return {
    set(...values) {
      for (const [at, value] of values.entries())
        binding.mpz_set_string(inputs[at] as number, value.toString(16), 16);
    },
    run: () => binding[routine](out, ...inputs),
    result: () => BigInt(`0x${binding.mpz_to_string(out, 16)}`),
  };
}

/** `mpz_powm` on BigInts. */
export async function gmpPowers(): Promise<Power> {
  const { set, run, result } = await gmpPower("mpz_powm");
  return (...values) => {
    set(...values);
    run();
    return result();
  };
}
