//! The constants of a pair of moduli, and the way into and out of Montgomery form.
//!
//! With n limbs of W bits, R = 2^(Wn) is at least 256 p. A residue is any signed value of size at
//! most 8 p; it is made canonical only when it leaves.

use core::cell::RefCell;
use core::marker::PhantomData;

use crypto_bigint::{CtAssign, NonZero, Odd, Resize};

use super::column::{Carry, Column, Radix};
use super::lanes::Lanes;
use super::limbs;
use super::product::Scratch;
use crate::Uint;

/// R / p is at least 2 to this power.
const SPARE_BITS: u32 = 8;

/// Arithmetic modulo one odd number per lane, summing `BLOCK` columns of type `C` at a time.
pub struct Montgomery<C, const BLOCK: usize> {
    pub(super) radix: Radix,
    pub(super) len: usize,
    /// The limbs of p, padded with zeros to whole blocks.
    pub(super) modulus: Vec<Lanes>,
    /// -1/p mod 2^W.
    pub(super) negated_inverse: Lanes,
    /// The limbs of 2^(-W (BLOCK - r)) mod p for each r below `BLOCK`, a block of limbs at a time:
    /// the top block of every r first, and the bottom blocks last.
    pub(super) folds: Vec<[Lanes; BLOCK]>,
    pub(super) scratch: RefCell<Scratch>,
    r_squared: Vec<Lanes>,
    integers: [Odd<Uint>; 2],
    column: PhantomData<C>,
}

/// The widest limb whose columns stay exact, and how many such limbs a modulus needs.
pub(super) fn limb_shape<C: Column>(bits: u32) -> (u32, usize) {
    (1..=C::MAX_WIDTH)
        .rev()
        .map(|width| (width, (bits + SPARE_BITS).div_ceil(width).max(2) as usize))
        .find(|&(width, len)| len <= C::max_limbs(width))
        .expect("narrow limbs always fit")
}

impl<C: Column, const BLOCK: usize> Montgomery<C, BLOCK> {
    /// Requires both moduli to be below 2^`bits`. Leaks `bits` and the integers' precision.
    pub fn new(integers: [Odd<Uint>; 2], bits: u32) -> Self {
        let (width, len) = limb_shape::<C>(bits);
        let moduli = integers.each_ref().map(Odd::as_ref);
        let r_squared =
            integers.each_ref().map(|p| power_of_two(2 * width * len as u32, p.as_nz_ref()));
        let mut kernel = Self {
            radix: Radix::new(width),
            len,
            modulus: limbs::from_integers(moduli, width, len.next_multiple_of(BLOCK)),
            negated_inverse: Lanes::new(moduli.map(|p| negated_inverse(p.as_words()[0], width))),
            folds: Vec::new(),
            scratch: RefCell::new(Scratch::new(len, BLOCK)),
            r_squared: limbs::from_integers(r_squared.each_ref(), width, len),
            integers,
            column: PhantomData,
        };
        kernel.folds = kernel.fold_table();
        kernel
    }

    pub fn limb_count(&self) -> usize {
        self.len
    }

    pub fn moduli(&self) -> &[Odd<Uint>; 2] {
        &self.integers
    }

    /// The residues of two integers of any length. Their size is at most 6 p.
    pub fn enter(&self, values: [&Uint; 2]) -> Vec<Lanes> {
        let bits = values[0].bits_precision().max(values[1].bits_precision());
        let count = ((bits + 2).div_ceil(self.radix.width) as usize).next_multiple_of(self.len);
        // Horner's rule in base R. A piece is about R/2 at most, and R^2 mod p is below p.
        limbs::from_integers(values, self.radix.width, count)
            .rchunks(self.len)
            .map(|piece| {
                let mut residue = piece.to_vec();
                self.multiply(&mut residue, &self.r_squared);
                residue
            })
            .reduce(|mut sum, residue| {
                self.multiply(&mut sum, &self.r_squared);
                self.normalise(&mut sum, |index, limb| limb + residue[index]);
                sum
            })
            .expect("at least one piece")
    }

    /// The residues of x / R, for integers x below p. Unlike `enter`, it takes no product.
    pub fn enter_over_r(&self, values: [&Uint; 2]) -> Vec<Lanes> {
        limbs::from_integers(values, self.radix.width, self.len)
    }

    /// The residue of R.
    pub fn r(&self) -> Vec<Lanes> {
        self.r_squared.clone()
    }

    /// The integers in [0, p) that a residue stands for, each at the precision of its modulus.
    pub fn leave(&self, residue: &[Lanes]) -> [Uint; 2] {
        let mut value = self.unit(self.len);
        self.multiply(&mut value, residue);
        // The value is within 3 p of zero, so adding 3 p brings it into (0, 6 p).
        self.normalise(&mut value, |index, limb| limb + self.modulus[index] * Lanes::splat(3.0));
        [0, 1].map(|lane| {
            let mut integer = limbs::to_integer(&value, lane, self.radix.width);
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
        self.normalise(residue, |_, limb| limb * factors);
    }

    /// Replaces each limb by `term`, then carries. Requires the result to be well below R/2.
    fn normalise(&self, value: &mut [Lanes], term: impl Fn(usize, Lanes) -> Lanes) {
        let mut carry = Carry::none();
        for (index, limb) in value.iter_mut().enumerate() {
            *limb = carry.limb((Lanes::zero(), term(index, *limb)), &self.radix);
        }
    }

    /// The q with `low + q p = 0 mod 2^W`, of size at most 2^(W-1).
    #[inline(always)]
    pub(super) fn quotient(&self, low: Lanes) -> Lanes {
        C::empty(&self.radix).mac(low, self.negated_inverse).halves(&self.radix).1
    }

    fn unit(&self, count: usize) -> Vec<Lanes> {
        let mut limbs = vec![Lanes::zero(); count];
        limbs[0] = Lanes::splat(1.0);
        limbs
    }

    /// Divides 1 by 2^W modulo p again and again. Each result (x + q p) / 2^W is about p/2 at most.
    fn fold_table(&self) -> Vec<[Lanes; BLOCK]> {
        let mut table = vec![[Lanes::zero(); BLOCK]; self.modulus.len()];
        let mut fold = self.unit(self.modulus.len());
        for row in (0..BLOCK).rev() {
            let (quotient, mut carry) = (self.quotient(fold[0]), Carry::none());
            for (limb, &p) in fold.iter_mut().zip(&self.modulus) {
                let (high, low) = C::empty(&self.radix).mac(quotient, p).halves(&self.radix);
                *limb = carry.limb((high, low + *limb), &self.radix);
            }
            fold[0] = carry.top();
            fold.rotate_left(1);
            for (tile, block) in table.rchunks_mut(BLOCK).zip(fold.as_chunks().0) {
                tile[row] = *block;
            }
        }
        table
    }
}

fn power_of_two(exponent: u32, modulus: &NonZero<Uint>) -> Uint {
    Uint::one_with_precision(exponent + 1).wrapping_shl_vartime(exponent).rem(modulus)
}

/// -1/p mod 2^W as a signed limb. p is its own inverse mod 8, and each step doubles the good bits.
fn negated_inverse(p: u64, width: u32) -> f64 {
    let inverse = (0..5).fold(p, |x, _| x.wrapping_mul(2u64.wrapping_sub(p.wrapping_mul(x))));
    ((inverse.wrapping_neg() << (64 - width)) as i64 >> (64 - width)) as f64
}
