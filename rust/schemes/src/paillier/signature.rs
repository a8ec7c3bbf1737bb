//! Paillier's trapdoor permutation (m_1, m_2) -> (1 + n)^m_1 m_2^n mod n^2, and signatures from it.

use crypto_bigint::CtEq;
use trapdoor_math::{ConcatenatingMul, Uint, declassify};

use super::factors::root_exponents;
use super::ring::not_a_unit;
use super::{PrivateKey, PublicKey, Variant};
use crate::record::Record;
use crate::transcript::Transcript;
use crate::{Code, Error, Result};

impl PublicKey {
    /// Takes m = m_1 + n m_2 below n^2, where m_2 must be a unit.
    pub fn permute(&self, m: &Uint) -> Result<Uint> {
        let (ring, (m_2, m_1)) = (&self.ring, m.div_rem(self.ring.base.non_zero()));
        Code::InvalidArgument.require(
            ring.base.invert(&m_2).is_some(),
            "The value divided by n must be coprime to n.",
        )?;
        Ok(ring.cipher.mul(&ring.embed(&m_1), &ring.masks(&[m_2])[0]))
    }

    pub fn verify(&self, message: &[u8], label: &[u8], signature: &[u8]) -> bool {
        let preimage = || {
            let [s_1, s_2] = Record::Signature.decode(&self.fingerprint, signature).ok()?[..]
            else {
                return None;
            };
            Some(self.join(&self.ring.base.decode(s_1)?, &self.ring.base.decode(s_2)?))
        };
        preimage()
            .and_then(|m| self.permute(&m).ok())
            .is_some_and(|image| image == self.hash(message, label))
    }

    fn join(&self, m_1: &Uint, m_2: &Uint) -> Uint {
        m_2.concatenating_mul(self.ring.n()).wrapping_add(m_1)
    }

    /// A unit, unless the hash factors n.
    fn hash(&self, message: &[u8], label: &[u8]) -> Uint {
        let transcript = Transcript::new("trapdoor paillier signature").fields(&[
            &self.fingerprint[..],
            label,
            message,
        ]);
        transcript.below(self.ring.cipher.non_zero())
    }
}

impl PrivateKey {
    pub fn invert(&self, c: &Uint) -> Result<Uint> {
        self.preimage(c).map(|[m_1, m_2]| self.public.join(&m_1, &m_2))
    }

    pub fn sign(&self, message: &[u8], label: &[u8]) -> Result<Vec<u8>> {
        let halves = self.preimage(&self.public.hash(message, label))?;
        Ok(Record::Signature.encode(
            &self.public.fingerprint,
            &halves.map(|half| self.public.ring.base.encode(&half)),
        ))
    }

    fn preimage(&self, c: &Uint) -> Result<[Uint; 2]> {
        let (ring, factors) = (&self.public.ring, &self.factors);
        Code::InvalidKey
            .require(self.public.variant == Variant::Signing, "Only a signing key signs.")?;
        if !ring.base.is_unit(c) {
            return Err(not_a_unit());
        }
        let roots = root_exponents(&factors.primes, ring.n())
            .ok_or_else(|| Code::InvalidKey.error("The key has no n-th roots."))?;
        let (moduli, squares) = (&factors.plain.moduli, &factors.cipher);
        let m_1 = factors.plaintext(c).0;
        let m_2 = factors.plain.combine(&moduli.leave(&moduli.pow(
            &factors.plain.split(c),
            roots.each_ref(),
            factors.prime_bits(),
        )));

        // A fault in one half would give away a factor, so apply the permutation before releasing.
        let mask = squares.moduli.pow(&squares.split(&m_2), [ring.n(); 2], ring.base.bits());
        let image =
            ring.cipher.mul(&ring.embed(&m_1), &squares.combine(&squares.moduli.leave(&mask)));
        declassify(image.ct_eq(c)).then_some([m_1, m_2]).ok_or_else(Error::fault)
    }
}
