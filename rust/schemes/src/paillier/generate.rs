//! New keys from primes, and keys from other libraries' numbers.

use crypto_bigint::Resize;
use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, Uint, declassify, gcd, integer, square_root};

use super::factors::totients;
use super::{Factors, PrivateKey, PublicKey, Ring, Variant};
use crate::{Code, Result};

/// A private key's encoding, or `None` if the primes do not suit each other. They must be 3 mod 4,
/// and `orders` must hold a prime factor of p - 1 and of q - 1 for a subgroup key.
pub fn generate(
    variant: Variant,
    s: u32,
    primes: [Uint; 2],
    orders: Option<[Uint; 2]>,
    rng: &mut dyn CryptoRng,
) -> Option<Vec<u8>> {
    let secrets: Vec<Uint> = primes.iter().chain(orders.iter().flatten()).cloned().collect();
    let (ring, h) = ring_and_h(s, primes, orders, rng)?;
    let fields = PublicKey::fields(&ring, None, Some(&h).filter(|_| variant != Variant::Signing));
    Some(PrivateKey::encode(variant, variant.kind(false).encode(&fields), &secrets))
}

/// h is (-x^2)^(n^s) for a random x, or has order alpha_p alpha_q.
pub(super) fn ring_and_h(
    s: u32,
    primes: [Uint; 2],
    orders: Option<[Uint; 2]>,
    rng: &mut dyn CryptoRng,
) -> Option<(Ring, Uint)> {
    let totients = totients(&primes);
    let [p_half, q_half] = totients.each_ref().map(|totient| totient.wrapping_shr_vartime(1));
    // gcd(p - 1, q - 1) = 2 also keeps each alpha to its own side. Primes that fail are not a key.
    if !declassify(gcd::gcd(&q_half, &p_half.into_odd().into_option()?).is_one()) {
        return None;
    }
    let ring = Ring::new(&primes[0].concatenating_mul(&primes[1]), s)?;
    let cofactors = [0, 1].map(|side| match &orders {
        Some(orders) => Some(totients[side].div_rem(&orders[side].to_nz().into_option()?).0),
        None => Some(Uint::one()),
    });
    let factors = Factors::new(&ring, None, primes, orders)?;
    // Raising to q^s only permutes the negated squares modulo p, so it is left out.
    let x = ring.random_unit(rng);
    let y = ring.base.mul(&x, &x).neg_mod(ring.base.non_zero());
    let h = factors.lift([&y; 2], [cofactors[0].as_ref()?, cofactors[1].as_ref()?]);
    Some((ring, h))
}

/// The encoding of a standard key with s = 1 and no h: a private key if there are primes.
pub fn from_numbers(n: &Uint, g: Option<&Uint>, primes: Option<[Uint; 2]>) -> Result<Vec<u8>> {
    let variant = Variant::Standard;
    variant.check(n.bit_width(), 1, true)?;
    let ring = Ring::new(n, 1).ok_or_else(|| variant.kind(false).invalid("its modulus is even"))?;
    Code::InvalidKey
        .require(g.is_none_or(|g| g < ring.cipher.value()), "The key's g is not below n^2.")?;
    let g = g.filter(|g| **g != ring.embed(&Uint::one()));
    let public = variant.kind(false).encode(&PublicKey::fields(&ring, g, None));
    Ok(primes.map_or_else(
        || public.clone(),
        |primes| PrivateKey::encode(variant, public.clone(), &primes),
    ))
}

/// p and q from lambda, which divides (p - 1)(q - 1) and exceeds p + q: then p + q = n mod lambda + 1.
/// If it does not, the result is not a factorisation, and decoding the key says so.
pub fn recover_primes(n: &Uint, lambda: &Uint) -> [Uint; 2] {
    let remainder = lambda.to_nz().into_option().map_or(Uint::zero(), |lambda| n.rem(&lambda));
    let sum = remainder.resize_unchecked(n.bits_precision()).wrapping_add(Uint::one());
    let difference =
        square_root(&sum.concatenating_mul(&sum).wrapping_sub(integer::shift_left(n, 2)));
    [sum.wrapping_add(&difference), sum.wrapping_sub(&difference)]
        .map(|twice| twice.wrapping_shr_vartime(1))
}
