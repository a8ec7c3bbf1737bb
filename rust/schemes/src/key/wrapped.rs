//! The standard wrappers that name a key's algorithm: SPKI, PKCS#8, and X.509 around an SPKI.

use super::asn1::{self, Element, Tag, contents, items};

pub struct Wrapped<'a> {
    pub oid: &'a [u8],
    /// The whole algorithm identifier.
    pub algorithm: Element<'a>,
    /// The key, in its algorithm's own format.
    pub bytes: &'a [u8],
    /// What it is, in words.
    pub role: &'static str,
}

impl<'a> Wrapped<'a> {
    /// A certificate or a request gives its subject's key. Nothing else in it is checked.
    pub fn parse(der: &'a [u8]) -> Option<Self> {
        let whole = asn1::parse(der)?;
        match items(whole)?[..] {
            [version, algorithm, key, ..] if matches!(asn1::count(version), Some(0 | 1)) => {
                Self::new(algorithm, contents(key, Tag::OctetString)?, "private key")
            }
            [signed, _, _] => items(signed)?.into_iter().find_map(|item| {
                Self::public(item, "public key in an X.509 certificate or request")
            }),
            _ => Self::public(whole, "public key"),
        }
    }

    fn public(info: Element<'a>, role: &'static str) -> Option<Self> {
        let [algorithm, key] = items(info)?[..] else { return None };
        Self::new(algorithm, contents(key, Tag::BitString)?.strip_prefix(&[0])?, role)
    }

    fn new(algorithm: Element<'a>, bytes: &'a [u8], role: &'static str) -> Option<Self> {
        Some(Self { oid: asn1::algorithm(algorithm)?.0, algorithm, bytes, role })
    }
}
