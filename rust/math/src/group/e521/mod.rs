//! The curve E-521: x^2 + y^2 = 1 + d x^2 y^2 modulo 2^521 - 1, whose 4n points form a cyclic group.

mod edwards;
mod field;
mod kummer;
mod point;
mod product;
mod subgroup;
#[cfg(test)]
mod tests;
mod window;

pub use edwards::Edwards;
pub use kummer::Kummer;

use super::Scalars;
use crate::{Uint, integer};

const D: f64 = -376_014.0;
/// The length of a coordinate or a scalar.
const BYTES: usize = 66;

fn scalars() -> Scalars {
    // n = 2^519 - GAP.
    const GAP: [u128; 3] =
        [0x2, 0xea4939b8b9037a08c94750a1813ac0fb, 0x4273ba96570e0babf15dbca0ae7f295];
    let gap = integer::from_bytes(GAP.map(u128::to_be_bytes).as_flattened());
    Scalars::new(Uint::one_with_precision(520).wrapping_shl_vartime(519).wrapping_sub(gap), BYTES)
}
