//! The Montgomery product x y / R: the loop that nearly all time is spent in.
//!
//! Columns are summed a block at a time, in registers. The usual reduction finds one quotient digit
//! after another, and the processor waits for each. Here the n - 1 low limbs are *folded* instead:
//! a limb d that lies k places below the next block is replaced by d (2^(-Wk) mod p), added from
//! that block up. No limb of a block depends on its neighbours' folds, and the number of products
//! is the same. Only column n - 1 is cleared with a quotient digit.
//!
//! Modulo p^2, x = a + p b and y = c + p d. The low pass gives (a c + Q p) / R for some Q, and the
//! high pass (a d + b c - Q) / R mod p. That is 5 n^2 limb products, where 2n limbs would take 8 n^2.
//!
//! The last block of folds adds at most BLOCK p/4 to a pass's result and the quotient digit p/2. For
//! inputs up to 8 p, each product adds 64 p^2 / R <= p/4, and Q / R is below 1. So a result is below 3 p.

#![allow(unsafe_code, reason = "bounds checks and index arithmetic cost a fifth of the time here")]

use super::column::{Column, Radix};
use super::lanes::Lanes;
use super::montgomery::Montgomery;
use super::plan::{Block, Layout, Pass, Rows};

/// The plans and buffers of one layout. Its fields are private, so that they always agree.
pub struct Scratch<C, const BLOCK: usize> {
    layout: Layout<BLOCK>,
    /// For products and for squares, in the low pass and then in the high pass.
    plans: Vec<Vec<Block<C, BLOCK>>>,
    /// Each digit of the second factor, with zeros on both sides.
    padded: [Vec<Lanes>; 2],
    /// For each pass: the limbs to fold, a zero, and then the result.
    sums: [Vec<Lanes>; 2],
}

impl<C: Column, const BLOCK: usize> Scratch<C, BLOCK> {
    pub fn new(n: usize, digits: usize) -> Self {
        let layout = Layout { n };
        let plan = |index: usize| layout.plan(Pass { square: index % 2 == 1, high: index >= 2 });
        let [padded, sums] = [layout.padded_len(), layout.sum_len()]
            .map(|len| [(); 2].map(|()| vec![Lanes::zero(); len]));
        Self { layout, plans: (0..2 * digits).map(plan).collect(), padded, sums }
    }

    #[inline(always)]
    fn load(&mut self, digit: usize, y: &[Lanes]) {
        copy(&y[digit * self.layout.n..][..self.layout.n], &mut self.padded[digit][BLOCK..]);
    }

    #[inline(always)]
    fn store(&self, digit: usize, x: &mut [Lanes]) {
        let n = self.layout.n;
        copy(&self.sums[digit][self.layout.low_blocks() * BLOCK + 1..][..n], &mut x[digit * n..]);
    }
}

impl<C: Column, const BLOCK: usize> Montgomery<C, BLOCK> {
    #[inline(never)]
    pub fn multiply(&self, x: &mut [Lanes], y: &[Lanes]) {
        let scratch = &mut *self.scratch.borrow_mut();
        scratch.load(0, y);
        let quotient = self.pass::<false, false>(x, scratch, Lanes::zero());
        if self.digits == 2 {
            scratch.load(1, y);
            self.pass::<false, true>(x, scratch, quotient);
            scratch.store(1, x);
        }
        scratch.store(0, x);
    }

    #[inline(never)]
    pub fn square(&self, x: &mut [Lanes]) {
        let scratch = &mut *self.scratch.borrow_mut();
        scratch.load(0, x);
        let quotient = self.pass::<true, false>(x, scratch, Lanes::zero());
        if self.digits == 2 {
            self.pass::<true, true>(x, scratch, quotient);
            scratch.store(1, x);
        }
        scratch.store(0, x);
    }

    /// Returns its quotient digit. The high pass takes that of the low pass.
    #[inline(never)]
    fn pass<const SQUARE: bool, const HIGH: bool>(
        &self,
        x: &[Lanes],
        scratch: &mut Scratch<C, BLOCK>,
        low_quotient: Lanes,
    ) -> Lanes {
        let (layout, radix) = (scratch.layout, &self.radix);
        let (n, low, high) = (layout.n, layout.low_blocks() * BLOCK, layout.high_blocks() * BLOCK);
        assert!(
            x.len() >= n << usize::from(HIGH)
                && self.folds.len() == high
                && self.modulus.len() == high
        );
        let plan = &scratch.plans[2 * usize::from(HIGH) + usize::from(SQUARE)];
        let padded = scratch.padded.each_ref().map(|digit| digit.as_ptr());
        let sums = scratch.sums.each_mut().map(|digit| digit.as_mut_ptr());
        let (sum, mut carry, mut quotient) =
            (sums[usize::from(HIGH)], C::no_carry(), Lanes::zero());

        // SAFETY: `Layout::block` checked its rows against n, the length of a padded digit and that
        // of the fold table. A plan has a block for each `BLOCK` limbs of a sum but the last, and
        // those from `middle` on read `high` limbs of the modulus in all.
        unsafe {
            let (mut out, middle, mut modulus) = (sum, sum.add(low), self.modulus.as_ptr());
            let mut low_limbs = sums[0];
            for block in plan {
                let mut columns = block.start;
                if HIGH {
                    add_product(&mut columns, x.as_ptr().add(n), padded[0], block.product, radix);
                }
                if !(HIGH && SQUARE) {
                    add_product(
                        &mut columns,
                        x.as_ptr(),
                        padded[usize::from(HIGH)],
                        block.product,
                        radix,
                    );
                }
                match (SQUARE, HIGH, block.odd) {
                    (false, ..) => {}
                    (true, true, _) => columns = columns.map(C::doubled),
                    (true, false, false) => add_diagonal::<C, BLOCK, 0>(
                        &mut columns,
                        &*padded[0].add(block.diagonal).cast(),
                        radix,
                    ),
                    (true, false, true) => add_diagonal::<C, BLOCK, 1>(
                        &mut columns,
                        &*padded[0].add(block.diagonal).cast(),
                        radix,
                    ),
                }
                add_folds(&mut columns, sum, self.folds.as_ptr(), block.fold, radix);

                if out >= middle {
                    if out == middle {
                        if HIGH {
                            columns[0] = columns[0].step(low_quotient, Lanes::splat(-1.0), radix);
                        }
                        quotient = self.quotient(columns[0].limb(&mut { carry }, radix));
                    }
                    add_row(&mut columns, quotient, &*modulus.cast(), radix);
                    modulus = modulus.add(BLOCK);
                } else if HIGH {
                    subtract_quotient(&mut columns, &*low_limbs.cast(), &self.inverse, radix);
                    low_limbs = low_limbs.add(BLOCK);
                }

                *out.cast::<[Lanes; BLOCK]>() =
                    core::array::from_fn(|index| columns[index].limb(&mut carry, radix));
                out = out.add(BLOCK);
            }
            *out = C::top(carry, radix);
        }
        quotient
    }
}

#[inline(always)]
fn add_row<C: Column, const BLOCK: usize>(
    columns: &mut [C; BLOCK],
    x: Lanes,
    y: &[Lanes; BLOCK],
    radix: &Radix,
) {
    for index in 0..BLOCK {
        columns[index] = columns[index].step(x, y[index], radix);
    }
}

#[inline(always)]
fn add_rows<C: Column, const BLOCK: usize>(
    columns: &mut [C; BLOCK],
    x: [Lanes; 2],
    y: [&[Lanes; BLOCK]; 2],
    radix: &Radix,
) {
    for index in 0..BLOCK {
        columns[index] = columns[index].double_step(x, y.map(|row| fetch(&row[index])), radix);
    }
}

/// Requires the rows to lie within `x` and `padded`.
#[inline(always)]
unsafe fn add_product<C: Column, const BLOCK: usize>(
    columns: &mut [C; BLOCK],
    x: *const Lanes,
    padded: *const Lanes,
    rows: Rows,
    radix: &Radix,
) {
    // SAFETY: the caller's promise.
    unsafe {
        let first = x.add(rows.limbs);
        let (mut limb, mut window) = (first.add(rows.count), padded.add(rows.factors));
        if rows.count % 2 == 1 {
            limb = limb.sub(1);
            add_row(columns, *limb, &*window.cast(), radix);
            window = window.add(1);
        }
        while limb != first {
            limb = limb.sub(2);
            add_rows(
                columns,
                [*limb.add(1), *limb],
                [&*window.cast(), &*window.add(1).cast()],
                radix,
            );
            window = window.add(2);
        }
    }
}

/// Requires the rows to lie within `sum` and `table`.
#[inline(always)]
unsafe fn add_folds<C: Column, const BLOCK: usize>(
    columns: &mut [C; BLOCK],
    sum: *const Lanes,
    table: *const [Lanes; BLOCK],
    rows: Rows,
    radix: &Radix,
) {
    // SAFETY: the caller's promise.
    unsafe {
        let (mut limb, mut row) = (sum.add(rows.limbs), table.add(rows.factors));
        let end = limb.add(rows.count);
        if rows.count % 2 == 1 {
            add_row(columns, *limb, &*row, radix);
            (limb, row) = (limb.add(1), row.add(1));
        }
        while limb != end {
            add_rows(columns, [*limb, *limb.add(1)], [&*row, &*row.add(1)], radix);
            (limb, row) = (limb.add(2), row.add(2));
        }
    }
}

/// Finishes a square's block, whose first column has parity `ODD`: the rows that reach the diagonal
/// in it, the doubling of all that lies off the diagonal, and the diagonal.
#[inline(always)]
fn add_diagonal<C: Column, const BLOCK: usize, const ODD: usize>(
    columns: &mut [C; BLOCK],
    limbs: &[Lanes; BLOCK],
    radix: &Radix,
) {
    for index in 0..BLOCK {
        for row in 0..BLOCK {
            if index > 2 * row + ODD {
                columns[index] = columns[index].step(limbs[row], limbs[index - row - ODD], radix);
            }
        }
        columns[index] = columns[index].doubled();
        if index % 2 == ODD {
            columns[index] = columns[index].step(limbs[index / 2], limbs[index / 2], radix);
        }
    }
}

/// Folding a limb d from k places below the next block added d (-1/p mod 2^(Wk)) times p.
#[inline(always)]
fn subtract_quotient<C: Column, const BLOCK: usize>(
    columns: &mut [C; BLOCK],
    folded: &[Lanes; BLOCK],
    inverse: &[Lanes; BLOCK],
    radix: &Radix,
) {
    for index in 0..BLOCK {
        for row in 0..BLOCK {
            if row <= index {
                columns[index] = columns[index].step(folded[row], inverse[index - row], radix);
            }
        }
    }
}

/// A load that stays where it is. The compiler would otherwise keep limbs in registers that it then
/// runs out of, and turn a copy into `memory.copy`, which calls out of WebAssembly.
#[inline(always)]
fn fetch(limb: &Lanes) -> Lanes {
    // SAFETY: a reference is valid for reads.
    unsafe { core::ptr::read_volatile(limb) }
}

#[inline(always)]
fn copy(from: &[Lanes], to: &mut [Lanes]) {
    let ((groups, rest), (to_groups, to_rest)) =
        (from.as_chunks::<4>(), to[..from.len()].as_chunks_mut::<4>());
    for (to, group) in to_groups.iter_mut().zip(groups) {
        for index in 0..4 {
            to[index] = fetch(&group[index]);
        }
    }
    for (to, limb) in to_rest.iter_mut().zip(rest) {
        *to = fetch(limb);
    }
}
