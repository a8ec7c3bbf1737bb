//! The constants of a pair of moduli.
//!
//! With n limbs of W bits, R = 2^(Wn) is at least 256 p. A residue modulo p is one *digit*: any signed
//! value of size at most 8 p. Modulo p^2 it is two digits a and b, which stand for a + p b.

use core::cell::RefCell;

use crypto_bigint::{Odd, Resize};

use super::column::{Carry, Column, Radix};
use super::lanes::Lanes;
use super::limbs;
use super::product::Scratch;
use crate::{ConcatenatingMul, Uint};

/// R / p is at least 2 to this power.
const SPARE_BITS: u32 = 8;

/// Arithmetic modulo one odd number per lane or its square, summing `BLOCK` columns of type `C` at a time.
pub struct Montgomery<C, const BLOCK: usize> {
    pub(super) radix: Radix,
    /// The limbs of a digit.
    pub(super) len: usize,
    /// 1 modulo p, and 2 modulo p^2.
    pub(super) digits: usize,
    /// The limbs of p, padded with zeros to whole blocks.
    pub(super) modulus: Vec<Lanes>,
    /// -1/p mod 2^W.
    negated_inverse: Lanes,
    /// The limbs of 1/p mod 2^(W BLOCK).
    pub(super) inverse: [Lanes; BLOCK],
    /// The limbs of 2^(-W (BLOCK - r)) mod p for each r below `BLOCK`, a block of limbs at a time:
    /// the top block of every r first, and the bottom blocks last.
    pub(super) folds: Vec<[Lanes; BLOCK]>,
    pub(super) scratch: RefCell<Scratch<C, BLOCK>>,
    pub(super) r_squared: Vec<Lanes>,
    /// p.
    pub(super) bases: [Odd<Uint>; 2],
    /// p or p^2.
    pub(super) integers: [Odd<Uint>; 2],
}

/// The most products that a column sums.
pub(super) fn terms(len: usize, digits: usize) -> usize {
    if digits == 1 { 2 * len } else { 3 * len + 8 }
}

/// The widest limb whose columns stay exact, and how many such limbs a digit needs.
pub(super) fn limb_shape<C: Column>(bits: u32, digits: usize) -> (u32, usize) {
    (1..=C::MAX_WIDTH)
        .rev()
        .map(|width| (width, (bits + SPARE_BITS).div_ceil(width).max(2) as usize))
        .find(|&(width, len)| terms(len, digits) <= C::max_terms(width))
        .expect("the longest modulus fits")
}

impl<C: Column, const BLOCK: usize> Montgomery<C, BLOCK> {
    /// Requires both bases to be below 2^`bits`. Leaks `bits` and the lengths of the moduli.
    pub fn new(bases: [Odd<Uint>; 2], bits: u32, digits: usize) -> Self {
        let (width, len) = limb_shape::<C>(bits, digits);
        let integers = bases.each_ref().map(|p| if digits == 1 { p.clone() } else { square(p) });
        let shift = 2 * width * len as u32;
        let r_squared = [0, 1].map(|lane| {
            let power = Uint::one_with_precision(shift + 1)
                .wrapping_shl_vartime(shift)
                .rem(integers[lane].as_nz_ref());
            if digits == 1 { (Uint::zero(), power) } else { power.div_rem(bases[lane].as_nz_ref()) }
        });
        let [(b, a), (d, c)] = &r_squared;
        let moduli = bases.each_ref().map(Odd::as_ref);
        let mut kernel = Self {
            radix: Radix::new::<C>(width),
            len,
            digits,
            modulus: limbs::from_integers(moduli, width, len.next_multiple_of(BLOCK)),
            negated_inverse: Lanes::new(moduli.map(|p| negated_inverse(p.as_words()[0], width))),
            inverse: [Lanes::zero(); BLOCK],
            folds: Vec::new(),
            scratch: RefCell::new(Scratch::new(len, digits)),
            r_squared: [[a, c], [b, d]][..digits]
                .iter()
                .flat_map(|&digit| limbs::from_integers(digit, width, len))
                .collect(),
            bases,
            integers,
        };
        kernel.make_folds();
        kernel
    }

    /// The limbs of a residue.
    pub fn limb_count(&self) -> usize {
        self.digits * self.len
    }

    /// About how many limb products a product takes, for each limb of a residue.
    pub fn products_per_limb(&self) -> usize {
        if self.digits == 1 { 2 * self.len } else { 5 * self.len / 2 }
    }

    pub fn moduli(&self) -> &[Odd<Uint>; 2] {
        &self.integers
    }

    /// The q with `low + q p = 0 mod 2^W`, of size at most 2^(W-1).
    #[inline(always)]
    pub(super) fn quotient(&self, low: Lanes) -> Lanes {
        C::halves(low, self.negated_inverse, &self.radix).1
    }

    /// Divides 1 by 2^W modulo p again and again. Each result (x + q p) / 2^W is about p/2 at most,
    /// and the q are the limbs of -1/p.
    fn make_folds(&mut self) {
        self.folds = vec![[Lanes::zero(); BLOCK]; self.modulus.len()];
        let mut fold = limbs::one(self.modulus.len());
        for row in (0..BLOCK).rev() {
            let (quotient, mut carry) = (self.quotient(fold[0]), Carry::none());
            self.inverse[BLOCK - 1 - row] = Lanes::zero() - quotient;
            for (limb, &p) in fold.iter_mut().zip(&self.modulus) {
                let (high, low) = C::halves(quotient, p, &self.radix);
                *limb = carry.limb((high, low + *limb), &self.radix);
            }
            fold[0] = carry.top();
            fold.rotate_left(1);
            for (tile, block) in self.folds.rchunks_mut(BLOCK).zip(fold.as_chunks().0) {
                tile[row] = *block;
            }
        }
    }
}

fn square(p: &Odd<Uint>) -> Odd<Uint> {
    let square = p.as_ref().concatenating_mul(p.as_ref());
    let bits = square.bit_width();
    square.resize_unchecked(bits).into_odd().expect("an odd number's square is odd")
}

/// -1/p mod 2^W as a signed limb. p is its own inverse mod 8, and each step doubles the good bits.
fn negated_inverse(p: u64, width: u32) -> f64 {
    let inverse = (0..5).fold(p, |x, _| x.wrapping_mul(2u64.wrapping_sub(p.wrapping_mul(x))));
    ((inverse.wrapping_neg() << (64 - width)) as i64 >> (64 - width)) as f64
}
