//! The dealer, who sees the whole key.

use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, SplitBase, Uint, integer};

use super::trustees::{Trustees, factorial};
use crate::paillier::generate::ring_and_h;
use crate::paillier::{PublicKey, Variant};
use crate::{Code, Result};

/// The encoding of each trustee's share, from two safe primes. A purpose makes an election's key.
pub fn deal(
    s: u32,
    primes: [Uint; 2],
    count: usize,
    threshold: usize,
    purpose: &[u8],
    rng: &mut dyn CryptoRng,
) -> Result<Vec<Vec<u8>>> {
    Trustees::check(count, threshold)?;
    let unsuitable = || Code::InvalidKey.error("The primes are not distinct safe primes.");
    let order =
        primes[0].wrapping_shr_vartime(1).concatenating_mul(primes[1].wrapping_shr_vartime(1));
    let (ring, h) = ring_and_h(s, primes, None, rng).ok_or_else(unsuitable)?;

    // d = 0 mod p'q' and 1 mod n^s, shared modulo n^s p'q'.
    let modulus =
        ring.plain.value().concatenating_mul(&order).into_nz().expect("no factor is zero");
    let d = order.concatenating_mul(ring.plain.invert(&order).ok_or_else(unsuitable)?);
    let mut coefficients: Vec<Uint> =
        (1..threshold).map(|_| integer::random_below(rng, &modulus)).collect();
    coefficients.push(d);
    let evaluate = |x: u64| {
        let step = |sum: Uint, coefficient| {
            sum.concatenating_mul(Uint::from(x)).concatenating_add(coefficient).rem(&modulus)
        };
        coefficients.iter().fold(Uint::zero(), step)
    };
    let secrets: Vec<Uint> = (1..=count as u64).map(evaluate).collect();

    let root = integer::random_below(rng, ring.cipher.non_zero());
    let (v, delta) = (ring.cipher.mul(&root, &root), factorial(count));
    let table = SplitBase::new(&ring.cipher, &v, ring.cipher.bits() + delta.bit_width());
    let keys =
        secrets.iter().map(|secret| table.pow(&ring.cipher, &secret.concatenating_mul(&delta)));

    let variant = if purpose.is_empty() { Variant::Threshold } else { Variant::Election };
    let mut fields = PublicKey::fields(&ring, None, Some(&h));
    fields.extend([purpose.to_vec(), vec![threshold as u8]]);
    fields.extend([v].into_iter().chain(keys).map(|value| ring.cipher.encode(&value)));
    let public = variant.kind(false).encode(&fields);
    let share = |(index, secret)| {
        variant.kind(true).encode(&[&public[..], &[index], &ring.cipher.encode(secret)])
    };
    Ok((1..).zip(&secrets).map(share).collect())
}
