//! Hashed ElGamal modulo a product of safe primes, whose decryption splits into independent powers.
//!
//! The secret exponent is x = sum of d_i 2^(b i). The sender supplies v_i = g^(y 2^(b i)), so the
//! receiver needs only the short powers v_i^d_i. docs/elgamal.md has the departures from the paper.

mod private_key;
mod public_key;
mod shape;

pub use private_key::PrivateKey;
pub use public_key::PublicKey;
pub use shape::Shape;
