//! The primes of n from e and d alone, by Miller's method: e d - 1 is a multiple of every unit's
//! order, so a random unit's powers often pass through a square root of 1 that splits n.

use crypto_bigint::{CtAssign, CtLt};
use rand_core::CryptoRng;
use trapdoor_math::{Uint, declassify, integer};

use crate::rsa::PublicKey;
use crate::rsa::numbers::{gcd, minus_one, multiply, quotient, remainder, trim};
use crate::rsa::shape::MAX_PRIMES;

/// Each round tries two bases, and each base parts two given primes at least half of the time.
const MAX_ROUNDS: u32 = 32;

/// The primes, the largest first. Leaks their lengths and the number of rounds, which is random.
pub fn primes_vartime(key: &PublicKey, d: &Uint, rng: &mut dyn CryptoRng) -> Option<Vec<Uint>> {
    let (moduli, n) = (&key.modulus.lanes, key.modulus.value());
    if !(2..=key.modulus.bits()).contains(&d.bit_width()) {
        return None;
    }
    let order = minus_one(&multiply(&key.e, &trim(d)));
    // No round would ever part a repeated prime, but it divides the order. Valid keys all pass.
    if !declassify(gcd(&order, n).is_one()) {
        return None;
    }
    let twos = order.trailing_zeros();
    let odd_part = order.shr(twos);
    let mut factors = vec![n.clone()];
    for _ in 0..MAX_ROUNDS {
        // This tells only whether the random bases so far were lucky.
        if factors.iter().all(|p| declassify(remainder(&order, &minus_one(p)).is_zero())) {
            return Some(sorted(factors));
        }
        let bases = [(); 2].map(|()| integer::random_bits(rng, key.modulus.bits() + 128));
        let base = moduli.enter(bases.each_ref());
        let mut power = moduli.pow(&base, [&odd_part; 2], order.bits_precision());
        let mut roots = moduli.leave(&power);
        // The count is the same for all but one key in 2^60 or so.
        for _ in 0..twos.max(64) {
            moduli.square_assign(&mut power, 1);
            for (root, square) in roots.iter_mut().zip(moduli.leave(&power)) {
                root.ct_assign(&square, !square.is_one());
            }
        }
        // Valid keys all pass.
        if !declassify(moduli.leave(&power)[0].is_one()) || factors.len() > MAX_PRIMES as usize {
            return None;
        }
        for root in &roots {
            for index in 0..factors.len() {
                let part = trim(&gcd(&minus_one(root), &factors[index]));
                let rest = trim(&quotient(&factors[index], &part));
                // Whether this base was lucky.
                if !declassify(part.is_one() | rest.is_one()) {
                    factors[index] = part;
                    factors.push(rest);
                }
            }
        }
    }
    None
}

/// So that the same key always gets the same encoding. The order before this was random.
fn sorted(mut primes: Vec<Uint>) -> Vec<Uint> {
    for end in (1..primes.len()).rev() {
        for index in 0..end {
            if declassify(primes[index].ct_lt(&primes[index + 1])) {
                primes.swap(index, index + 1);
            }
        }
    }
    primes
}
