//! The public key (n, s, g, h), and encryption.

use core::cell::OnceCell;

use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, FixedBase, SplitBase, Uint, integer};

use super::threshold::Trustees;
use super::{Ring, Variant};
use crate::transcript::Digest;
use crate::{Code, Result};

pub struct PublicKey {
    pub variant: Variant,
    pub ring: Ring,
    pub fingerprint: Digest,
    /// `None` for 1 + n. Only keys from other libraries have another.
    pub g: Option<Uint>,
    /// An encryption of zero, whose short powers are the randomness.
    pub(super) h: Option<Uint>,
    pub trustees: Option<Trustees>,
    h_table: OnceCell<SplitBase>,
}

impl PublicKey {
    pub fn decode(der: &[u8]) -> Result<Self> {
        let (variant, fields) = Variant::decode(der, false)?;
        let invalid = |reason| variant.kind(false).invalid(reason);
        let &[n @ [1..=255, ..], &[s], g, h, ref shared @ ..] = &fields[..] else {
            return Err(invalid("its fields are not n, s, g and h"));
        };
        let n = integer::from_bytes(n);
        variant.check(n.bit_width(), s.into(), true)?;
        let ring = Ring::new(&n, s.into())
            .ok_or_else(|| invalid("its modulus is even or has a small factor"))?;

        let optional = |bytes: &[u8]| match bytes {
            [] => Ok(None),
            _ => {
                ring.cipher.decode(bytes).map(Some).ok_or_else(|| invalid("g or h is out of range"))
            }
        };
        let (g, h) = (optional(g)?, optional(h)?);
        let allowed = match variant {
            Variant::Standard => g.is_none() || (h.is_none() && s == 1),
            Variant::Signing => g.is_none() && h.is_none(),
            _ => g.is_none() && h.is_some(),
        };
        if !allowed || variant.is_shared() == shared.is_empty() {
            return Err(invalid("its fields do not fit its kind"));
        }
        let h_terms =
            h.iter().map(|h| h.concatenating_mul(h.concatenating_mul(h).wrapping_sub(Uint::one())));
        let usable_g = |g: &Uint| {
            *g != ring.embed(&Uint::one()) && !g.is_one().to_bool() && ring.base.is_unit(g)
        };
        if !h_terms.into_iter().all(|terms| ring.base.is_unit(&terms)) || !g.iter().all(usable_g) {
            return Err(invalid("g or h is not a unit, or has too small an order"));
        }
        let trustees =
            variant.is_shared().then(|| Trustees::decode(&ring, variant, shared)).transpose()?;
        let fingerprint = variant.kind(false).digest(&fields);
        Ok(Self { variant, ring, fingerprint, g, h, trustees, h_table: OnceCell::new() })
    }

    /// The fields that every variant starts with.
    pub(super) fn fields(ring: &Ring, g: Option<&Uint>, h: Option<&Uint>) -> Vec<Vec<u8>> {
        let [g, h] =
            [g, h].map(|value| value.map_or(Vec::new(), |value| ring.cipher.encode(value)));
        vec![ring.base.encode(ring.n()), vec![ring.s as u8], g, h]
    }

    pub fn footprint(&self) -> usize {
        let tables = 1 + usize::from(self.trustees.is_some());
        let trustees =
            self.trustees.as_ref().map_or(0, Trustees::count) * self.ring.cipher.byte_length();
        self.ring.footprint() + trustees + tables * FixedBase::footprint(&self.ring.cipher.lanes)
    }

    /// Each g^m, with no randomness: what a plain addend multiplies a ciphertext by.
    pub fn embed(&self, plaintexts: &[Uint]) -> Vec<Uint> {
        match &self.g {
            None => plaintexts.iter().map(|m| self.ring.embed(m)).collect(),
            Some(g) => self.ring.cipher.powers(
                &plaintexts.iter().map(|m| (g, m)).collect::<Vec<_>>(),
                self.ring.plain.bits(),
            ),
        }
    }

    pub fn encrypt(&self, plaintexts: &[Uint], rng: &mut dyn CryptoRng) -> Result<Vec<Uint>> {
        Code::InvalidKey
            .require(self.variant != Variant::Signing, "A signing key does not encrypt.")?;
        Ok(self.mask(&self.embed(plaintexts), self.h.as_ref(), rng))
    }

    /// Uses a full r, since the key's owner chose h. A subgroup key cannot decrypt with one.
    pub fn rerandomize(&self, ciphertexts: &[Uint], rng: &mut dyn CryptoRng) -> Vec<Uint> {
        self.mask(ciphertexts, self.h.as_ref().filter(|_| self.variant == Variant::Subgroup), rng)
    }

    fn mask(&self, values: &[Uint], h: Option<&Uint>, rng: &mut dyn CryptoRng) -> Vec<Uint> {
        let (ring, n_bits) = (&self.ring, self.ring.base.bits());
        let masks = match h {
            None => ring.masks(&values.iter().map(|_| ring.random_unit(rng)).collect::<Vec<_>>()),
            Some(h) => {
                let bits = self
                    .variant
                    .factor_bits(n_bits)
                    .map_or(n_bits.div_ceil(2), |alpha| 2 * alpha + 128);
                let table = self.h_table.get_or_init(|| SplitBase::new(&ring.cipher, h, bits));
                values
                    .iter()
                    .map(|_| table.pow(&ring.cipher, &integer::random_bits(rng, bits)))
                    .collect()
            }
        };
        values.iter().zip(&masks).map(|(value, mask)| ring.cipher.mul(value, mask)).collect()
    }
}
