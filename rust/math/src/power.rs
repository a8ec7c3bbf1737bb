//! Powers and products of powers with secret exponents: fixed windows, and Straus's shared squarings.

use crate::bucket::HiddenBuckets;
use crate::integer::bit_field;
use crate::kernel::{Lanes, Table};
use crate::{Moduli, Pair, Uint};

/// The most bases that share squarings. It bounds the tables' memory, and adds about 15% at most.
const MAX_SHARED: usize = 32;

impl Moduli {
    /// `base^exponent` in each lane. Requires exponents below 2^`bits`; leaks `bits`.
    pub fn pow(&self, base: &Pair, exponents: [&Uint; 2], bits: u32) -> Pair {
        self.shared_squarings(&[(base, exponents)], bits)
    }

    /// The product of every `base^exponent`, in each lane. Requires exponents below 2^`bits`.
    pub fn multi_pow(&self, terms: &[(&Pair, [&Uint; 2])], bits: u32) -> Pair {
        let (width, cost) = self.bucket_plan::<HiddenBuckets>(terms.len(), bits);
        if cost < terms.len() as u64 * self.window_cost(self.window_width(bits), bits) {
            return self.bucket_pow::<HiddenBuckets>(terms, bits, width);
        }
        terms
            .chunks(MAX_SHARED)
            .map(|terms| self.shared_squarings(terms, bits))
            .reduce(|x, y| self.mul(&x, &y))
            .unwrap_or_else(|| self.one())
    }

    /// `2^exponent` in each lane, where multiplying by the base is only a doubling.
    pub fn pow_of_two(&self, exponents: [&Uint; 2], bits: u32) -> Pair {
        let mut power = self.one();
        for position in (0..bits).rev() {
            self.kernel.square(&mut power.0);
            let factors = exponents
                .map(|e| f64::from_bits(1f64.to_bits() + (bit_field(e, position, 1) << 52)));
            self.kernel.scale(&mut power.0, Lanes::new(factors));
        }
        power
    }

    fn shared_squarings(&self, terms: &[(&Pair, [&Uint; 2])], bits: u32) -> Pair {
        debug_assert!(terms.iter().flat_map(|term| term.1).all(|e| e.bit_width() <= bits));
        let width = self.window_width(bits);
        let tables: Vec<Table> =
            terms.iter().map(|(base, _)| self.power_table(base, width)).collect();
        let (mut product, mut factor) = (self.one(), Table::buffer(self.kernel.limb_count()));
        let windows = bits.div_ceil(width);
        for window in (0..windows).rev() {
            if window + 1 < windows {
                self.square_assign(&mut product, width);
            }
            for (table, (_, exponents)) in tables.iter().zip(terms) {
                table.select(
                    exponents.map(|e| bit_field(e, window * width, width) as u32),
                    &mut factor,
                );
                self.kernel.multiply(&mut product.0, &factor);
            }
        }
        product
    }

    /// Costs are counted in reads of one entry of a table.
    pub(crate) fn product_cost(&self) -> u64 {
        5 * self.kernel.products_per_limb() as u64 / 2
    }

    /// What one base costs, apart from the squarings.
    fn window_cost(&self, width: u32, bits: u32) -> u64 {
        let product = self.product_cost();
        product * ((1 << width) - 2) + u64::from(bits.div_ceil(width)) * (product + (1 << width))
    }

    fn window_width(&self, bits: u32) -> u32 {
        (1..=Table::MAX_INDEX_BITS)
            .min_by_key(|&width| self.window_cost(width, bits))
            .expect("the range is not empty")
    }

    fn power_table(&self, base: &Pair, width: u32) -> Table {
        let mut powers = vec![self.one(), base.clone()];
        for exponent in 2..1 << width {
            powers.push(match exponent % 2 {
                0 => self.square(&powers[exponent / 2]),
                _ => self.mul(&powers[exponent - 1], base),
            });
        }
        self.table(&powers)
    }

    pub(crate) fn table(&self, entries: &[Pair]) -> Table {
        Table::new(entries.iter().map(|entry| &entry.0[..]), self.kernel.limb_count())
    }
}
