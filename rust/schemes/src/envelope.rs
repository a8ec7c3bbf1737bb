//! Hybrid encryption of any length: a header with a key encapsulation, then STREAM chunks.
//!
//! Chunks are sealed and opened in independent runs, so that workers can share one message.

use hkdf::Hkdf;
use sha2::Sha256;
use trapdoor_aead::{Chunks, TAG_BYTES};

use crate::transcript::{Digest, Transcript};
use crate::{Code, Error, Result};

const MAGIC: &[u8; 4] = b"TDOR";
const VERSION: u8 = 1;
/// Magic, version, scheme and the encapsulation's length.
pub const PREFIX_BYTES: usize = 8;
pub const CHUNK_BYTES: usize = 65_536;

pub type SessionKey = [u8; 32];

#[derive(Clone, Copy)]
pub enum Scheme {
    ElGamal = 1,
    CramerShoup = 2,
    Rsa = 3,
}

/// How one public key frames its encapsulations and derives session keys from them.
pub struct Framing {
    pub scheme: Scheme,
    pub fingerprint: Digest,
    pub encapsulation_bytes: usize,
}

/// The start of a ciphertext, and the key for the rest of it.
pub struct Session {
    pub header: Vec<u8>,
    pub key: SessionKey,
}

impl Framing {
    pub fn header_bytes(&self) -> usize {
        PREFIX_BYTES + self.encapsulation_bytes
    }

    pub fn session(&self, encapsulation: &[u8], label: &[u8], secret: &[u8]) -> Session {
        let header = [&self.prefix()[..], encapsulation].concat();
        Session { key: self.session_key(&header, label, secret), header }
    }

    /// Binds the shared secret to the public key, the whole header and the label.
    pub fn session_key(&self, header: &[u8], label: &[u8], secret: &[u8]) -> SessionKey {
        let context = Transcript::new("trapdoor envelope")
            .fields(&[&self.fingerprint[..], header, label])
            .finish();
        let mut key = SessionKey::default();
        Hkdf::<Sha256>::new(None, secret)
            .expand(&context, &mut key)
            .expect("one block is not too long");
        key
    }

    /// Checks what anyone could check of a header, and returns its encapsulation.
    pub fn encapsulation<'a>(&self, header: &'a [u8]) -> Result<&'a [u8]> {
        let require = |condition, message| Code::InvalidCiphertext.require(condition, message);
        const CUT_OFF: &str = "The ciphertext is cut off: it ends inside its header.";
        require(
            header.starts_with(MAGIC),
            "This is not a trapdoor-wasm ciphertext. Pass the bytes that encryption returned; if \
             they were stored as base64 or hex, decode them first.",
        )?;
        let Some((prefix, encapsulation)) = header.split_first_chunk::<PREFIX_BYTES>() else {
            return Err(Code::InvalidCiphertext.error(CUT_OFF));
        };
        if prefix[4] != VERSION {
            return Err(Error::unsupported_version("ciphertext", prefix[4].into()));
        }
        require(
            prefix[5] == self.scheme as u8,
            "The ciphertext was made for a key of another family.",
        )?;
        require(
            *prefix == self.prefix(),
            "The ciphertext was made for a key of another size or shape.",
        )?;
        require(encapsulation.len() == self.encapsulation_bytes, CUT_OFF)?;
        Ok(encapsulation)
    }

    fn prefix(&self) -> [u8; PREFIX_BYTES] {
        let [high, low] = (self.encapsulation_bytes as u16).to_be_bytes();
        [MAGIC[0], MAGIC[1], MAGIC[2], MAGIC[3], VERSION, self.scheme as u8, high, low]
    }
}

/// Consecutive chunks of one message.
#[derive(Clone, Copy)]
pub struct Run {
    /// The position of the run's first chunk.
    pub first: u32,
    /// Whether the message ends with this run. Any other run holds whole chunks only.
    pub last: bool,
}

impl Run {
    pub fn seal(self, key: &SessionKey, plaintext: &[u8]) -> Result<Vec<u8>> {
        self.process(key, plaintext, CHUNK_BYTES, Chunks::seal)
    }

    /// Releases nothing unless every chunk of the run is authentic.
    pub fn open(self, key: &SessionKey, ciphertext: &[u8]) -> Result<Vec<u8>> {
        self.process(
            key,
            ciphertext,
            CHUNK_BYTES + TAG_BYTES,
            |chunks, position, last, chunk, output| {
                // Only an empty message has an empty chunk.
                chunks
                    .open(position, last, chunk, output)
                    .filter(|()| chunk.len() > TAG_BYTES || position == 0)
            },
        )
    }

    fn process(self, key: &SessionKey, input: &[u8], size: usize, step: Step) -> Result<Vec<u8>> {
        let count = input.len().div_ceil(size).max(1);
        Code::InvalidArgument.require(
            self.last || input.len() == count * size,
            "Only the last chunk may be short.",
        )?;
        let fits = self.first.checked_add(count as u32).is_some();
        Code::LimitExceeded.require(fits, "A message must be shorter than 256 TiB.")?;
        let chunks = Chunks::new(key);
        let mut output = Vec::with_capacity(input.len() + count * TAG_BYTES);
        for index in 0..count {
            let chunk = &input[index * size..input.len().min((index + 1) * size)];
            let (position, last) = (self.first + index as u32, self.last && index + 1 == count);
            step(&chunks, position, last, chunk, &mut output)
                .ok_or_else(Error::decryption_failed)?;
        }
        Ok(output)
    }
}

type Step = fn(&Chunks, u32, bool, &[u8], &mut Vec<u8>) -> Option<()>;
