//! The way into and out of Montgomery form. A residue is made canonical only when it leaves.

use crypto_bigint::{CtAssign, Resize};

use super::column::Column;
use super::lanes::Lanes;
use super::limbs;
use super::montgomery::Montgomery;
use crate::{ConcatenatingMul, Uint};

impl<C: Column, const BLOCK: usize> Montgomery<C, BLOCK> {
    /// The residues of two integers of any length.
    pub fn enter(&self, values: [&Uint; 2]) -> Vec<Lanes> {
        let bits = values[0].bits_precision().max(values[1].bits_precision());
        let count = ((bits + 2).div_ceil(self.radix.width) as usize).next_multiple_of(self.len);
        // Horner's rule in base R. A piece is about R/2 at most, and each digit of R^2 is below p.
        let mut sum = vec![Lanes::zero(); self.limb_count()];
        for piece in limbs::from_integers(values, self.radix.width, count).rchunks(self.len) {
            self.normalise(&mut sum[..self.len], |index, limb| limb + piece[index]);
            self.multiply(&mut sum, &self.r_squared);
        }
        sum
    }

    /// The residues of x / R, for integers x below p. Unlike `enter`, it takes no product.
    /// Requires residues of one digit.
    pub fn enter_over_r(&self, values: [&Uint; 2]) -> Vec<Lanes> {
        limbs::from_integers(values, self.radix.width, self.len)
    }

    /// The residue of R.
    pub fn r(&self) -> Vec<Lanes> {
        self.r_squared.clone()
    }

    /// The least integers that a residue stands for, each at the precision of its modulus.
    pub fn leave(&self, residue: &[Lanes]) -> [Uint; 2] {
        let mut value = limbs::one(self.limb_count());
        self.multiply(&mut value, residue);
        // Each digit is within 3 p of zero, so adding 3 p brings it into (0, 6 p).
        for digit in value.chunks_mut(self.len) {
            self.normalise(digit, |index, limb| limb + self.modulus[index] * Lanes::splat(3.0));
        }
        [0, 1].map(|lane| {
            let digit = |at: usize| {
                limbs::to_integer(&value[at * self.len..][..self.len], lane, self.radix.width)
            };
            // Modulo p^2, the 3 p that went to the low digit comes off the high one.
            let mut integer = match self.digits {
                1 => digit(0),
                _ => digit(1)
                    .wrapping_sub(Uint::from(3u8))
                    .concatenating_mul(self.bases[lane].as_ref())
                    .wrapping_add(digit(0)),
            };
            let modulus = self.integers[lane].as_ref();
            let wide = modulus.resize_unchecked(integer.bits_precision());
            for shift in [2, 1, 0] {
                let (reduced, borrow) = integer.underflowing_sub(wide.wrapping_shl_vartime(shift));
                integer.ct_assign(&reduced, !borrow);
            }
            integer.resize_unchecked(modulus.bits_precision())
        })
    }

    /// Multiplies each lane by 1 or 2. Requires a fresh product, so that the result is below 8 p.
    pub fn scale(&self, residue: &mut [Lanes], factors: Lanes) {
        for digit in residue.chunks_mut(self.len) {
            self.normalise(digit, |_, limb| limb * factors);
        }
    }

    /// Replaces each limb by `term`, then carries. The top limb keeps what would spill from it: 3%
    /// of its range at most, in `enter`, which both kinds of column have room for.
    #[inline(always)]
    fn normalise(&self, digit: &mut [Lanes], term: impl Fn(usize, Lanes) -> Lanes) {
        let (top, rest) = digit.split_last_mut().expect("a digit has limbs");
        let mut spill = Lanes::zero();
        for (index, limb) in rest.iter_mut().enumerate() {
            let (high, low) = self.radix.split(term(index, *limb));
            (*limb, spill) = (low + spill, high);
        }
        *top = term(rest.len(), *top) + spill;
    }
}
