//! The public key (n, e), and its power. A Rabin key has e = 2.

use std::rc::Rc;

use trapdoor_math::{Modulo, Uint, integer};

use super::numbers::trim;
use super::signature::PssLimits;
use crate::envelope::{Framing, Scheme};
use crate::key::Kind;
use crate::modulus;
use crate::{Code, Result};

pub struct PublicKey {
    /// The public keys of a batch share it.
    pub modulus: Rc<Modulo>,
    pub(super) e: Uint,
    /// The DER algorithm identifier of an RSASSA-PSS key. Empty for any other.
    pub(super) pss: Vec<u8>,
    pub framing: Framing,
}

impl PublicKey {
    pub const KIND: Kind<'static> = Kind("rsa public key");

    pub(super) fn new(modulus: Rc<Modulo>, e: &Uint, pss: &[u8]) -> Result<Self> {
        let encapsulation_bytes = modulus.byte_length();
        let framing = Framing { scheme: Scheme::Rsa, fingerprint: [0; 32], encapsulation_bytes };
        let mut key = Self { modulus, e: trim(e), pss: pss.to_vec(), framing };
        let is_odd = key.e.bit_vartime(0) && key.e.bit_width_vartime() > 1;
        if !(is_odd || key.is_rabin() && pss.is_empty()) || key.e >= *key.modulus.value() {
            return Err(Self::bad_exponent());
        }
        PssLimits::of(&key)?;
        key.framing.fingerprint = Self::KIND.digest(&key.fields());
        Ok(key)
    }

    pub(super) fn bad_exponent() -> crate::Error {
        Code::InvalidKey
            .error("The key's public exponent must be odd, above 1 and below its modulus.")
    }

    pub(super) fn from_fields(fields: &[&[u8]]) -> Result<Self> {
        let [n, e, pss] = fields else {
            return Err(Self::KIND.invalid("it does not have three fields"));
        };
        let modulus = modulus::checked(&integer::from_bytes(n))?;
        let key = Self::new(Rc::new(modulus), &integer::from_bytes(e), pss)?;
        match n[0] != 0 && e[0] != 0 {
            true => Ok(key),
            false => Err(Self::KIND.invalid("a number starts with a zero byte")),
        }
    }

    pub(super) fn fields(&self) -> Vec<Vec<u8>> {
        vec![
            integer::to_minimal_bytes(self.modulus.value()),
            integer::to_minimal_bytes(&self.e),
            self.pss.clone(),
        ]
    }

    pub fn decode(der: &[u8]) -> Result<Self> {
        Self::from_fields(&Self::KIND.decode(der)?)
    }

    pub fn encode(&self) -> Vec<u8> {
        Self::KIND.encode(&self.fields())
    }

    pub fn footprint(&self) -> usize {
        self.modulus.lanes.footprint()
    }

    pub fn is_rabin(&self) -> bool {
        self.e.as_words() == [2]
    }

    /// Whether a power by e costs as much as a good part of a decryption.
    pub fn has_long_exponent(&self) -> bool {
        self.e.bit_width_vartime() > 64
    }

    /// Each block to the power e, two at a time. The blocks may be secret.
    pub(super) fn raise(&self, blocks: &[Vec<u8>]) -> Vec<Vec<u8>> {
        let moduli = &self.modulus.lanes;
        let mut powers = Vec::new();
        for pair in blocks.chunks(2) {
            let [x, y] = [0, pair.len() - 1].map(|lane| integer::from_bytes(&pair[lane]));
            let power = moduli.leave(&moduli.pow_vartime(&moduli.enter([&x, &y]), &self.e));
            for value in &power[..pair.len()] {
                powers.push(self.modulus.encode(value));
            }
        }
        powers
    }
}
