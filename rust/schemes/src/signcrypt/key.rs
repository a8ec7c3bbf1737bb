//! Keys: a secret s and the point V = [s]G.

use crypto_bigint::CtEq;
use rand_core::CryptoRng;
use trapdoor_math::declassify;
use trapdoor_math::group::{Element, Scalar};

use super::suite::Suite;
use crate::key::Kind;
use crate::{Code, Result};

/// A joint key releases Diffie-Hellman shares, so it is a type of its own and does nothing else.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    Single,
    Joint,
}

const NO_KUMMER: &str = "Joint keys need sums of points, which the Kummer line lacks. Use e521.";

impl Role {
    pub fn public_kind(self) -> Kind<'static> {
        Kind(if self == Self::Joint {
            "signcrypt joint public key"
        } else {
            "signcrypt public key"
        })
    }

    pub fn private_kind(self) -> Kind<'static> {
        Kind(if self == Self::Joint {
            "signcrypt joint private key"
        } else {
            "signcrypt private key"
        })
    }

    fn of(der: &[u8]) -> Self {
        let is_joint = Kind::of(der).is_some_and(|kind| kind.0.starts_with("signcrypt joint"));
        if is_joint { Self::Joint } else { Self::Single }
    }
}

pub struct PublicKey {
    pub(super) suite: Suite,
    role: Role,
    pub(super) point: Element,
    /// The point's encoding.
    pub bytes: Vec<u8>,
}

impl PublicKey {
    pub fn decode(der: &[u8]) -> Result<Self> {
        let role = Role::of(der);
        Self::from_fields(role, &role.public_kind().decode(der)?)
    }

    fn from_fields(role: Role, fields: &[&[u8]]) -> Result<Self> {
        let invalid = |reason| role.public_kind().invalid(reason);
        let &[name, bytes] = fields else {
            return Err(invalid("its fields are not a suite and a point"));
        };
        let suite =
            Suite::named(name).ok_or_else(|| invalid("this release does not know its suite"))?;
        Code::InvalidKey.require(role == Role::Single || suite.group.is_some(), NO_KUMMER)?;
        let point = suite
            .point(bytes)
            .ok_or_else(|| invalid("its point is not of the curve's prime order"))?;
        Ok(Self { suite, role, point, bytes: bytes.to_vec() })
    }

    pub fn encode(&self) -> Vec<u8> {
        encode_public(&self.suite, self.role, &self.bytes)
    }

    pub fn suite_name(&self) -> &'static str {
        self.suite.name()
    }

    /// About how much memory the key takes once it is in repeated use.
    pub fn footprint(&self) -> usize {
        self.suite.points.table_bytes()
    }

    /// Refuses a key of another suite or role.
    pub(super) fn require(&self, suite: &Suite, role: Role) -> Result<()> {
        Code::InvalidKey.require(self.role == role, "Joint keys and other keys do not mix.")?;
        suite.require_same(&self.suite)
    }
}

pub(super) fn encode_public(suite: &Suite, role: Role, point: &[u8]) -> Vec<u8> {
    role.public_kind().encode(&[suite.name().as_bytes(), point])
}

pub struct PrivateKey {
    pub public: PublicKey,
    pub(super) secret: Scalar,
}

impl PrivateKey {
    /// The encoding of a new key.
    pub fn generate(suite: &str, role: Role, rng: &mut dyn CryptoRng) -> Result<Vec<u8>> {
        let suite = Suite::named(suite.as_bytes())
            .ok_or_else(|| Code::InvalidArgument.error("There is no such suite."))?;
        Code::InvalidArgument.require(role == Role::Single || suite.group.is_some(), NO_KUMMER)?;
        let secret = suite.scalars().random(rng, suite.scalars().bits);
        let point = suite.multiple(suite.points.generator(), &secret);
        let fields = [suite.name().as_bytes(), &point, &suite.scalars().encode(&secret)];
        Ok(role.private_kind().encode(&fields))
    }

    pub fn decode(der: &[u8]) -> Result<Self> {
        let role = Role::of(der);
        let fields = role.private_kind().decode(der)?;
        let &[name, point, secret] = &fields[..] else {
            return Err(role
                .private_kind()
                .invalid("its fields are not a suite, a point and a secret"));
        };
        let public = PublicKey::from_fields(role, &[name, point])?;
        let scalars = public.suite.scalars();
        let (secret, in_range) = scalars.decode(secret, scalars.bits);
        // Whether a key is well formed says nothing of its value.
        match declassify(in_range) {
            true => Ok(Self { public, secret }),
            false => Err(role.private_kind().invalid("its secret is out of range")),
        }
    }

    /// Checks that the secret belongs to the public half.
    pub fn verify(&self) -> Result<()> {
        let PublicKey { suite, role, bytes, .. } = &self.public;
        // Whether a key is well formed says nothing of its value.
        match declassify(suite.multiple(suite.points.generator(), &self.secret)[..].ct_eq(bytes)) {
            true => Ok(()),
            false => Err(role.private_kind().invalid("its secret does not match its public half")),
        }
    }

    /// A private key's own point gets no table.
    pub fn footprint(&self) -> usize {
        32 * self.public.suite.width()
    }

    /// Depends on the secret and on all of `context`, so that a stuck generator repeats a nonce only
    /// where everything else repeats too.
    pub(super) fn nonce(
        &self,
        purpose: &str,
        context: &[&[u8]],
        rng: &mut dyn CryptoRng,
    ) -> Scalar {
        let (suite, mut fresh) = (&self.public.suite, [0; 32]);
        rng.fill_bytes(&mut fresh);
        let fields = [&[&fresh[..], &self.public.bytes], context].concat();
        suite.hash_to_scalar(purpose, &suite.scalars().encode(&self.secret), &fields).nonzero()
    }
}
