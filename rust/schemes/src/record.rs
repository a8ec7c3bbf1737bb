//! The format of what belongs to one key and is not an envelope: ciphertexts, parts, proofs and rows.

use crate::transcript::{Digest, Transcript};
use crate::{Code, Error, Result};

const MAGIC: &[u8; 4] = b"TDRC";
const VERSION: u8 = 1;
const CHECKSUM_BYTES: usize = 8;
/// Above the longest vector's. Millions of tiny fields would take a hundred times their length.
const MAX_FIELDS: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Record {
    Ciphertext = 1,
    Vector,
    Signature,
    Part,
    Proof,
    Ballot,
    Row,
    Result,
}

impl Record {
    const ALL: [(Self, &str); 8] = [
        (Self::Ciphertext, "Paillier ciphertext"),
        (Self::Vector, "packed vector"),
        (Self::Signature, "Paillier signature"),
        (Self::Part, "partial decryption"),
        (Self::Proof, "proof"),
        (Self::Ballot, "ballot"),
        (Self::Row, "dataset row"),
        (Self::Result, "result of evaluate"),
    ];

    pub fn from_number(number: u8) -> Option<Self> {
        Self::ALL.get(usize::from(number).checked_sub(1)?).map(|entry| entry.0)
    }

    fn name(self) -> &'static str {
        Self::ALL[self as usize - 1].1
    }

    /// The others are checked by an equation, which catches damage too.
    fn has_checksum(self) -> bool {
        matches!(self, Self::Ciphertext | Self::Vector | Self::Row)
    }

    pub fn encode(self, fingerprint: &Digest, fields: &[impl AsRef<[u8]>]) -> Vec<u8> {
        let mut bytes = [&MAGIC[..], &[VERSION, self as u8], fingerprint].concat();
        for field in fields.iter().map(AsRef::as_ref) {
            bytes.extend((field.len() as u16).to_be_bytes());
            bytes.extend(field);
        }
        if self.has_checksum() {
            bytes.extend(&checksum(&bytes)[..CHECKSUM_BYTES]);
        }
        bytes
    }

    /// The fields of a record of this type, made under this key.
    pub fn decode<'a>(self, fingerprint: &Digest, bytes: &'a [u8]) -> Result<Vec<&'a [u8]>> {
        let Some(&[version, number]) = bytes.strip_prefix(MAGIC).and_then(<[u8]>::first_chunk)
        else {
            return Err(self.invalid("is not one: pass the bytes as they were returned, decoding any base64 or hex first"));
        };
        if version != VERSION {
            return Err(Error::unsupported_version(self.name(), version.into()));
        }
        if number != self as u8 {
            let found = Self::from_number(number).map_or("damaged one", Self::name);
            return Err(self.invalid(&format!("is in fact a {found}")));
        }
        let (body, sum) = bytes.split_at(bytes.len().saturating_sub(if self.has_checksum() {
            CHECKSUM_BYTES
        } else {
            0
        }));
        if !sum.is_empty() && !checksum(body).starts_with(sum) {
            return Err(self.damaged());
        }
        let (owner, mut rest) =
            body.get(6..).and_then(<[u8]>::split_first_chunk).ok_or_else(|| self.damaged())?;
        if owner != fingerprint {
            return Err(self.invalid("was made under another key"));
        }
        let mut fields = Vec::new();
        while !rest.is_empty() {
            let next = rest.split_first_chunk().and_then(|(length, rest)| {
                rest.split_at_checked(u16::from_be_bytes(*length).into())
            });
            let next = next.filter(|(field, _)| !field.is_empty() && fields.len() < MAX_FIELDS);
            let (field, after) = next.ok_or_else(|| self.damaged())?;
            fields.push(field);
            rest = after;
        }
        Ok(fields)
    }

    pub fn damaged(self) -> Error {
        self.invalid("is damaged, cut off or extended")
    }

    pub fn invalid(self, reason: &str) -> Error {
        Code::InvalidCiphertext.error(format!("The {} {reason}.", self.name()))
    }
}

fn checksum(bytes: &[u8]) -> Digest {
    Transcript::new("trapdoor record").field(bytes).finish()
}
