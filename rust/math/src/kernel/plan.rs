//! Which rows each block of columns sums. It depends only on the length, so it is worked out once.

/// `count` rows. One operand starts at `limbs`, and the other at `factors`.
#[derive(Clone, Copy)]
pub struct Rows {
    pub count: usize,
    pub limbs: usize,
    pub factors: usize,
}

#[derive(Clone, Copy)]
pub struct Block {
    /// Limbs of x from the last down, against windows of the padded y that move up by one limb.
    pub product: Rows,
    /// Where the padded y holds the first limb that meets the diagonal of a square.
    pub diagonal: usize,
    /// Low limbs of the sum, against rows of the fold table.
    pub fold: Rows,
}

/// The lengths that a product of n-limb numbers works with, in blocks of `block` columns.
/// Blocks are placed so that one starts at column n - 1; the first may have empty columns.
#[derive(Clone, Copy)]
pub struct Layout {
    pub n: usize,
    pub block: usize,
}

impl Layout {
    pub fn low_blocks(self) -> usize {
        (self.n - 1).div_ceil(self.block)
    }

    pub fn high_blocks(self) -> usize {
        self.n.div_ceil(self.block)
    }

    /// The length of y with zeros on both sides. Its first limb is at `block`.
    pub fn padded_len(self) -> usize {
        self.n + 3 * self.block
    }

    /// The length of the sum: every column, and the last carry.
    pub fn sum_len(self) -> usize {
        (self.low_blocks() + self.high_blocks()) * self.block + 1
    }

    /// Every index that the plan leads to is checked here, so that the product need not check it.
    pub fn plan(self, square: bool) -> Vec<Block> {
        let Self { n, block } = self;
        let (low, high) = (self.low_blocks(), self.high_blocks());
        let empty = low * block - (n - 1);
        let plan = |index: usize| {
            // The block holds the columns just below `end`. Row i adds x[i] y[column - i].
            let end = (index + 1) * block - empty;
            let first_row = (end + 1).saturating_sub(n + block);
            let end_row = if square { (end + 1).saturating_sub(block) / 2 } else { end.min(n) };
            let product =
                Rows { count: end_row - first_row, limbs: first_row, factors: end + 1 - end_row };
            let diagonal = (end + block).div_ceil(2);
            assert!(first_row <= end_row && end_row <= n);
            assert!((product.factors + product.count).max(diagonal) + block <= self.padded_len());

            let end_fold = index.min(low) * block;
            let first_fold = (index.saturating_sub(high) * block).max(empty).min(end_fold);
            let fold = Rows {
                count: end_fold - first_fold,
                limbs: first_fold,
                factors: first_fold + high * block - index * block,
            };
            assert!(fold.factors + fold.count <= high * block);
            Block { product, diagonal, fold }
        };
        (0..low + high).map(plan).collect()
    }
}
