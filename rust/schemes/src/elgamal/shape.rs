//! The public sizes of a key.

use crate::{Code, Result, modulus};

const MAX_PARTS: u32 = 16;
const MIN_STRIDE: u32 = 128;

/// Digits exceed their stride by this much, so that w is unpredictable for any ciphertext whose
/// parts are inconsistent. With shorter digits, acceptance would reveal them.
const SPARE_BITS: u32 = 128;

#[derive(Clone, Copy)]
pub struct Shape {
    bits: u32,
    parts: u32,
}

impl Shape {
    /// Without `parts`, takes four, or as many as a smaller key allows.
    pub fn new(bits: u32, parts: Option<u32>, allow_weak: bool) -> Result<Self> {
        modulus::check_bits(bits, allow_weak)?;
        Code::InvalidArgument
            .require(bits.is_multiple_of(2), "An ElGamal modulus has an even number of bits.")?;
        let most = (1..=MAX_PARTS)
            .rfind(|&parts| Self { bits, parts }.stride() >= MIN_STRIDE)
            .unwrap_or(1);
        let parts = parts.unwrap_or(most.min(4));
        if !(1..=most).contains(&parts) {
            let message = format!("A {bits}-bit key takes from 1 to {most} parts, not {parts}.");
            return Err(Code::LimitExceeded.error(message));
        }
        Ok(Self { bits, parts })
    }

    pub fn bits(self) -> u32 {
        self.bits
    }

    /// t.
    pub fn parts(self) -> u32 {
        self.parts
    }

    /// r.
    pub fn prime_bits(self) -> u32 {
        self.bits / 2
    }

    /// b.
    pub(super) fn stride(self) -> u32 {
        self.prime_bits().div_ceil(self.parts)
    }

    /// A single digit is reduced modulo the group's order instead.
    pub(super) fn digit_bits(self) -> u32 {
        self.stride() + if self.parts > 1 { SPARE_BITS } else { 0 }
    }
}
