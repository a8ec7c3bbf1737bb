//! Paddings, as functions over blocks of k bytes. Decoding reads every byte, and merges all its
//! tests into one secret verdict.

pub mod oaep;
pub mod pkcs1;
pub mod plus;
pub mod pss;

use crypto_bigint::{Choice, CtEq};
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
        for (byte, &other) in self.bytes.iter_mut().zip(&other.bytes) {
            *byte = choice.select_u8(*byte, other);
        }
        self.start = choice.select_u32(self.start, other.start);
        self.end = choice.select_u32(self.end, other.end);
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

/// Whether the first byte that is not zero is 1, and how many bytes come before it.
fn find_marker(bytes: &mut dyn Iterator<Item = &u8>) -> (Choice, u32) {
    let (mut searching, mut valid, mut position) = (Choice::TRUE, Choice::FALSE, 0);
    for &byte in bytes {
        valid |= searching & Choice::from_u8_eq(byte, 1);
        searching &= Choice::from_u8_eq(byte, 0);
        position += searching.select_u32(0, 1);
    }
    (valid, position)
}
