//! Strikes multiples of small primes from the candidates start, start + stride, start + 2 stride, ...

use crate::integer::bit_field;
use crate::{ConcatenatingMul, Uint};

/// The sieve takes its primes from this many integers at a time.
const SEGMENT: u32 = 1 << 15;

/// The largest bound on sieving primes. A residue and a digit then fit 64 bits together.
pub const MAX_BOUND: u32 = 1 << 26;
const DIGIT_BITS: u32 = 38;

pub struct Sieve {
    start: Uint,
    /// `None` for the usual stride of 4.
    stride: Option<Uint>,
    /// Whether to strike x when a small prime divides (x - 1)/2, too.
    safe: bool,
    /// One bit per candidate.
    struck: Vec<u64>,
    /// The odd primes below this have been used.
    reached: u32,
}

impl Sieve {
    /// Requires `start` to be above twice any prime that is sieved with, and `stride` coprime to it.
    pub fn new(start: Uint, stride: Option<Uint>, candidates: usize, safe: bool) -> Self {
        Self { start, stride, safe, struck: vec![0; candidates.div_ceil(64)], reached: 0 }
    }

    pub fn candidate(&self, index: usize) -> Uint {
        let stride = self.stride.clone().unwrap_or(Uint::from(4u8));
        self.start.concatenating_add(stride.concatenating_mul(Uint::from(index as u64)))
    }

    pub fn reached(&self) -> u32 {
        self.reached
    }

    /// Sieves with the next segment of primes.
    pub fn advance_vartime(&mut self) {
        let primes = odd_primes_in_segment(self.reached);
        self.reached += SEGMENT;
        let strides = self.stride.as_ref().map(|stride| residues_vartime(stride, &primes));
        for (position, (residue, &prime)) in
            residues_vartime(&self.start, &primes).into_iter().zip(&primes).enumerate()
        {
            let inverse = match &strides {
                Some(strides) => inverse_vartime(strides[position], prime),
                None => prime.div_ceil(2).pow(2) % prime,
            };
            for banned in 0..=u64::from(self.safe) {
                // The first k with start + k stride = banned mod prime.
                let first = (prime + banned - residue) * inverse % prime;
                let mut index = first as usize;
                while let Some(word) = self.struck.get_mut(index / 64) {
                    *word |= 1 << (index % 64);
                    index += prime as usize;
                }
            }
        }
    }

    /// The first index from `from` on whose candidate still stands.
    pub fn survivor_vartime(&self, from: usize) -> Option<usize> {
        (from..64 * self.struck.len())
            .find(|index| self.struck[index / 64] >> (index % 64) & 1 == 0)
    }
}

fn residues_vartime(value: &Uint, primes: &[u64]) -> Vec<u64> {
    let mut residues = vec![0; primes.len()];
    // Digits in the outer loop, so that the divisions are independent and overlap.
    for index in (0..value.bits_precision().div_ceil(DIGIT_BITS)).rev() {
        let digit = bit_field(value, index * DIGIT_BITS, DIGIT_BITS);
        for (residue, prime) in residues.iter_mut().zip(primes) {
            *residue = (*residue << DIGIT_BITS | digit) % prime;
        }
    }
    residues
}

/// From prime = q value + r it follows that 1/value = -q/r.
fn inverse_vartime(value: u64, prime: u64) -> u64 {
    if value <= 1 {
        1
    } else {
        (prime - prime / value) * inverse_vartime(prime % value, prime) % prime
    }
}

/// Eratosthenes on [`low`, `low + SEGMENT`), where `low` is even.
fn odd_primes_in_segment(low: u32) -> Vec<u64> {
    let mut composite = vec![false; SEGMENT as usize / 2];
    composite[0] = low == 0;
    for factor in
        (3..=(low + SEGMENT).isqrt()).step_by(2).filter(|factor| *factor == 3 || factor % 3 != 0)
    {
        let first_odd_multiple = (low.div_ceil(factor).max(factor) | 1) * factor;
        for entry in composite
            .iter_mut()
            .skip((first_odd_multiple - low) as usize / 2)
            .step_by(factor as usize)
        {
            *entry = true;
        }
    }
    (u64::from(low) + 1..)
        .step_by(2)
        .zip(composite)
        .filter(|(_, composite)| !composite)
        .map(|(prime, _)| prime)
        .collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn segments_hold_the_known_number_of_primes() {
        let count: usize = (0..1 << 20)
            .step_by(SEGMENT as usize)
            .map(|low| odd_primes_in_segment(low).len())
            .sum();
        assert_eq!(count + 1, 82_025);
    }

    #[test]
    fn strikes_exactly_the_candidates_with_a_small_factor() {
        let start = (1u128 << 100) + 0x1234_5677;
        let primes = odd_primes_in_segment(0);
        let rough = |x: u128| primes.iter().all(|&prime| !x.is_multiple_of(prime.into()));
        for (safe, stride) in [(false, None), (true, None), (false, Some(4 * 1_000_003u64))] {
            let mut sieve = Sieve::new(Uint::from(start), stride.map(Uint::from), 5000, safe);
            sieve.advance_vartime();
            for index in 0..5000 {
                let x = start + u128::from(stride.unwrap_or(4)) * index as u128;
                assert_eq!(
                    sieve.survivor_vartime(index) == Some(index),
                    rough(x) && (!safe || rough(x / 2))
                );
            }
        }
    }
}
