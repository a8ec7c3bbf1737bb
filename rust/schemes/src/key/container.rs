//! The DER container of every key format of ours: a kind, a version, fields and a checksum.

use crypto_bigint::CtEq;
use der::asn1::{OctetStringRef, Utf8StringRef};
use der::{Decode, Sequence};
use trapdoor_math::declassify;

use super::asn1::{self, Tag};
use super::{identify, text};
use crate::transcript::{Digest, Transcript};
use crate::{Code, Error, Result};

const PREFIX: &str = "trapdoor ";
const VERSION: u8 = 1;

#[derive(Sequence)]
struct Container<'a> {
    kind: Utf8StringRef<'a>,
    version: u32,
    fields: Vec<&'a OctetStringRef>,
    checksum: &'a OctetStringRef,
}

/// What a container holds, such as `"elgamal public key"`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Kind<'a>(pub &'a str);

impl<'a> Kind<'a> {
    /// The kind of a container, or `None` for anything else.
    pub fn of(der: &'a [u8]) -> Option<Self> {
        let name = Container::from_der(der).ok()?.kind.as_str().strip_prefix(PREFIX)?;
        let plain = name.len() < 50 && name.bytes().all(|c| matches!(c, b'a'..=b'z' | b' ' | b'-'));
        plain.then_some(Self(name))
    }

    /// The checksum of a container with these fields. For a public key it is the fingerprint.
    pub fn digest(self, fields: &[impl AsRef<[u8]>]) -> Digest {
        Transcript::new(&self.full_name()).fields(fields).finish()
    }

    pub fn encode(self, fields: &[impl AsRef<[u8]>]) -> Vec<u8> {
        let fields: Vec<&[u8]> = fields.iter().map(AsRef::as_ref).collect();
        self.encode_slices(&fields)
    }

    fn encode_slices(self, fields: &[&[u8]]) -> Vec<u8> {
        let octets = |bytes: &&[u8]| asn1::encode(Tag::OctetString, &[bytes]);
        asn1::sequence(&[
            &asn1::encode(Tag::Utf8String, &[self.full_name().as_bytes()]),
            &asn1::unsigned(&[VERSION]),
            &asn1::sequence(&[&fields.iter().map(octets).collect::<Vec<_>>().concat()]),
            &octets(&&self.digest(fields)[..]),
        ])
    }

    /// The fields of a container of this kind, whose checksum is right.
    pub fn decode(self, der: &[u8]) -> Result<Vec<&[u8]>> {
        let container = Container::from_der(der)
            .ok()
            .filter(|container| container.kind.as_str() == self.full_name());
        let container = container.ok_or_else(|| self.expected(&identify::describe(der)))?;
        if container.version != u32::from(VERSION) {
            return Err(Error::unsupported_version("key", container.version));
        }
        let fields: Vec<&[u8]> = container.fields.iter().map(|field| field.as_bytes()).collect();
        // Whether a key is damaged says nothing of its value.
        let intact = declassify(self.digest(&fields)[..].ct_eq(container.checksum.as_bytes()));
        Code::InvalidKey.require(
            intact,
            "The key is damaged: its checksum is wrong. Copy it again from its source.",
        )?;
        Ok(fields)
    }

    /// The one container of this kind in a key as a user saved or pasted it.
    pub fn find(self, input: &[u8]) -> Result<Vec<u8>> {
        self.find_if(input, &|der| Kind::of(der) == Some(self))
    }

    /// The same, for a kind that also comes in other formats.
    pub fn find_if(self, input: &[u8], wanted: &dyn Fn(&[u8]) -> bool) -> Result<Vec<u8>> {
        text::find(input, wanted).map_err(|found| self.expected(&found))
    }

    /// The error for fields that pass the checksum but do not make a key of this kind.
    pub fn invalid(self, reason: &str) -> Error {
        Code::InvalidKey.error(format!("This is not a valid {}: {reason}.", self.0))
    }

    fn expected(self, found: &str) -> Error {
        Code::InvalidKey.error(format!("Expected {}, but found {found}.", self.with_article()))
    }

    pub(super) fn with_article(self) -> String {
        let article = if self.0.starts_with(['e', 'r']) { "an" } else { "a" };
        format!("{article} {}", self.0)
    }

    fn full_name(self) -> String {
        [PREFIX, self.0].concat()
    }
}

/// The checksum that a container carries.
pub fn fingerprint(der: &[u8]) -> Result<Vec<u8>> {
    Ok(parse(der)?.checksum.as_bytes().to_vec())
}

pub fn field(der: &[u8], index: usize) -> Result<Vec<u8>> {
    let field = parse(der)?.fields.get(index).map(|field| field.as_bytes().to_vec());
    field.ok_or_else(|| Code::InvalidKey.error("The key lacks a field."))
}

pub fn to_pem(der: &[u8]) -> Result<String> {
    Ok(text::pem(&parse(der)?.kind.as_str().to_ascii_uppercase(), der))
}

fn parse(der: &[u8]) -> Result<Container<'_>> {
    Container::from_der(der).map_err(|_| Code::InvalidKey.error("The key is damaged."))
}
