use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::product::Limbs;
use crate::kernel::Lanes;

fn value<const N: usize, const BITS: usize>(limbs: &Limbs<N, BITS>, lane: usize) -> BigInt {
    let limb = |index: usize| {
        let digit = limbs.0[index].get()[lane] * Limbs::<N, BITS>::weight(index, -1);
        assert_eq!(digit.fract(), 0.0);
        BigInt::from(digit as i64) << Limbs::<N, BITS>::position(index)
    };
    (0..N).map(limb).sum()
}

fn largest<const N: usize, const BITS: usize>(index: usize) -> f64 {
    1.005 * Limbs::<N, BITS>::weight(index + 1, 1) / 2.0
}

/// Limbs of this size: each fraction of the largest limb, rounded to a multiple of its weight.
fn limbs<const N: usize, const BITS: usize>(size: f64, fractions: &[f64]) -> Limbs<N, BITS> {
    Limbs(core::array::from_fn(|index| {
        let weight = Limbs::<N, BITS>::weight(index, 1);
        let limb =
            |fraction: f64| (size * fraction * largest::<N, BITS>(index) / weight).trunc() * weight;
        Lanes::new([limb(fractions[index]), limb(fractions[index].abs())])
    }))
}

fn check_products<const N: usize, const BITS: usize>(a: &[f64], b: &[f64]) {
    let p: BigInt = (BigInt::from(1) << BITS) - Limbs::<N, BITS>::GAP;
    let (x, y) = (limbs::<N, BITS>(3.0, a), limbs::<N, BITS>(4.0, b));
    let mut square = x.clone();
    square.square();
    for (product, factor) in [(&x * &y, &y), (square, &x)] {
        for lane in 0..2 {
            let expected = (value(&x, lane) * value(factor, lane) % &p + &p) % &p;
            let found = BigUint::from_bytes_be(&product.to_integer(lane).to_be_bytes());
            assert_eq!(BigInt::from(found), expected);
            assert!((0..N).all(|i| product.0[i].get()[lane].abs() <= largest::<N, BITS>(i)));
        }
    }
}

fn fractions() -> impl Strategy<Value = Vec<f64>> {
    let extreme = prop_oneof![0.9999..=1.0, -1.0..=-0.9999];
    let any = prop_oneof![Just(0.0), -1.0..=1.0];
    prop_oneof![prop::collection::vec(extreme, 24), prop::collection::vec(any, 24)]
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn products_are_exact_on_every_layout(a in fractions(), b in fractions()) {
        check_products::<6, 255>(&a, &b);
        check_products::<12, 255>(&a, &b);
        check_products::<12, 521>(&a, &b);
        check_products::<24, 521>(&a, &b);
    }
}

#[test]
fn the_largest_columns_fit() {
    fn check<const N: usize, const BITS: usize>() {
        let (weight, largest) = (Limbs::<N, BITS>::weight, largest::<N, BITS>);
        let wrap = Limbs::<N, BITS>::GAP as f64 * weight(N, -1);
        for k in 0..N {
            let term = |i| largest(i) * (if i > k { wrap } else { 1.0 }) * largest((N + k - i) % N);
            let column = 12.0 * (0..N).map(term).sum::<f64>();
            let room = if BITS / N > 32 { weight(k + 1, 1) } else { 4.0 * weight(k, 1) };
            assert!(column < room * 2f64.powi(51));
            assert!(k < N - 1 || column * wrap < 2f64.powi(52));
        }
    }
    check::<6, 255>();
    check::<12, 255>();
    check::<12, 521>();
    check::<24, 521>();
}

#[test]
fn values_next_to_a_multiple_of_p_leave_as_least_residues() {
    fn check<const N: usize, const BITS: usize>() {
        let p: BigInt = (BigInt::from(1) << BITS) - Limbs::<N, BITS>::GAP;
        for (top, low) in (-3..=3).flat_map(|top| (-80..=80).map(move |low| (top, low))) {
            let mut x = Limbs::<N, BITS>::small([low.into(); 2]);
            x.0[N - 1] = Lanes::splat(f64::from(top) * Limbs::<N, BITS>::weight(N, 1));
            let found = BigUint::from_bytes_be(&x.to_integer(0).to_be_bytes());
            assert_eq!(
                BigInt::from(found),
                (&p + i64::from(top) * Limbs::<N, BITS>::GAP + low) % &p
            );
        }
    }
    check::<6, 255>();
    check::<12, 255>();
    check::<12, 521>();
    check::<24, 521>();
}
