//! What every family asks of a composite modulus.

use trapdoor_math::{Moduli, Uint, gcd, integer};

use crate::{Code, Result};

pub const MIN_BITS: u32 = 512;
pub const MIN_STRONG_BITS: u32 = 2048;
pub const MAX_BITS: u32 = 16_384;

/// The rule on sizes, in generation and import alike.
pub fn check_bits(bits: u32, allow_weak: bool) -> Result<()> {
    let (code, rule) = match bits {
        ..MIN_BITS => (Code::LimitExceeded, "too small: the least is 512, and 2048 to be safe"),
        MIN_BITS..MIN_STRONG_BITS if !allow_weak => {
            (Code::WeakKey, "weak: use 2048 or more, or pass { allowWeak: true } for a test")
        }
        MIN_BITS..=MAX_BITS => return Ok(()),
        _ => (Code::LimitExceeded, "too large: the most is 16384"),
    };
    Err(code.error(format!("A modulus of {bits} bits is {rule}.")))
}

/// A public odd modulus n of an allowed size.
pub struct Modulus {
    /// n in both lanes.
    pub moduli: Moduli,
    pub bits: u32,
}

impl Modulus {
    pub fn new(n: &Uint) -> Result<Self> {
        let bits = n.bit_width();
        check_bits(bits, true)?;
        let even = || Code::InvalidKey.error("The key's modulus is even, so the key is not valid.");
        Ok(Self { moduli: Moduli::twice(n).ok_or_else(even)?, bits })
    }

    pub fn n(&self) -> &Uint {
        self.moduli.values()[0].as_ref()
    }

    pub fn byte_length(&self) -> usize {
        integer::byte_length(self.bits)
    }

    pub fn encode(&self, value: &Uint) -> Vec<u8> {
        integer::to_bytes(value, self.byte_length())
    }

    /// A public value in [1, n), from exactly as many bytes as n has.
    pub fn decode_vartime(&self, bytes: &[u8]) -> Option<Uint> {
        let value = (bytes.len() == self.byte_length()).then(|| integer::from_bytes(bytes))?;
        (value.is_nonzero().to_bool() && value < *self.n()).then_some(value)
    }

    /// Whether a public value below n is coprime to n.
    pub fn is_unit_vartime(&self, value: &Uint) -> bool {
        gcd::gcd(value, &self.moduli.values()[0]).is_one().to_bool()
    }
}
