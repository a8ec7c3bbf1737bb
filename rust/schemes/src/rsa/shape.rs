//! The public sizes of a key, and the rules that keep each variant strong.

use crate::modulus::check_bits;
use crate::{Code, Result};

pub(super) const MAX_PRIMES: u32 = 5;

/// A batch key of size b has the first b of these.
pub(super) const BATCH_EXPONENTS: [u64; 12] = [3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37, 41];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    Standard,
    MultiPrime,
    MultiPower,
    Rebalanced,
    Batch,
    Rabin,
}

impl Variant {
    pub const ALL: [Self; 6] = [
        Self::Standard,
        Self::MultiPrime,
        Self::MultiPower,
        Self::Rebalanced,
        Self::Batch,
        Self::Rabin,
    ];
}

/// What key generation is asked for. A count of 0 stands for the variant's default.
#[derive(Clone, Copy)]
pub struct Shape {
    pub variant: Variant,
    pub bits: u32,
    /// Prime factors, with repeats.
    pub factors: u32,
    pub batch_size: u32,
    /// k, the length of a rebalanced key's CRT exponents.
    pub exponent_bits: u32,
}

impl Shape {
    /// The same shape with its defaults filled in, if it is allowed.
    pub fn checked(mut self, allow_weak: bool) -> Result<Self> {
        let (variant, bits) = (self.variant, self.bits);
        let require = |condition, message| Code::InvalidArgument.require(condition, message);
        let or = |count, default| if count == 0 { default } else { count };
        check_bits(bits, allow_weak)?;
        let (default, range) = match variant {
            Variant::MultiPrime => (most_primes(bits).max(3), 3..=u32::MAX),
            Variant::MultiPower => (3, 3..=u32::MAX),
            Variant::Rebalanced => (2, 2..=u32::MAX),
            _ => (2, 2..=2),
        };
        self.factors = or(self.factors, default);
        require(
            range.contains(&self.factors),
            "A multi-prime or multi-power key takes 3 primes or more, a rebalanced key 2 or more, \
             and any other exactly 2.",
        )?;
        Code::LimitExceeded
            .require(self.factors <= MAX_PRIMES, "An RSA key may have at most 5 prime factors.")?;
        check_factors(bits, self.factors, bits / self.factors, allow_weak)?;

        let is_batch = variant == Variant::Batch;
        require(is_batch || self.batch_size == 0, "Only a batch key takes batchSize.")?;
        self.batch_size = or(self.batch_size, if is_batch { 8 } else { 1 });
        let fits = (2..=BATCH_EXPONENTS.len() as u32).contains(&self.batch_size);
        require(fits || !is_batch, "batchSize must be from 2 to 12.")?;

        if variant != Variant::Rebalanced {
            require(self.exponent_bits == 0, "Only a rebalanced key takes exponentBits.")?;
            return Ok(self);
        }
        self.exponent_bits = or(self.exponent_bits, least_exponent_bits(bits));
        check_exponent(bits, self.exponent_bits, allow_weak)?;
        require(
            (64..=bits / self.factors - 32).contains(&self.exponent_bits),
            "exponentBits must be 64 or more, and 32 less than the length of a prime at most.",
        )?;
        Ok(self)
    }

    /// The length of each distinct prime. With their top three bits set, they make `bits` exactly.
    pub(super) fn prime_lengths(self) -> Vec<u32> {
        let (length, spare) = (self.bits / self.factors, self.bits % self.factors);
        match self.variant {
            Variant::MultiPower => vec![length, length + spare],
            _ => (0..self.factors).map(|index| length + u32::from(index < spare)).collect(),
        }
    }
}

/// With more, the elliptic curve method finds a factor sooner than the number field sieve.
fn most_primes(bits: u32) -> u32 {
    match bits {
        ..1024 => 2,
        1024..4096 => 3,
        4096..8192 => 4,
        _ => MAX_PRIMES,
    }
}

fn least_exponent_bits(bits: u32) -> u32 {
    bits / 8 + 128
}

pub(super) fn check_factors(bits: u32, count: u32, shortest: u32, allow_weak: bool) -> Result<()> {
    let most = most_primes(bits);
    let least = bits / most - 32;
    if allow_weak || count <= most && shortest >= least {
        return Ok(());
    }
    Err(Code::WeakKey.error(format!(
        "A modulus of {bits} bits is weak with more than {most} primes, or with one shorter than \
         {least} bits. Pass {{ allowWeak: true }} for a test."
    )))
}

pub(super) fn check_exponent(bits: u32, length: u32, allow_weak: bool) -> Result<()> {
    let least = least_exponent_bits(bits);
    if allow_weak || length >= least {
        return Ok(());
    }
    Err(Code::WeakKey.error(format!(
        "The private exponent is too short: a modulus of {bits} bits needs CRT exponents of {least} \
         bits, and a full-length d. Pass {{ allowWeak: true }} for a test."
    )))
}
