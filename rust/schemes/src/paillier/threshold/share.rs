//! One trustee's share s_i, and the parts that it makes.

use crypto_bigint::CtEq;
use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, SplitBase, Uint, declassify, integer};

use super::part::Part;
use super::trustees::{Trustees, factorial};
use crate::Result;
use crate::paillier::ring::not_a_unit;
use crate::paillier::{PublicKey, Variant};

pub struct Share {
    pub public: PublicKey,
    /// i, counted from 1.
    trustee: u8,
    /// D s_i.
    exponent: Uint,
}

impl Share {
    /// Checks everything but [`Self::verify`]'s equation.
    pub fn decode(der: &[u8]) -> Result<Self> {
        let (variant, fields) = Variant::decode(der, true)?;
        let invalid =
            || variant.kind(true).invalid("its fields are not a public key, a trustee and a share");
        let [public_der, &[trustee], secret] = fields[..] else { return Err(invalid()) };
        let public = PublicKey::decode(public_der)?;
        let trustees = Trustees::of(&public)?;
        let secret = public
            .ring
            .cipher
            .decode(secret)
            .filter(|_| public.variant == variant && trustees.key(trustee).is_some());
        let exponent = secret.ok_or_else(invalid)?.concatenating_mul(factorial(trustees.count()));
        Ok(Self { public, trustee, exponent })
    }

    /// Checks that v_i = v^(D s_i).
    pub fn verify(&self) -> Result<()> {
        let trustees = Trustees::of(&self.public)?;
        let found = self.raise_v(trustees, &self.exponent);
        // The verdict is the same for every valid share.
        match trustees.key(self.trustee).is_some_and(|key| declassify(found.ct_eq(key))) {
            true => Ok(()),
            false => {
                Err(self.public.variant.kind(true).invalid("it does not match its public key"))
            }
        }
    }

    pub fn footprint(&self) -> usize {
        self.public.footprint()
    }

    /// c_i = c^(2 D s_i), with a proof that is bound to `context`.
    pub fn decrypt(&self, c: &Uint, context: &[u8], rng: &mut dyn CryptoRng) -> Result<Vec<u8>> {
        let (ring, trustees) = (&self.public.ring, Trustees::of(&self.public)?);
        if !ring.base.is_unit(c) {
            return Err(not_a_unit());
        }
        let bits = trustees.mask_bits(ring);
        let rho = integer::random_bits(rng, bits);
        let exponents = [integer::shift_left(&self.exponent, 1), integer::shift_left(&rho, 2)];
        let lanes = &ring.cipher.lanes;
        let [value, a] =
            lanes.leave(&lanes.pow(&lanes.enter([c; 2]), exponents.each_ref(), bits + 2));
        let mut part = Part {
            trustee: self.trustee,
            value,
            a,
            b: self.raise_v(trustees, &rho),
            z: Uint::zero(),
        };
        part.z = part
            .challenge(&self.public, trustees, c, context)
            .concatenating_mul(&self.exponent)
            .concatenating_add(&rho);
        Ok(part.encode(&self.public, trustees))
    }

    fn raise_v(&self, trustees: &Trustees, exponent: &Uint) -> Uint {
        let ring = &self.public.ring;
        let table = trustees
            .v_table
            .get_or_init(|| SplitBase::new(&ring.cipher, &trustees.v, trustees.mask_bits(ring)));
        table.pow(&ring.cipher, exponent)
    }
}
