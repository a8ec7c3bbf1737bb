//! Powers with public exponents. They are constant-time in their bases.

use crate::integer::bit_field;
use crate::{Moduli, Pair, Uint};

impl Moduli {
    /// `base^exponent` in both lanes. Leaks the exponent.
    pub fn pow_vartime(&self, base: &Pair, exponent: &Uint) -> Pair {
        self.straus_vartime(&[(base, exponent)])
    }

    /// The product of a few powers, with shared squarings. Leaks the exponents.
    pub fn straus_vartime(&self, terms: &[(&Pair, &Uint)]) -> Pair {
        let bits = terms.iter().map(|term| term.1.bit_width_vartime()).max().unwrap_or(0);
        let width = if bits > 128 { 5 } else { 1 };
        let tables: Vec<_> = terms.iter().map(|term| self.first_powers(term.0, width)).collect();
        let mut product: Option<Pair> = None;
        for window in (0..bits.div_ceil(width)).rev() {
            if let Some(product) = &mut product {
                self.square_assign(product, width);
            }
            for (table, (_, exponent)) in tables.iter().zip(terms) {
                match (bit_field(exponent, window * width, width) as usize, &mut product) {
                    (0, _) => {}
                    (digit, Some(product)) => self.mul_assign(product, &table[digit]),
                    (digit, None) => product = Some(table[digit].clone()),
                }
            }
        }
        product.unwrap_or_else(|| self.one())
    }

    /// `base` to each power below 2^`width`.
    pub(crate) fn first_powers(&self, base: &Pair, width: u32) -> Vec<Pair> {
        let mut powers = vec![self.one(), base.clone()];
        while powers.len() < 1 << width {
            powers.push(self.mul(&powers[powers.len() - 1], base));
        }
        powers
    }
}
