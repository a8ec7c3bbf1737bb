//! A search that advances in short steps, so that callers can report progress, race and cancel.

use core::f64::consts::LN_2;

use crypto_bigint::{NonZero, Resize};
use rand_core::CryptoRng;

use super::primality::{fermat_vartime, is_probable_prime_vartime, rounds_for_random};
use super::sieve::{MAX_BOUND, Sieve};
use crate::Uint;
use crate::integer::{random_bits, shift_left};

/// What to look for. Every prime found is 3 mod 4 and has its top three bits set, so that the
/// lengths of up to five add up to the length of their product.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct PrimeShape {
    bits: u32,
    safe: bool,
    factor_bits: u32,
}

impl PrimeShape {
    pub const MIN_BITS: u32 = 64;
    pub const MAX_BITS: u32 = 8192;

    /// `None` if `bits` is out of range. With `safe`, (p - 1)/2 is prime too.
    pub fn new(bits: u32, safe: bool) -> Option<Self> {
        (Self::MIN_BITS..=Self::MAX_BITS).contains(&bits).then_some(Self {
            bits,
            safe,
            factor_bits: 0,
        })
    }

    /// Primes p for which p - 1 has a random prime factor of this many bits: see
    /// [`PrimeSearch::factor`]. `None` unless that leaves room for a search.
    pub fn with_factor(self, factor_bits: u32) -> Option<Self> {
        let fits = !self.safe && factor_bits >= Self::MIN_BITS && factor_bits + 64 <= self.bits;
        fits.then_some(Self { factor_bits, ..self })
    }

    /// The mean number of candidates that reach a trial power, per prime found (Mertens's theorem).
    pub fn expected_trials(self) -> f64 {
        const E_TO_GAMMA: f64 = 1.781;
        let trials = f64::from(self.bits) / (E_TO_GAMMA * f64::from(self.sieve_bound().ilog2()));
        if self.safe { trials * trials } else { trials }
    }

    /// Where one more small prime starts to cost more than the trial powers it saves.
    fn sieve_bound(self) -> u32 {
        let size = u64::from(self.bits / 64);
        let bound = if self.safe { 16 * size.pow(4) } else { 16 * size.pow(3) };
        bound.next_power_of_two().clamp(1 << 15, MAX_BOUND.into()) as u32
    }

    /// Enough candidates to hold about four primes.
    fn candidates(self) -> usize {
        let log = f64::from(self.bits) * LN_2;
        (if self.safe { 1.5 * log * log } else { 2.0 * log }) as usize
    }
}

pub struct PrimeSearch {
    shape: PrimeShape,
    window: Option<Window>,
    factor: Option<Uint>,
    trials: u32,
}

/// Consecutive candidates from one random starting point.
struct Window {
    sieve: Sieve,
    next: usize,
}

impl PrimeSearch {
    pub fn new(shape: PrimeShape) -> Self {
        Self { shape, window: None, factor: None, trials: 0 }
    }

    pub fn shape(&self) -> PrimeShape {
        self.shape
    }

    /// The factor of p - 1 for the prime just found, if the shape asks for one.
    pub fn factor(&self) -> Option<&Uint> {
        self.factor.as_ref()
    }

    /// The number of candidates tried since the last call.
    pub fn take_trials(&mut self) -> u32 {
        core::mem::take(&mut self.trials)
    }

    /// Sieves a little or tries two candidates. A window gives at most one prime, so that no two
    /// primes are close together.
    fn step_vartime(&mut self, rng: &mut dyn CryptoRng) -> Option<Uint> {
        let shape = self.shape;
        let window = self.window.get_or_insert_with(|| {
            self.factor = PrimeShape::new(shape.factor_bits, false)
                .map(|shape| Self::new(shape).find_vartime(rng));
            Window::new(shape, self.factor.as_ref(), rng)
        });
        if window.sieve.reached() < shape.sieve_bound() {
            window.sieve.advance_vartime();
            return None;
        }
        let [Some(first), Some(second)] =
            [(); 2].map(|()| window.next_candidate_vartime(shape.bits))
        else {
            self.window = None;
            return None;
        };
        self.trials += 2;
        let verdicts = fermat_vartime([&first, &second], shape.bits);
        let (prime, _) = [first, second]
            .into_iter()
            .zip(verdicts)
            .find(|(x, likely)| *likely && confirm_vartime(x, shape, rng))?;
        self.window = None;
        Some(prime)
    }

    /// Steps for about ten milliseconds, or through one pair of trial powers if that is longer.
    pub fn slice_vartime(&mut self, rng: &mut dyn CryptoRng) -> Option<Uint> {
        let pairs = (100_000 / (self.shape.bits / 64).pow(3)).clamp(1, 500);
        let enough = self.trials + 2 * pairs;
        for _ in 0..pairs + 16 {
            let prime = self.step_vartime(rng);
            if prime.is_some() || self.trials >= enough {
                return prime;
            }
        }
        None
    }

    pub fn find_vartime(&mut self, rng: &mut dyn CryptoRng) -> Uint {
        loop {
            if let Some(prime) = self.slice_vartime(rng) {
                return prime;
            }
        }
    }
}

/// Requires 2^(x-1) = 1 mod x, and that 3 does not divide x. By Pocklington's criterion, that
/// proves x prime if (x - 1)/2 is.
fn confirm_vartime(x: &Uint, shape: PrimeShape, rng: &mut dyn CryptoRng) -> bool {
    let unproven = x.wrapping_shr_vartime(shape.safe.into());
    is_probable_prime_vartime(&unproven, rounds_for_random(shape.bits), rng)
}

impl Window {
    fn new(shape: PrimeShape, factor: Option<&Uint>, rng: &mut dyn CryptoRng) -> Self {
        let top = shift_left(&Uint::from(7u8), shape.bits - 3);
        let mut start = random_bits(rng, shape.bits).bitor(&top).bitor(&Uint::from(3u8));
        let stride =
            factor.map(|factor| shift_left(factor, 2).into_nz().expect("a prime is not zero"));
        if let (Some(factor), Some(stride)) = (factor, &stride) {
            // Up to the next 2 factor + 1 modulo 4 factor, which is 3 mod 4.
            let offset = shift_left(factor, 1)
                .concatenating_add(Uint::one())
                .concatenating_add(stride.as_ref());
            start = start.wrapping_sub(start.rem(stride)).concatenating_add(offset);
        }
        Self {
            sieve: Sieve::new(start, stride.map(NonZero::get), shape.candidates(), shape.safe),
            next: 0,
        }
    }

    fn next_candidate_vartime(&mut self, bits: u32) -> Option<Uint> {
        let index = self.sieve.survivor_vartime(self.next)?;
        self.next = index + 1;
        self.sieve
            .candidate(index)
            .try_resize(bits)
            .filter(|candidate| candidate.bit_width() == bits)
    }
}
