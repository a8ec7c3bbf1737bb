//! Exact sums of limb products. This is all that differs between the two builds.
//!
//! A limb is a signed integer of at most L = 2^(W-1) + S, where S is the largest spill of a
//! [`Carry`]. No value comes near the subnormal range, so no operation's time depends on its operands.

use super::lanes::Lanes;

/// The limb width W, with the constants that arithmetic in base 2^W needs.
#[derive(Clone, Copy)]
pub struct Radix {
    pub width: u32,
    minus_base: Lanes,
    inverse_base: Lanes,
    /// Read from memory, since engines build a constant vector anew wherever it is used.
    #[allow(dead_code, reason = "only fused columns need them")]
    constants: [Lanes; 5],
}

impl Radix {
    pub fn new<C: Column>(width: u32) -> Self {
        let base = (1u64 << width) as f64;
        Self {
            width,
            minus_base: Lanes::splat(-base),
            inverse_base: Lanes::splat(1.0 / base),
            constants: C::CONSTANTS.map(Lanes::splat),
        }
    }

    /// `(high, low)` with `value = high * 2^W + low` and `|low| <= 2^(W-1)`. Every step is exact.
    #[inline(always)]
    pub fn split(&self, value: Lanes) -> (Lanes, Lanes) {
        let high = (value * self.inverse_base).nearest();
        (high, high.mul_add(self.minus_base, value))
    }
}

/// A sum that grows in *steps* of one or two products. How many is fixed when it starts.
pub trait Column: Copy {
    const MAX_WIDTH: u32;
    const CONSTANTS: [f64; 5] = [0.0; 5];

    /// The most products of limbs of this width that a column sums exactly.
    fn max_terms(width: u32) -> usize;

    /// `(high, low)` with `x y = high * 2^W + low` and `|low| <= 2^(W-1)`.
    fn halves(x: Lanes, y: Lanes, radix: &Radix) -> (Lanes, Lanes);

    /// An empty column. If `doubled` is given, it takes that many steps and is then doubled. It takes
    /// `steps` after that.
    fn start(doubled: Option<usize>, steps: usize) -> Self;

    fn step(self, x: Lanes, y: Lanes, radix: &Radix) -> Self;

    fn double_step(self, x: [Lanes; 2], y: [Lanes; 2], radix: &Radix) -> Self;

    fn doubled(self) -> Self;

    /// What comes into the lowest column.
    fn no_carry() -> Carry;

    /// The limb in this column's place. Before its last step, that is right only modulo 2^W.
    fn limb(self, carry: &mut Carry, radix: &Radix) -> Lanes;

    /// Everything above the last column. Requires that to fit a limb.
    fn top(carry: Carry, radix: &Radix) -> Lanes;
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

    /// The limb in the place of a column with these halves, whose sum must be below 2^53 in size.
    #[inline(always)]
    pub fn limb(&mut self, (high, low): (Lanes, Lanes), radix: &Radix) -> Lanes {
        let (spill, rest) = radix.split(low + self.high);
        let limb = rest + self.spill;
        *self = Self { high, spill };
        limb
    }

    #[inline(always)]
    pub fn top(self) -> Lanes {
        self.high + self.spill
    }
}

/// A column for plain SIMD128, whose limbs are narrow enough for the whole sum to fit one double:
/// 2^(55-2W) - 4 products of size L^2 stay below 2^53. S is 2^(53-2W) + 1. (At W = 21 this also needs
/// fewer than 8,000 products, and the longest modulus has 3,122.)
#[cfg(any(test, all(target_arch = "wasm32", not(target_feature = "relaxed-simd"))))]
#[derive(Clone, Copy)]
pub struct Plain(Lanes);

#[cfg(any(test, all(target_arch = "wasm32", not(target_feature = "relaxed-simd"))))]
impl Column for Plain {
    const MAX_WIDTH: u32 = 25;

    fn max_terms(width: u32) -> usize {
        (1 << (55 - 2 * width)) - 4
    }

    #[inline(always)]
    fn halves(x: Lanes, y: Lanes, radix: &Radix) -> (Lanes, Lanes) {
        radix.split(x * y)
    }

    fn start(_: Option<usize>, _: usize) -> Self {
        Self(Lanes::zero())
    }

    #[inline(always)]
    fn step(self, x: Lanes, y: Lanes, _: &Radix) -> Self {
        Self(self.0 + x * y)
    }

    #[inline(always)]
    fn double_step(self, x: [Lanes; 2], y: [Lanes; 2], _: &Radix) -> Self {
        Self(self.0 + (x[0] * y[0] + x[1] * y[1]))
    }

    #[inline(always)]
    fn doubled(self) -> Self {
        Self(self.0 + self.0)
    }

    #[inline(always)]
    fn no_carry() -> Carry {
        Carry::none()
    }

    #[inline(always)]
    fn limb(self, carry: &mut Carry, radix: &Radix) -> Lanes {
        carry.limb(radix.split(self.0), radix)
    }

    #[inline(always)]
    fn top(carry: Carry, _: &Radix) -> Lanes {
        carry.top()
    }
}

#[cfg(any(not(target_arch = "wasm32"), target_feature = "relaxed-simd"))]
pub use fused::Fused;

#[cfg(any(not(target_arch = "wasm32"), target_feature = "relaxed-simd"))]
mod fused;
