//! The curve E-521: x^2 + y^2 = 1 + d x^2 y^2 modulo 2^521 - 1, whose 4n points form a cyclic group.

mod edwards;
mod kummer;
mod subgroup;

pub use edwards::Edwards;
pub use kummer::Kummer;

use super::Scalars;
use super::curve::field::limb_count;
use super::curve::point::D_521 as D;
use super::curve::product::Limbs;
use crate::{Uint, integer};

const LIMBS: usize = limb_count(521);
/// The length of a coordinate or a scalar.
const BYTES: usize = 66;

/// Two field elements, one in each lane.
type Duo = Limbs<LIMBS, 521>;

impl Duo {
    /// x^((p-3)/4), from which inverses and square roots both follow.
    fn inverse_root(&self) -> Self {
        self.power_of_ones(519)
    }

    /// Zero stays zero.
    fn inverse(&self) -> Self {
        self.power_three_below(521)
    }
}

fn scalars() -> Scalars {
    // n = 2^519 - GAP.
    const GAP: [u128; 3] =
        [0x2, 0xea4939b8b9037a08c94750a1813ac0fb, 0x4273ba96570e0babf15dbca0ae7f295];
    let gap = integer::from_bytes(GAP.map(u128::to_be_bytes).as_flattened());
    Scalars::new(Uint::one_with_precision(520).wrapping_shl_vartime(519).wrapping_sub(gap), BYTES)
}
