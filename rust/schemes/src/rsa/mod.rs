//! RSA and its fast variants. Every key shape shares one blinded, fault-checked private operation,
//! and the paddings are functions over bytes. docs/rsa.md has the departures from the papers.

mod encryption;
mod engine;
pub mod format;
mod generate;
mod hash;
mod numbers;
mod padding;
mod private_key;
mod public_key;
mod shape;
mod signature;
#[cfg(test)]
mod tests;

pub use encryption::Padding;
pub use private_key::PrivateKey;
pub use public_key::PublicKey;
pub use shape::{Shape, Variant};
pub use signature::SignatureScheme;
