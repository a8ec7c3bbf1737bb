//! Words for what was passed in place of a key. They never quote it, since it may be a secret.

use der::asn1::{AnyRef, ObjectIdentifier};
use der::{Decode, Tag, Tagged};
use pkcs8::{PrivateKeyInfoRef, SubjectPublicKeyInfoRef};

use super::Kind;

pub const CUT_OFF: &str = "a key that is cut off or damaged; copy all of it again";

const ALGORITHMS: [(ObjectIdentifier, &str); 8] = [
    (ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.1"), "an RSA"),
    (ObjectIdentifier::new_unwrap("1.2.840.113549.1.1.10"), "an RSA-PSS"),
    (ObjectIdentifier::new_unwrap("1.2.840.10045.2.1"), "an EC"),
    (ObjectIdentifier::new_unwrap("1.2.840.10040.4.1"), "a DSA"),
    (ObjectIdentifier::new_unwrap("1.3.101.110"), "an X25519"),
    (ObjectIdentifier::new_unwrap("1.3.101.111"), "an X448"),
    (ObjectIdentifier::new_unwrap("1.3.101.112"), "an Ed25519"),
    (ObjectIdentifier::new_unwrap("1.3.101.113"), "an Ed448"),
];

pub fn describe(der: &[u8]) -> String {
    if let Some(kind) = Kind::of(der) {
        let remedy = if kind.0.ends_with("private key") {
            " (its public half is privateKey.publicKey)"
        } else {
            ""
        };
        return kind.with_article() + remedy;
    }
    let algorithm = |oid| {
        ALGORITHMS
            .iter()
            .find(|entry| entry.0 == oid)
            .map_or("another algorithm's", |entry| entry.1)
    };
    if let Ok(key) = SubjectPublicKeyInfoRef::from_der(der) {
        return format!("{} public key", algorithm(key.algorithm.oid));
    }
    if let Ok(key) = PrivateKeyInfoRef::from_der(der) {
        return format!("{} private key", algorithm(key.algorithm.oid));
    }
    let Ok(items) = Vec::<AnyRef>::from_der(der) else {
        return match <ObjectIdentifier>::from_der(der) {
            Ok(_) => "EC parameters".into(),
            Err(_) => CUT_OFF.into(),
        };
    };
    match items.iter().map(Tagged::tag).collect::<Vec<_>>()[..] {
        [Tag::Integer, Tag::Integer] => "an RSA public key",
        [Tag::Integer, Tag::Integer, _, _, _, _, _, _, _, ..] => "an RSA private key",
        [Tag::Integer, Tag::OctetString, ..] => "an EC private key",
        [Tag::Integer, Tag::Sequence, ..] => "a PKCS#12 bundle",
        [Tag::Sequence, Tag::OctetString] => "an encrypted PKCS#8 private key",
        [Tag::Sequence, Tag::Sequence, Tag::BitString] => "an X.509 certificate or request",
        _ => "DER data that is damaged or is not a key",
    }
    .into()
}

/// PEM-like blocks that hold no DER.
pub fn describe_label(label: &str, body: &str) -> Option<&'static str> {
    if label.contains("OPENSSH") {
        Some("an OpenSSH private key")
    } else if label.contains("PGP") {
        Some("an OpenPGP key or message")
    } else if body.contains(':') && body.contains("Proc-Type") {
        Some("a key in OpenSSL's old encrypted format; convert it with `openssl pkcs8 -topk8`")
    } else {
        None
    }
}

/// Text with no PEM block that is not base64 of DER either.
pub fn describe_text(text: &str) -> &'static str {
    let word = text.trim_matches(|c: char| c.is_whitespace() || c == '\u{feff}');
    if word.is_empty() {
        "nothing: the input is empty"
    } else if ["ssh-rsa ", "ssh-ed25519 ", "ecdsa-sha2-", "BEGIN SSH2"]
        .iter()
        .any(|mark| word.contains(mark))
    {
        "an OpenSSH public key"
    } else if word.starts_with("TDOR") {
        "a ciphertext"
    } else if word.contains("-----END") || word.starts_with("MI") {
        CUT_OFF
    } else if word.contains(['\0', '\u{fffd}']) {
        "bytes that are neither DER nor UTF-8 text; save a PEM file as UTF-8"
    } else {
        "text with no -----BEGIN line; pass the key itself, not its file name"
    }
}
