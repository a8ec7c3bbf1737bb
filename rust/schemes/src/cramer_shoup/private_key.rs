//! The private key, its generation, and decryption.

use crypto_bigint::Choice;
use rand_core::CryptoRng;
use trapdoor_math::declassify;
use trapdoor_math::group::{self, Element, Scalar};

use super::PublicKey;
use super::public_key::{FIELDS, decode_generator_vartime};
use super::variant::{Mask, Variant};
use crate::envelope::SessionKey;
use crate::key::Kind;
use crate::{Code, Error, Result};

pub struct PrivateKey {
    pub public: PublicKey,
    secrets: Vec<Scalar>,
}

impl PrivateKey {
    pub const KIND: Kind<'static> = Kind("cramer-shoup private key");

    /// The encoding of a new key.
    pub fn generate(variant: &str, group: &str, rng: &mut dyn CryptoRng) -> Result<Vec<u8>> {
        let mut fields = vec![variant.as_bytes().to_vec(), group.as_bytes().to_vec()];
        let (variant, group) = Variant::named(&fields[0])
            .zip(group::named(&fields[1]))
            .ok_or_else(|| Code::InvalidArgument.error("There is no such variant or group."))?;
        let scalars = group.scalars();
        let secrets: Vec<_> =
            variant.secret_bits(scalars).iter().map(|&bits| scalars.random(rng, bits)).collect();
        let mut elements = variant.generators(group, &secrets, rng);
        elements.extend(variant.commitments(group, [&elements[0], &elements[1]], &secrets));
        fields.extend(group.encode(&elements).chunks(group.element_bytes()).map(<[u8]>::to_vec));
        fields.extend(secrets.iter().map(|secret| scalars.encode(secret)));
        Ok(Self::KIND.encode(&fields))
    }

    pub fn decode(der: &[u8]) -> Result<Self> {
        let fields = Self::KIND.decode(der)?;
        let (public, encoded) = fields.split_at(FIELDS.min(fields.len()));
        let public = PublicKey::from_fields(public)?;
        let scalars = public.group.scalars();
        let lengths = public.variant.secret_bits(scalars);
        let (mut secrets, mut in_range) = (Vec::new(), Choice::TRUE);
        for (bytes, &bits) in encoded.iter().zip(&lengths) {
            let (secret, is_valid) = scalars.decode(bytes, bits);
            secrets.push(secret);
            in_range &= is_valid;
        }
        // Whether a key is well formed says nothing of its value.
        if encoded.len() != lengths.len() || !declassify(in_range) {
            return Err(Self::KIND.invalid("a secret is missing or out of range"));
        }
        Ok(Self { public, secrets })
    }

    /// Checks that the secrets belong to the public half.
    pub fn verify(&self) -> Result<()> {
        let PublicKey { group, variant, ref elements, .. } = self.public;
        let (g1, g2) = (&elements[0], &elements[1]);
        // The ciphertext for r = 1 and alpha = 0 tests how g1 and g2 are related.
        let zero = group.scalars().small(0);
        let (_, mut matches) =
            variant.unmask(group, &self.secrets, [g1, g2, &elements[2]], &zero, Mask::Itself);
        for (found, stated) in
            variant.commitments(group, [g1, g2], &self.secrets).iter().zip(&elements[2..])
        {
            matches &= group.equal(found, stated);
        }
        // Whether a key is well formed says nothing of its value.
        match declassify(matches) {
            true => Ok(()),
            false => Err(Self::KIND.invalid("its secrets do not match its public half")),
        }
    }

    /// Decryption makes no table of the key's elements.
    pub fn footprint(&self) -> usize {
        32 * self.public.group.element_bytes()
    }

    pub fn decapsulate(&self, header: &[u8], label: &[u8]) -> Result<SessionKey> {
        let PublicKey { group, ref framing, .. } = self.public;
        let mask = self.unmask(framing.encapsulation(header)?, label, Mask::Itself)?;
        Ok(framing.session_key(header, label, &group.encode(&[mask])))
    }

    /// Requires the encodings of u1, u2, perhaps e, and v.
    pub(super) fn unmask(&self, sent: &[u8], label: &[u8], mask: Mask) -> Result<Element> {
        let PublicKey { group, variant, .. } = self.public;
        let length = group.element_bytes();
        let (hashed, v) = sent.split_at(sent.len() - length);
        let u = |index: usize| decode_generator_vartime(group, &sent[index * length..][..length]);
        let (Some(u1), Some(u2), Some(v)) = (u(0), u(1), group.decode_vartime(v)) else {
            return Err(outside_group());
        };
        let alpha = self.public.alpha(label, hashed);
        let (mask, is_valid) = variant.unmask(group, &self.secrets, [&u1, &u2, &v], &alpha, mask);
        // Both checks come out as one verdict, which the scheme's proof lets an attacker see.
        declassify(is_valid).then_some(mask).ok_or_else(Error::decryption_failed)
    }
}

pub(super) fn outside_group() -> Error {
    Code::InvalidCiphertext.error(
        "The ciphertext is damaged: it holds the identity, or a value outside the key's group.",
    )
}
