//! Whether a public number is a square modulo a prime, at a small part of the cost of a power.

use crate::Uint;

/// Whether the Jacobi symbol is 1, by the binary algorithm. Requires an odd modulus above 1.
pub fn is_square_vartime(value: &Uint, modulus: &Uint) -> bool {
    let (mut a, mut n) = (value.as_words().to_vec(), modulus.as_words().to_vec());
    let mut flips = 0;
    trim(&mut n);
    loop {
        trim(&mut a);
        let Some(&lowest) = a.first() else { return n == [1] && flips & 1 == 0 };
        if lowest & 1 == 0 {
            // 2 is a square unless n is 3 or 5 modulo 8.
            let shift = lowest.trailing_zeros().min(63);
            flips ^= u64::from(shift) & (n[0] >> 1 ^ n[0] >> 2);
            let mut above = 0;
            for word in a.iter_mut().rev() {
                (*word, above) = (*word >> shift | above << (64 - shift), *word);
            }
            continue;
        }
        if a.len().cmp(&n.len()).then_with(|| a.iter().rev().cmp(n.iter().rev())).is_lt() {
            // Reciprocity: the sign changes when both are 3 modulo 4.
            flips ^= (a[0] & n[0]) >> 1;
            core::mem::swap(&mut a, &mut n);
        }
        let mut borrow = false;
        for (index, word) in a.iter_mut().enumerate() {
            (*word, borrow) = word.borrowing_sub(n.get(index).copied().unwrap_or(0), borrow);
        }
    }
}

fn trim(words: &mut Vec<u64>) {
    while words.last() == Some(&0) {
        words.pop();
    }
}
