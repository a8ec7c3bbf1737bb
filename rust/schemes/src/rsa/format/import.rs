//! Reading keys. Each format comes down to a list of integers: n and e, then d and the primes.

use std::rc::Rc;

use rand_core::CryptoRng;
use trapdoor_math::{Uint, integer};

use super::encrypted::{Encrypted, wrong_passphrase};
use super::{RSA_ENCRYPTION, recover};
use crate::key::asn1::{self, Element, Tag};
use crate::key::{Kind, Wrapped, text};
use crate::modulus::{self, check_bits};
use crate::rsa::signature::RSASSA_PSS;
use crate::rsa::{PrivateKey, PublicKey};
use crate::{Code, Result};

pub struct ImportOptions<'a> {
    pub allow_weak: bool,
    pub passphrase: Option<&'a [u8]>,
}

struct Numbers {
    integers: Vec<Uint>,
    /// As in [`PublicKey`].
    pss: Vec<u8>,
}

impl Numbers {
    fn parse(der: &[u8], private: bool) -> Option<Self> {
        let (pss, der) = match Wrapped::parse(der) {
            Some(key) if key.oid == RSASSA_PSS => {
                (asn1::sequence(&[key.algorithm.value()]), key.bytes)
            }
            Some(key) if key.oid == RSA_ENCRYPTION => (Vec::new(), key.bytes),
            _ => (Vec::new(), der),
        };
        // RFC 8017 appendix A.1.
        let mut items = asn1::items(asn1::parse(der)?)?;
        let version = asn1::count(*items.first()?);
        match (private, items.len(), version) {
            (false, 2, _) => {}
            (true, 9, Some(0)) | (true, 10, Some(1)) => {
                let others = items.get(9).map_or(Some(Vec::new()), |&list| asn1::items(list))?;
                items = items[1..6].to_vec();
                for other in others {
                    items.push(*asn1::items(other)?.first()?);
                }
            }
            _ => return None,
        }
        let unsigned = |item: Element| asn1::contents(item, Tag::Integer).map(integer::from_bytes);
        Some(Self { integers: items.into_iter().map(unsigned).collect::<Option<_>>()?, pss })
    }

    fn from_jwk(members: &[&[u8]], least: usize) -> Result<Self> {
        let decode = |member: &&[u8]| {
            Some(integer::from_bytes(&text::from_base64url(str::from_utf8(member).ok()?)?))
        };
        let integers = members.iter().map(decode).collect::<Option<Vec<_>>>();
        let integers = integers.filter(|integers| integers.len() >= least).ok_or_else(|| {
            Code::InvalidKey.error("A number in the JSON Web Key is cut off or is not base64url.")
        })?;
        Ok(Self { integers, pss: Vec::new() })
    }

    fn public(&self) -> Result<PublicKey> {
        let modulus = Rc::new(modulus::checked(&self.integers[0])?);
        let key = PublicKey::new(modulus, &self.integers[1], &self.pss)?;
        // Only our own format can say that a key is Rabin's.
        if key.is_rabin() { Err(PublicKey::bad_exponent()) } else { Ok(key) }
    }

    /// The CRT values are computed afresh, and the primes too if they are absent or zero.
    fn private(&self, allow_weak: bool, rng: &mut dyn CryptoRng) -> Result<PrivateKey> {
        let (public, d, mut primes) =
            (self.public()?, &self.integers[2], self.integers[3..].to_vec());
        check_bits(public.modulus.bits(), allow_weak)?;
        if primes.iter().all(|p| p.bit_width() == 0) {
            primes = recover::primes_vartime(&public, d, rng).ok_or_else(|| {
                PrivateKey::KIND.invalid("its private exponent does not match its public half")
            })?;
        }
        PrivateKey::new(public, 1, 1, d, &primes)
    }
}

/// Returns the key in our own format, as do the three below.
pub fn import_public(input: &[u8], allow_weak: bool) -> Result<Vec<u8>> {
    let kind = PublicKey::KIND;
    let der = kind.find_if(input, &|der| {
        Kind::of(der) == Some(kind) || Numbers::parse(der, false).is_some()
    })?;
    match Numbers::parse(&der, false) {
        Some(numbers) => accept_public(numbers.public()?, allow_weak),
        None => accept_public(PublicKey::decode(&der)?, allow_weak),
    }
}

/// `members` are the texts of n and e.
pub fn import_public_jwk(members: &[&[u8]], allow_weak: bool) -> Result<Vec<u8>> {
    accept_public(Numbers::from_jwk(members, 2)?.public()?, allow_weak)
}

pub fn import_private(
    input: &[u8],
    options: &ImportOptions,
    rng: &mut dyn CryptoRng,
) -> Result<Vec<u8>> {
    let kind = PrivateKey::KIND;
    let is_plain = |der: &[u8]| Kind::of(der) == Some(kind) || Numbers::parse(der, true).is_some();
    let mut der = kind.find_if(input, &|der| is_plain(der) || Encrypted::parse(der).is_some())?;
    if let Some(encrypted) = Encrypted::parse(&der) {
        der = encrypted.decrypt(options.passphrase)?;
        if !is_plain(&der) && Wrapped::parse(&der).is_none() {
            return Err(wrong_passphrase());
        }
    }
    let key = match Numbers::parse(&der, true) {
        Some(numbers) => numbers.private(options.allow_weak, rng)?,
        None => PrivateKey::decode(&der)?,
    };
    key.verify(options.allow_weak, rng).map(|()| key.encode())
}

/// `members` are the texts of n, e and d, and of every prime or none.
pub fn import_private_jwk(
    members: &[&[u8]],
    allow_weak: bool,
    rng: &mut dyn CryptoRng,
) -> Result<Vec<u8>> {
    let key = Numbers::from_jwk(members, 3)?.private(allow_weak, rng)?;
    key.verify(allow_weak, rng).map(|()| key.encode())
}

fn accept_public(key: PublicKey, allow_weak: bool) -> Result<Vec<u8>> {
    check_bits(key.modulus.bits(), allow_weak).map(|()| key.encode())
}
