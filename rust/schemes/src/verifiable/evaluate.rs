//! Weighted sums of rows, from public values alone. Results add up in the same way as rows.

use trapdoor_math::{ConcatenatingMul, Modulo, Uint, integer};

use super::{Dataset, Item};
use crate::{Code, Result};

/// A public signed integer.
#[derive(Clone)]
pub struct Weight {
    pub negative: bool,
    pub size: Uint,
}

impl Weight {
    /// A sign byte, then the size.
    pub fn decode(bytes: &[u8]) -> Option<Self> {
        bytes
            .split_first()
            .map(|(&sign, size)| Self { negative: sign != 0, size: integer::from_bytes(size) })
    }
}

/// The product of every value^weight, or `None` if one with a negative weight is not a unit.
pub(super) fn signed_product_vartime<'a>(
    modulo: &Modulo,
    terms: impl Iterator<Item = (&'a Uint, &'a Weight)>,
) -> Option<Uint> {
    let mut sides = [Vec::new(), Vec::new()];
    for (value, weight) in terms.filter(|term| term.1.size.is_nonzero().to_bool()) {
        sides[usize::from(weight.negative)].push((value, &weight.size));
    }
    let above = modulo.product_of_powers_vartime(&sides[0]);
    if sides[1].is_empty() {
        Some(above)
    } else {
        Some(modulo.mul(&above, &modulo.invert(&modulo.product_of_powers_vartime(&sides[1]))?))
    }
}

/// The sum of every weight times value: its least residue, and minus its quotient rounded down.
fn signed_sum_vartime<'a>(
    modulo: &Modulo,
    terms: impl Iterator<Item = (&'a Uint, &'a Weight)>,
) -> (Uint, Weight) {
    let mut sides = [0, 1].map(|_| Uint::zero_with_precision(2 * modulo.bits() + 192));
    for (value, weight) in terms {
        sides[usize::from(weight.negative)]
            .wrapping_add_assign(value.concatenating_mul(&weight.size));
    }
    let [(above, high), (mut below, low)] = sides.map(|side| side.div_rem(modulo.non_zero()));
    if high < low {
        below.wrapping_add_assign(Uint::one());
    }
    let negative = above > below;
    let size = if negative { above.wrapping_sub(below) } else { below.wrapping_sub(above) };
    (high.sub_mod(&low, modulo.non_zero()), Weight { negative, size })
}

impl Dataset<'_> {
    /// Requires weights below N in size.
    pub fn evaluate_vartime(&self, items: &[Item], weights: &[Weight]) -> Result<Item> {
        let (ring, signing) = (&self.key.ring, &self.key.signing);
        let column = |field: fn(&Item) -> &Uint| items.iter().map(field).zip(weights);
        let (a, mut a_excess) = signed_sum_vartime(&ring.base, column(|item| &item.a));
        let (s, s_excess) = signed_sum_vartime(&self.exponent, column(|item| &item.s));
        a_excess.size = self
            .correction
            .as_ref()
            .map_or(Uint::zero(), |inverse| a_excess.size.concatenating_mul(inverse));
        let evaluate = || {
            let c = signed_product_vartime(&ring.cipher, column(|item| &item.c))?;
            let b = signed_product_vartime(&ring.base, column(|item| &item.b))?;
            let excess = signed_product_vartime(
                signing,
                self.key.generators.iter().zip([&s_excess, &a_excess]),
            )?;
            let x = signing.mul(&signed_product_vartime(signing, column(|item| &item.x))?, &excess);
            Some(Item { c, a, b, s, x }).filter(|item| self.has_units_vartime(item))
        };
        evaluate().ok_or_else(|| {
            Code::InvalidCiphertext.error("A row holds a number that no encryption makes.")
        })
    }

    /// Whether C, b and x are units. The printed schemes do not ask.
    pub(super) fn has_units_vartime(&self, item: &Item) -> bool {
        let key = self.key;
        key.printed
            || (key.ring.base.is_unit(&item.c.concatenating_mul(&item.b))
                && key.signing.is_unit(&item.x))
    }
}
