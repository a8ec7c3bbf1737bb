//! Shoup's OAEP+, Boneh's SAEP+, and the hashes of Okamoto and Pointcheval's REACT.
//! docs/formats.md defines them.

use crypto_bigint::CtEq;
use rand_core::CryptoRng;

use super::{Opened, equal, find_marker, random_bytes};
use crate::rsa::hash::SHA256;
use crate::transcript::{Digest, Transcript};

pub const CHECK_BYTES: usize = 32;
const SEED_BYTES: usize = 32;

/// The independent hashes of one padding, bound to a public key.
pub struct Oracles(Transcript);

impl Oracles {
    pub fn new(purpose: &str, fingerprint: &Digest) -> Self {
        Self(Transcript::new(purpose).field(fingerprint))
    }

    pub fn hash(&self, name: &str, fields: &[&[u8]]) -> Digest {
        self.0.clone().field(name.as_bytes()).fields(fields).finish()
    }

    pub fn mask(&self, name: &str, seed: &[u8], data: &mut [u8]) {
        SHA256.mask(&self.hash(name, &[seed]), data);
    }
}

/// Both blocks are 00, a masked field M = m || 01 || zeros, a check of 32 bytes, and a seed r.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Plus {
    Oaep,
    Saep,
}

impl Plus {
    pub fn capacity(self, k: usize) -> Option<usize> {
        let checked_field = if self == Self::Oaep { k - 1 - SEED_BYTES } else { (k - 1) / 2 };
        checked_field.checked_sub(CHECK_BYTES + 1)
    }

    /// The hashes, the length of M, and how much of M and its check the seed masks.
    fn layout(self, k: usize, fingerprint: &Digest) -> (Oracles, usize, usize) {
        let field = self.capacity(k).expect("the caller has checked") + 1;
        match self {
            Self::Oaep => (Oracles::new("trapdoor oaep+ 1", fingerprint), field, field),
            Self::Saep => {
                (Oracles::new("trapdoor saep+ 1", fingerprint), field, field + CHECK_BYTES)
            }
        }
    }

    /// Requires the message to fit.
    pub fn encode(
        self,
        k: usize,
        fingerprint: &Digest,
        label: &[u8],
        message: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> Vec<u8> {
        let (oracles, field, masked) = self.layout(k, fingerprint);
        let mut r = random_bytes(rng, k - 1 - field - CHECK_BYTES);
        let mut s = [message, &[1]].concat();
        s.resize(field, 0);
        s.extend_from_slice(&oracles.hash("check", &[label, &r, &s]));
        oracles.mask("mask", &r, &mut s[..masked]);
        if self == Self::Oaep {
            oracles.mask("seed", &s, &mut r);
        }
        [&[0][..], &s, &r].concat()
    }

    /// Requires a block with some capacity.
    pub fn decode(self, fingerprint: &Digest, label: &[u8], mut block: Vec<u8>) -> Opened {
        let (oracles, field, masked) = self.layout(block.len(), fingerprint);
        let leading_zero = block[0].ct_eq(&0);
        let (s, r) = block[1..].split_at_mut(field + CHECK_BYTES);
        if self == Self::Oaep {
            oracles.mask("seed", s, r);
        }
        oracles.mask("mask", r, &mut s[..masked]);
        let (m, check) = s.split_at(field);
        let (marked, zeros) = find_marker(&mut m.iter().rev());
        let valid = leading_zero & marked & equal(check, &oracles.hash("check", &[label, r, m]));
        Opened { valid, bytes: block, start: 1, end: field as u32 - zeros }
    }
}
