//! Long products of powers by Pippenger's method: for each window, every base is multiplied into
//! the bucket of its digit, so that no base needs a table.

use crate::integer::bit_field;
use crate::kernel::{Lanes, Table};
use crate::{Moduli, Pair, Uint};

pub(crate) trait Buckets {
    const MAX_WIDTH: u32;
    /// What touching a bucket costs, per bucket that exists.
    const SCAN_COST: u64;

    fn new(moduli: &Moduli, count: usize) -> Self;
    fn multiply(&mut self, moduli: &Moduli, digits: [u32; 2], factor: &Pair);
    fn get(&mut self, moduli: &Moduli, digit: u32) -> Pair;
}

/// For secret digits: every access reads and rewrites all the buckets.
pub(crate) struct HiddenBuckets {
    table: Table,
    old: Vec<Lanes>,
    new: Vec<Lanes>,
}

impl Buckets for HiddenBuckets {
    const MAX_WIDTH: u32 = Table::MAX_INDEX_BITS;
    const SCAN_COST: u64 = 3;

    fn new(moduli: &Moduli, count: usize) -> Self {
        let buffer = Table::buffer(moduli.kernel.limb_count());
        Self { table: moduli.table(&vec![moduli.one(); count]), old: buffer.clone(), new: buffer }
    }

    fn multiply(&mut self, moduli: &Moduli, digits: [u32; 2], factor: &Pair) {
        self.table.select(digits, &mut self.old);
        self.new.copy_from_slice(&self.old);
        moduli.kernel.multiply(&mut self.new[..factor.0.len()], &factor.0);
        self.table.replace(digits, &self.old, &self.new);
    }

    fn get(&mut self, moduli: &Moduli, digit: u32) -> Pair {
        self.table.select([digit; 2], &mut self.old);
        Pair(self.old[..moduli.kernel.limb_count()].to_vec())
    }
}

/// For public digits, which index the buckets.
struct OpenBuckets(Vec<Pair>);

impl Buckets for OpenBuckets {
    const MAX_WIDTH: u32 = 9;
    const SCAN_COST: u64 = 0;

    fn new(moduli: &Moduli, count: usize) -> Self {
        Self(vec![moduli.one(); count])
    }

    fn multiply(&mut self, moduli: &Moduli, digits: [u32; 2], factor: &Pair) {
        let [first, second] = digits.map(|digit| digit as usize);
        let mut product = self.0[first].beside(&self.0[second]);
        moduli.mul_assign(&mut product, factor);
        self.0[first] = product.beside(&self.0[first]);
        self.0[second] = self.0[second].beside(&product);
    }

    fn get(&mut self, _: &Moduli, digit: u32) -> Pair {
        self.0[digit as usize].clone()
    }
}

impl Moduli {
    /// As [`Self::multi_pow`], for public exponents.
    pub fn multi_pow_vartime(&self, terms: &[(&Pair, [&Uint; 2])], bits: u32) -> Pair {
        // Below this, tables of powers are cheaper than summing buckets.
        if terms.len() < 32 {
            return self.multi_pow(terms, bits);
        }
        self.bucket_pow::<OpenBuckets>(
            terms,
            bits,
            self.bucket_plan::<OpenBuckets>(terms.len(), bits).0,
        )
    }

    /// The cheapest window, and the cost with it.
    pub(crate) fn bucket_plan<B: Buckets>(&self, terms: usize, bits: u32) -> (u32, u64) {
        let product = self.product_cost();
        let window = |width: u32| {
            terms as u64 * (product + (B::SCAN_COST << width)) + (product << (width + 1))
        };
        let plans = (1..=B::MAX_WIDTH)
            .map(|width| (width, u64::from(bits.div_ceil(width)) * window(width)));
        plans.min_by_key(|plan| plan.1).expect("the range is not empty")
    }

    pub(crate) fn bucket_pow<B: Buckets>(
        &self,
        terms: &[(&Pair, [&Uint; 2])],
        bits: u32,
        width: u32,
    ) -> Pair {
        let mut product = self.one();
        for position in (0..bits).step_by(width as usize).rev() {
            let width = width.min(bits - position);
            self.square_assign(&mut product, width);
            let mut buckets = B::new(self, 1 << width);
            for (base, exponents) in terms {
                buckets.multiply(
                    self,
                    exponents.map(|e| bit_field(e, position, width) as u32),
                    base,
                );
            }
            // Bucket d is in d of these running products.
            let mut running = self.one();
            for digit in (1..1 << width).rev() {
                self.mul_assign(&mut running, &buckets.get(self, digit));
                self.mul_assign(&mut product, &running);
            }
        }
        product
    }
}
