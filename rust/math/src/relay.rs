//! Three secret powers in two lanes, in the time of one and a half.
//!
//! Each exponent is cut in two, and the six halves fill three rounds: the high halves of a and b,
//! then the low half of a beside the high half of c, then the low halves of b and c.

use crate::integer::bit_field;
use crate::kernel::Table;
use crate::{Moduli, Pair, Uint};

const WIDTH: u32 = 4;

pub struct Relay([Moduli; 3]);

impl Relay {
    /// `None` unless all three fit [`Moduli`].
    pub fn new([a, b, c]: [&Uint; 3]) -> Option<Self> {
        Some(Self([Moduli::new([a, b])?, Moduli::new([a, c])?, Moduli::new([b, c])?]))
    }

    /// Each base to its exponent, as least residues. Requires exponents below 2^`bits`.
    pub fn pow(&self, bases: [&Uint; 3], exponents: [&Uint; 3], bits: u32) -> [Uint; 3] {
        let half = bits.div_ceil(2).next_multiple_of(WIDTH);
        let round = |index: usize, [x, y]: [usize; 2], starts: [&Uint; 2], offsets: [u32; 2]| {
            let moduli = &self.0[index];
            let (mut power, base) = (moduli.enter(starts), moduli.enter([bases[x], bases[y]]));
            moduli.resume(&mut power, &base, [exponents[x], exponents[y]], offsets, half);
            moduli.leave(&power)
        };
        let one = Uint::one();
        let [a, b] = round(0, [0, 1], [&one, &one], [half, half]);
        let [a, c] = round(1, [0, 2], [&a, &one], [0, half]);
        let [b, c] = round(2, [1, 2], [&b, &c], [0, 0]);
        [a, b, c]
    }
}

impl Moduli {
    /// Carries a power on through the `bits` bits of each exponent that lie just above its offset.
    fn resume(&self, power: &mut Pair, base: &Pair, e: [&Uint; 2], offsets: [u32; 2], bits: u32) {
        let table = self.table(&self.first_powers(base, WIDTH));
        let mut factor = Table::buffer(self.kernel.limb_count());
        for window in (0..bits / WIDTH).rev() {
            self.square_assign(power, WIDTH);
            let digit = |lane: usize| bit_field(e[lane], offsets[lane] + window * WIDTH, WIDTH);
            table.select([digit(0) as u32, digit(1) as u32], &mut factor);
            self.kernel.multiply(&mut power.0, &factor);
        }
    }
}
