//! Schnorr signatures (R, z), and on the Kummer line qDSA.

use crypto_bigint::Choice;
use rand_core::CryptoRng;
use trapdoor_math::declassify;
use trapdoor_math::group::{Element, Scalar};

use super::suite::Suite;
use super::{PrivateKey, PublicKey, Role};
use crate::Result;

const MAGIC: &[u8; 4] = b"TDSG";

/// Each has a hash of its own, so that neither can be passed off as the other.
#[derive(Clone, Copy)]
pub enum Origin {
    Plain = 1,
    Detached = 2,
}

/// What a signature is about.
pub(super) struct Claim<'a> {
    pub suite: &'a Suite,
    pub origin: Origin,
    /// The encodings of R and of the signer's point.
    pub commitment: &'a [u8],
    pub signer: &'a [u8],
    pub label: &'a [u8],
    pub message: &'a [u8],
}

impl Claim<'_> {
    fn challenge(&self) -> Scalar {
        let purpose = match self.origin {
            Origin::Plain => "sign",
            Origin::Detached => "signcrypt",
        };
        self.suite.hash_to_scalar(
            purpose,
            &[],
            &[self.commitment, self.signer, self.label, self.message],
        )
    }

    /// qDSA cannot tell z from n - z, so only the even one counts.
    fn is_wrong_sign(&self, z: &Scalar) -> Choice {
        if self.suite.group.is_some() { Choice::FALSE } else { z.is_odd() }
    }

    /// The encoding of z = r + s h.
    pub fn respond(&self, key: &PrivateKey, r: &Scalar) -> Vec<u8> {
        let scalars = self.suite.scalars();
        let z = scalars.add_product(r, &key.secret, &self.challenge());
        scalars.encode(&scalars.negate_if(&z, self.is_wrong_sign(&z)))
    }

    /// Whether R = [z]G - [h]V. Requires R and V as decoded from this claim.
    pub fn holds(&self, commitment: &Element, signer: &Element, z: &[u8]) -> Choice {
        let (points, scalars) = (self.suite.points, self.suite.scalars());
        let (z, in_range) = scalars.decode(z, scalars.bits);
        let terms = [(points.generator(), &z), (signer, &scalars.negate(&self.challenge()))];
        in_range & !self.is_wrong_sign(&z) & points.is_sum(commitment, terms)
    }

    pub fn encode(&self, z: &[u8]) -> Vec<u8> {
        [&self.suite.prefix(MAGIC, self.origin as u8), self.commitment, z].concat()
    }
}

pub fn sign(
    key: &PrivateKey,
    message: &[u8],
    label: &[u8],
    rng: &mut dyn CryptoRng,
) -> Result<Vec<u8>> {
    let PublicKey { suite, bytes: signer, .. } = &key.public;
    key.public.require(suite, Role::Single)?;
    let r = key.nonce("sign nonce", &[label, message], rng);
    let commitment = &suite.multiple(suite.points.generator(), &r);
    let claim = Claim { suite, origin: Origin::Plain, commitment, signer, label, message };
    Ok(claim.encode(&claim.respond(key, &r)))
}

/// The origin of a valid signature. The only error is for a later version.
pub fn verify(
    key: &PublicKey,
    message: &[u8],
    signature: &[u8],
    label: &[u8],
) -> Result<Option<Origin>> {
    let suite = &key.suite;
    let (origin, body) = match suite.strip_prefix(MAGIC, "signature", signature)? {
        Some((1, body)) => (Origin::Plain, body),
        Some((2, body)) => (Origin::Detached, body),
        _ => return Ok(None),
    };
    let (commitment, z) = body.split_at(body.len() / 2);
    let claim = Claim { suite, origin, commitment, signer: &key.bytes, label, message };
    // The verdict is the result.
    Ok(suite
        .point(commitment)
        .filter(|r| declassify(claim.holds(r, &key.point, z)))
        .map(|_| origin))
}
