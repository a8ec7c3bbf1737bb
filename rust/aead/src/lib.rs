//! ChaCha20-Poly1305 (RFC 8439) in the STREAM construction, and KMAC, from RustCrypto's crates.
//!
//! It is a crate of its own so that it is compiled for speed, while the schemes are compiled for size.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod keystream;
pub mod kmac;

use aead_stream::aead::{Buffer, Error};
use aead_stream::{NewStream, StreamBE32, StreamPrimitive};
#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
use chacha20::ChaCha20;
use chacha20poly1305::ChaChaPoly1305;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use keystream::ChaCha20;

pub const TAG_BYTES: usize = 16;

/// The chunks of one message. Requires a key that seals no other, as the nonce's prefix is zero.
pub struct Chunks(StreamBE32<ChaChaPoly1305<ChaCha20>>);

impl Chunks {
    pub fn new(key: &[u8; 32]) -> Self {
        Self(StreamBE32::new(key.into(), &Default::default()))
    }

    /// Appends the sealed chunk to `output`.
    #[inline(never)]
    pub fn seal(
        &self,
        position: u32,
        last: bool,
        chunk: &[u8],
        output: &mut Vec<u8>,
    ) -> Option<()> {
        self.0.encrypt_in_place(position, last, &[], &mut Tail::new(output, chunk)).ok()
    }

    /// Appends the opened chunk to `output`. On `None`, the chunk is not authentic: drop `output`.
    #[inline(never)]
    pub fn open(
        &self,
        position: u32,
        last: bool,
        chunk: &[u8],
        output: &mut Vec<u8>,
    ) -> Option<()> {
        self.0.decrypt_in_place(position, last, &[], &mut Tail::new(output, chunk)).ok()
    }
}

/// The end of a vector, as a buffer that one chunk is sealed or opened in.
struct Tail<'a> {
    bytes: &'a mut Vec<u8>,
    start: usize,
}

impl<'a> Tail<'a> {
    fn new(bytes: &'a mut Vec<u8>, chunk: &[u8]) -> Self {
        let start = bytes.len();
        bytes.extend_from_slice(chunk);
        Self { bytes, start }
    }
}

impl AsRef<[u8]> for Tail<'_> {
    fn as_ref(&self) -> &[u8] {
        &self.bytes[self.start..]
    }
}

impl AsMut<[u8]> for Tail<'_> {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.bytes[self.start..]
    }
}

impl Buffer for Tail<'_> {
    fn extend_from_slice(&mut self, other: &[u8]) -> Result<(), Error> {
        self.bytes.extend_from_slice(other);
        Ok(())
    }

    fn truncate(&mut self, length: usize) {
        self.bytes.truncate(self.start + length);
    }
}
