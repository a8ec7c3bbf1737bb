//! Exact sums of limb products. This is all that differs between the two builds.
//!
//! A limb is a signed integer of at most L = 2^(W-1) + S, where S is the largest spill of a
//! [`Carry`]. A column of an n-limb Montgomery product sums at most 2n products of two limbs.
//! No value comes near the subnormal range, so no operation's time depends on its operands.

use super::lanes::Lanes;

/// The limb width W, with the constants that arithmetic in base 2^W needs.
#[derive(Clone, Copy)]
pub struct Radix {
    pub width: u32,
    minus_base: Lanes,
    inverse_base: Lanes,
    #[allow(dead_code, reason = "only fused columns start from a bias")]
    bias: Lanes,
}

impl Radix {
    pub fn new(width: u32) -> Self {
        let base = (1u64 << width) as f64;
        Self {
            width,
            minus_base: Lanes::splat(-base),
            inverse_base: Lanes::splat(1.0 / base),
            bias: Lanes::splat((3u64 << 51) as f64 * base),
        }
    }

    /// `(high, low)` with `value = high * 2^W + low` and `|low| <= 2^(W-1)`. Every step is exact.
    #[inline(always)]
    pub fn split(&self, value: Lanes) -> (Lanes, Lanes) {
        let high = (value * self.inverse_base).nearest();
        (high, high.mul_add(self.minus_base, value))
    }
}

pub trait Column: Copy {
    /// The widest limb worth trying.
    const MAX_WIDTH: u32;

    /// The most limbs of this width for which every column is exact.
    fn max_limbs(width: u32) -> usize;

    fn empty(radix: &Radix) -> Self;

    /// Adds `x * y`.
    fn mac(self, x: Lanes, y: Lanes) -> Self;

    /// Integers `(high, low)`, each below 2^52 in size, with `sum = high * 2^W + low`.
    /// After a single product, `|low| <= 2^(W-1)`.
    fn halves(self, radix: &Radix) -> (Lanes, Lanes);
}

/// Turns columns into limbs, from the lowest up, with no chain of dependent carries: a column's
/// high half moves up one place, and what then spills over the limb's range moves up one more.
#[derive(Clone, Copy)]
pub struct Carry {
    high: Lanes,
    spill: Lanes,
}

impl Carry {
    #[inline(always)]
    pub fn none() -> Self {
        Self { high: Lanes::zero(), spill: Lanes::zero() }
    }

    /// The limb in the place of a column with these halves.
    #[inline(always)]
    pub fn limb(&mut self, (high, low): (Lanes, Lanes), radix: &Radix) -> Lanes {
        let (spill, rest) = radix.split(low + self.high);
        let limb = rest + self.spill;
        *self = Self { high, spill };
        limb
    }

    /// Everything above the last column.
    #[inline(always)]
    pub fn top(self) -> Lanes {
        self.high + self.spill
    }
}

/// A column for processors that really fuse multiply-add.
///
/// `high` starts at 1.5 * 2^(52+W). While it stays within 2^(51+W) of that, its last place is 2^W:
/// each product is rounded to a multiple of 2^W, and a second fused operation recovers the error,
/// at most 2^(W-1), exactly. With n <= 2^(52-W) - 1, the drift of `high` is at most
/// 2n (L^2 + 2^(W-1)) < 2^(51+W), and `|low| <= 2n 2^(W-1) < 2^52`. S is 2^(53-W).
#[cfg(any(test, not(target_arch = "wasm32"), target_feature = "relaxed-simd"))]
#[derive(Clone, Copy)]
pub struct Fused {
    high: Lanes,
    low: Lanes,
}

#[cfg(any(test, not(target_arch = "wasm32"), target_feature = "relaxed-simd"))]
impl Column for Fused {
    const MAX_WIDTH: u32 = 48;

    fn max_limbs(width: u32) -> usize {
        (1 << (52 - width)) - 1
    }

    #[inline(always)]
    fn empty(radix: &Radix) -> Self {
        Self { high: radix.bias, low: Lanes::zero() }
    }

    #[inline(always)]
    fn mac(self, x: Lanes, y: Lanes) -> Self {
        let high = x.mul_add(y, self.high);
        Self { high, low: self.low + x.mul_add(y, self.high - high) }
    }

    #[inline(always)]
    fn halves(self, radix: &Radix) -> (Lanes, Lanes) {
        ((self.high - radix.bias) * radix.inverse_base, self.low)
    }
}

/// A column for plain SIMD128, whose limbs are narrow enough for the whole sum to fit one double:
/// with n <= 2^(54-2W) - 2, it is at most 2n L^2 < 2^53. S is 2^(53-2W) + 1. (At W = 21 this
/// also needs n < 4,000, and the longest modulus has 1,561 limbs.)
#[cfg(any(test, all(target_arch = "wasm32", not(target_feature = "relaxed-simd"))))]
#[derive(Clone, Copy)]
pub struct Plain(Lanes);

#[cfg(any(test, all(target_arch = "wasm32", not(target_feature = "relaxed-simd"))))]
impl Column for Plain {
    const MAX_WIDTH: u32 = 25;

    fn max_limbs(width: u32) -> usize {
        (1 << (54 - 2 * width)) - 2
    }

    #[inline(always)]
    fn empty(_: &Radix) -> Self {
        Self(Lanes::zero())
    }

    #[inline(always)]
    fn mac(self, x: Lanes, y: Lanes) -> Self {
        Self(self.0 + x * y)
    }

    #[inline(always)]
    fn halves(self, radix: &Radix) -> (Lanes, Lanes) {
        radix.split(self.0)
    }
}
