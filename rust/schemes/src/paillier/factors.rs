//! What knowing p and q allows: plaintexts, n-th roots and quick encryptions of zero, by the CRT.

use crypto_bigint::{Choice, CtEq, NonZero};
use trapdoor_math::{ConcatenatingMul, Crt, Moduli, Uint, declassify, gcd};

use super::Ring;
use super::logarithm::scaled_log;

pub struct Factors {
    pub primes: [Uint; 2],
    /// What sends every encryption of zero to 1: p - 1 and q - 1, or alpha_p and alpha_q.
    orders: [Uint; 2],
    s: u32,
    /// Modulo p^s and q^s.
    pub plain: Crt,
    /// Modulo p^(s+1) and q^(s+1).
    pub cipher: Crt,
    /// The inverses of the logarithms of g^order.
    scales: [Uint; 2],
}

impl Factors {
    /// `None` unless the primes are coprime, multiply to n, and g's order is a multiple of n^s.
    pub fn new(
        ring: &Ring,
        g: Option<&Uint>,
        primes: [Uint; 2],
        orders: Option<[Uint; 2]>,
    ) -> Option<Self> {
        // The verdict is the same for every valid key.
        if !declassify(primes[0].concatenating_mul(&primes[1]).ct_eq(ring.n())) {
            return None;
        }
        let crt = |exponent| Crt::over(Moduli::powers_of(primes.each_ref(), exponent)?);
        let orders =
            orders.unwrap_or_else(|| primes.each_ref().map(|p| p.wrapping_sub(Uint::one())));
        let (plain, cipher) = (crt(ring.s)?, crt(ring.s + 1)?);
        let mut factors =
            Self { primes, orders, s: ring.s, plain, cipher, scales: [Uint::one(), Uint::one()] };
        let (logs, valid) = match g {
            Some(g) => factors.logs(&factors.raise(g)),
            // 1 + n is 1 modulo p already, so its logarithm only needs multiplying.
            None => {
                let (logs, valid) = factors.logs(
                    &factors.cipher.moduli.leave(&factors.cipher.split(&ring.embed(&Uint::one()))),
                );
                ([0, 1].map(|side| logs[side].concatenating_mul(&factors.orders[side])), valid)
            }
        };
        let moduli = factors.plain.moduli.values();
        let [p, q] = [0, 1].map(|side| gcd::invert(&logs[side], &moduli[side]));
        factors.scales = [p?, q?];
        declassify(valid).then_some(factors)
    }

    /// The m in c = g^m r^(n^s), and whether c has that form. A non-unit does not.
    pub fn plaintext(&self, c: &Uint) -> (Uint, Choice) {
        let (logs, valid) = self.logs(&self.raise(c));
        let moduli = &self.plain.moduli;
        let halves =
            moduli.mul(&moduli.enter(logs.each_ref()), &moduli.enter(self.scales.each_ref()));
        (self.plain.combine(&moduli.leave(&halves)), valid)
    }

    /// The number modulo n^(s+1) that is y^(p^s e_p) modulo p^(s+1), and likewise for q. It is an
    /// encryption of zero, and is y^e_p modulo p.
    pub fn lift(&self, y: [&Uint; 2], exponents: [&Uint; 2]) -> Uint {
        let powers = self.plain.moduli.values();
        let exponents = [0, 1].map(|side| powers[side].as_ref().concatenating_mul(exponents[side]));
        let bits = [0, 1].map(|side| exponents[side].bit_width());
        let moduli = &self.cipher.moduli;
        self.cipher.combine(&moduli.leave(&moduli.pow(
            &moduli.enter(y),
            exponents.each_ref(),
            bits[0].max(bits[1]),
        )))
    }

    /// p - 1 and q - 1.
    pub fn totients(&self) -> [NonZero<Uint>; 2] {
        totients(&self.primes)
    }

    /// The length of the longer prime.
    pub fn prime_bits(&self) -> u32 {
        self.primes[0].bit_width().max(self.primes[1].bit_width())
    }

    pub fn footprint(&self) -> usize {
        3 * self.cipher.moduli.footprint()
    }

    fn raise(&self, c: &Uint) -> [Uint; 2] {
        let bits = self.orders[0].bit_width().max(self.orders[1].bit_width());
        self.cipher.moduli.leave(&self.cipher.moduli.pow(
            &self.cipher.split(c),
            self.orders.each_ref(),
            bits,
        ))
    }

    fn logs(&self, powers: &[Uint; 2]) -> ([Uint; 2], Choice) {
        let [(p, p_valid), (q, q_valid)] = [0, 1].map(|side| {
            let prime = self.primes[side].to_nz().expect("a factor of n is not zero");
            scaled_log(&powers[side], &prime, self.cipher.moduli.values()[side].as_nz_ref(), self.s)
        });
        ([p, q], p_valid & q_valid)
    }
}

/// Requires primes above 1.
pub(crate) fn totients(primes: &[Uint; 2]) -> [NonZero<Uint>; 2] {
    primes.each_ref().map(|p| p.wrapping_sub(Uint::one()).into_nz().expect("a prime is above 1"))
}

/// The exponents that take e-th roots modulo p and q, or `None` if e-th roots are not unique.
pub(crate) fn root_exponents(primes: &[Uint; 2], e: &Uint) -> Option<[Uint; 2]> {
    let [p, q] = totients(primes).map(|totient| gcd::invert_odd(e, &totient));
    Some([p?, q?])
}
