//! Which rows each block of columns sums. It depends only on the length, so it is worked out once.

use super::column::Column;

/// `count` rows. One operand starts at `limbs`, and the other at `factors`.
#[derive(Clone, Copy)]
pub struct Rows {
    pub count: usize,
    pub limbs: usize,
    pub factors: usize,
}

#[derive(Clone, Copy)]
pub struct Block<C, const BLOCK: usize> {
    pub start: [C; BLOCK],
    /// Limbs of x from the last down, against windows of the padded y that move up by one limb.
    pub product: Rows,
    /// Where the padded y holds the first limb that meets the diagonal of a square.
    pub diagonal: usize,
    /// Whether the block's first column is an odd one.
    pub odd: bool,
    /// Low limbs of the sum, against rows of the fold table.
    pub fold: Rows,
}

/// What one pass over the columns computes. Modulo p^2 a product takes a low and a high pass.
#[derive(Clone, Copy)]
pub struct Pass {
    pub square: bool,
    pub high: bool,
}

/// The lengths that a product of n-limb numbers works with, in blocks of `BLOCK` columns.
/// Blocks are placed so that one starts at column n - 1; the first may have empty columns.
#[derive(Clone, Copy)]
pub struct Layout<const BLOCK: usize> {
    pub n: usize,
}

impl<const BLOCK: usize> Layout<BLOCK> {
    pub fn low_blocks(self) -> usize {
        (self.n - 1).div_ceil(BLOCK)
    }

    pub fn high_blocks(self) -> usize {
        self.n.div_ceil(BLOCK)
    }

    /// The length of y with zeros on both sides. Its first limb is at `BLOCK`.
    pub fn padded_len(self) -> usize {
        self.n + 3 * BLOCK
    }

    /// The length of the sum: every column, and the last carry.
    pub fn sum_len(self) -> usize {
        (self.low_blocks() + self.high_blocks()) * BLOCK + 1
    }

    pub fn plan<C: Column>(self, pass: Pass) -> Vec<Block<C, BLOCK>> {
        (0..self.low_blocks() + self.high_blocks()).map(|index| self.block(pass, index)).collect()
    }

    /// Every index that a block leads to is checked here, so that the product need not check it.
    fn block<C: Column>(self, pass: Pass, index: usize) -> Block<C, BLOCK> {
        let (n, low, high) = (self.n, self.low_blocks(), self.high_blocks());
        let (empty, triangular) = (low * BLOCK - (n - 1), pass.square && !pass.high);
        // The block holds the columns just below `end`. Row i adds x[i] y[column - i].
        let end = (index + 1) * BLOCK - empty;
        let first_row = (end + 1).saturating_sub(n + BLOCK);
        let end_row = if triangular { (end + 1).saturating_sub(BLOCK) / 2 } else { end.min(n) };
        let product =
            Rows { count: end_row - first_row, limbs: first_row, factors: end + 1 - end_row };
        let (diagonal, odd) = ((end + BLOCK).div_ceil(2), (end + BLOCK) % 2);
        assert!(first_row <= end_row && end_row <= n);
        assert!((product.factors + product.count).max(diagonal) + BLOCK <= self.padded_len());

        let end_fold = index.min(low) * BLOCK;
        let first_fold = (index.saturating_sub(high) * BLOCK).max(empty).min(end_fold);
        let fold = Rows {
            count: end_fold - first_fold,
            limbs: first_fold,
            factors: first_fold + high * BLOCK - index * BLOCK,
        };
        assert!(fold.factors + fold.count <= high * BLOCK);

        // The steps that `Montgomery::pass` takes in each column.
        let start = core::array::from_fn(|column| {
            let mut rows = product.count.div_ceil(2);
            let mut rest = fold.count.div_ceil(2) + usize::from(index >= low);
            if triangular && column >= odd {
                rows += (column - odd).div_ceil(2);
                rest += usize::from((column - odd).is_multiple_of(2));
            }
            if pass.high {
                rest +=
                    if index < low { column + 1 } else { usize::from(index == low && column == 0) };
            }
            match pass {
                Pass { square: true, .. } => C::start(Some(rows), rest),
                Pass { high: true, .. } => C::start(None, 2 * rows + rest),
                _ => C::start(None, rows + rest),
            }
        });
        Block { start, product, diagonal, odd: odd == 1, fold }
    }
}
