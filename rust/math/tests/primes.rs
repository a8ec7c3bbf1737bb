mod common;

use chacha20::ChaCha8Rng;
use common::{big, uint};
use num_bigint::BigUint;
use rand_core::SeedableRng;
use trapdoor_math::prime::{PrimeSearch, PrimeShape, is_probable_prime_vartime};

fn passes_fermat(x: &BigUint) -> bool {
    [3u8, 5, 7, 11]
        .iter()
        .all(|&base| BigUint::from(base).modpow(&(x - 1u8), x) == BigUint::from(1u8))
}

#[test]
fn finds_primes_of_the_stated_shape() {
    let rng = &mut ChaCha8Rng::seed_from_u64(3);
    for (bits, safe) in
        [(64, false), (64, true), (65, true), (257, true), (512, true), (1024, false)]
    {
        let prime = big(&PrimeSearch::new(PrimeShape::new(bits, safe).unwrap()).find_vartime(rng));
        assert_eq!((&prime >> (bits - 3), &prime % 4u8), (7u8.into(), 3u8.into()));
        assert!(passes_fermat(&prime) && (!safe || passes_fermat(&(&prime >> 1))));
    }
}

#[test]
fn primes_of_one_search_are_far_apart_and_take_about_the_expected_trials() {
    let rng = &mut ChaCha8Rng::seed_from_u64(4);
    let shape = PrimeShape::new(256, true).unwrap();
    let mut search = PrimeSearch::new(shape);
    let mut primes: Vec<_> = (0..100).map(|_| big(&search.find_vartime(rng))).collect();
    primes.sort();
    assert!(primes.windows(2).all(|pair| (&pair[1] - &pair[0]).bits() > 200));
    let ratio = f64::from(search.take_trials()) / 100.0 / shape.expected_trials();
    assert!((0.7..1.3).contains(&ratio), "{ratio}");
}

#[test]
fn miller_rabin_agrees_with_trial_division_and_sees_through_pseudoprimes() {
    let rng = &mut ChaCha8Rng::seed_from_u64(5);
    let mut test = |x: u128| is_probable_prime_vartime(&uint(&x.into()), 20, rng);
    for x in 0..2100 {
        assert_eq!(test(x), x > 1 && (2..x).all(|d| x % d != 0), "{x}");
    }
    // A Carmichael number, and strong pseudoprimes to the first 4 and the first 9 prime bases.
    for composite in [1171 * 2341 * 3511, 151 * 751 * 28351, 149_491 * 747_451 * 34_233_211] {
        assert!(!test(composite));
    }
    assert!(test((1 << 127) - 1) && test((1 << 64) - (1 << 32) + 1));
}

#[test]
fn refuses_sizes_out_of_range() {
    assert!(PrimeShape::new(63, false).is_none() && PrimeShape::new(8193, true).is_none());
}

#[test]
fn finds_a_fresh_factor_of_p_minus_one_with_each_prime() {
    let rng = &mut ChaCha8Rng::seed_from_u64(6);
    let mut search =
        PrimeSearch::new(PrimeShape::new(512, false).unwrap().with_factor(256).unwrap());
    let factors = [(); 2].map(|()| {
        let (prime, factor) = (big(&search.find_vartime(rng)), big(search.factor().unwrap()));
        assert_eq!(
            (&prime >> 509, &prime % 4u8, &prime % &factor, factor.bits()),
            (7u8.into(), 3u8.into(), 1u8.into(), 256)
        );
        assert!(passes_fermat(&prime) && passes_fermat(&factor));
        factor
    });
    assert_ne!(factors[0], factors[1]);
}
