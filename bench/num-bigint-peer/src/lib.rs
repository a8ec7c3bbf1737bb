//! What a Rust programmer gets by compiling num-bigint to WebAssembly.

use num_bigint::BigUint;
use wasm_bindgen::prelude::wasm_bindgen;

/// A modular power of big-endian numbers.
#[wasm_bindgen]
pub fn power(base: &[u8], exponent: &[u8], modulus: &[u8]) -> Vec<u8> {
    let [base, exponent, modulus] = [base, exponent, modulus].map(BigUint::from_bytes_be);
    base.modpow(&exponent, &modulus).to_bytes_be()
}
