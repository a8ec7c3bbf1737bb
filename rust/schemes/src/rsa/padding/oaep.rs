//! OAEP, from RFC 8017 section 7.1.

use crypto_bigint::CtEq;
use rand_core::CryptoRng;

use super::{Opened, equal, find_marker, random_bytes};
use crate::rsa::hash::Hash;

#[derive(Clone, Copy)]
pub struct Oaep {
    pub hash: &'static Hash,
    pub mgf1: &'static Hash,
}

impl Oaep {
    pub fn capacity(self, k: usize) -> Option<usize> {
        k.checked_sub(2 * self.hash.length + 2)
    }

    /// Requires the message to fit.
    pub fn encode(
        self,
        k: usize,
        label: &[u8],
        message: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> Vec<u8> {
        let mut seed = random_bytes(rng, self.hash.length);
        let mut body = self.hash.of(&[label]);
        body.resize(k - seed.len() - 2 - message.len(), 0);
        body.push(1);
        body.extend_from_slice(message);
        self.mgf1.mask(&seed, &mut body);
        self.mgf1.mask(&body, &mut seed);
        [&[0][..], &seed, &body].concat()
    }

    /// Requires a block with some capacity.
    pub fn decode(self, label: &[u8], mut block: Vec<u8>) -> Opened {
        let (length, end) = (self.hash.length, block.len() as u32);
        let leading_zero = block[0].ct_eq(&0);
        let (seed, body) = block[1..].split_at_mut(length);
        self.mgf1.mask(body, seed);
        self.mgf1.mask(seed, body);
        let (marked, zeros) = find_marker(&mut body[length..].iter());
        let valid = leading_zero & marked & equal(&body[..length], &self.hash.of(&[label]));
        Opened { valid, bytes: block, start: 2 * length as u32 + 2 + zeros, end }
    }
}
