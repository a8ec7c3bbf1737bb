//! Products, square roots, gcds and inverses against num-bigint.

mod common;

use common::{big, uint};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trapdoor_math::{ConcatenatingMul, MAX_MODULUS_BITS, gcd, square_root};

/// Often with runs of zeros or ones, which make the longest carries.
fn number() -> impl Strategy<Value = BigUint> {
    let run =
        (prop_oneof![any::<u8>(), Just(0), Just(0xff)], prop_oneof![3 => Just(1), 1 => 1..24usize]);
    let bytes = |runs: Vec<(u8, usize)>| {
        runs.iter().flat_map(|&(byte, count)| vec![byte; count]).collect::<Vec<u8>>()
    };
    prop::collection::vec(run, 0..60).prop_map(move |runs| BigUint::from_bytes_be(&bytes(runs)))
}

fn check_gcd_and_inverse(x: &BigUint, odd: &BigUint) {
    let (mut a, mut b) = (odd.clone(), x.clone());
    while b != BigUint::ZERO {
        (a, b) = (b.clone(), a % b);
    }
    let modulus = uint(odd).into_odd().unwrap();
    assert_eq!(big(&gcd::gcd(&uint(x), &modulus)), a);
    let expected = x.modinv(odd).filter(|inverse| *inverse != BigUint::ZERO);
    assert_eq!(gcd::invert(&uint(x), &modulus).as_ref().map(big), expected);
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn products_and_roots(x in number(), y in number()) {
        prop_assert_eq!(big(&uint(&x).concatenating_mul(uint(&y))), &x * &y);
        for value in [x.clone(), &x * &x, &x * &x + &x + &x] {
            prop_assert_eq!(big(&square_root(&uint(&value))), value.sqrt());
        }
    }

    #[test]
    fn gcds_and_inverses(x in number(), y in number(), shared in number()) {
        let [odd, shared] = [y, shared].map(|value| value * 2u8 + 3u8);
        check_gcd_and_inverse(&x, &odd);
        check_gcd_and_inverse(&(&x * &shared), &(&odd * &shared));
        let m = x + 2u8;
        prop_assert_eq!(gcd::invert_odd(&uint(&odd), &uint(&m)).as_ref().map(big), odd.modinv(&m));
        prop_assert!(gcd::invert_odd(&uint(&(odd + 1u8)), &uint(&m)).is_none());
    }
}

#[test]
fn gcds_and_inverses_at_the_extremes() {
    for (x, odd) in (0..70u8).flat_map(|x| (1..70u8).step_by(2).map(move |odd| (x, odd))) {
        check_gcd_and_inverse(&x.into(), &odd.into());
    }
    for bits in (64..=1024).step_by(64).chain([MAX_MODULUS_BITS]) {
        let (one, top) = (BigUint::from(1u8), BigUint::from(1u8) << (bits - 1));
        for odd in [&top + 1u8, &top * 2u8 - 1u8] {
            for x in [one.clone(), top.clone(), &odd - 1u8, &odd - 2u8, &odd / 3u8] {
                check_gcd_and_inverse(&x, &odd);
            }
        }
    }
}
