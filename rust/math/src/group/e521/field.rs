//! The field of 2^521 - 1 elements, two at a time: everything but the products themselves.

use core::array::from_fn;
use core::ops::{Add, Mul, Sub};

use crypto_bigint::{Choice, CtEq};

use super::product::Limbs;
use crate::integer::bit_field;
use crate::kernel::Lanes;
use crate::{NEEDS_FUSED, Uint};

pub const LIMBS: usize = if NEEDS_FUSED { 12 } else { 24 };

/// Two field elements, one in each lane.
pub type Duo = Limbs<LIMBS>;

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

impl<const N: usize> Limbs<N> {
    /// Requires integers below 2^21 in size.
    #[inline(never)]
    pub fn small(values: [f64; 2]) -> Self {
        let mut limbs = [Lanes::zero(); N];
        limbs[0] = Lanes::new(values);
        Self(limbs)
    }

    /// The low 521 bits of `value`, in both lanes, at size 1.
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
        // Carries wrap round. After two rounds the value is from 0 to p, and the third moves none.
        let (mut carry, mut gaps) = (0, 0);
        for _ in 0..core::hint::black_box(3) {
            gaps = 0;
            for (index, digit) in digits.iter_mut().enumerate() {
                let (sum, mask) = (*digit + carry, (1 << Self::width(index)) - 1);
                (*digit, carry) = (sum & mask, sum >> Self::width(index));
                gaps |= *digit ^ mask;
            }
        }
        // p is the value with no zero bit.
        let keep = core::hint::black_box(-gaps >> 63);
        let mut integer = Uint::zero_with_precision(521);
        let words = integer.as_mut_words();
        for (index, digit) in digits.iter().enumerate() {
            let (digit, position) = ((digit & keep) as u64, Self::position(index) as usize);
            words[position / 64] |= digit << (position % 64);
            words[position / 64 + 1] |= (digit >> 1) >> (63 - position % 64);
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

    /// x^((p-3)/4), from which inverses and square roots both follow. The exponent is 519 ones.
    pub fn inverse_root(&self) -> Self {
        let (mut power, mut ones) = (self.clone(), 1);
        for bit in (0..9).rev() {
            let half = power.clone();
            (0..ones).for_each(|_| power.square());
            power.multiply(&half);
            ones *= 2;
            if 519 >> bit & 1 == 1 {
                power.square();
                power.multiply(self);
                ones += 1;
            }
        }
        power
    }

    /// Zero stays zero.
    pub fn inverse(&self) -> Self {
        let mut power = self.inverse_root();
        power.square();
        power.square();
        &power * self
    }

    #[inline(never)]
    fn add_multiple(&self, other: &Self, factor: f64) -> Self {
        Self(from_fn(|index| other.0[index].mul_add(Lanes::splat(factor), self.0[index])))
    }
}

impl<const N: usize> Add for &Limbs<N> {
    type Output = Limbs<N>;
    fn add(self, other: Self) -> Limbs<N> {
        self.add_multiple(other, 1.0)
    }
}

impl<const N: usize> Sub for &Limbs<N> {
    type Output = Limbs<N>;
    fn sub(self, other: Self) -> Limbs<N> {
        self.add_multiple(other, -1.0)
    }
}

impl<const N: usize> Mul for &Limbs<N> {
    type Output = Limbs<N>;
    #[inline(never)]
    fn mul(self, other: Self) -> Limbs<N> {
        let mut product = self.clone();
        product.multiply(other);
        product
    }
}
