//! Sums and weighted sums of plaintexts, computed on their ciphertexts.

use trapdoor_math::{Uint, integer};

use super::Ring;
use super::ring::not_a_unit;
use crate::Result;

impl Ring {
    /// The product of the ciphertexts. One gcd then shows that each of them is a unit.
    pub fn checked_sum(&self, ciphertexts: &[Uint]) -> Result<Uint> {
        let sum = self.cipher.product(ciphertexts);
        self.base.is_unit(&sum).then_some(sum).ok_or_else(not_a_unit)
    }

    /// The product of every c^w, for secret weights of size at most 2^`bits` - 1. Each comes as
    /// w + 2^`bits`, so that its sign needs no branch.
    pub fn dot(&self, ciphertexts: &[Uint], shifted_weights: &[Uint], bits: u32) -> Result<Uint> {
        let inverse = self.invert(&self.cipher.product(ciphertexts))?;
        let shift = integer::shift_left(&Uint::one(), bits);
        let terms: Vec<_> =
            ciphertexts.iter().zip(shifted_weights).chain([(&inverse, &shift)]).collect();
        Ok(self.cipher.product_of_powers(&terms, bits + 1))
    }
}
