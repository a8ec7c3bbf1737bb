//! Writing keys. A key that PKCS#1 cannot hold is written in our own container.

use rand_core::CryptoRng;
use trapdoor_math::integer::to_minimal_bytes;

use super::{RSA_ENCRYPTION, encrypted};
use crate::key::asn1::{self, NULL, Tag};
use crate::key::text;
use crate::rsa::numbers::{invert, product};
use crate::rsa::{PrivateKey, PublicKey, Variant};
use crate::{Code, Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Structure {
    /// SPKI or PKCS#8, or else our own container.
    Default,
    Pkcs1,
}

pub struct Export {
    label: &'static str,
    pub der: Vec<u8>,
}

impl Export {
    pub fn pem(&self) -> String {
        text::pem(self.label, &self.der)
    }

    /// Requires the default structure of a private key.
    pub fn encrypted(&self, passphrase: &[u8], rng: &mut dyn CryptoRng) -> Self {
        Self { label: "ENCRYPTED PRIVATE KEY", der: encrypted::encrypt(&self.der, passphrase, rng) }
    }
}

fn no_standard_form() -> Error {
    Code::InvalidArgument.error(
        "PKCS#1 and JWK cannot hold a Rabin key, or the private half of a multi-power or batch key. \
         Export it as plain \"pem\" or \"der\".",
    )
}

fn base64url(integers: Option<Vec<Vec<u8>>>) -> Result<Vec<String>> {
    let integers = integers.ok_or_else(no_standard_form)?;
    Ok(integers.iter().map(|bytes| text::to_base64url(bytes)).collect())
}

/// The integers in DER, laid end to end.
fn encode_all(integers: &[Vec<u8>]) -> Vec<u8> {
    let mut der = Vec::new();
    integers.iter().for_each(|integer| der.extend_from_slice(&asn1::unsigned(integer)));
    der
}

impl PublicKey {
    fn integers(&self) -> Option<Vec<Vec<u8>>> {
        (!self.is_rabin())
            .then(|| vec![to_minimal_bytes(self.modulus.value()), to_minimal_bytes(&self.e)])
    }

    fn algorithm(&self) -> Vec<u8> {
        if self.pss.is_empty() { asn1::identifier(RSA_ENCRYPTION, NULL) } else { self.pss.clone() }
    }

    /// n and e.
    pub fn jwk_members(&self) -> Result<Vec<String>> {
        base64url(self.integers())
    }

    pub fn export(&self, structure: Structure) -> Result<Export> {
        let pkcs1 = self.integers().map(|integers| asn1::sequence(&[&encode_all(&integers)]));
        let (label, der) = match (structure, pkcs1) {
            (Structure::Pkcs1, der) => ("RSA PUBLIC KEY", der.ok_or_else(no_standard_form)?),
            (_, None) => ("TRAPDOOR RSA PUBLIC KEY", self.encode()),
            (_, Some(der)) => {
                let key = asn1::encode(Tag::BitString, &[&[0], &der]);
                ("PUBLIC KEY", asn1::sequence(&[&self.algorithm(), &key]))
            }
        };
        Ok(Export { label, der })
    }
}

impl PrivateKey {
    /// In PKCS#1's order: n, e, d, p, q, d_p, d_q, 1/q mod p, and three more for each other prime.
    fn integers(&self) -> Option<Vec<Vec<u8>>> {
        if matches!(self.variant(), Variant::MultiPower | Variant::Batch) {
            return None;
        }
        let (mut integers, primes, exponents) =
            (self.public().integers()?, &self.primes, &self.exponents);
        let coefficient = invert(&primes[1], &primes[0])?;
        let first = [&self.d, &primes[0], &primes[1], &exponents[0], &exponents[1], &coefficient];
        integers.extend(first.into_iter().map(to_minimal_bytes));
        for (index, (prime, exponent)) in primes.iter().zip(exponents).enumerate().skip(2) {
            let coefficient = invert(&product(&primes[..index]), prime)?;
            integers.extend([prime, exponent, &coefficient].into_iter().map(to_minimal_bytes));
        }
        Some(integers)
    }

    /// n, e, d, p, q, dp, dq and qi, then r, d and t for each other prime.
    pub fn jwk_members(&self) -> Result<Vec<String>> {
        base64url(self.integers())
    }

    fn pkcs1(&self) -> Option<Vec<u8>> {
        let integers = self.integers()?;
        let (first, rest) = integers.split_at(8);
        let mut others = Vec::new();
        for other in rest.chunks(3) {
            others.extend_from_slice(&asn1::sequence(&[&encode_all(other)]));
        }
        Some(match rest {
            [] => asn1::sequence(&[&asn1::unsigned(&[]), &encode_all(first)]),
            _ => asn1::sequence(&[
                &asn1::unsigned(&[1]),
                &encode_all(first),
                &asn1::sequence(&[&others]),
            ]),
        })
    }

    pub fn export(&self, structure: Structure) -> Result<Export> {
        let (label, der) = match (structure, self.pkcs1()) {
            (Structure::Pkcs1, der) => ("RSA PRIVATE KEY", der.ok_or_else(no_standard_form)?),
            (_, None) => ("TRAPDOOR RSA PRIVATE KEY", self.encode()),
            (_, Some(der)) => {
                let key = asn1::encode(Tag::OctetString, &[&der]);
                (
                    "PRIVATE KEY",
                    asn1::sequence(&[&asn1::unsigned(&[]), &self.public().algorithm(), &key]),
                )
            }
        };
        Ok(Export { label, der })
    }
}
