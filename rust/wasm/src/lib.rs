//! The WebAssembly exports: flat functions over bytes. They hold no cryptography.

mod cache;
mod cramer_shoup;
mod elgamal;
mod envelope;
mod key;
mod list;
mod math;
mod paillier;
mod prime;
mod random;
mod record;
mod rsa;
mod rsa_keys;
mod signcrypt;
mod verifiable;

use std::alloc::System;

use trapdoor_schemes::Error;
use wasm_bindgen::prelude::{JsValue, wasm_bindgen};
use zeroizing_alloc::ZeroAlloc;

/// Wipes every block when it is freed: arguments, results and temporaries alike.
#[global_allocator]
static ALLOCATOR: ZeroAlloc<System> = ZeroAlloc(System);

type Result<T> = core::result::Result<T, Failure>;

/// An error on its way to JavaScript, where it is thrown as the string `CODE message`.
pub struct Failure(Error);

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self(error)
    }
}

impl From<Failure> for JsValue {
    fn from(Failure(error): Failure) -> Self {
        [error.code.name(), &error.message].join(" ").into()
    }
}

/// Which build this is, or nothing if this engine would give it wrong results.
#[wasm_bindgen]
pub fn usable_kernel() -> Option<String> {
    match trapdoor_math::NEEDS_FUSED {
        true => trapdoor_math::multiply_add_is_fused().then(|| "fma".into()),
        false => Some("portable".into()),
    }
}
