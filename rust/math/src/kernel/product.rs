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

#![allow(unsafe_code, reason = "bounds checks and index arithmetic cost a fifth of the time here")]

use super::column::{Carry, Column};
use super::lanes::Lanes;
use super::montgomery::Montgomery;
use super::plan::{Block, Layout};

/// The plans and buffers of one layout. Its fields are private, so that they always agree.
pub struct Scratch {
    layout: Layout,
    /// For products, and for squares.
    plans: [Vec<Block>; 2],
    /// The second factor, doubled when squaring, with zeros on both sides.
    padded: Vec<Lanes>,
    /// The limbs to fold, a zero, and then the result.
    sum: Vec<Lanes>,
}

impl Scratch {
    pub fn new(n: usize, block: usize) -> Self {
        let layout = Layout { n, block };
        let [padded, sum] =
            [layout.padded_len(), layout.sum_len()].map(|len| vec![Lanes::zero(); len]);
        Self { layout, plans: [layout.plan(false), layout.plan(true)], padded, sum }
    }
}

impl<C: Column, const BLOCK: usize> Montgomery<C, BLOCK> {
    #[inline(never)]
    pub fn multiply(&self, x: &mut [Lanes], y: &[Lanes]) {
        let scratch = &mut *self.scratch.borrow_mut();
        copy(&y[..self.len], &mut scratch.padded[BLOCK..], |_| Lanes::zero());
        self.product::<false>(x, scratch);
    }

    #[inline(never)]
    pub fn square(&self, x: &mut [Lanes]) {
        let scratch = &mut *self.scratch.borrow_mut();
        copy(&x[..self.len], &mut scratch.padded[BLOCK..], |limb| limb);
        self.product::<true>(x, scratch);
    }

    #[inline(always)]
    fn product<const SQUARE: bool>(&self, x: &mut [Lanes], scratch: &mut Scratch) {
        let (n, radix) = (scratch.layout.n, &self.radix);
        let layout = Layout { n, block: BLOCK };
        let (low, high) = (layout.low_blocks() * BLOCK, layout.high_blocks() * BLOCK);
        assert!(scratch.layout.block == BLOCK && x.len() == n);
        assert!(self.folds.len() == high && self.modulus.len() == high);
        let (padded, sum) = (scratch.padded.as_ptr(), scratch.sum.as_mut_ptr());
        let (mut carry, mut quotient) = (Carry::none(), Lanes::zero());
        // The parity of each block's first column, counted from that of column n - 1.
        let mut parity = n - 1 + low;

        // SAFETY: `Layout::plan` checked its rows against the lengths of x, `padded` and the fold
        // table. It has a block for each `BLOCK` limbs of `sum` but the last, and those from
        // `middle` on read `high` limbs of the modulus in all.
        unsafe {
            let (mut out, middle, mut modulus) = (sum, sum.add(low), self.modulus.as_ptr());
            for Block { product, diagonal, fold } in &scratch.plans[usize::from(SQUARE)] {
                let mut columns = [C::empty(radix); BLOCK];

                let first = x.as_ptr().add(product.limbs);
                let (mut limb, mut window) =
                    (first.add(product.count), padded.add(product.factors));
                while limb != first {
                    limb = limb.sub(1);
                    add_row(&mut columns, *limb, &*window.cast());
                    window = window.add(1);
                }
                if SQUARE {
                    match parity % 2 {
                        0 => add_diagonal::<C, BLOCK, 0>(
                            &mut columns,
                            &*padded.add(*diagonal).cast(),
                        ),
                        _ => add_diagonal::<C, BLOCK, 1>(
                            &mut columns,
                            &*padded.add(*diagonal).cast(),
                        ),
                    }
                    parity += BLOCK;
                }

                let (mut limb, mut row) =
                    (sum.add(fold.limbs), self.folds.as_ptr().add(fold.factors));
                let end = limb.add(fold.count);
                while limb != end {
                    add_row(&mut columns, *limb, &*row);
                    (limb, row) = (limb.add(1), row.add(1));
                }

                if out >= middle {
                    if out == middle {
                        let mut peek = carry;
                        quotient = self.quotient(peek.limb(columns[0].halves(radix), radix));
                    }
                    add_row(&mut columns, quotient, &*modulus.cast());
                    modulus = modulus.add(BLOCK);
                }

                *out.cast::<[Lanes; BLOCK]>() =
                    core::array::from_fn(|index| carry.limb(columns[index].halves(radix), radix));
                out = out.add(BLOCK);
            }
            *out = carry.top();
        }
        copy(&scratch.sum[low + 1..][..n], x, |_| Lanes::zero());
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
    doubled: &[Lanes; BLOCK],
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

/// Copies each limb plus `addend`. Even a zero keeps this a loop: as `memory.copy` it would call out
/// of WebAssembly.
#[inline(always)]
fn copy(from: &[Lanes], to: &mut [Lanes], addend: impl Fn(Lanes) -> Lanes) {
    let ((groups, rest), (to_groups, to_rest)) =
        (from.as_chunks::<4>(), to[..from.len()].as_chunks_mut::<4>());
    for (to, group) in to_groups.iter_mut().zip(groups) {
        for index in 0..4 {
            to[index] = group[index] + addend(group[index]);
        }
    }
    for (to, &limb) in to_rest.iter_mut().zip(rest) {
        *to = limb + addend(limb);
    }
}
