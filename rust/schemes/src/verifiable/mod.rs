//! Linearly homomorphic encryption whose results anyone can verify: LEPCoV, repaired.
//!
//! A row (C, a, b, s, x) satisfies g^a b^N = C R_i mod N^2, which ties the ciphertext C to the public
//! number a, and x^(eN) = g_0^s g_1^a h_i mod N_S, which signs a. Both survive weighted products.
//! In the repaired scheme e = 1. The printed schemes, kept for study, differ as [`Dataset`] says.

mod dataset;
mod evaluate;
mod item;
mod private_key;
mod public_key;
#[cfg(test)]
mod tests;
mod verify;

pub use dataset::Dataset;
pub use evaluate::Weight;
pub use item::Item;
pub use private_key::PrivateKey;
pub use public_key::PublicKey;
