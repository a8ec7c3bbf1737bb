//! Paddings, as functions over blocks of k bytes. Decoding reads every byte, and merges all its
//! tests into one secret verdict.
//!
//! Tests go through the `Ct` traits. `Choice`'s own `from_` functions have no optimisation barrier,
//! so they compile to WebAssembly's `select`, which an engine may turn into a branch.

pub mod oaep;
pub mod pkcs1;
pub mod plus;
pub mod pss;

use crypto_bigint::{Choice, CtAssign, CtEq};
use rand_core::CryptoRng;

/// A decoded block. All of it is secret until `valid` is known to hold.
pub struct Opened {
    pub valid: Choice,
    pub bytes: Vec<u8>,
    /// The message is `bytes[start..end]`.
    pub start: u32,
    pub end: u32,
}

impl Opened {
    /// Becomes `other` if `choice` holds. Requires as many bytes in both.
    pub fn assign(&mut self, other: &Self, choice: Choice) {
        self.bytes[..].ct_assign(&other.bytes, choice);
        self.start.ct_assign(&other.start, choice);
        self.end.ct_assign(&other.end, choice);
    }
}

pub fn random_bytes(rng: &mut dyn CryptoRng, length: usize) -> Vec<u8> {
    let mut bytes = vec![0; length];
    rng.fill_bytes(&mut bytes);
    bytes
}

pub fn equal(x: &[u8], y: &[u8]) -> Choice {
    x.ct_eq(y)
}

/// Whether x <= y, for numbers below 2^31.
pub fn at_most(x: u32, y: u32) -> Choice {
    (y.wrapping_sub(x) >> 31).ct_eq(&0)
}

/// Whether the first byte that is not zero is 1, and how many bytes come before it.
fn find_marker(bytes: &mut dyn Iterator<Item = &u8>) -> (Choice, u32) {
    let (mut searching, mut valid, mut position) = (Choice::TRUE, Choice::FALSE, 0);
    for byte in bytes {
        valid |= searching & byte.ct_eq(&1);
        searching &= byte.ct_eq(&0);
        position += u32::from(searching.to_u8());
    }
    (valid, position)
}
