//! SHA-256 over a list of fields. Each is framed by its length, and the first names the purpose.

use crypto_bigint::NonZero;
use sha2::{Digest as _, Sha256};
use trapdoor_math::{Uint, integer};

pub type Digest = [u8; 32];

#[derive(Clone)]
pub struct Transcript(Sha256);

impl Transcript {
    pub fn new(purpose: &str) -> Self {
        Self(Sha256::new()).field(purpose.as_bytes())
    }

    pub fn field(self, bytes: &[u8]) -> Self {
        Self(self.0.chain_update((bytes.len() as u64).to_be_bytes()).chain_update(bytes))
    }

    pub fn fields(self, fields: &[impl AsRef<[u8]>]) -> Self {
        fields.iter().fold(self, |transcript, field| transcript.field(field.as_ref()))
    }

    pub fn finish(self) -> Digest {
        self.0.finalize().into()
    }

    /// Within 2^-128 of uniform below `bound`: SHA-256 of the digest and a counter, block by block.
    pub fn below(self, bound: &NonZero<Uint>) -> Uint {
        let (seed, blocks) = (self.finish(), (bound.bit_width() + 128).div_ceil(256));
        let block = |counter: u32| {
            Sha256::new().chain_update(seed).chain_update(counter.to_be_bytes()).finalize()
        };
        integer::from_bytes(&(0..blocks).flat_map(block).collect::<Vec<u8>>()).rem(bound)
    }
}
