//! KMACXOF256 (NIST SP 800-185) over a list of fields, each after its length in 8 bytes.

use cshake::digest::{ExtendableOutput, Update, XofReader};
use cshake::{CShake256, CShake256Reader};

const RATE: usize = 136;

pub struct Output(CShake256Reader);

/// Requires a key of at most 66 bytes.
pub fn kmac(customisation: &[u8], key: &[u8], fields: &[&[u8]]) -> Output {
    let mut hash = CShake256::new_with_function_name(b"KMAC", customisation);
    // bytepad(encode_string(key), RATE)
    let [high, low] = (8 * key.len() as u16).to_be_bytes();
    let lengths: &[u8] =
        if high == 0 { &[1, RATE as u8, 1, low] } else { &[1, RATE as u8, 2, high, low] };
    for piece in [lengths, key, &[0; RATE][lengths.len() + key.len()..]] {
        hash.update(piece);
    }
    for field in fields {
        hash.update(&(field.len() as u64).to_be_bytes());
        hash.update(field);
    }
    // right_encode(0): the output has no fixed length.
    hash.update(&[0, 1]);
    Output(hash.finalize_xof())
}

impl Output {
    /// The next bytes.
    pub fn take(&mut self, length: usize) -> Vec<u8> {
        let mut bytes = vec![0; length];
        self.0.read(&mut bytes);
        bytes
    }

    /// `data` xor the next bytes.
    pub fn mask(&mut self, data: &[&[u8]]) -> Vec<u8> {
        let mut masked = self.take(data.iter().map(|piece| piece.len()).sum());
        let mut start = 0;
        for piece in data {
            masked[start..].iter_mut().zip(*piece).for_each(|(mask, byte)| *mask ^= byte);
            start += piece.len();
        }
        masked
    }
}
