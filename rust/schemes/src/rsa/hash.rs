//! The hashes of PKCS#1, chosen at run time, and MGF1.

use sha1::Sha1;
use sha2::digest::typenum::Unsigned;
use sha2::{Digest, Sha224, Sha256, Sha384, Sha512, Sha512_224, Sha512_256};

use crate::key::asn1::oid;
use crate::{Code, Result};

pub struct Hash {
    pub name: &'static str,
    pub length: usize,
    /// The contents of its object identifier.
    pub oid: &'static [u8],
    function: fn(&[&[u8]]) -> Vec<u8>,
}

static HASHES: [Hash; 7] = [
    Hash::new::<Sha256>("SHA-256", oid!("2.16.840.1.101.3.4.2.1")),
    Hash::new::<Sha384>("SHA-384", oid!("2.16.840.1.101.3.4.2.2")),
    Hash::new::<Sha512>("SHA-512", oid!("2.16.840.1.101.3.4.2.3")),
    Hash::new::<Sha224>("SHA-224", oid!("2.16.840.1.101.3.4.2.4")),
    Hash::new::<Sha512_224>("SHA-512/224", oid!("2.16.840.1.101.3.4.2.5")),
    Hash::new::<Sha512_256>("SHA-512/256", oid!("2.16.840.1.101.3.4.2.6")),
    Hash::new::<Sha1>("SHA-1", oid!("1.3.14.3.2.26")),
];

pub static SHA256: &Hash = &HASHES[0];
pub static SHA1: &Hash = &HASHES[6];

fn digest<D: Digest>(pieces: &[&[u8]]) -> Vec<u8> {
    let mut state = D::new();
    pieces.iter().for_each(|piece| state.update(piece));
    state.finalize().to_vec()
}

impl Hash {
    const fn new<D: Digest>(name: &'static str, oid: &'static [u8]) -> Self {
        Self { name, length: D::OutputSize::USIZE, oid, function: digest::<D> }
    }

    /// The empty name stands for `default`.
    pub fn named(name: &str, default: &'static Self) -> Result<&'static Self> {
        let found = HASHES.iter().find(|hash| hash.name == name);
        found
            .or(name.is_empty().then_some(default))
            .ok_or_else(|| Code::InvalidArgument.error("There is no hash of that name."))
    }

    pub fn identified_by(oid: &[u8]) -> Option<&'static Self> {
        HASHES.iter().find(|hash| hash.oid == oid)
    }

    /// The hash of the pieces, laid end to end.
    pub fn of(&self, pieces: &[&[u8]]) -> Vec<u8> {
        (self.function)(pieces)
    }

    /// Adds MGF1(seed) to `data`, bit by bit.
    pub fn mask(&self, seed: &[u8], data: &mut [u8]) {
        for (counter, chunk) in (0u32..).zip(data.chunks_mut(self.length)) {
            let mask = self.of(&[seed, &counter.to_be_bytes()]);
            chunk.iter_mut().zip(mask).for_each(|(byte, mask)| *byte ^= mask);
        }
    }
}
