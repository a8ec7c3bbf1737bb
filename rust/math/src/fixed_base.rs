//! Powers of a base that is used again and again: the Lim-Lee comb.

use crate::integer::bit_field;
use crate::kernel::Table;
use crate::{Moduli, Pair, Uint};

/// Exponent bits that one multiplication takes care of.
const TEETH: u32 = Table::MAX_INDEX_BITS;
const COMBS: u32 = 4;

/// The exponent is cut into `TEETH * COMBS` runs of `run` bits. A comb's table holds every product
/// of the base's powers at the starts of its runs. A power then takes `run` squarings in all.
pub struct FixedBase {
    run: u32,
    tables: Vec<Table>,
}

impl FixedBase {
    /// Tables for exponents below 2^`bits`. Making them costs about as much as one plain power.
    pub fn new(moduli: &Moduli, base: &Pair, bits: u32) -> Self {
        let run = bits.div_ceil(TEETH * COMBS);
        let mut power = base.clone();
        let tables = (0..COMBS).map(|comb| {
            let mut entries = vec![moduli.one()];
            for tooth in 0..TEETH {
                if comb + tooth > 0 {
                    moduli.square_assign(&mut power, run);
                }
                for index in 0..entries.len() {
                    entries.push(moduli.mul(&entries[index], &power));
                }
            }
            moduli.table(&entries)
        });
        Self { run, tables: tables.collect() }
    }

    /// About how much memory the tables take under these moduli.
    pub fn footprint(moduli: &Moduli) -> usize {
        ((COMBS as usize) << TEETH) * moduli.pair_bytes()
    }

    /// `base^exponent` in each lane. Requires the moduli and the bound given to [`Self::new`].
    pub fn pow(&self, moduli: &Moduli, exponents: [&Uint; 2]) -> Pair {
        debug_assert!(exponents.iter().all(|e| e.bit_width() <= self.run * TEETH * COMBS));
        let (mut product, mut factor) = (moduli.one(), Table::buffer(moduli.kernel.limb_count()));
        for offset in (0..self.run).rev() {
            moduli.square_assign(&mut product, 1);
            for (comb, table) in (0..).zip(&self.tables) {
                let bit = |e, tooth| {
                    (bit_field(e, (comb * TEETH + tooth) * self.run + offset, 1) as u32) << tooth
                };
                table.select(
                    exponents.map(|e| (0..TEETH).map(|tooth| bit(e, tooth)).sum()),
                    &mut factor,
                );
                moduli.kernel.multiply(&mut product.0, &factor);
            }
        }
        product
    }
}
