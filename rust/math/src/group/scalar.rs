//! Integers modulo a group's order.

use crypto_bigint::{Choice, CtLt, CtSelect, NonZero, Resize};
use rand_core::CryptoRng;

use crate::{ConcatenatingMul, Uint, integer};

/// A value below the order, and below 2^`bits`. That bound is public: a short scalar costs less.
#[derive(Clone)]
pub struct Scalar {
    pub(super) value: Uint,
    pub(super) bits: u32,
}

impl Scalar {
    pub fn is_odd(&self) -> Choice {
        self.value.bit(0)
    }

    pub fn is_zero(&self) -> Choice {
        self.value.is_zero()
    }

    /// Turns zero into one.
    pub fn nonzero(mut self) -> Self {
        self.value.as_mut_words()[0] |= u64::from(self.is_zero().to_u8());
        self
    }
}

pub struct Scalars {
    order: NonZero<Uint>,
    /// The length of the order.
    pub bits: u32,
    /// The length of an encoding, which is that of an element's.
    pub bytes: usize,
}

impl Scalars {
    pub(super) fn new(order: Uint, bytes: usize) -> Self {
        Self {
            bytes,
            bits: order.bit_width(),
            order: order.into_nz().expect("an order is positive"),
        }
    }

    pub(super) fn order(&self) -> &Uint {
        &self.order
    }

    pub fn small(&self, value: u8) -> Scalar {
        Scalar { value: Uint::from(value).resize_unchecked(self.bits), bits: u8::BITS }
    }

    /// A big-endian number of any length, reduced.
    pub fn reduce(&self, bytes: &[u8]) -> Scalar {
        self.remainder(&integer::from_bytes(bytes))
    }

    /// The reduced number, and whether `bytes` was its one encoding and it is below 2^`bits`.
    pub fn decode(&self, bytes: &[u8], bits: u32) -> (Scalar, Choice) {
        let value = integer::from_bytes(bytes);
        let valid = Choice::from_u8_lsb(u8::from(bytes.len() == self.bytes))
            & value.ct_lt(&self.order)
            & value.unbounded_shr_vartime(bits).is_zero();
        (Scalar { bits, ..self.remainder(&value) }, valid)
    }

    pub fn encode(&self, scalar: &Scalar) -> Vec<u8> {
        integer::to_bytes(&scalar.value, self.bytes)
    }

    /// Not zero, and within 2^-128 of uniform below both the order and 2^`bits`.
    pub fn random(&self, rng: &mut dyn CryptoRng, bits: u32) -> Scalar {
        let drawn = integer::random_bits(rng, if bits < self.bits { bits } else { bits + 128 });
        Scalar { bits, ..self.remainder(&drawn) }.nonzero()
    }

    pub fn mul(&self, a: &Scalar, b: &Scalar) -> Scalar {
        self.remainder(&a.value.concatenating_mul(&b.value))
    }

    /// `a + b c`.
    pub fn add_product(&self, a: &Scalar, b: &Scalar, c: &Scalar) -> Scalar {
        self.remainder(&b.value.concatenating_mul(&c.value).wrapping_add(&a.value))
    }

    pub fn negate(&self, a: &Scalar) -> Scalar {
        self.remainder(&self.order.wrapping_sub(&a.value))
    }

    pub fn negate_if(&self, a: &Scalar, condition: Choice) -> Scalar {
        Scalar { value: a.value.ct_select(&self.negate(a).value, condition), bits: self.bits }
    }

    /// `a`, or the order minus `a` where that is needed to set one of the top two bits, and whether it
    /// is the latter. A scalar that is publicly short stays as it is.
    pub(super) fn lengthened(&self, a: &Scalar) -> (Scalar, Choice) {
        let is_small = !(a.value.bit(self.bits - 1) | a.value.bit(self.bits - 2));
        let negated = is_small & Choice::from_u32_eq(a.bits, self.bits);
        let value = a.value.ct_select(&self.order.wrapping_sub(&a.value), negated);
        (Scalar { value, bits: a.bits }, negated)
    }

    fn remainder(&self, value: &Uint) -> Scalar {
        let precision = self.order.bits_precision();
        let wide = value.resize_unchecked(value.bits_precision().max(precision));
        Scalar { value: wide.rem(&self.order).resize_unchecked(precision), bits: self.bits }
    }
}
