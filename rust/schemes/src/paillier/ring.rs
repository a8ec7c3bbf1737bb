//! The three moduli of a key, and the arithmetic that needs nothing else.

use crypto_bigint::{Choice, CtLt, Resize};
use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, Modulo, Uint, declassify, integer};

use super::logarithm::scaled_log;
use crate::{Code, Error, Result};

pub struct Ring {
    pub s: u32,
    /// Modulo n.
    pub base: Modulo,
    /// Modulo n^s.
    pub plain: Modulo,
    /// Modulo n^(s+1).
    pub cipher: Modulo,
    /// 1/s! mod n^(s+1).
    inverse_factorial: Uint,
}

/// Every failure that depends on a secret or on the plaintext.
pub fn decryption_failed() -> Error {
    Code::DecryptionFailed.error(
        "Decryption failed. The ciphertext was not made under this key, was changed, or holds a \
         value beyond its declared bound. A fraction from python-paillier needs decryptDecimal.",
    )
}

impl Ring {
    /// `None` unless n is odd, short enough and has no factor up to s. Requires s from 1 to 15.
    pub fn new(n: &Uint, s: u32) -> Option<Self> {
        let [base, plain, cipher] = [1, s, s + 1].map(|exponent| Modulo::power_of(n, exponent));
        let cipher = cipher?;
        let factorial = Uint::from((1..=u64::from(s)).product::<u64>());
        let inverse_factorial = if s == 1 { factorial } else { cipher.invert(&factorial)? };
        Some(Self { s, base: base?, plain: plain?, cipher, inverse_factorial })
    }

    pub fn n(&self) -> &Uint {
        self.base.value()
    }

    /// (1 + n)^m, by the binomial theorem: s! times the sum has integer coefficients.
    pub fn embed(&self, m: &Uint) -> Uint {
        if self.s == 1 {
            let product = self.base.reduce(m).concatenating_mul(self.n());
            return product.wrapping_add(Uint::one()).resize_unchecked(self.cipher.bits());
        }
        let (cipher, modulus) = (&self.cipher, self.cipher.non_zero());
        let constant = |value: u64| cipher.reduce(&Uint::from(value));
        let (m, mut sum, mut coefficient) = (cipher.reduce(m), constant(1), 1);
        for k in (0..u64::from(self.s)).rev() {
            coefficient *= k + 1;
            let step = cipher.mul(&m.sub_mod(&constant(k), modulus), self.n());
            sum = cipher.mul(&sum, &step).add_mod(&constant(coefficient), modulus);
        }
        cipher.mul(&sum, &self.inverse_factorial)
    }

    /// The m with u = (1 + n)^(m factor), and whether there is one. Requires `factor` to be a unit.
    pub fn log(&self, u: &Uint, factor: &Uint) -> Option<(Uint, Choice)> {
        let log = |u: &Uint| scaled_log(u, self.base.non_zero(), self.cipher.non_zero(), self.s);
        let ((value, exact), (unit, _)) = (log(u), log(&self.embed(&Uint::one())));
        Some((self.plain.mul(&value, &self.plain.invert(&self.plain.mul(&unit, factor))?), exact))
    }

    /// A random unit modulo n, unless the draw factors n.
    pub fn random_unit(&self, rng: &mut dyn CryptoRng) -> Uint {
        integer::random_below(rng, self.base.non_zero())
    }

    /// Each r^(n^s): an encryption of zero.
    pub fn masks(&self, roots: &[Uint]) -> Vec<Uint> {
        let terms: Vec<_> = roots.iter().map(|root| (root, self.plain.value())).collect();
        self.cipher.powers(&terms, self.plain.bits())
    }

    /// 1/c, found modulo n and lifted by Newton's step x (2 - c x).
    pub fn invert(&self, c: &Uint) -> Result<Uint> {
        let two = self.cipher.reduce(&Uint::from(2u8));
        let step = |x: Uint| {
            self.cipher.mul(&x, &two.sub_mod(&self.cipher.mul(&x, c), self.cipher.non_zero()))
        };
        let inverse = self.base.invert(c).ok_or_else(not_a_unit)?;
        Ok((0..=self.s.ilog2()).fold(inverse, |x, _| step(x)))
    }

    /// A ciphertext that is in range.
    pub fn ciphertext(&self, bytes: &[u8]) -> Result<Uint> {
        self.cipher.decode(bytes).ok_or_else(|| {
            Code::InvalidCiphertext.error("The ciphertext is out of range for this key.")
        })
    }

    /// Ciphertexts laid end to end.
    pub fn ciphertexts(&self, bytes: &[u8]) -> Result<Vec<Uint>> {
        bytes.chunks(self.cipher.byte_length()).map(|bytes| self.ciphertext(bytes)).collect()
    }

    /// Refuses multiples of n. Any other non-unit is a factorisation of n.
    pub fn check_one(&self, c: &Uint) -> Result<()> {
        if self.base.reduce(c).is_zero().to_bool() { Err(not_a_unit()) } else { Ok(()) }
    }

    fn plaintext(&self, bytes: &[u8]) -> Result<Uint> {
        self.plain.decode(bytes).ok_or_else(|| {
            Code::InvalidArgument.error("The plaintext is out of range for this key.")
        })
    }

    /// Plaintexts laid end to end.
    pub fn plaintexts(&self, bytes: &[u8]) -> Result<Vec<Uint>> {
        bytes.chunks(self.plain.byte_length()).map(|bytes| self.plaintext(bytes)).collect()
    }

    /// Releases m + bound if m is valid and within `bound` of zero, or with no bound m itself.
    pub fn release(&self, m: &Uint, valid: Choice, bound: Option<&Uint>) -> Result<Vec<u8>> {
        let (shifted, within) = match bound {
            None => (m.clone(), Choice::TRUE),
            Some(bound) => {
                let shifted = self.plain.reduce(&m.concatenating_add(bound));
                let within =
                    shifted.ct_lt(&integer::shift_left(bound, 1).wrapping_add(Uint::one()));
                (shifted, within)
            }
        };
        // One decision: the caller learns that decryption failed, and not why.
        declassify(valid & within)
            .then(|| self.plain.encode(&shifted))
            .ok_or_else(decryption_failed)
    }

    pub fn footprint(&self) -> usize {
        3 * self.cipher.lanes.footprint()
    }
}

pub(super) fn not_a_unit() -> Error {
    Code::InvalidCiphertext
        .error("The ciphertext is 0 or shares a factor with n, so no encryption made it.")
}
