//! PKCS#1 v1.5, from RFC 8017 sections 7.2 and 9.2. Decryption rejects implicitly, as OpenSSL does:
//! a bad block gives a message that only the key's owner could tell from a real one.

use crypto_bigint::{Choice, CtAssign, CtEq};
use hmac::{Hmac, KeyInit, Mac};
use rand_core::CryptoRng;
use sha2::Sha256;

use super::{Opened, at_most};
use crate::key::asn1::{self, NULL, Tag};
use crate::rsa::hash::{Hash, SHA256};

/// 00, the block type, eight bytes of padding, and 00.
pub const OVERHEAD: usize = 11;

/// Requires the message to fit.
pub fn encode(k: usize, message: &[u8], rng: &mut dyn CryptoRng) -> Vec<u8> {
    let mut block = vec![0, 2];
    for _ in 0..k - 3 - message.len() {
        // Within 2^-56 of uniform in [1, 255], with no branch on the value.
        block.push(1 + (((rng.next_u64() >> 8) * 255) >> 56) as u8);
    }
    block.push(0);
    block.extend_from_slice(message);
    block
}

/// Always valid. `d` is the private exponent in k bytes.
pub fn decode(d: &[u8], ciphertext: &[u8], block: Vec<u8>) -> Opened {
    let (mut searching, mut start) = (Choice::TRUE, 3);
    for byte in &block[2..] {
        searching &= byte.ct_ne(&0);
        start += u32::from(searching.to_u8());
    }
    let is_padded = block[..2].ct_eq(&[0, 2]) & !searching & at_most(OVERHEAD as u32, start);
    let mut opened = substitute(&hmac(&SHA256.of(&[d]), &[ciphertext]), block.len());
    opened.assign(
        &Opened { valid: is_padded, end: block.len() as u32, bytes: block, start },
        is_padded,
    );
    opened
}

fn substitute(key: &[u8], k: usize) -> Opened {
    let most = (k - OVERHEAD) as u32;
    let mask = u32::MAX >> (most + 1).leading_zeros();
    let mut length = 0u32;
    for &pair in expand(key, "length", 256).as_chunks().0 {
        let candidate = u32::from(u16::from_be_bytes(pair)) & mask;
        length.ct_assign(&candidate, at_most(candidate, most));
    }
    let end = k as u32;
    Opened { valid: Choice::TRUE, bytes: expand(key, "message", k), start: end - length, end }
}

fn expand(key: &[u8], label: &str, length: usize) -> Vec<u8> {
    let mut output = Vec::new();
    let bits = (8 * length as u16).to_be_bytes();
    for counter in 0..length.div_ceil(SHA256.length) as u16 {
        output.extend_from_slice(&hmac(key, &[&counter.to_be_bytes(), label.as_bytes(), &bits]));
    }
    output.truncate(length);
    output
}

fn hmac(key: &[u8], pieces: &[&[u8]]) -> [u8; 32] {
    let mut state = Hmac::<Sha256>::new_from_slice(key).expect("HMAC takes any key");
    pieces.iter().for_each(|piece| state.update(piece));
    state.finalize().into_bytes().into()
}

/// The block that signs `data`, if k bytes can hold it.
pub fn signature_block(k: usize, hash: &Hash, data: &[u8]) -> Option<Vec<u8>> {
    let digest = asn1::encode(Tag::OctetString, &[&hash.of(&[data])]);
    let info = asn1::sequence(&[&asn1::identifier(hash.oid, NULL), &digest]);
    let padding = k.checked_sub(info.len() + 3).filter(|&length| length >= 8)?;
    Some([&[0, 1][..], &vec![0xff; padding], &[0], &info].concat())
}
