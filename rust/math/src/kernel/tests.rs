//! Both column types against num-bigint, at every change of limb width and on extreme limbs.

use chacha20::ChaCha8Rng;
use num_bigint::{BigInt, BigUint};
use rand_core::{Rng, SeedableRng};

use super::column::{Column, Fused, Plain};
use super::montgomery::{Montgomery, limb_shape};
use super::{Lanes, MAX_MODULUS_BITS};
use crate::{Uint, integer};

fn to_uint(value: &BigUint) -> Uint {
    integer::from_bytes(&value.to_bytes_be())
}

fn to_big(value: &Uint) -> BigUint {
    BigUint::from_bytes_be(&value.to_be_bytes())
}

/// The last length of each limb width, the first of the next, and every limb count up to 30.
fn lengths<C: Column>() -> Vec<u32> {
    let changes = (2..MAX_MODULUS_BITS).filter(|&bits| {
        let (here, next) = (limb_shape::<C>(bits), limb_shape::<C>(bits + 1));
        here.0 != next.0 || (here.1 != next.1 && here.1 < 30)
    });
    changes.flat_map(|bits| [bits, bits + 1]).chain([2, 3, 64, MAX_MODULUS_BITS]).collect()
}

/// Odd numbers of `bits` bits: all ones, nearly all zeros, limbs of each extreme, and random.
fn moduli(bits: u32, width: u32, rng: &mut ChaCha8Rng) -> Vec<BigUint> {
    let repeat = |limb: u64| (0..=bits / width).fold(BigUint::ZERO, |x, _| (x << width) + limb);
    let (all, half) = ((BigUint::from(1u8) << bits) - 1u8, 1 << (width - 1));
    let ends = BigUint::from(1u8) << (bits - 1) | BigUint::from(1u8);
    let random = to_big(&integer::random_bits(rng, bits));
    [all.clone(), BigUint::ZERO, repeat(half - 1), repeat(half), random]
        .map(|x| x & &all | &ends)
        .into()
}

fn value(limbs: &[Lanes], lane: usize, width: u32) -> BigInt {
    limbs.iter().rev().fold(BigInt::ZERO, |x, limb| (x << width) + limb.get()[lane] as i64)
}

fn check_products<C: Column, const BLOCK: usize>(spill: fn(u32) -> u64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for bits in lengths::<C>() {
        let (width, n) = limb_shape::<C>(bits);
        let largest = ((1u64 << (width - 1)) + spill(width)) as f64;
        let moduli = moduli(bits, width, rng);
        for (p, q) in moduli.iter().zip(moduli.iter().cycle().skip(1)) {
            let kernel =
                Montgomery::<C, BLOCK>::new([p, q].map(|x| to_uint(x).into_odd().unwrap()), bits);
            // Limbs of the largest size that the proof allows, below the modulus's top limb.
            let full = ((bits + 2) / width) as usize;
            let mut operand = |sign: &mut dyn FnMut(usize, &mut ChaCha8Rng) -> f64| -> Vec<Lanes> {
                (0..n)
                    .map(|i| Lanes::splat(if i < full { largest * sign(i, rng) } else { 0.0 }))
                    .collect()
            };
            let operands = [
                operand(&mut |_, _| 1.0),
                operand(&mut |_, _| -1.0),
                operand(&mut |i, _| [1.0, -1.0][i % 2]),
                operand(&mut |_, rng| [1.0, -1.0][rng.next_u32() as usize % 2]),
            ];
            for (i, j) in [(0, 0), (0, 1), (1, 1), (2, 2), (2, 0), (3, 3), (3, 1)] {
                let (x, y) = (&operands[i], &operands[j]);
                let mut results = vec![x.clone()];
                kernel.multiply(&mut results[0], y);
                if i == j {
                    results.push(x.clone());
                    kernel.square(&mut results[1]);
                }
                for (result, (lane, p)) in results.iter().flat_map(|r| [(r, (0, p)), (r, (1, q))]) {
                    let got = value(result, lane, width);
                    let excess = (&got << (width * n as u32))
                        - value(x, lane, width) * value(y, lane, width);
                    assert_eq!(excess % BigInt::from(p.clone()), BigInt::ZERO, "{bits} bits");
                    assert!(got.magnitude() * 10u8 <= p * 23u8, "{bits} bits: result too large");
                    assert!(result.iter().all(|limb| limb.get()[lane].abs() <= largest));
                }
            }
        }
    }
}

fn check_conversions<C: Column, const BLOCK: usize>() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for bits in lengths::<C>() {
        for p in moduli(bits, limb_shape::<C>(bits).0, rng) {
            // The second lane is far shorter than the limbs allow.
            let q = BigUint::from(3u8);
            let kernel =
                Montgomery::<C, BLOCK>::new([&p, &q].map(|x| to_uint(x).into_odd().unwrap()), bits);
            let long = to_big(&integer::random_bits(rng, 3 * bits + 70));
            for x in [BigUint::ZERO, BigUint::from(1u8), &p - 1u8, p.clone(), &p * &p - 1u8, long] {
                let mut residue = kernel.enter([&to_uint(&x); 2]);
                assert_eq!(kernel.leave(&residue).each_ref().map(to_big), [&x % &p, &x % &q]);
                kernel.square(&mut residue);
                kernel.scale(&mut residue, Lanes::new([2.0, 1.0]));
                assert_eq!(
                    kernel.leave(&residue).each_ref().map(to_big),
                    [&x * &x * 2u8 % &p, &x * &x % &q]
                );
            }
        }
    }
}

/// The inequality in each column type's comment, in exact arithmetic, for every length.
fn check_bound<C: Column>(spill: fn(u32) -> u64, holds: fn(u32, u128, u128) -> bool) {
    for bits in 2..=MAX_MODULUS_BITS {
        let (width, n) = limb_shape::<C>(bits);
        assert!(
            holds(width, n as u128, ((1u64 << (width - 1)) + spill(width)).into()),
            "{bits} bits"
        );
    }
}

fn fused_spill(width: u32) -> u64 {
    1 << (53 - width)
}

fn plain_spill(width: u32) -> u64 {
    (1 << (53 - 2 * width)) + 1
}

#[test]
fn columns_stay_exact_at_every_length() {
    check_bound::<Fused>(fused_spill, |w, n, limb| {
        2 * n * (limb * limb + (1 << (w - 1))) < 1 << (51 + w)
    });
    check_bound::<Plain>(plain_spill, |_, n, limb| 2 * n * limb * limb < 1 << 53);
}

#[test]
fn fused_products_of_extreme_limbs() {
    check_products::<Fused, 5>(fused_spill);
}

#[test]
fn plain_products_of_extreme_limbs() {
    check_products::<Plain, 6>(plain_spill);
}

#[test]
fn fused_conversions() {
    check_conversions::<Fused, 5>();
}

#[test]
fn plain_conversions() {
    check_conversions::<Plain, 6>();
}
