//! Sums of multiples of Edwards points, by signed windows with shared doublings.

use super::field::LIMBS;
use super::point::{Accumulator, Addend, Point};
use crate::group::Scalar;
use crate::integer::bit_field;
use crate::kernel::Table;

const WIDTH: u32 = 5;
/// Digits run from -16 to 16.
const LARGEST: usize = 1 << (WIDTH - 1);
/// A long-lived table has a window at every eighth of a scalar's 104 digits.
const RUN: u32 = 8;
const WINDOWS: usize = 13;

/// For each window, 0 to 16 times 2^(`WIDTH` `RUN` window) times a point.
pub struct Multiples(Vec<Table>);

impl Multiples {
    pub const LASTING_BYTES: usize = WINDOWS * (LARGEST + 1) * size_of::<Addend>();

    pub fn for_one_use(point: &Point) -> Self {
        Self(vec![window(point)])
    }

    /// Costs about as much as one multiplication, and saves two thirds of each.
    pub fn lasting(point: &Point) -> Self {
        let (mut windows, mut base) = (vec![window(point)], Accumulator::new(point));
        while windows.len() < WINDOWS {
            (0..WIDTH * RUN).for_each(|_| base.double());
            windows.push(window(&base.point));
        }
        Self(windows)
    }
}

#[inline(never)]
fn window(point: &Point) -> Table {
    let mut entries = vec![Point::identity().addend(), point.addend()];
    let mut multiple = Accumulator::new(point);
    while entries.len() <= LARGEST {
        multiple.add(&entries[1], 1.0);
        entries.push(multiple.point.addend());
    }
    Table::new(entries.iter().map(|entry| entry.as_flattened()), 2 * LIMBS)
}

/// Booth's digit: its magnitude, and its sign as 1 or -1. A set top bit counts as negative here,
/// and the next digit makes up for it.
fn digit(scalar: &Scalar, index: u32) -> (u32, f64) {
    let bits = match index {
        0 => bit_field(&scalar.value, 0, WIDTH) << 1,
        _ => bit_field(&scalar.value, index * WIDTH - 1, WIDTH + 1),
    };
    let negative = core::hint::black_box(bits >> WIDTH);
    let folded = (bits ^ negative.wrapping_neg()) & ((1 << WIDTH) - 1);
    ((folded as u32 + 1) >> 1, f64::from_bits(1f64.to_bits() | negative << 63))
}

pub fn sum(terms: &[(&Multiples, &Scalar)]) -> Point {
    let run = |(multiples, scalar): &(&Multiples, &Scalar)| match multiples.0.len() {
        1 => (scalar.bits + 1).div_ceil(WIDTH),
        _ => RUN,
    };
    let longest = terms.iter().map(run).max().unwrap_or(0);
    let (mut sum, mut addend) = (Accumulator::new(&Point::identity()), Point::identity().addend());
    for offset in (0..longest).rev() {
        for (multiples, scalar) in terms.iter().filter(|term| offset < run(term)) {
            for (start, window) in (0..=scalar.bits / WIDTH).step_by(RUN as usize).zip(&multiples.0)
            {
                let (magnitude, sign) = digit(scalar, start + offset);
                window.select([magnitude; 2], addend.as_flattened_mut());
                sum.add(&addend, sign);
            }
        }
        if offset > 0 {
            (0..WIDTH).for_each(|_| sum.double());
        }
    }
    sum.point
}
