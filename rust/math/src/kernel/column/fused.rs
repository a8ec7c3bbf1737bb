//! Columns of 51-bit limbs, for processors that really fuse multiply-add.
//!
//! Doubles near `HIGH` are 2^51 apart. So adding one or two products to it, of at most 2 L^2 < 2^102
//! together, rounds each to a multiple of 2^51, and a second fused operation recovers the error, at
//! most 2^50, exactly. Doubles near `LOW` are 1 apart, and the errors are added to that. The bits of
//! either result are then a constant plus a half of the product, so they are summed as 64-bit
//! integers. A column starts at minus its number of steps times those constants.
//!
//! A product adds less than 2^50 + 2^49 + 2^11 to a limb's place, so 2,048 of them stay below
//! 2^62 - 2^50, and S is 2^11.

use super::{Carry, Column, Radix};
use crate::kernel::Lanes;

const WIDTH: u32 = 51;
const LOW: f64 = (3u64 << WIDTH) as f64;
const HIGH: f64 = LOW * (1u64 << WIDTH) as f64;
/// Makes a place's sum positive, and its low 51 bits the limb plus 2^50.
const OFFSET: u64 = 1 << 62 | 1 << 50;
const NO_SPILL: u64 = OFFSET >> WIDTH;
/// A double whose low 52 bits are an integer, added to it.
const UNIT: f64 = (1u64 << 52) as f64;

/// Both fields hold the bits of integers, and so do those of its [`Carry`].
#[derive(Clone, Copy)]
pub struct Fused {
    high: Lanes,
    low: Lanes,
}

fn integer(value: u64) -> Lanes {
    Lanes::splat(f64::from_bits(value))
}

impl Column for Fused {
    const MAX_WIDTH: u32 = WIDTH;
    const CONSTANTS: [f64; 5] = [
        HIGH,
        HIGH + LOW,
        f64::from_bits((1 << WIDTH) - 1),
        UNIT,
        UNIT + ((1 << 50) + NO_SPILL) as f64,
    ];

    fn max_terms(_: u32) -> usize {
        2048
    }

    #[inline(always)]
    fn halves(x: Lanes, y: Lanes, radix: &Radix) -> (Lanes, Lanes) {
        let rounded = x.mul_add(y, radix.constants[0]) - radix.constants[0];
        (rounded * radix.inverse_base, x.mul_add(y, Lanes::zero() - rounded))
    }

    fn start(doubled: Option<usize>, steps: usize) -> Self {
        let (count, shift) = (2 * doubled.unwrap_or(0) + steps, u32::from(doubled.is_some()));
        let cancel =
            |constant: f64| (constant.to_bits() >> shift).wrapping_mul(count as u64).wrapping_neg();
        Self {
            high: integer(cancel(HIGH)),
            low: integer(cancel(LOW).wrapping_add(OFFSET >> shift)),
        }
    }

    #[inline(always)]
    fn step(self, x: Lanes, y: Lanes, radix: &Radix) -> Self {
        let high = x.mul_add(y, radix.constants[0]);
        let low = x.mul_add(y, radix.constants[1] - high);
        Self { high: self.high.add_bits(high), low: self.low.add_bits(low) }
    }

    #[inline(always)]
    fn double_step(self, x: [Lanes; 2], y: [Lanes; 2], radix: &Radix) -> Self {
        let first = x[0].mul_add(y[0], radix.constants[0]);
        let error = x[0].mul_add(y[0], radix.constants[1] - first);
        let high = x[1].mul_add(y[1], first);
        let low = error + x[1].mul_add(y[1], first - high);
        Self { high: self.high.add_bits(high), low: self.low.add_bits(low) }
    }

    #[inline(always)]
    fn doubled(self) -> Self {
        Self { high: self.high.add_bits(self.high), low: self.low.add_bits(self.low) }
    }

    #[inline(always)]
    fn no_carry() -> Carry {
        Carry { high: Lanes::zero(), spill: integer(NO_SPILL) }
    }

    #[inline(always)]
    fn limb(self, carry: &mut Carry, radix: &Radix) -> Lanes {
        let [_, _, mask, unit, bias] = radix.constants;
        let sum = self.low.add_bits(carry.high);
        let limb = sum.and(mask).add_bits(carry.spill).xor(unit) - bias;
        *carry = Carry { high: self.high, spill: sum.shift_bits_right(WIDTH) };
        limb
    }

    #[inline(always)]
    fn top(carry: Carry, _: &Radix) -> Lanes {
        carry.high.add_bits(carry.spill).add_bits(Lanes::splat(LOW))
            - Lanes::splat(LOW + NO_SPILL as f64)
    }
}
