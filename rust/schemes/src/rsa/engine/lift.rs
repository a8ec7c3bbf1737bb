//! Multi-power keys, n = p^j q: a root modulo p and q, then Hensel's lifting to p^j.

use trapdoor_math::Uint;

use super::ring::{Element, Ring};
use crate::rsa::PrivateKey;
use crate::rsa::numbers::minus_one;

pub struct Lift {
    /// Modulo p and q.
    pub primes: Ring,
    /// 1/e modulo p^j and q.
    e_inverse: Element,
}

impl Lift {
    pub fn new(key: &PrivateKey, ring: &Ring) -> Option<Self> {
        let e_inverse = ring.invert(&ring.enter(&key.public().e))?;
        Some(Self { primes: Ring::new(key.primes.clone()), e_inverse })
    }

    /// The e-th root of a unit of `ring`, which is modulo p^j and q.
    pub fn root(&self, key: &PrivateKey, ring: &Ring, c: &Element) -> Element {
        let exponents: Vec<Uint> = key.exponents.iter().map(minus_one).collect();
        let base = self.primes.enter_each(&ring.leave(c));
        let k = self.primes.pow(&base, &exponents, key.exponent_bits);
        let k = ring.enter_each(&self.primes.leave(&k));
        // K = C^(d - 1) = M^(1 - e) mod p, so K / e is the inverse of the derivative of M^e.
        let slope = ring.mul(&k, &self.e_inverse);
        let mut m = ring.mul(&k, c);
        // Each step gains one power of p. Modulo q the error is already zero.
        for _ in 1..key.power {
            let error = ring.sub(&ring.pow_vartime(&m, &key.public().e), c);
            m = ring.sub(&m, &ring.mul(&error, &slope));
        }
        m
    }
}
