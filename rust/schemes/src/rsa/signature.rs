//! Signatures: PSS and PKCS#1 v1.5.

use der::Tagged;
use rand_core::CryptoRng;
use trapdoor_math::integer;

use super::hash::{Hash, SHA1, SHA256};
use super::padding::pkcs1::signature_block;
use super::padding::pss::Pss;
use super::{PrivateKey, PublicKey};
use crate::key::asn1::{self, Element, oid};
use crate::{Code, Result};

const MGF1: &[u8] = oid!("1.2.840.113549.1.1.8");
pub(super) const RSASSA_PSS: &[u8] = oid!("1.2.840.113549.1.1.10");

/// The options of a signature. An empty name stands for the default.
pub struct SignatureScheme<'a> {
    pub is_pss: bool,
    pub hash: &'a str,
    pub mgf1: &'a str,
    pub salt_length: Option<usize>,
}

/// What an RSASSA-PSS key with parameters demands of its signatures.
pub(super) struct PssLimits {
    hash: &'static Hash,
    mgf1: &'static Hash,
    least_salt: usize,
}

impl PssLimits {
    pub(super) fn of(key: &PublicKey) -> Result<Option<Self>> {
        let limits = match asn1::parse(&key.pss).and_then(asn1::algorithm) {
            Some((RSASSA_PSS, Some(parameters))) => Self::parse(parameters).map(Some),
            Some((RSASSA_PSS, None)) => Some(None),
            _ => key.pss.is_empty().then_some(None),
        };
        limits.ok_or_else(|| {
            Code::InvalidKey.error("The key's RSASSA-PSS parameters are not supported.")
        })
    }

    /// RFC 8017 appendix A.2.3: four tagged fields, each with a default.
    fn parse(parameters: Element) -> Option<Self> {
        let mut limits = Self { hash: SHA1, mgf1: SHA1, least_salt: 20 };
        let hash = |identifier| Hash::identified_by(asn1::algorithm(identifier)?.0);
        for field in asn1::items(parameters)? {
            let value = asn1::parse(field.value()).filter(|_| field.tag().is_context_specific())?;
            match (field.tag().number().value(), asn1::algorithm(value)) {
                (0, _) => limits.hash = hash(value)?,
                (1, Some((MGF1, Some(mgf1)))) => limits.mgf1 = hash(mgf1)?,
                (2, _) => limits.least_salt = asn1::count(value)? as usize,
                (3, _) if asn1::count(value) == Some(1) => {}
                _ => return None,
            }
        }
        Some(limits)
    }
}

impl SignatureScheme<'_> {
    /// The hashes, and the least salt if the key names one.
    fn resolve(&self, key: &PublicKey) -> Result<(Pss, Option<usize>)> {
        let require = |condition, message| Code::InvalidArgument.require(condition, message);
        require(!key.is_rabin(), "A Rabin key only encrypts. Sign with a key of another variant.")?;
        require(
            self.is_pss || key.pss.is_empty(),
            "An RSASSA-PSS key takes only padding \"pss\".",
        )?;
        let limits = PssLimits::of(key)?;
        let hash = Hash::named(self.hash, limits.as_ref().map_or(SHA256, |limits| limits.hash))?;
        let mgf1 = Hash::named(self.mgf1, limits.as_ref().map_or(hash, |limits| limits.mgf1))?;
        if let Some(PssLimits { hash: own, mgf1: own_mgf1, least_salt }) = limits
            && (hash.name != own.name
                || mgf1.name != own_mgf1.name
                || self.salt_length.is_some_and(|length| length < least_salt))
        {
            return Err(Code::InvalidArgument.error(format!(
                "This RSASSA-PSS key demands hash {}, mgf1Hash {} and a saltLength of {least_salt} \
                 or more. Leave those options out.",
                own.name, own_mgf1.name
            )));
        }
        Ok((Pss { hash, mgf1, bits: key.modulus.bits() }, limits.map(|limits| limits.least_salt)))
    }
}

impl PublicKey {
    /// Without a salt length, PSS accepts any.
    pub fn verify(&self, scheme: &SignatureScheme, data: &[u8], signature: &[u8]) -> Result<bool> {
        let (pss, least_salt) = scheme.resolve(self)?;
        if self.modulus.decode_non_zero(signature).is_none() {
            return Ok(false);
        }
        let block = self.raise(&[signature.to_vec()]).remove(0);
        if !scheme.is_pss {
            return Ok(signature_block(block.len(), pss.hash, data) == Some(block));
        }
        Ok(pss.verify_vartime(data, &block).is_some_and(|salt| {
            salt >= least_salt.unwrap_or(0)
                && scheme.salt_length.is_none_or(|length| length == salt)
        }))
    }
}

impl PrivateKey {
    /// Signs for the public key in `slot`. The salt is as long as the hash, unless it is named.
    pub fn sign(
        &self,
        slot: usize,
        scheme: &SignatureScheme,
        data: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> Result<Vec<u8>> {
        let public = self.public_at(slot)?;
        let (pss, least_salt) = scheme.resolve(public)?;
        let salt_length = scheme.salt_length.or(least_salt).unwrap_or(pss.hash.length);
        Code::InvalidArgument.require(
            self.publics.len() == 1 || scheme.is_pss && salt_length >= 16,
            "A batch key takes only randomised paddings: sign with \"pss\" and a salt of 16 bytes or more.",
        )?;
        let block = match scheme.is_pss {
            true => pss.encode(data, salt_length, rng),
            false => signature_block(public.modulus.byte_length(), pss.hash, data),
        };
        let block = block.ok_or_else(|| {
            Code::LimitExceeded.error(match pss.longest_salt().filter(|_| scheme.is_pss) {
                Some(most) => format!("With this key and hash, saltLength may be at most {most}."),
                None => "The key is too short for this hash.".into(),
            })
        })?;
        Ok(public.modulus.encode(&self.roots(&[(slot, &integer::from_bytes(&block))], rng)?[0]))
    }
}
