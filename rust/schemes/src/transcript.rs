//! SHA-256 over a list of fields. Each is framed by its length, and the first names the purpose.

use sha2::{Digest as _, Sha256};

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
}
