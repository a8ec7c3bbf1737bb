//! Two doubles side by side: one SIMD register in WebAssembly, an array anywhere else.

use core::ops::{Add, Mul, Sub};

pub use backend::{Lanes, Mask};

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod backend {
    use core::arch::wasm32::*;

    #[derive(Clone, Copy)]
    pub struct Lanes(v128);

    /// All ones or all zeros, in each lane.
    #[derive(Clone, Copy)]
    pub struct Mask(v128);

    impl Mask {
        /// In each lane, only the mask at that lane's index is set.
        #[inline(always)]
        pub fn one_hot<const N: usize>([a, b]: [u32; 2]) -> [Self; N] {
            let (mut distance, step) = (u32x4(a, a, b, b), u32x4_splat(1));
            core::array::from_fn(|_| {
                distance = u32x4_sub(distance, step);
                Self(u32x4_eq(distance, u32x4_splat(u32::MAX)))
            })
        }
    }

    impl Lanes {
        #[inline(always)]
        pub fn new([a, b]: [f64; 2]) -> Self {
            Self(f64x2(a, b))
        }
        #[inline(always)]
        pub fn get(self) -> [f64; 2] {
            [f64x2_extract_lane::<0>(self.0), f64x2_extract_lane::<1>(self.0)]
        }
        #[inline(always)]
        pub(super) fn plus(self, other: Self) -> Self {
            Self(f64x2_add(self.0, other.0))
        }
        #[inline(always)]
        pub(super) fn minus(self, other: Self) -> Self {
            Self(f64x2_sub(self.0, other.0))
        }
        #[inline(always)]
        pub(super) fn times(self, other: Self) -> Self {
            Self(f64x2_mul(self.0, other.0))
        }
        /// `self * factor + addend`, rounded once only where the engine fuses it.
        #[inline(always)]
        pub fn mul_add(self, factor: Self, addend: Self) -> Self {
            #[cfg(target_feature = "relaxed-simd")]
            return Self(f64x2_relaxed_madd(self.0, factor.0, addend.0));
            #[cfg(not(target_feature = "relaxed-simd"))]
            return self.times(factor).plus(addend);
        }
        #[inline(always)]
        pub fn nearest(self) -> Self {
            Self(f64x2_nearest(self.0))
        }
        /// Flips the bits that are set in both `other` and `mask`.
        #[inline(always)]
        pub fn xor_masked(self, other: Self, mask: Mask) -> Self {
            Self(v128_xor(self.0, v128_and(other.0, mask.0)))
        }
        #[inline(always)]
        pub fn xor(self, other: Self) -> Self {
            Self(v128_xor(self.0, other.0))
        }
        #[cfg(target_feature = "relaxed-simd")]
        #[inline(always)]
        pub fn and(self, other: Self) -> Self {
            Self(v128_and(self.0, other.0))
        }
        /// Adds the doubles' bits as integers, modulo 2^64.
        #[cfg(target_feature = "relaxed-simd")]
        #[inline(always)]
        pub fn add_bits(self, other: Self) -> Self {
            Self(u64x2_add(self.0, other.0))
        }
        #[cfg(target_feature = "relaxed-simd")]
        #[inline(always)]
        pub fn shift_bits_right(self, places: u32) -> Self {
            Self(u64x2_shr(self.0, places))
        }
    }
}

#[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
mod backend {
    use core::array::from_fn;

    #[derive(Clone, Copy)]
    pub struct Lanes([f64; 2]);

    /// All ones or all zeros, in each lane.
    #[derive(Clone, Copy)]
    pub struct Mask([u64; 2]);

    impl Mask {
        pub fn one_hot<const N: usize>(indices: [u32; 2]) -> [Self; N] {
            let equal = |a: u64, b: u64| ((a ^ b).wrapping_sub(1) >> 63).wrapping_neg();
            from_fn(|position| Self(indices.map(|index| equal(index.into(), position as u64))))
        }
    }

    impl Lanes {
        pub fn new(values: [f64; 2]) -> Self {
            Self(values)
        }
        pub fn get(self) -> [f64; 2] {
            self.0
        }
        pub(super) fn plus(self, other: Self) -> Self {
            Self(from_fn(|i| self.0[i] + other.0[i]))
        }
        pub(super) fn minus(self, other: Self) -> Self {
            Self(from_fn(|i| self.0[i] - other.0[i]))
        }
        pub(super) fn times(self, other: Self) -> Self {
            Self(from_fn(|i| self.0[i] * other.0[i]))
        }
        pub fn mul_add(self, factor: Self, addend: Self) -> Self {
            Self(from_fn(|i| self.0[i].mul_add(factor.0[i], addend.0[i])))
        }
        pub fn nearest(self) -> Self {
            Self(self.0.map(f64::round_ties_even))
        }
        pub fn and(self, other: Self) -> Self {
            Self(from_fn(|i| f64::from_bits(self.0[i].to_bits() & other.0[i].to_bits())))
        }
        pub fn add_bits(self, other: Self) -> Self {
            Self(from_fn(|i| {
                f64::from_bits(self.0[i].to_bits().wrapping_add(other.0[i].to_bits()))
            }))
        }
        pub fn shift_bits_right(self, places: u32) -> Self {
            Self(self.0.map(|value| f64::from_bits(value.to_bits() >> places)))
        }
        pub fn xor(self, other: Self) -> Self {
            self.xor_masked(other, Mask([u64::MAX; 2]))
        }
        pub fn xor_masked(self, other: Self, mask: Mask) -> Self {
            Self(from_fn(|i| {
                f64::from_bits(self.0[i].to_bits() ^ (other.0[i].to_bits() & mask.0[i]))
            }))
        }
    }
}

impl Lanes {
    #[inline(always)]
    pub fn splat(value: f64) -> Self {
        Self::new([value; 2])
    }

    #[inline(always)]
    pub fn zero() -> Self {
        Self::splat(0.0)
    }
}

macro_rules! operator {
    ($name:ident, $method:ident, $backend:ident) => {
        impl $name for Lanes {
            type Output = Self;
            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                self.$backend(other)
            }
        }
    };
}

operator!(Add, add, plus);
operator!(Sub, sub, minus);
operator!(Mul, mul, times);
