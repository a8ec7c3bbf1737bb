//! What every family asks of a composite modulus.

use trapdoor_math::{Modulo, Uint};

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

/// A public modulus, which must be odd and of an allowed size.
pub fn checked(n: &Uint) -> Result<Modulo> {
    check_bits(n.bit_width(), true)?;
    let even = || Code::InvalidKey.error("The key's modulus is even, so the key is not valid.");
    Modulo::new(n).ok_or_else(even)
}
