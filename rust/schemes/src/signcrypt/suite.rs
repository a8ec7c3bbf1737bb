//! A suite: its points, its hashes and the prefix of everything that it writes.

use trapdoor_aead::kmac::{Output, kmac};
use trapdoor_math::declassify;
use trapdoor_math::group::{self, Element, Group, Points, Scalar, Scalars};

use crate::{Code, Error, Result};

const NAMES: [&str; 3] = ["ristretto255", "e521", "e521-kummer"];
const VERSION: u8 = 1;
/// Magic, version, suite and one byte that each format defines.
pub const PREFIX_BYTES: usize = 7;
pub const DIGEST_BYTES: usize = 32;

#[derive(Clone, Copy)]
pub struct Suite {
    index: u8,
    pub points: &'static dyn Points,
    /// `None` on the Kummer line.
    pub group: Option<&'static dyn Group>,
}

impl Suite {
    pub fn named(name: &[u8]) -> Option<Self> {
        let index = NAMES.iter().position(|known| known.as_bytes() == name)? as u8;
        let group = group::named(name);
        let points = group.map_or_else(|| group::kummer() as &dyn Points, |group| group);
        Some(Self { index, points, group })
    }

    pub fn name(&self) -> &'static str {
        NAMES[usize::from(self.index)]
    }

    pub fn scalars(&self) -> &'static Scalars {
        self.points.scalars()
    }

    /// The length of a point, a scalar and a mask.
    pub fn width(&self) -> usize {
        self.points.element_bytes()
    }

    pub fn require_same(&self, other: &Self) -> Result<()> {
        Code::InvalidKey.require(
            self.index == other.index,
            "The keys are of different suites. Sender and recipients must all use the same one.",
        )
    }

    pub fn cofactor(&self) -> Scalar {
        self.scalars().small(if self.index == 0 { 1 } else { 4 })
    }

    pub fn times_cofactor(&self, scalar: &Scalar) -> Scalar {
        self.scalars().mul(scalar, &self.cofactor())
    }

    /// A point of order exactly n. Leaks whether the bytes are one.
    pub fn point(&self, bytes: &[u8]) -> Option<Element> {
        // The identity is one more encoding that is refused.
        self.points.decode(bytes).filter(|point| !declassify(self.points.is_identity(point)))
    }

    /// The encoding of one multiple.
    pub fn multiple(&self, point: &Element, scalar: &Scalar) -> Vec<u8> {
        self.points.encode(&self.points.multiples(&[(point, scalar)]))
    }

    pub fn hash(&self, purpose: &str, key: &[u8], fields: &[&[u8]]) -> Output {
        kmac(["trapdoor", self.name(), purpose].join(" ").as_bytes(), key, fields)
    }

    pub fn digest(&self, purpose: &str, key: &[u8], fields: &[&[u8]]) -> Vec<u8> {
        self.hash(purpose, key, fields).take(DIGEST_BYTES)
    }

    /// With 128 spare bits.
    pub fn hash_to_scalar(&self, purpose: &str, key: &[u8], fields: &[&[u8]]) -> Scalar {
        self.scalars().reduce(&self.hash(purpose, key, fields).take(self.width() + 16))
    }

    pub fn prefix(&self, magic: &[u8; 4], last: u8) -> Vec<u8> {
        [&magic[..], &[VERSION, self.index + 1, last]].concat()
    }

    /// The last byte of the prefix, and what follows. `None` if the bytes are not of this format and
    /// this suite, and an error if they are of a later version.
    pub fn strip_prefix<'a>(
        &self,
        magic: &[u8; 4],
        what: &str,
        bytes: &'a [u8],
    ) -> Result<Option<(u8, &'a [u8])>> {
        match bytes.strip_prefix(magic) {
            Some([version, ..]) if *version != VERSION => {
                Err(Error::unsupported_version(what, (*version).into()))
            }
            Some([_, suite, last, rest @ ..]) if *suite == self.index + 1 => {
                Ok(Some((*last, rest)))
            }
            _ => Ok(None),
        }
    }
}
