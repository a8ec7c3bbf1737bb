//! What the fuzz targets share. An input is a file as a user would pass it, and each target gives it
//! to a group of parsers. Whatever they accept is then used, since a trap may wait until then.

mod mutate;
mod tree;

use std::path::Path;

use chacha20::ChaCha20Rng;
use rand_core::SeedableRng;
use trapdoor_schemes::Result;
use trapdoor_schemes::envelope::{Run, SessionKey};
use trapdoor_schemes::key::Kind;

pub use mutate::{mutate, record_fields};
pub use tree::Tree;

/// As in tests/fixtures/catalogue/common.js.
pub const MESSAGE: &[u8] = "— € 😀 漢字".as_bytes();
pub const LABEL: &[u8] = b"fixture";

/// The same for every input, so that a failure repeats.
pub fn rng() -> ChaCha20Rng {
    ChaCha20Rng::seed_from_u64(1)
}

pub fn fixture(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/fixtures/v1");
    std::fs::read(folder.join(name)).expect(name)
}

/// The DER of a key in any of its text forms.
pub fn der_of(input: &[u8]) -> Option<Vec<u8>> {
    Kind("key").find_if(input, &|_| true).ok()
}

pub fn private_key<Key>(stem: &str, decode: fn(&[u8]) -> Result<Key>) -> Key {
    decode(&der_of(&fixture(&format!("{stem}.private.pem"))).expect(stem)).expect(stem)
}

/// Decrypts an envelope. Only the fixtures' own messages may come out.
pub fn open_envelope(
    input: &[u8],
    header_bytes: usize,
    decapsulate: impl Fn(&[u8]) -> Result<SessionKey>,
) {
    let (header, body) = input.split_at(header_bytes.min(input.len()));
    let Ok(key) = decapsulate(header) else { return };
    for last in [true, false] {
        if let Ok(message) = (Run { first: 0, last }).open(&key, body) {
            assert!(message.chunks(MESSAGE.len()).all(|piece| MESSAGE.starts_with(piece)));
        }
    }
}
