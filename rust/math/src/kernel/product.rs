//! The Montgomery product x y / R: the loop that nearly all time is spent in.
//!
//! Columns are summed a block at a time, in registers. The usual reduction finds one quotient digit
//! after another, and the processor waits for each. Here the n - 1 low limbs are *folded* instead:
//! a limb d that lies k places below the next block is replaced by d (2^(-Wk) mod p), added from
//! that block up. No limb of a block depends on its neighbours' folds, and the number of products
//! is the same. Only column n - 1 is cleared with a quotient digit.
//!
//! The last block of folds adds at most BLOCK p/4 to the result and the quotient digit p/2. For
//! inputs up to 8 p, the product itself adds 64 p^2 / R <= p/4. So the result is below 2.3 p.

use super::column::{Carry, Column};
use super::lanes::Lanes;
use super::montgomery::Montgomery;

pub struct Scratch {
    /// The second factor, doubled when squaring, with a block of zeros on both sides.
    factor: Vec<Lanes>,
    /// The limbs to fold, a zero, and then the result.
    limbs: Vec<Lanes>,
}

impl Scratch {
    pub fn new(len: usize, block: usize) -> Self {
        Self {
            factor: vec![Lanes::zero(); len + 3 * block],
            limbs: vec![Lanes::zero(); 2 * (len + block)],
        }
    }
}

impl<C: Column, const BLOCK: usize> Montgomery<C, BLOCK> {
    pub fn multiply(&self, x: &mut [Lanes], y: &[Lanes]) {
        let scratch = &mut *self.scratch.borrow_mut();
        copy(&mut scratch.factor[BLOCK..], &y[..self.len]);
        self.product::<false>(x, scratch);
    }

    pub fn square(&self, x: &mut [Lanes]) {
        let scratch = &mut *self.scratch.borrow_mut();
        for (doubled, &limb) in scratch.factor[BLOCK..].iter_mut().zip(&x[..self.len]) {
            *doubled = limb + limb;
        }
        self.product::<true>(x, scratch);
    }

    #[inline(never)]
    fn product<const SQUARE: bool>(&self, x: &mut [Lanes], scratch: &mut Scratch) {
        let (n, radix) = (self.len, &self.radix);
        let (factor, limbs) = (&scratch.factor[..], &mut scratch.limbs[..]);
        // Blocks are placed so that one starts at column n - 1; the first has `pad` empty columns.
        let (low_blocks, high_blocks) = ((n - 1).div_ceil(BLOCK), n.div_ceil(BLOCK));
        let pad = low_blocks * BLOCK - (n - 1);
        let (mut carry, mut quotient) = (Carry::none(), Lanes::zero());

        for block in 0..low_blocks + high_blocks {
            let mut columns = [C::empty(radix); BLOCK];

            // The block holds the columns just below `end`. Row i adds x[i] y[column - i].
            let end = (block + 1) * BLOCK - pad;
            let first_row = (end + 1).saturating_sub(n + BLOCK);
            let end_row = if SQUARE { (end + 1).saturating_sub(BLOCK) / 2 } else { end.min(n) };
            let windows = factor[end + 1 - end_row..].array_windows();
            for (&limb, window) in x[first_row..end_row].iter().rev().zip(windows) {
                add_row(&mut columns, limb, window);
            }
            if SQUARE {
                let doubled = &factor[(end + BLOCK).div_ceil(2)..][..BLOCK];
                match (end + BLOCK) % 2 {
                    0 => add_diagonal::<C, BLOCK, 0>(&mut columns, doubled),
                    _ => add_diagonal::<C, BLOCK, 1>(&mut columns, doubled),
                }
            }

            let end_fold = block.min(low_blocks) * BLOCK;
            let first_fold = (block.saturating_sub(high_blocks) * BLOCK).max(pad).min(end_fold);
            let folds = &self.folds[first_fold + high_blocks * BLOCK - block * BLOCK..];
            for (&limb, fold) in limbs[first_fold..end_fold].iter().zip(folds) {
                add_row(&mut columns, limb, fold);
            }

            if block == low_blocks {
                let mut peek = carry;
                quotient = self.quotient(peek.limb(columns[0].halves(radix), radix));
            }
            if block >= low_blocks {
                add_row(&mut columns, quotient, &self.modulus.as_chunks().0[block - low_blocks]);
            }

            for (limb, column) in limbs[block * BLOCK..][..BLOCK].iter_mut().zip(columns) {
                *limb = carry.limb(column.halves(radix), radix);
            }
        }
        limbs[(low_blocks + high_blocks) * BLOCK] = carry.top();
        copy(x, &limbs[low_blocks * BLOCK + 1..][..n]);
    }
}

#[inline(always)]
fn add_row<C: Column, const BLOCK: usize>(columns: &mut [C; BLOCK], x: Lanes, y: &[Lanes; BLOCK]) {
    for index in 0..BLOCK {
        columns[index] = columns[index].mac(x, y[index]);
    }
}

/// The rows of a square that reach the diagonal in this block, whose first column has parity `ODD`.
#[inline(always)]
fn add_diagonal<C: Column, const BLOCK: usize, const ODD: usize>(
    columns: &mut [C; BLOCK],
    doubled: &[Lanes],
) {
    for row in 0..(BLOCK - ODD).div_ceil(2) {
        let (limb, diagonal) = (doubled[row] * Lanes::splat(0.5), 2 * row + ODD);
        for index in 0..BLOCK {
            if index == diagonal {
                columns[index] = columns[index].mac(limb, limb);
            } else if index > diagonal {
                columns[index] = columns[index].mac(limb, doubled[index - row - ODD]);
            }
        }
    }
}

/// Adding zero keeps this a loop. As `memory.copy`, it would call out of WebAssembly.
#[inline(always)]
fn copy(to: &mut [Lanes], from: &[Lanes]) {
    for (to, &from) in to.iter_mut().zip(from) {
        *to = from + Lanes::zero();
    }
}
