//! Words for what was passed in place of a key. They never quote it, since it may be a secret.

use der::Tagged;

use super::Kind;
use super::asn1::{self, Tag, items, oid};
use super::wrapped::Wrapped;

pub const CUT_OFF: &str = "a key that is cut off or damaged; copy all of it again";

const ALGORITHMS: [(&[u8], &str); 8] = [
    (oid!("1.2.840.113549.1.1.1"), "an RSA"),
    (oid!("1.2.840.113549.1.1.10"), "an RSA-PSS"),
    (oid!("1.2.840.10045.2.1"), "an EC"),
    (oid!("1.2.840.10040.4.1"), "a DSA"),
    (oid!("1.3.101.110"), "an X25519"),
    (oid!("1.3.101.111"), "an X448"),
    (oid!("1.3.101.112"), "an Ed25519"),
    (oid!("1.3.101.113"), "an Ed448"),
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
    if let Some(key) = Wrapped::parse(der) {
        return format!("{} {}", algorithm(key.oid), key.role);
    }
    let Some(items) = asn1::parse(der).and_then(items) else {
        return match asn1::parse(der).map(|element| element.tag()) {
            Some(Tag::ObjectIdentifier) => "EC parameters".into(),
            _ => CUT_OFF.into(),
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
    } else if label.contains("DH PARAMETERS") {
        // Their DER has the shape of an RSA public key, with a prime for its modulus.
        Some("Diffie-Hellman parameters")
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
