//! The kinds of key. Each has a container kind of its own, so that none serves another's purpose.

use crate::key::Kind;
use crate::{Code, Result, modulus};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Standard,
    Subgroup,
    Signing,
    Threshold,
    Election,
}

/// Each variant with its name, and the kinds of its public and its secret half.
const VARIANTS: [(Variant, &str, [&str; 2]); 5] = [
    (Variant::Standard, "standard", ["paillier public key", "paillier private key"]),
    (
        Variant::Subgroup,
        "subgroup",
        ["paillier subgroup public key", "paillier subgroup private key"],
    ),
    (Variant::Signing, "signing", ["paillier signing public key", "paillier signing private key"]),
    (Variant::Threshold, "threshold", ["paillier threshold public key", "paillier key share"]),
    (Variant::Election, "election", ["election", "election key share"]),
];

impl Variant {
    pub fn from_name(name: &str) -> Result<Self> {
        let found = VARIANTS.iter().find(|entry| entry.1 == name);
        found.map(|entry| entry.0).ok_or_else(|| Code::InvalidArgument.error("No such variant."))
    }

    pub fn name(self) -> &'static str {
        VARIANTS[self as usize].1
    }

    pub fn kind(self, secret: bool) -> Kind<'static> {
        Kind(VARIANTS[self as usize].2[usize::from(secret)])
    }

    /// The variant and the fields of a container that holds this half of a key.
    pub(super) fn decode(der: &[u8], secret: bool) -> Result<(Self, Vec<&[u8]>)> {
        let found = VARIANTS
            .iter()
            .map(|entry| entry.0)
            .find(|variant| Kind::of(der) == Some(variant.kind(secret)));
        let variant = found.unwrap_or(Self::Standard);
        Ok((variant, variant.kind(secret).decode(der)?))
    }

    /// This half of a key in what a user passed: of this variant, or of one that serves its purpose.
    pub fn find(self, input: &[u8], secret: bool) -> Result<Vec<u8>> {
        let variants = match (self, secret) {
            (Self::Standard, false) => &[Self::Standard, Self::Subgroup, Self::Threshold][..],
            (Self::Standard, true) => &[Self::Standard, Self::Subgroup],
            _ => &[self],
        };
        let wanted =
            |der: &[u8]| variants.iter().any(|each| Kind::of(der) == Some(each.kind(secret)));
        self.kind(secret).find_if(input, &wanted)
    }

    pub fn is_shared(self) -> bool {
        matches!(self, Self::Threshold | Self::Election)
    }

    /// The length of alpha_p and of alpha_q, for a subgroup key.
    pub fn factor_bits(self, bits: u32) -> Option<u32> {
        (self == Self::Subgroup).then_some(if bits > 3072 { 384 } else { 256 })
    }

    /// The rules on sizes, in generation and import alike.
    pub fn check(self, bits: u32, s: u32, allow_weak: bool) -> Result<()> {
        modulus::check_bits(bits, allow_weak)?;
        Code::LimitExceeded.require(
            self != Self::Subgroup || bits >= 1024,
            "A subgroup key has at least 1024 bits.",
        )?;
        let most = if self == Self::Signing {
            1
        } else {
            (trapdoor_math::MAX_MODULUS_BITS / bits).min(16) - 1
        };
        if !(1..=most).contains(&s) {
            return Err(Code::LimitExceeded
                .error(format!("This key of {bits} bits takes s from 1 to {most}, not {s}.")));
        }
        Ok(())
    }
}
