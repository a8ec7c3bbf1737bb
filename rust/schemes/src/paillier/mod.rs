//! Damgård-Jurik encryption, c = g^m r^(n^s) mod n^(s+1), which is Paillier's at s = 1.
//!
//! Plaintexts here are residues modulo n^s. Signs, scales and bounds are the caller's bookkeeping.

mod factors;
mod generate;
mod homomorphic;
mod logarithm;
mod private_key;
pub mod proof;
mod public_key;
mod ring;
mod signature;
pub mod threshold;
mod variant;

pub(crate) use factors::{Factors, root_exponents, totients};
pub use generate::{from_numbers, generate, recover_primes};
pub use private_key::PrivateKey;
pub use public_key::PublicKey;
pub use ring::{Ring, decryption_failed};
pub use variant::Variant;
