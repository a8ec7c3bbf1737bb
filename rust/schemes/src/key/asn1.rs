//! DER as a tree of untyped elements. A typed decoder for each standard structure would add
//! several kilobytes apiece to the download.

pub use der::Tag;
pub use der::asn1::AnyRef as Element;
use der::{Decode, Encode, Tagged};

pub const NULL: &[u8] = &[5, 0];

/// The one element that fills `der`.
pub fn parse(der: &[u8]) -> Option<Element<'_>> {
    Element::from_der(der).ok()
}

pub fn items(sequence: Element) -> Option<Vec<Element>> {
    sequence.decode_as().ok()
}

pub fn contents(element: Element<'_>, tag: Tag) -> Option<&[u8]> {
    (element.tag() == tag).then(|| element.value())
}

/// The contents of an algorithm's object identifier, and its parameters.
pub fn algorithm(identifier: Element<'_>) -> Option<(&[u8], Option<Element<'_>>)> {
    let items = items(identifier).filter(|items| items.len() <= 2)?;
    Some((contents(*items.first()?, Tag::ObjectIdentifier)?, items.get(1).copied()))
}

/// An integer that is not negative. Anything longer than 32 bits gives the largest value.
pub fn count(integer: Element) -> Option<u32> {
    let bytes = contents(integer, Tag::Integer).filter(|bytes| matches!(bytes, [..0x80, ..]))?;
    Some(bytes.iter().fold(0, |sum: u32, &byte| sum.saturating_mul(256) | u32::from(byte)))
}

pub fn encode(tag: Tag, pieces: &[&[u8]]) -> Vec<u8> {
    let der = Element::new(tag, &pieces.concat()).and_then(|element| element.to_der());
    der.unwrap_or_else(|_| unreachable!("keys are far below DER's limit on length"))
}

pub fn sequence(items: &[&[u8]]) -> Vec<u8> {
    encode(Tag::Sequence, items)
}

/// Requires the fewest bytes that hold the number. Its length shows its top bit, as DER demands.
pub fn unsigned(bytes: &[u8]) -> Vec<u8> {
    let sign = bytes.first().map_or(1, |byte| byte >> 7);
    encode(Tag::Integer, &[&[0][..sign.into()], bytes])
}

pub fn identifier(oid: &[u8], parameters: &[u8]) -> Vec<u8> {
    sequence(&[&encode(Tag::ObjectIdentifier, &[oid]), parameters])
}

/// The contents of an object identifier, from its dotted form.
macro_rules! oid {
    ($dotted:literal) => {{
        const OID: der::asn1::ObjectIdentifier = der::asn1::ObjectIdentifier::new_unwrap($dotted);
        OID.as_bytes()
    }};
}
pub(crate) use oid;
