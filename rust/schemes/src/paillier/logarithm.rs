//! Discrete logarithms of numbers that are 1 modulo b, where b is n, p or q.

use crypto_bigint::{Choice, NonZero};
use trapdoor_math::{ConcatenatingMul, Uint};

/// s! log(u) / b mod b^s, where log is the series x - x^2/2 + ... in x = u - 1, and `modulus` is
/// b^(s+1). It turns products into sums, so the ratio of two is a discrete logarithm. For s = 1 it is
/// Paillier's L. The choice says whether u is 1 modulo b: otherwise the value means nothing.
pub fn scaled_log(u: &Uint, b: &NonZero<Uint>, modulus: &NonZero<Uint>, s: u32) -> (Uint, Choice) {
    let factorial: u64 = (1..=u64::from(s)).product();
    let constant = |value: u64| Uint::from(value).rem(modulus);
    let x = u.sub_mod(&constant(1), modulus);
    let series = match s {
        1 => x.clone(),
        _ => (1..=u64::from(s)).rev().fold(constant(0), |inner, k| {
            constant(factorial / k).sub_mod(&inner, modulus).concatenating_mul(&x).rem(modulus)
        }),
    };
    (series.div_rem(b).0, x.rem(b).is_zero())
}
