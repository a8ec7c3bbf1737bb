//! Powers and the CRT against num-bigint.

mod common;

use common::{big, uint};
use num_bigint::BigUint;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use trapdoor_math::{Crt, FixedBase, MAX_MODULUS_BITS, Moduli, Modulo, SplitBase};

fn number(max_bytes: usize) -> impl Strategy<Value = BigUint> {
    let byte = prop_oneof![4 => any::<u8>(), 1 => Just(0), 1 => Just(0xff)];
    prop::collection::vec(byte, 0..=max_bytes).prop_map(|bytes| BigUint::from_bytes_be(&bytes))
}

fn modulus() -> impl Strategy<Value = BigUint> {
    number(300).prop_map(|x| x * 2u8 + 3u8)
}

fn pair<S: Strategy>(strategy: impl Fn() -> S) -> [S; 2] {
    [strategy(), strategy()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 40, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn every_kind_of_power(m in pair(modulus), x in pair(|| number(700)), e in pair(|| number(200))) {
        let moduli = Moduli::new(m.each_ref().map(uint).each_ref()).unwrap();
        let base = moduli.enter(x.each_ref().map(uint).each_ref());
        let (exponents, bits) = (e.each_ref().map(uint), e[0].bits().max(e[1].bits()) as u32);
        let result = |power| moduli.leave(&power).each_ref().map(big);
        let expected = [0, 1].map(|i| x[i].modpow(&e[i], &m[i]));

        prop_assert_eq!(&result(moduli.pow(&base, exponents.each_ref(), bits)), &expected);
        prop_assert_eq!(&result(FixedBase::new(&moduli, &base, bits).pow(&moduli, exponents.each_ref())), &expected);
        let of_two = [0, 1].map(|i| BigUint::from(2u8).modpow(&e[i], &m[i]));
        prop_assert_eq!(result(moduli.pow_of_two(exponents.each_ref(), bits)), of_two);
    }

    #[test]
    fn products_of_powers(m in pair(modulus), terms in prop::collection::vec((number(100), pair(|| number(9))), 0..70)) {
        let moduli = Moduli::new(m.each_ref().map(uint).each_ref()).unwrap();
        let owned: Vec<_> = terms.iter().map(|(x, e)| (moduli.enter([&uint(x); 2]), e.each_ref().map(uint))).collect();
        let borrowed: Vec<_> = owned.iter().map(|(x, e)| (x, e.each_ref())).collect();
        let expected = [0, 1].map(|i| terms.iter().fold(BigUint::from(1u8), |y, (x, e)| y * x.modpow(&e[i], &m[i]) % &m[i]));
        prop_assert_eq!(moduli.leave(&moduli.multi_pow(&borrowed, 72)).each_ref().map(big), expected);
    }

    #[test]
    fn long_products_under_one_modulus(m in number(70).prop_map(|x| x * 2u8 + 3u8), terms in prop::collection::vec(pair(|| number(5)), 0..700)) {
        let modulo = Modulo::new(&uint(&m)).unwrap();
        let reduced: Vec<_> = terms.iter().map(|[x, _]| x.pow(20) % &m).collect();
        let (bases, exponents): (Vec<_>, Vec<_>) = reduced.iter().zip(&terms).map(|(x, [_, e])| (uint(x), uint(e))).unzip();
        let borrowed: Vec<_> = bases.iter().zip(&exponents).collect();
        let expected = reduced.iter().zip(&terms).fold(BigUint::from(1u8), |y, (x, [_, e])| y * x.modpow(e, &m) % &m);
        prop_assert_eq!(&big(&modulo.product_of_powers(&borrowed, 40)), &expected);
        prop_assert_eq!(big(&modulo.product_of_powers_vartime(&borrowed)), expected);
        prop_assert_eq!(big(&modulo.product(&bases)), reduced.iter().fold(BigUint::from(1u8), |y, x| y * x % &m));
    }

    #[test]
    fn one_fixed_base_across_both_lanes(m in modulus(), x in number(300), e in number(90)) {
        let modulo = Modulo::new(&uint(&m)).unwrap();
        let table = SplitBase::new(&modulo, &uint(&x), e.bits() as u32);
        prop_assert_eq!(big(&table.pow(&modulo, &uint(&e))), x.modpow(&e, &m));
    }

    #[test]
    fn crt_undoes_reduction([p, q] in pair(modulus), x in number(700)) {
        let crt = Crt::new(&uint(&p), &uint(&q));
        prop_assert_eq!(crt.is_some(), q.modinv(&p).is_some());
        if let Some(crt) = crt {
            prop_assert_eq!(big(&crt.combine(&crt.moduli.leave(&crt.split(&uint(&x))))), x % (p * q));
        }
    }
}

#[test]
fn refuses_moduli_that_are_even_or_out_of_range() {
    let limit = BigUint::from(1u8) << MAX_MODULUS_BITS;
    for modulus in [BigUint::ZERO, BigUint::from(1u8), BigUint::from(10u8), &limit + 1u8] {
        assert!(Moduli::new([&uint(&modulus), &uint(&BigUint::from(7u8))]).is_none());
    }
    assert!(Moduli::twice(&uint(&(limit - 1u8))).is_some());
}
