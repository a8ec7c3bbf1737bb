//! The private key: the public key's encoding, p and q, and for a subgroup key alpha_p and alpha_q.

use crypto_bigint::CtEq;
use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, Uint, declassify, integer};

use super::{Factors, PublicKey, Variant};
use crate::{Code, Result};

pub struct PrivateKey {
    pub public: PublicKey,
    pub(super) factors: Factors,
}

impl PrivateKey {
    pub(super) fn encode(variant: Variant, public_der: Vec<u8>, secrets: &[Uint]) -> Vec<u8> {
        let fields: Vec<_> =
            [public_der].into_iter().chain(secrets.iter().map(integer::to_minimal_bytes)).collect();
        variant.kind(true).encode(&fields)
    }

    /// Checks everything but [`Self::verify`]'s trial decryption.
    pub fn decode(der: &[u8]) -> Result<Self> {
        let (variant, fields) = Variant::decode(der, true)?;
        let invalid = |reason| variant.kind(true).invalid(reason);
        let (public_der, secrets) = fields.split_first().ok_or_else(|| invalid("it is empty"))?;
        let public = PublicKey::decode(public_der)?;
        let ring = &public.ring;
        // Lengths are public, and so is whether an encoding is minimal.
        let minimal = |bytes: &&[u8]| {
            (1..=ring.base.byte_length()).contains(&bytes.len()) && declassify(!bytes[0].ct_eq(&0))
        };
        let pair = |bytes: &[&[u8]; 2]| bytes.map(integer::from_bytes);
        let (primes, orders) = match (variant, secrets.as_chunks()) {
            _ if public.variant != variant || !secrets.iter().all(minimal) => {
                return Err(invalid("its fields do not fit its kind"));
            }
            (Variant::Standard | Variant::Signing, ([primes], [])) => (pair(primes), None),
            (Variant::Subgroup, ([primes, orders], [])) => (pair(primes), Some(pair(orders))),
            _ => return Err(invalid("its fields do not fit its kind")),
        };
        let factors = Factors::new(ring, public.g.as_ref(), primes, orders);
        let factors =
            factors.ok_or_else(|| invalid("its primes do not multiply to n, or do not fit g"))?;
        Ok(Self { public, factors })
    }

    /// Decrypts a random plaintext. That fails if h is no encryption of zero, and all but surely if
    /// p or q is not prime.
    pub fn verify(&self, rng: &mut dyn CryptoRng) -> Result<()> {
        let (public, ring) = (&self.public, &self.public.ring);
        let m = integer::random_below(rng, ring.plain.non_zero());
        let mask =
            public.h.clone().unwrap_or_else(|| ring.masks(&[ring.random_unit(rng)]).remove(0));
        let (found, valid) = self
            .factors
            .plaintext(&ring.cipher.mul(&public.embed(core::slice::from_ref(&m))[0], &mask));
        // The verdict is the same for every valid key.
        match declassify(valid & found.ct_eq(&m)) {
            true => Ok(()),
            false => Err(public
                .variant
                .kind(true)
                .invalid("it does not decrypt what its public half encrypts")),
        }
    }

    pub fn footprint(&self) -> usize {
        self.public.ring.footprint() + self.factors.footprint()
    }

    /// See [`super::Ring::release`] for `bound`.
    pub fn decrypt(&self, c: &Uint, bound: Option<&Uint>) -> Result<Vec<u8>> {
        Code::InvalidKey
            .require(self.public.variant != Variant::Signing, "A signing key does not decrypt.")?;
        self.public.ring.check_one(c)?;
        let (m, valid) = self.factors.plaintext(c);
        self.public.ring.release(&m, valid, bound)
    }

    /// p, q, and Paillier's lambda = (p - 1)(q - 1) and mu = 1/L(g^lambda), as other libraries keep them.
    pub fn numbers(&self) -> Option<[Uint; 4]> {
        let (ring, [p, q]) = (&self.public.ring, self.factors.primes.clone());
        let [x, y] = self.factors.totients();
        let lambda = x.concatenating_mul(y.as_ref());
        let power = match &self.public.g {
            Some(g) => ring.cipher.pow(g, &lambda, ring.base.bits()),
            None => ring.embed(&lambda),
        };
        let mu = ring.base.invert(&ring.log(&power, &Uint::one())?.0)?;
        Some([p, q, lambda, mu])
    }
}
