//! Verification, from the verifier's own dataset and weights.

use crypto_bigint::Resize;
use trapdoor_math::Uint;

use super::evaluate::signed_product_vartime;
use super::{Dataset, Item, Weight};

impl Dataset<'_> {
    /// The products of R_i^f_i and of h_i^f_i, for consecutive rows. Those of several runs multiply.
    pub fn commitments_vartime(&self, first: u32, weights: &[Weight]) -> Option<[Uint; 2]> {
        let used: Vec<_> = (first..)
            .zip(weights)
            .filter(|(_, weight)| weight.size.is_nonzero().to_bool())
            .collect();
        let (masks, bases): (Vec<_>, Vec<_>) =
            used.iter().map(|&(index, _)| (self.mask(index), self.base(index))).unzip();
        let weights = || used.iter().map(|&(_, weight)| weight);
        Some([
            signed_product_vartime(&self.key.ring.cipher, masks.iter().zip(weights()))?,
            signed_product_vartime(&self.key.signing, bases.iter().zip(weights()))?,
        ])
    }

    /// Both equations, given the commitments of every row. Requires a weight that is not zero.
    pub fn verify_vartime(&self, item: &Item, [masks, bases]: &[Uint; 2]) -> bool {
        let ring = &self.key.ring;
        let opened = ring.cipher.mul(
            &ring.embed(&item.a),
            &ring.masks(&[(&item.b).resize_unchecked(ring.base.bits())])[0],
        );
        self.has_units_vartime(item)
            && self.is_signed_vartime(item, bases)
            && opened == ring.cipher.mul(&item.c, masks)
    }

    fn is_signed_vartime(&self, item: &Item, bases: &Uint) -> bool {
        let (signing, [g_0, g_1]) = (&self.key.signing, &self.key.generators);
        let signed = signing
            .mul(&signing.product_of_powers_vartime(&[(g_0, &item.s), (g_1, &item.a)]), bases);
        signing.pow(&item.x, self.exponent.value(), self.exponent.bits()) == signed
    }
}
