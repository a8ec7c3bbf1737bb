//! Key generation from primes that the caller found. They must be 3 mod 4, so that each
//! (p - 1) / 2 is odd.

use std::rc::Rc;

use crypto_bigint::{CtSelect, Resize};
use rand_core::CryptoRng;
use trapdoor_math::{Uint, declassify, integer};

use super::engine::Crt;
use super::numbers::{gcd, invert_odd, multiply, product, quotient, trim};
use super::shape::BATCH_EXPONENTS;
use super::{PrivateKey, PublicKey, Shape, Variant};
use crate::modulus;
use crate::{Code, Result};

const E: u64 = 65_537;

fn half_order(p: &Uint) -> Uint {
    p.wrapping_shr_vartime(1)
}

impl Shape {
    /// Gives each candidate in turn the first free place that it suits. Returns the primes taken,
    /// and the lengths of those still missing.
    pub fn select(self, candidates: &[Uint]) -> (Vec<Uint>, Vec<u32>) {
        let (mut taken, mut missing) = (Vec::new(), self.prime_lengths());
        // (p - 1) / 2 must be coprime to this.
        let mut avoided = match self.variant {
            Variant::Batch => BATCH_EXPONENTS[..self.batch_size as usize].iter().product(),
            Variant::Rebalanced | Variant::Rabin => 1,
            _ => E,
        }
        .into();
        for p in candidates {
            let Some(place) = missing.iter().position(|&length| length == p.bit_width()) else {
                continue;
            };
            // A prime that is turned down is never used, and all that are taken pass.
            if declassify(p.bit(0) & p.bit(1) & gcd(&half_order(p), &avoided).is_one()) {
                missing.remove(place);
                taken.push(p.clone());
                if self.variant == Variant::Rebalanced {
                    avoided = multiply(&avoided, &half_order(p));
                }
            }
        }
        (taken, missing)
    }

    /// Requires a checked shape.
    pub fn generate(self, candidates: &[Uint], rng: &mut dyn CryptoRng) -> Result<PrivateKey> {
        let unsuitable = || Code::InvalidArgument.error("These primes do not make such a key.");
        let (mut primes, missing) = self.select(candidates);
        if !missing.is_empty() {
            return Err(unsuitable());
        }
        let power = if self.variant == Variant::MultiPower { self.factors - 1 } else { 1 };
        if power > 1 && primes[0].bit_width() > primes[1].bit_width() {
            primes.swap(0, 1);
        }
        let halves: Vec<Uint> = primes.iter().map(half_order).collect();
        let lcm = halves.iter().fold(Uint::one(), |x, y| multiply(&x, &quotient(y, &gcd(&x, y))));
        let lambda = integer::shift_left(&lcm, 1);
        let with_inverse = |x: Uint| Some((invert_odd(&x, &lambda)?, x));
        let (d, e) = match self.variant {
            Variant::Rabin => Some((Uint::zero(), 2u64.into())),
            Variant::Batch => with_inverse(BATCH_EXPONENTS[0].into()),
            Variant::Rebalanced => {
                self.rebalanced_d(halves, rng).and_then(with_inverse).map(|(e, d)| (d, e))
            }
            _ => with_inverse(E.into()),
        }
        .ok_or_else(unsuitable)?;

        let n = (1..power).fold(product(&primes), |n, _| multiply(&n, &primes[0]));
        let public = PublicKey::new(Rc::new(modulus::checked(&trim(&n))?), &e, &[])?;
        let key = PrivateKey::new(public, power as u8, self.batch_size as u8, &d, &primes)?;
        key.verify(true, rng)?;
        Ok(key)
    }

    /// An odd d that is a random k-bit unit modulo each p - 1.
    fn rebalanced_d(self, halves: Vec<Uint>, rng: &mut dyn CryptoRng) -> Option<Uint> {
        let ends = integer::shift_left(&Uint::one(), self.exponent_bits - 1).bitor(&Uint::one());
        let mut exponents = Vec::new();
        while let Some(half) = halves.get(exponents.len()) {
            let exponent = integer::random_bits(rng, self.exponent_bits).bitor(&ends);
            // An exponent that is turned down is never used.
            if declassify(gcd(half, &exponent).is_one()) {
                exponents.push(exponent);
            }
        }
        let crt = Crt::new(halves)?;
        let d = crt.combine(&crt.ring.enter_each(&exponents)).resize_unchecked(self.bits);
        Some(d.wrapping_add(crt.n.as_ref()).ct_select(&d, d.bit(0)))
    }
}
