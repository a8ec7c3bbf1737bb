/** gmp-wasm through its low-level binding, with numbers kept inside its memory. */

export interface GmpPower {
  /** Computes the power, and leaves it in GMP's memory. */
  run(): void;
  result(): bigint;
}

let loading: ReturnType<typeof import("gmp-wasm").init> | undefined;

export async function gmpPower(
  routine: "mpz_powm" | "mpz_powm_sec",
  { base, exponent, modulus }: { base: bigint; exponent: bigint; modulus: bigint },
): Promise<GmpPower> {
  loading ??= import("gmp-wasm").then((gmp) => gmp.init());
  const { binding } = await loading;
  const [out, x, e, m] = [0n, base, exponent, modulus].map((value) => {
    const [number, text] = [binding.mpz_t(), binding.malloc_cstr(value.toString(16))];
    binding.mpz_init_set_str(number, text, 16);
    binding.free(text);
    return number;
  }) as [number, number, number, number];
  return {
    run: () => binding[routine](out, x, e, m),
    result: () => BigInt(`0x${binding.mpz_to_string(out, 16)}`),
  };
}
