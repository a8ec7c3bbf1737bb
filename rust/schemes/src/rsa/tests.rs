//! Fault injection, and the state of the private operation. The hooks exist only in this build.

use std::cell::Cell;

use chacha20::ChaCha20Rng;
use crypto_bigint::Resize;
use num_bigint::BigUint;
use rand_core::SeedableRng;
use trapdoor_math::prime::{PrimeSearch, PrimeShape};
use trapdoor_math::{Moduli, Pair, Uint};

use super::{Padding, PrivateKey, Shape, SignatureScheme, Variant};
use crate::{Code, Result};

thread_local! {
    /// How many more values pass before one is corrupted. Negative once that has happened.
    static COUNTDOWN: Cell<i64> = const { Cell::new(-1) };
}

fn is_due() -> bool {
    COUNTDOWN.replace(COUNTDOWN.get() - 1) == 0
}

/// Corrupts one lane, the fault that factors n.
pub fn strike_pair(moduli: &Moduli, pair: &mut Pair) {
    for factors in [[3u8, 1], [1, 3]] {
        if is_due() {
            moduli.mul_assign(pair, &moduli.enter(factors.map(Uint::from).each_ref()));
        }
    }
}

/// Clears the lowest bit that is set, so that the value stays in range.
pub fn strike_integer(value: &mut Uint) {
    if is_due() {
        *value = value.bitand(&value.wrapping_sub(Uint::one())).resize(value.bits_precision());
    }
}

const SHAPES: [(Variant, u32); 9] = [
    (Variant::Standard, 2),
    (Variant::MultiPrime, 3),
    (Variant::MultiPrime, 4),
    (Variant::MultiPower, 3),
    (Variant::MultiPower, 4),
    (Variant::Rebalanced, 2),
    (Variant::Rebalanced, 3),
    (Variant::Batch, 2),
    (Variant::Rabin, 2),
];

fn key((variant, factors): (Variant, u32), rng: &mut ChaCha20Rng) -> PrivateKey {
    let batch_size = if variant == Variant::Batch { 3 } else { 0 };
    let exponent_bits = if variant == Variant::Rebalanced { 96 } else { 0 };
    let shape =
        Shape { variant, bits: 643, factors, batch_size, exponent_bits }.checked(true).unwrap();
    let mut primes = Vec::new();
    while let Some(&bits) = shape.select(&primes).1.first() {
        primes.push(PrimeSearch::new(PrimeShape::new(bits, false).unwrap()).find_vartime(rng));
    }
    let key = shape.generate(&primes, rng).unwrap();
    assert!(key.variant() == variant && key.factor_count() == factors);
    assert_eq!(key.public().modulus.bits(), 643);
    key
}

/// Corrupts each value of `operation` in turn, on a key in use and on a fresh one. Only the right
/// result may come out, and the key must work afterwards.
fn strike_everywhere(key: &PrivateKey, mut operation: impl FnMut(&PrivateKey) -> Result<bool>) {
    for fresh in [false, true] {
        let (mut key, mut caught) = (PrivateKey::decode(&key.encode()).unwrap(), 0);
        for position in 0.. {
            assert_eq!(operation(&key), Ok(true), "the key works after fault {position}");
            if fresh {
                key = PrivateKey::decode(&key.encode()).unwrap();
            }
            COUNTDOWN.set(position);
            let mut results = vec![operation(&key)];
            let struck = COUNTDOWN.replace(-1) < 0;
            // A fault in what is cached may show only in the next operation.
            results.push(operation(&key));
            for result in results {
                match result {
                    Ok(right) => assert!(right, "fault {position} released a wrong result"),
                    Err(error) => {
                        assert_eq!(error.code, Code::FaultDetected, "fault {position}");
                        caught += 1;
                    }
                }
            }
            if !struck {
                break;
            }
        }
        assert!(caught >= 20, "only {caught} faults were caught");
    }
}

fn integer(value: &Uint) -> BigUint {
    BigUint::from_bytes_be(&value.to_be_bytes())
}

#[test]
fn no_fault_releases_a_wrong_root() {
    let rng = &mut ChaCha20Rng::seed_from_u64(1);
    for shape in SHAPES {
        let key = key(shape, rng);
        let (n, c) = (integer(key.public().modulus.value()), Uint::from(1_234_567u64.pow(2)));
        let jobs: Vec<_> = (0..key.publics.len()).map(|slot| (slot, &c)).collect();
        strike_everywhere(&key, |key| {
            let roots = key.roots(&jobs, rng)?;
            let powers = roots
                .iter()
                .zip(&key.publics)
                .map(|(m, key)| integer(m).modpow(&integer(&key.e), &n));
            Ok(powers.eq(jobs.iter().map(|_| integer(&c))))
        });
    }
}

#[test]
fn no_fault_releases_a_wrong_message_or_signature() {
    let rng = &mut ChaCha20Rng::seed_from_u64(2);
    let padding = Padding::named("saep+", "", "").unwrap();
    let scheme = SignatureScheme { is_pss: true, hash: "", mgf1: "", salt_length: None };
    // The paddings are the same for every shape but Rabin's.
    for shape in [(Variant::Standard, 2), (Variant::Rabin, 2)] {
        let key = key(shape, rng);
        let sealed = key.public().encrypt(padding, b"", &[b"hello"], rng).unwrap().remove(0);
        strike_everywhere(&key, |key| {
            Ok(key.decrypt(padding, b"", &[(0, &sealed)], rng)?.remove(0)? == b"hello")
        });
        if shape.0 != Variant::Rabin {
            strike_everywhere(&key, |key| {
                key.public().verify(&scheme, b"hello", &key.sign(0, &scheme, b"hello", rng)?)
            });
        }
    }
}

/// Damage to the key itself is there before any table is built from it, and outlasts them all.
#[test]
fn a_damaged_key_releases_nothing() {
    let rng = &mut ChaCha20Rng::seed_from_u64(4);
    for shape in SHAPES {
        let (encoding, c) = (key(shape, rng).encode(), Uint::from(49u8));
        for (in_use, in_prime) in [(false, false), (false, true), (true, false)] {
            let mut key = PrivateKey::decode(&encoding).unwrap();
            if in_use {
                key.roots(&[(0, &c)], rng).unwrap();
            }
            // A batch key works its exponents out from its primes.
            let in_prime = in_prime || shape.0 == Variant::Batch;
            let number = if in_prime { &mut key.primes[1] } else { &mut key.exponents[1] };
            number.as_mut_words()[0] ^= 1 << 20;
            for _ in 0..3 {
                let code = key.roots(&[(0, &c)], rng).map_err(|error| error.code);
                assert_eq!(code, Err(Code::FaultDetected));
            }
        }
    }
}

/// Unblinded, a Rabin key would always give the root that is itself a square.
#[test]
fn blinding_is_applied_and_outlives_its_renewal() {
    let rng = &mut ChaCha20Rng::seed_from_u64(3);
    let (key, c) = (key((Variant::Rabin, 2), rng), Uint::from(49u8));
    let n = integer(key.public().modulus.value());
    let mut roots: Vec<_> =
        (0..600).map(|_| integer(&key.roots(&[(0, &c)], rng).unwrap()[0])).collect();
    assert!(roots.iter().all(|root| root * root % &n == integer(&c)));
    roots.sort();
    roots.dedup();
    assert!(roots.len() > 1);
}
