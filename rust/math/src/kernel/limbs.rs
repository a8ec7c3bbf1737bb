//! Conversion between ordinary integers and signed limbs.

use super::lanes::Lanes;
use crate::Uint;
use crate::integer::bit_field;

/// `count` limbs for each value, each limb in [-2^(W-1), 2^(W-1)).
/// Requires values below 2^(W count - 2), so that the top limb absorbs the last carry.
pub fn from_integers(values: [&Uint; 2], width: u32, count: usize) -> Vec<Lanes> {
    let mut carries = [0i64; 2];
    (0..count as u32)
        .map(|index| {
            Lanes::new([0, 1].map(|lane| {
                let sum = bit_field(values[lane], index * width, width) as i64 + carries[lane];
                carries[lane] = (sum + (1 << (width - 1))) >> width;
                (sum - (carries[lane] << width)) as f64
            }))
        })
        .collect()
}

/// The limbs of 1.
pub fn one(count: usize) -> Vec<Lanes> {
    let mut limbs = vec![Lanes::zero(); count];
    limbs[0] = Lanes::splat(1.0);
    limbs
}

/// The value in one lane. Requires it to be in [0, 2^(W n)), and limbs below 2^51 in size.
pub fn to_integer(limbs: &[Lanes], lane: usize, width: u32) -> Uint {
    let mut integer = Uint::zero_with_precision(limbs.len() as u32 * width + 64);
    let words = integer.as_mut_words();
    let mut carry = 0i64;
    for (index, limb) in limbs.iter().enumerate() {
        let sum = truncate(limb.get()[lane]) + carry;
        carry = sum >> width;
        let digit = (sum - (carry << width)) as u64;
        let position = index * width as usize;
        words[position / 64] |= digit << (position % 64);
        words[position / 64 + 1] |= (digit >> 1) >> (63 - position % 64);
    }
    integer
}

/// `limb as i64`, without the range checks that engines compile to branches.
fn truncate(limb: f64) -> i64 {
    const UNIT_PLACE: f64 = (3u64 << 51) as f64;
    (limb + UNIT_PLACE).to_bits() as i64 - UNIT_PLACE.to_bits() as i64
}
