//! The public key (g1, g2, c, d, h), and encryption.

use rand_core::CryptoRng;
use trapdoor_math::declassify;
use trapdoor_math::group::{self, Element, Group, Scalar};

use super::variant::Variant;
use crate::Result;
use crate::envelope::{Framing, Scheme, Session};
use crate::key::Kind;
use crate::transcript::Transcript;

/// The variant's name, the group's name and five elements.
pub(super) const FIELDS: usize = 7;

pub struct PublicKey {
    pub framing: Framing,
    pub fields: Vec<Vec<u8>>,
    pub(super) variant: Variant,
    pub(super) group: &'static dyn Group,
    /// g1, g2, c, d and h.
    pub(super) elements: Vec<Element>,
}

/// An element that anyone may see, unless it is the identity.
pub(super) fn decode_generator_vartime(group: &dyn Group, bytes: &[u8]) -> Option<Element> {
    // The bytes are public.
    group.decode_vartime(bytes).filter(|element| !declassify(group.is_identity(element)))
}

impl PublicKey {
    pub const KIND: Kind<'static> = Kind("cramer-shoup public key");

    pub fn decode(der: &[u8]) -> Result<Self> {
        Self::from_fields(&Self::KIND.decode(der)?)
    }

    pub fn encode(&self) -> Vec<u8> {
        Self::KIND.encode(&self.fields)
    }

    pub(super) fn from_fields(fields: &[&[u8]]) -> Result<Self> {
        if fields.len() != FIELDS {
            return Err(
                Self::KIND.invalid("its fields are not a variant, a group and five elements")
            );
        }
        let (variant, group) = Variant::named(fields[0])
            .zip(group::named(fields[1]))
            .ok_or_else(|| Self::KIND.invalid("this release does not know its variant or group"))?;
        let mut elements = Vec::new();
        for bytes in &fields[2..] {
            let invalid = || Self::KIND.invalid("an element is the identity or not in the group");
            elements.push(decode_generator_vartime(group, bytes).ok_or_else(invalid)?);
        }
        let framing = Framing {
            scheme: Scheme::CramerShoup,
            fingerprint: Self::KIND.digest(fields),
            encapsulation_bytes: 3 * group.element_bytes(),
        };
        let fields = fields.iter().map(|field| field.to_vec()).collect();
        Ok(Self { framing, fields, variant, group, elements })
    }

    /// About how much memory the key takes once it is in repeated use.
    pub fn footprint(&self) -> usize {
        self.elements.len() * self.group.table_bytes()
    }

    /// Starts a hybrid ciphertext.
    pub fn encapsulate(&self, label: &[u8], rng: &mut dyn CryptoRng) -> Session {
        let (encapsulation, mask) = self.encrypt(None, label, rng);
        self.framing.session(&encapsulation, label, &mask)
    }

    /// u1, u2, e if there is a message, and v. Apart from them, h^r.
    pub(super) fn encrypt(
        &self,
        message: Option<&Element>,
        label: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> (Vec<u8>, Vec<u8>) {
        let (group, scalars) = (self.group, self.group.scalars());
        let [g1, g2, c, d, h] = [0, 1, 2, 3, 4].map(|index| &self.elements[index]);
        let r = scalars.random(rng, scalars.bits);
        let mut powers = group.multiples(&[(g1, &r), (g2, &r), (h, &r)]);
        let mask = powers.remove(2);
        powers.extend(message.map(|message| group.add(&mask, message)));
        let mut sent = group.encode(&powers);
        let r_alpha = scalars.mul(&r, &self.alpha(label, &sent));
        let v = group.sums(&[&[(c, &r), (d, &r_alpha)]]).remove(0);
        // On a curve, two encodings cost what one does.
        sent.extend_from_slice(&group.encode(&[v, mask]));
        let mask = sent.split_off(sent.len() - group.element_bytes());
        (sent, mask)
    }

    /// Hashes every element before v. There are two in one form and three in the other.
    pub(super) fn alpha(&self, label: &[u8], elements: &[u8]) -> Scalar {
        let transcript = Transcript::new("trapdoor cramer-shoup alpha").fields(&[
            &self.framing.fingerprint[..],
            label,
            elements,
        ]);
        let halves = [0, 1].map(|half| transcript.clone().field(&[half]).finish());
        self.group.scalars().reduce(halves.as_flattened())
    }
}
