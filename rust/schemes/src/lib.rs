//! The schemes and their formats. Every random value comes from the generator that callers pass.

pub mod cramer_shoup;
pub mod elgamal;
pub mod envelope;
mod error;
pub mod key;
pub mod modulus;
pub mod paillier;
pub mod record;
pub mod rsa;
pub mod signcrypt;
pub mod transcript;
pub mod verifiable;

pub use error::{Code, Error, Result};
