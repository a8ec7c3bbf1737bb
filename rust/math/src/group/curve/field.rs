//! The fields of 2^255 - 19 and 2^521 - 1 elements, two at a time: everything but the products themselves.

use core::array::from_fn;
use core::ops::{Add, Mul, Sub};

use crypto_bigint::{Choice, CtEq};

use super::product::Limbs;
use crate::integer::bit_field;
use crate::kernel::{Lanes, Mask};
use crate::{NEEDS_FUSED, Uint};

/// The N of this build, for a field of this many bits.
pub const fn limb_count(bits: usize) -> usize {
    bits.div_ceil(44) * if NEEDS_FUSED { 1 } else { 2 }
}

/// In each lane, takes its first argument if that lane's bit is 0, and its second if it is 1.
#[inline(always)]
pub fn chooser(bits: [u32; 2]) -> impl Fn(Lanes, Lanes) -> Lanes {
    let [first, second] = core::hint::black_box(Mask::one_hot(bits));
    move |a, b| Lanes::zero().xor_masked(a, first).xor_masked(b, second)
}

/// Lane `A` of `a` and lane `B` of `b`.
#[inline(always)]
pub fn pick<const A: usize, const B: usize>(a: Lanes, b: Lanes) -> Lanes {
    Lanes::new([a.get()[A], b.get()[B]])
}

#[inline(always)]
pub fn swap(a: Lanes) -> Lanes {
    pick::<1, 0>(a, a)
}

/// `(a + b, a - b)` from `(a, b)`.
#[inline(always)]
pub fn sum_and_difference(a: Lanes) -> Lanes {
    a.mul_add(Lanes::new([1.0, -1.0]), swap(a))
}

/// Integers below 2^51 in size, added to this, show in its low bits with no conversion's branches.
const UNIT_PLACE: f64 = (3u64 << 51) as f64;

impl<const N: usize, const BITS: usize> Limbs<N, BITS> {
    /// Requires integers below 2^21 in size.
    #[inline(never)]
    pub fn small(values: [f64; 2]) -> Self {
        let mut limbs = [Lanes::zero(); N];
        limbs[0] = Lanes::new(values);
        Self(limbs)
    }

    /// The low `BITS` bits of `value`, in both lanes, at size 1.
    #[inline(never)]
    pub fn from_integer(value: &Uint) -> Self {
        let mut limbs = Self::small([0.0; 2]);
        for index in 0..core::hint::black_box(N) {
            let digit = bit_field(value, Self::position(index), Self::width(index)) as i64;
            limbs.0[index] = Lanes::splat(digit as f64 * Self::weight(index, 1));
        }
        &limbs * &Self::small([1.0; 2])
    }

    /// The least residue in one lane.
    #[inline(never)]
    pub fn to_integer(&self, lane: usize) -> Uint {
        let mut digits: Vec<i64> = (0..core::hint::black_box(N))
            .map(|index| self.0[index].get()[lane] * Self::weight(index, -1) + UNIT_PLACE)
            .map(|shifted| shifted.to_bits() as i64 - UNIT_PLACE.to_bits() as i64)
            .collect();
        // Carries wrap round, and after three rounds the value is below 2^BITS. The fourth adds c,
        // which carries out just if the value was p or more. Otherwise the fifth takes c away again.
        let mut carry = 0;
        for round in 0..core::hint::black_box(5) {
            carry = Self::GAP * (carry + [0, 0, 0, 1, -1][round]);
            for (index, digit) in digits.iter_mut().enumerate() {
                let (sum, mask) = (*digit + carry, (1 << Self::width(index)) - 1);
                (*digit, carry) = (sum & mask, sum >> Self::width(index));
            }
        }
        let mut integer = Uint::zero_with_precision(BITS as u32);
        let words = integer.as_mut_words();
        for (index, digit) in digits.iter().enumerate() {
            let (digit, position) = (*digit as u64, Self::position(index) as usize);
            words[position / 64] |= digit << (position % 64);
            if let Some(next) = words.get_mut(position / 64 + 1) {
                *next |= (digit >> 1) >> (63 - position % 64);
            }
        }
        integer
    }

    fn width(index: usize) -> u32 {
        Self::position(index + 1) - Self::position(index)
    }

    pub fn is_zero(&self, lane: usize) -> Choice {
        self.to_integer(lane).is_zero()
    }

    pub fn lanes_are_equal(&self) -> Choice {
        self.to_integer(0).ct_eq(&self.to_integer(1))
    }

    /// One lane of `self` beside one lane of `other`.
    #[inline(never)]
    pub fn beside(&self, lane: usize, other: &Self, other_lane: usize) -> Self {
        let mut both = self.clone();
        for (limb, other) in both.0.iter_mut().zip(core::hint::black_box(&other.0[..])) {
            *limb = Lanes::new([limb.get()[lane], other.get()[other_lane]]);
        }
        both
    }

    /// One lane, in both.
    pub fn lane(&self, lane: usize) -> Self {
        self.beside(lane, self, lane)
    }

    pub fn swapped(&self) -> Self {
        self.beside(1, self, 0)
    }

    /// Each lane times a constant below 2^21, at size 1.
    #[inline(never)]
    pub fn times(&self, constants: [f64; 2]) -> Self {
        self * &Self::small(constants)
    }

    /// `other` in the lanes whose condition holds, and `self` in the rest.
    #[inline(never)]
    pub fn select(&self, other: &Self, conditions: [Choice; 2]) -> Self {
        let choose = chooser(conditions.map(|condition| condition.to_u8().into()));
        Self(from_fn(|index| choose(self.0[index], other.0[index])))
    }

    /// x^(2^`count` - 1).
    #[inline(never)]
    pub fn power_of_ones(&self, count: u32) -> Self {
        let (mut power, mut ones) = (self.clone(), 1);
        for bit in (0..count.ilog2()).rev() {
            let half = power.clone();
            (0..ones).for_each(|_| power.square());
            power.multiply(&half);
            ones *= 2;
            if count >> bit & 1 == 1 {
                power.square();
                power.multiply(self);
                ones += 1;
            }
        }
        power
    }

    /// x^(2^`bits` - 3).
    pub fn power_three_below(&self, bits: u32) -> Self {
        let mut power = self.power_of_ones(bits - 2);
        power.square();
        power.square();
        &power * self
    }

    #[inline(never)]
    fn add_multiple(&self, other: &Self, factor: f64) -> Self {
        Self(from_fn(|index| other.0[index].mul_add(Lanes::splat(factor), self.0[index])))
    }
}

impl<const N: usize, const BITS: usize> Add for &Limbs<N, BITS> {
    type Output = Limbs<N, BITS>;
    fn add(self, other: Self) -> Limbs<N, BITS> {
        self.add_multiple(other, 1.0)
    }
}

impl<const N: usize, const BITS: usize> Sub for &Limbs<N, BITS> {
    type Output = Limbs<N, BITS>;
    fn sub(self, other: Self) -> Limbs<N, BITS> {
        self.add_multiple(other, -1.0)
    }
}

impl<const N: usize, const BITS: usize> Mul for &Limbs<N, BITS> {
    type Output = Limbs<N, BITS>;
    #[inline(never)]
    fn mul(self, other: Self) -> Limbs<N, BITS> {
        let mut product = self.clone();
        product.multiply(other);
        product
    }
}
