//! Bytes, bits and random values of integers. Only precisions and positions leak.

use crypto_bigint::{NonZero, Resize};
use rand_core::CryptoRng;

use crate::{ConcatenatingMul, Uint};

/// A big-endian number, at the precision of its encoding.
pub fn from_bytes(bytes: &[u8]) -> Uint {
    // A word at a time: crypto-bigint's own conversion takes a fifth as long as a modular product.
    let mut value = Uint::zero_with_precision((8 * bytes.len() as u32).max(1));
    let ((head, chunks), words) = (bytes.as_rchunks(), value.as_mut_words());
    for (word, chunk) in words.iter_mut().zip(chunks.iter().rev()) {
        *word = u64::from_be_bytes(*chunk);
    }
    if let Some(top) = words.get_mut(chunks.len()) {
        *top = head.iter().fold(0, |word, &byte| word << 8 | u64::from(byte));
    }
    value
}

/// Exactly `length` big-endian bytes. Requires the value to fit.
pub fn to_bytes(value: &Uint, length: usize) -> Vec<u8> {
    let mut bytes = value.to_le_bytes().into_vec();
    bytes.resize(length, 0);
    bytes.reverse();
    bytes
}

/// Big-endian bytes with no leading zero. Leaks the value's length.
pub fn to_minimal_bytes(value: &Uint) -> Vec<u8> {
    to_bytes(value, byte_length(value.bit_width()))
}

/// The bytes that a number of this many bits takes.
pub fn byte_length(bits: u32) -> usize {
    bits.div_ceil(8) as usize
}

/// `count` bits of `value` from `position` up, where `count` is below 64.
#[inline]
pub fn bit_field(value: &Uint, position: u32, count: u32) -> u64 {
    let word = |index: u32| value.as_words().get(index as usize).copied().unwrap_or(0);
    let (index, shift) = (position / 64, position % 64);
    (word(index) >> shift | (word(index + 1) << 1) << (63 - shift)) & ((1 << count) - 1)
}

/// Uniform in [0, 2^`bits`).
pub fn random_bits(rng: &mut dyn CryptoRng, bits: u32) -> Uint {
    let mut bytes = vec![0; byte_length(bits).max(1)];
    rng.fill_bytes(&mut bytes);
    bytes[0] &= (0xff_u32 >> (8 * bytes.len() as u32 - bits)) as u8;
    from_bytes(&bytes)
}

/// Within 2^-128 of uniform in [0, `bound`).
pub fn random_below(rng: &mut dyn CryptoRng, bound: &NonZero<Uint>) -> Uint {
    random_bits(rng, bound.bits_precision() + 128).rem(bound)
}

/// `value * 2^shift`, at a precision that holds it.
pub fn shift_left(value: &Uint, shift: u32) -> Uint {
    value.resize(value.bits_precision() + shift).wrapping_shl_vartime(shift)
}

/// `base^exponent`, at the precision that it needs. Leaks the base's length.
pub fn power(base: &Uint, exponent: u32) -> Uint {
    let power = (0..exponent).fold(Uint::one(), |power, _| power.concatenating_mul(base));
    power.resize_unchecked((base.bit_width() * exponent).max(1))
}
