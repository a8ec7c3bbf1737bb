//! A dataset: its identifier tau, and the hashes R_i and h_i that tie each row to its place.

use trapdoor_math::{ConcatenatingMul, Modulo, Uint, integer};

use super::PublicKey;
use crate::transcript::Transcript;
use crate::{Code, Result};

pub struct Dataset<'a> {
    pub(super) key: &'a PublicKey,
    tau: &'a [u8],
    /// e N: the signature's exponent, and the bound on a and s.
    pub(super) exponent: Modulo,
    /// 1/e modulo the order of g_1, by which evaluation makes up for reducing a. CMP14 lacks it.
    pub(super) correction: Option<Uint>,
}

impl<'a> Dataset<'a> {
    /// The repaired scheme takes tau alone. CMP14 adds a prime e, and LEPCoV also its inverse.
    pub fn new(key: &'a PublicKey, fields: &[&'a [u8]]) -> Result<Self> {
        let short = |bytes: &[u8]| {
            Some(integer::from_bytes(bytes)).filter(|_| bytes.len() <= key.signing.byte_length())
        };
        let read = || {
            let (tau, e, correction) = match (key.printed, fields) {
                (false, &[tau]) => (tau, Uint::one(), Some(Uint::one())),
                (true, &[tau, e]) => (tau, short(e)?, None),
                (true, &[tau, e, inverse]) => (tau, short(e)?, Some(short(inverse)?)),
                _ => return None,
            };
            Some(Self {
                key,
                tau,
                exponent: Modulo::new(&e.concatenating_mul(key.ring.n()))?,
                correction,
            })
        };
        read().ok_or_else(|| Code::InvalidArgument.error("The dataset does not fit this key."))
    }

    /// R_i mod N^2.
    pub(super) fn mask(&self, index: u32) -> Uint {
        self.hash("trapdoor verifiable R", self.tau, index).below(self.key.ring.cipher.non_zero())
    }

    /// h_i mod N_S. The printed schemes use the same h_i in every dataset, which allows forgery.
    pub(super) fn base(&self, index: u32) -> Uint {
        let tau = if self.key.printed { &[] } else { self.tau };
        self.hash("trapdoor verifiable h", tau, index).below(self.key.signing.non_zero())
    }

    fn hash(&self, purpose: &str, tau: &[u8], index: u32) -> Transcript {
        Transcript::new(purpose).fields(&[&self.key.fingerprint[..], tau, &index.to_be_bytes()])
    }
}
