//! Both column types against num-bigint, at every change of limb width and on extreme limbs.

use chacha20::ChaCha8Rng;
use num_bigint::{BigInt, BigUint};
use rand_core::{Rng, SeedableRng};

use super::column::{Column, Fused, Plain};
use super::montgomery::{Montgomery, limb_shape, terms};
use super::{FUSED_BLOCK, Lanes, MAX_MODULUS_BITS, PLAIN_BLOCK};
use crate::{Uint, integer};

fn to_uint(value: &BigUint) -> Uint {
    integer::from_bytes(&value.to_bytes_be())
}

fn to_big(value: &Uint) -> BigUint {
    BigUint::from_bytes_be(&value.to_be_bytes())
}

/// Lengths with their number of digits: the last of each limb width, the first of the next, and every
/// limb count up to 24.
fn shapes<C: Column>() -> impl Iterator<Item = (u32, usize)> {
    [1, 2].into_iter().flat_map(|digits| {
        let longest = MAX_MODULUS_BITS / digits as u32;
        let changes = (2..longest).filter(move |&bits| {
            let (here, next) = (limb_shape::<C>(bits, digits), limb_shape::<C>(bits + 1, digits));
            here.0 != next.0 || (here.1 != next.1 && here.1 < 24)
        });
        changes
            .flat_map(|bits| [bits, bits + 1])
            .chain([2, 3, 64, 2048, longest])
            .map(move |bits| (bits, digits))
    })
}

/// Odd numbers of `bits` bits: all ones, nearly all zeros, limbs of each extreme, and random.
fn extremes(bits: u32, width: u32, rng: &mut ChaCha8Rng) -> Vec<BigUint> {
    let repeat = |limb: u64| (0..=bits / width).fold(BigUint::ZERO, |x, _| (x << width) + limb);
    let (all, half) = ((BigUint::from(1u8) << bits) - 1u8, 1 << (width - 1));
    let ends = BigUint::from(1u8) << (bits - 1) | BigUint::from(1u8);
    let random = to_big(&integer::random_bits(rng, bits));
    [all.clone(), BigUint::ZERO, repeat(half - 1), repeat(half), random]
        .map(|x| x & &all | &ends)
        .into()
}

fn kernel<C: Column, const BLOCK: usize>(
    bases: [&BigUint; 2],
    bits: u32,
    digits: usize,
) -> Montgomery<C, BLOCK> {
    Montgomery::new(bases.map(|x| to_uint(x).into_odd().unwrap()), bits, digits)
}

fn check_products<C: Column, const BLOCK: usize>(spill: fn(u32) -> u64) {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    for (bits, digits) in shapes::<C>() {
        let (width, n) = limb_shape::<C>(bits, digits);
        let largest = ((1u64 << (width - 1)) + spill(width)) as f64;
        let digit = |limbs: &[Lanes], lane: usize| {
            limbs.iter().rev().fold(BigInt::ZERO, |x, limb| (x << width) + limb.get()[lane] as i64)
        };
        let bases = extremes(bits, width, rng);
        for (p, q) in bases.iter().zip(bases.iter().cycle().skip(1)) {
            let kernel = kernel::<C, BLOCK>([p, q], bits, digits);
            // Limbs of the largest size that the proof allows, below the modulus's top limb.
            let full = ((bits + 2) / width) as usize;
            let mut operand = |sign: &mut dyn FnMut(usize, &mut ChaCha8Rng) -> f64| -> Vec<Lanes> {
                (0..digits * n)
                    .map(|i| Lanes::splat(if i % n < full { largest * sign(i, rng) } else { 0.0 }))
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
                    let base = BigInt::from(p.clone());
                    let value = |limbs: &[Lanes]| {
                        limbs
                            .rchunks(n)
                            .fold(BigInt::ZERO, |sum, limbs| sum * &base + digit(limbs, lane))
                    };
                    let excess = (value(result) << (width * n as u32)) - value(x) * value(y);
                    assert_eq!(
                        excess % base.pow(digits as u32),
                        BigInt::ZERO,
                        "{bits} bits, {digits} digits"
                    );
                    assert!(
                        result.chunks(n).all(|limbs| *digit(limbs, lane).magnitude() < p * 3u8),
                        "{bits} bits: too large"
                    );
                    assert!(result.iter().all(|limb| limb.get()[lane].abs() <= largest));
                }
            }
        }
    }
}

fn check_conversions<C: Column, const BLOCK: usize>() {
    let rng = &mut ChaCha8Rng::seed_from_u64(2);
    for (bits, digits) in shapes::<C>() {
        let width = limb_shape::<C>(bits, digits).0;
        for (base, long) in
            extremes(bits, width, rng).iter().zip(extremes(3 * bits + 200, width, rng).iter().rev())
        {
            // The second lane is far shorter than the limbs allow.
            let kernel = kernel::<C, BLOCK>([base, &BigUint::from(3u8)], bits, digits);
            let (p, q) = (base.pow(digits as u32), BigUint::from(3u8).pow(digits as u32));
            for x in [
                BigUint::ZERO,
                BigUint::from(1u8),
                base.clone(),
                &p - 1u8,
                &p * &p - 1u8,
                long.clone(),
            ] {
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
fn check_bound<C: Column>(spill: fn(u32) -> u64, holds: fn(u128, u128) -> bool) {
    for (bits, digits) in [1, 2]
        .into_iter()
        .flat_map(|digits| (2..=MAX_MODULUS_BITS / digits).map(move |bits| (bits, digits as usize)))
    {
        let (width, n) = limb_shape::<C>(bits, digits);
        // One more term stands for the top limb's excess in `enter`.
        assert!(
            holds(terms(n, digits) as u128 + 1, ((1u64 << (width - 1)) + spill(width)).into()),
            "{bits} bits"
        );
    }
}

fn fused_spill(_: u32) -> u64 {
    1 << 11
}

fn plain_spill(width: u32) -> u64 {
    (1 << (53 - 2 * width)) + 1
}

#[test]
fn columns_stay_exact_at_every_length() {
    check_bound::<Fused>(fused_spill, |terms, limb| {
        3 * limb * limb < 1 << 102
            && terms * (((limb * limb) >> 51) + 1 + (1 << 50)) < (1 << 62) - (1 << 50)
    });
    check_bound::<Plain>(plain_spill, |terms, limb| terms * limb * limb < 1 << 53);
}

#[test]
fn fused_products_of_extreme_limbs() {
    check_products::<Fused, FUSED_BLOCK>(fused_spill);
}

#[test]
fn plain_products_of_extreme_limbs() {
    check_products::<Plain, PLAIN_BLOCK>(plain_spill);
}

#[test]
fn fused_conversions() {
    check_conversions::<Fused, FUSED_BLOCK>();
}

#[test]
fn plain_conversions() {
    check_conversions::<Plain, PLAIN_BLOCK>();
}
