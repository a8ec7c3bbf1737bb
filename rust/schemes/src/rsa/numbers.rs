//! Integer arithmetic on keys. Only bit lengths and the verdicts that are returned leak.

use crypto_bigint::{Choice, CtEq, NonZero, Resize};
pub use trapdoor_math::gcd::invert_odd;
use trapdoor_math::{ConcatenatingMul, Uint, gcd};

/// The same value at the least precision.
pub fn trim(x: &Uint) -> Uint {
    x.resize_unchecked(x.bit_width().max(1))
}

pub fn multiply(x: &Uint, y: &Uint) -> Uint {
    x.concatenating_mul(y)
}

pub fn product(factors: &[Uint]) -> Uint {
    trim(&factors.iter().fold(Uint::one(), |product, factor| multiply(&product, factor)))
}

pub fn minus_one(x: &Uint) -> Uint {
    x.wrapping_sub(Uint::one())
}

pub fn non_zero(x: &Uint) -> NonZero<Uint> {
    x.to_nz().expect("divisors are not zero")
}

pub fn quotient(x: &Uint, divisor: &Uint) -> Uint {
    x.div_rem(&non_zero(divisor)).0
}

pub fn remainder(x: &Uint, divisor: &Uint) -> Uint {
    x.div_rem(&non_zero(divisor)).1
}

/// Requires `odd` to be odd.
pub fn gcd(x: &Uint, odd: &Uint) -> Uint {
    gcd::gcd(x, &odd.to_odd().expect("it is odd"))
}

/// 1/x modulo an odd number.
pub fn invert(x: &Uint, odd: &Uint) -> Option<Uint> {
    gcd::invert(x, &odd.to_odd().into_option()?)
}

pub fn all_equal(xs: &[Uint], ys: &[Uint]) -> Choice {
    xs.iter().zip(ys).fold(Choice::TRUE, |equal, (x, y)| equal & x.ct_eq(y))
}
