//! Sums of multiples of Edwards points, by signed windows with shared doublings.

use core::cell::OnceCell;
use core::hint::black_box;

use crypto_bigint::Choice;

use super::point::{Accumulator, Addend, Point};
use crate::group::{Element, Scalar, Scalars, Term};
use crate::integer::bit_field;
use crate::kernel::{Lanes, Mask};

const WIDTH: u32 = 5;
/// Digits run from -16 to 16.
const ENTRIES: usize = (1 << (WIDTH - 1)) + 1;

/// The first table costs little more than one multiplication, and saves two thirds of each.
const TABLE_AFTER_USES: u32 = 3;
const FIRST_RUN: u32 = 8;
/// The second needs hardly any doublings.
const LARGE_TABLE_AFTER_USES: u32 = 48;
const LARGE_WINDOWS: u32 = 26;

/// For each window, 0 to 16 times 2^(`WIDTH` `run` window) times a point.
struct Multiples<const N: usize> {
    /// The digits that each window serves.
    run: u32,
    entries: Vec<Addend<N>>,
}

/// An element's first table, and its second.
type Tables<const N: usize> = [OnceCell<Multiples<N>>; 2];

/// Enough for any scalar, which has at least two bits fewer than the field.
const fn digit_count(bits: usize) -> u32 {
    (bits as u32 - 1).div_ceil(WIDTH)
}

impl<const N: usize, const BITS: usize> Point<N, BITS> {
    /// What both of an element's tables take.
    pub const TABLE_BYTES: usize = (digit_count(BITS).div_ceil(FIRST_RUN) + LARGE_WINDOWS) as usize
        * ENTRIES
        * size_of::<Addend<N>>();

    #[inline(never)]
    fn multiples(&self, run: u32) -> Multiples<N> {
        let windows = digit_count(BITS).div_ceil(run) as usize;
        let (mut entries, mut base) =
            (Vec::with_capacity(windows * ENTRIES), Accumulator::new(self));
        for window in 0..windows {
            if window > 0 {
                // The last window left it at 16 times its point.
                (WIDTH - 1..WIDTH * run).for_each(|_| base.double());
            }
            entries.push(Self::identity().addend());
            entries.push(base.point.addend());
            for _ in 2..ENTRIES {
                base.add(&entries[window * ENTRIES + 1], 1.0);
                entries.push(base.point.addend());
            }
        }
        Multiples { run, entries }
    }

    fn table(element: &Element) -> Option<&Multiples<N>> {
        let tables = element.table(TABLE_AFTER_USES, Tables::<N>::default)?;
        let (table, run) = match element.uses() < LARGE_TABLE_AFTER_USES {
            true => (&tables[0], FIRST_RUN),
            false => (&tables[1], digit_count(BITS).div_ceil(LARGE_WINDOWS)),
        };
        Some(table.get_or_init(|| element.value::<Self>().multiples(run)))
    }

    /// [`crate::group::Group::sums`], for elements that hold these points.
    pub fn sums(scalars: &Scalars, rows: &[&[Term]]) -> Vec<Element> {
        Element::count_uses(rows);
        rows.iter().map(|row| Element::new(Self::sum(scalars, row))).collect()
    }

    fn sum(scalars: &Scalars, row: &[Term]) -> Self {
        // Leading zero digits would keep the sum at the identity. Its limbs are zero, which takes less
        // power, and a processor at its power limit then runs measurably faster.
        let long: Vec<_> = row.iter().map(|term| scalars.lengthened(term.1)).collect();
        let (mut terms, mut passing) = (Vec::new(), Vec::new());
        for (&(element, _), scalar) in row.iter().zip(&long) {
            match Self::table(element) {
                Some(multiples) => terms.push((multiples, scalar)),
                None => {
                    passing.push((element.value::<Self>().multiples(digit_count(BITS)), scalar))
                }
            }
        }
        terms.extend(passing.iter().map(|(multiples, scalar)| (multiples, *scalar)));
        let digits = |scalar: &Scalar| scalar.bits / WIDTH + 1;
        let longest =
            terms.iter().fold(0, |most, (of, (scalar, _))| most.max(of.run.min(digits(scalar))));
        let (mut sum, mut addend) = (Accumulator::new(&Self::identity()), [[Lanes::zero(); N]; 2]);
        for offset in (0..longest).rev() {
            for (of, (scalar, negated)) in terms.iter().filter(|(of, _)| offset < of.run) {
                let indices = (offset..digits(scalar)).step_by(of.run as usize);
                for (index, window) in indices.zip(of.entries.as_chunks().0) {
                    let (magnitude, sign) = digit(scalar, *negated, index);
                    select(window, magnitude, &mut addend);
                    sum.add(&addend, sign);
                }
            }
            if offset > 0 {
                (0..WIDTH).for_each(|_| sum.double());
            }
        }
        sum.point
    }
}

/// Reads the whole window. The kernel's table would gather 7 limbs at a time, where 12 fit an addend.
#[inline(never)]
fn select<const N: usize>(window: &[Addend<N>; ENTRIES], index: u32, addend: &mut Addend<N>) {
    let masks: [Mask; ENTRIES] = Mask::one_hot([index; 2]);
    // The barrier stops the compiler from seeing that one mask is set, and branching to it.
    let masks = black_box(&masks[..]);
    for (group, out) in addend.as_flattened_mut().as_chunks_mut::<12>().0.iter_mut().enumerate() {
        let mut chosen = [Lanes::zero(); 12];
        for (entry, &mask) in window.iter().zip(masks) {
            for (limb, &found) in chosen.iter_mut().zip(&entry.as_flattened()[12 * group..][..12]) {
                *limb = limb.xor_masked(found, mask);
            }
        }
        *out = chosen;
    }
}

/// Booth's digit: its magnitude, and its sign as 1 or -1. A set top bit counts as negative here,
/// and the next digit makes up for it.
fn digit(scalar: &Scalar, negated: Choice, index: u32) -> (u32, f64) {
    let bits = match index {
        0 => bit_field(&scalar.value, 0, WIDTH) << 1,
        _ => bit_field(&scalar.value, index * WIDTH - 1, WIDTH + 1),
    };
    let negative = black_box(bits >> WIDTH);
    let folded = (bits ^ negative.wrapping_neg()) & ((1 << WIDTH) - 1);
    let sign = negative ^ u64::from(negated.to_u8());
    ((folded as u32 + 1) >> 1, f64::from_bits(1f64.to_bits() | sign << 63))
}
