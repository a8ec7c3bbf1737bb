//! Shamir's fault check, for keys whose e is too long to check M^e = C with.
//!
//! The work is done modulo p r, for a secret prime r, and repeated modulo r alone. A fault passes
//! with a chance of about 1/r.

use crypto_bigint::Choice;
use rand_core::CryptoRng;
use trapdoor_math::Uint;
use trapdoor_math::prime::{PrimeSearch, PrimeShape};

use super::ring::{Crt, Element, Ring};
use crate::rsa::PrivateKey;
use crate::rsa::numbers::{minus_one, multiply, remainder, trim};

const CHECK_BITS: u32 = 64;

pub struct Guard {
    /// Modulo each p r.
    pub ring: Ring,
    /// Modulo r, once for each p.
    check: Ring,
    /// Each d_p mod r - 1.
    exponents: Vec<Uint>,
}

impl Guard {
    pub fn new(key: &PrivateKey, rng: &mut dyn CryptoRng) -> Self {
        let shape = PrimeShape::new(CHECK_BITS, false).expect("the length is in range");
        let r = PrimeSearch::new(shape).find_vartime(rng);
        Self {
            ring: Ring::new(key.primes.iter().map(|p| trim(&multiply(p, &r))).collect()),
            exponents: key.exponents.iter().map(|d| remainder(d, &minus_one(&r))).collect(),
            check: Ring::new(vec![r; key.primes.len()]),
        }
    }

    /// Whether x^e = c, at the price of several decryptions. Shamir's check only compares two
    /// copies of the key, so it misses a p or a d_p that was wrong before it was copied. This does not.
    pub fn is_root(&self, crt: &Crt, x: &Element, e: &Uint, c: &Element) -> Choice {
        let [x, c] = [x, c].map(|value| crt.ring.enter_each(&self.ring.leave(value)));
        crt.ring.equal(&crt.ring.pow_vartime(&x, e), &c)
    }

    /// Recombines the root `x` of `c`, and says whether all is well. The check modulo r starts from
    /// `c` itself, so it covers the blinding too; the second check covers the recombination.
    pub fn finish(&self, crt: &Crt, x: &Element, c: &Uint) -> (Uint, Choice) {
        let (check, primes, x) = (&self.check, &crt.ring, self.ring.leave(x));
        let m = crt.combine(&primes.enter_each(&x));
        let agrees = |ring: &Ring, expected: Element| ring.equal(&ring.enter_each(&x), &expected);
        let sound = agrees(check, check.pow(&check.enter(c), &self.exponents, CHECK_BITS))
            & agrees(primes, primes.enter(&m));
        (m, sound)
    }
}
