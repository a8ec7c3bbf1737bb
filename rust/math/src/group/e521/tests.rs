use num_bigint::{BigInt, BigUint};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::product::Limbs;
use crate::kernel::Lanes;

fn value<const N: usize>(limbs: &Limbs<N>, lane: usize) -> BigInt {
    let limb = |index: usize| {
        let digit = limbs.0[index].get()[lane] * Limbs::<N>::weight(index, -1);
        assert_eq!(digit.fract(), 0.0);
        BigInt::from(digit as i64) << Limbs::<N>::position(index)
    };
    (0..N).map(limb).sum()
}

fn largest<const N: usize>(index: usize) -> f64 {
    1.001 * Limbs::<N>::weight(index + 1, 1) / 2.0
}

/// Limbs of size 4: each fraction of the largest limb, rounded to a multiple of its weight.
fn limbs<const N: usize>(fractions: &[f64]) -> Limbs<N> {
    Limbs(core::array::from_fn(|index| {
        let weight = Limbs::<N>::weight(index, 1);
        let limb = |fraction: f64| (4.0 * fraction * largest::<N>(index) / weight).trunc() * weight;
        Lanes::new([limb(fractions[index]), limb(fractions[index].abs())])
    }))
}

fn check_products<const N: usize>(a: &[f64], b: &[f64]) {
    let p: BigInt = (BigInt::from(1) << 521) - 1;
    let (x, y) = (limbs::<N>(a), limbs::<N>(b));
    let mut square = x.clone();
    square.square();
    for (product, factor) in [(&x * &y, &y), (square, &x)] {
        for lane in 0..2 {
            let expected = (value(&x, lane) * value(factor, lane) % &p + &p) % &p;
            let found = BigUint::from_bytes_be(&product.to_integer(lane).to_be_bytes());
            assert_eq!(BigInt::from(found), expected);
            assert!((0..N).all(|i| product.0[i].get()[lane].abs() <= largest::<N>(i)));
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
    fn products_are_exact_on_both_layouts(a in fractions(), b in fractions()) {
        check_products::<12>(&a, &b);
        check_products::<24>(&a, &b);
    }
}

#[test]
fn the_largest_columns_fit() {
    fn column<const N: usize>(k: usize) -> f64 {
        let wrap = |i| if i > k { Limbs::<N>::weight(N, -1) } else { 1.0 };
        (0..N).map(|i| 16.0 * largest::<N>(i) * wrap(i) * largest::<N>((N + k - i) % N)).sum()
    }
    assert!((0..12).all(|k| column::<12>(k) < Limbs::<12>::weight(k + 1, 1) * 2f64.powi(51)));
    assert!((0..24).all(|k| column::<24>(k) < Limbs::<24>::weight(k, 1) * 2f64.powi(53)));
}

#[test]
fn values_next_to_a_multiple_of_p_leave_as_least_residues() {
    fn check<const N: usize>() {
        let p: BigInt = (BigInt::from(1) << 521) - 1;
        for (top, low) in (-3..=3).flat_map(|top| (-5..=5).map(move |low| (top, low))) {
            let mut x = Limbs::<N>::small([low.into(); 2]);
            x.0[N - 1] = Lanes::splat(f64::from(top) * Limbs::<N>::weight(N, 1));
            let found = BigUint::from_bytes_be(&x.to_integer(0).to_be_bytes());
            assert_eq!(BigInt::from(found), (&p + top + low) % &p);
        }
    }
    check::<12>();
    check::<24>();
}
