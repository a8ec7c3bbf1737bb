//! The private key of every variant: n = p^j q r ..., with one public exponent or a batch of them.

use core::cell::RefCell;

use crypto_bigint::Choice;
use crypto_bigint::CtLt;
use rand_core::CryptoRng;
use trapdoor_math::{Uint, declassify, integer};

use super::PublicKey;
use super::engine::{Engine, Job};
use super::numbers::{all_equal, minus_one, multiply, product, remainder, trim};
use super::shape::{self, BATCH_EXPONENTS, MAX_PRIMES, Variant};
use crate::key::Kind;
use crate::modulus::check_bits;
use crate::{Code, Error, Result};

pub struct PrivateKey {
    /// One for each public exponent.
    pub publics: Vec<PublicKey>,
    /// For the first public exponent, exactly as it was imported. Zero in a Rabin key.
    pub(super) d: Uint,
    pub(super) primes: Vec<Uint>,
    /// j: how many times the first prime divides n.
    pub(super) power: u32,
    /// d mod p - 1 for each prime, or (p + 1) / 4 in a Rabin key.
    pub(super) exponents: Vec<Uint>,
    /// A public bound on their length.
    pub(super) exponent_bits: u32,
    /// Built on first use, and again after a fault.
    engine: RefCell<Option<Engine>>,
}

/// Only a key that is refused makes a condition false.
fn require(condition: Choice, reason: &str) -> Result<()> {
    if declassify(condition) { Ok(()) } else { Err(PrivateKey::KIND.invalid(reason)) }
}

impl PrivateKey {
    pub const KIND: Kind<'static> = Kind("rsa private key");

    /// Checks the relations between the numbers, but not that the primes are prime.
    pub(super) fn new(
        public: PublicKey,
        power: u8,
        count: u8,
        d: &Uint,
        primes: &[Uint],
    ) -> Result<Self> {
        let (bits, factors) = (public.modulus.bits(), primes.len() + usize::from(power));
        if factors > MAX_PRIMES as usize + 1 {
            return Err(Code::LimitExceeded.error("An RSA key may have at most 5 prime factors."));
        }
        let is_plain = power == 1 && count == 1 && !public.is_rabin();
        let is_known = match (power, usize::from(count)) {
            (1, 2..) => public.e.as_words() == [3] && usize::from(count) <= BATCH_EXPONENTS.len(),
            (2.., 1) => !public.is_rabin() && !public.has_long_exponent(),
            shape => shape == (1, 1),
        };
        let has_primes = primes.len() == 2 || is_plain && primes.len() > 2;
        if !(is_known && has_primes && (is_plain || public.pss.is_empty())) {
            return Err(Self::KIND.invalid("its shape is not one that this release knows"));
        }
        // Valid keys all pass.
        if !declassify(d.ct_lt(public.modulus.value()))
            || primes.iter().any(|p| !(64..bits).contains(&p.bit_width()))
        {
            return Err(Self::KIND.invalid("d or a prime is out of range"));
        }
        let mut key = Self {
            publics: vec![public],
            d: integer::from_bytes(&integer::to_bytes(d, integer::byte_length(bits))),
            primes: primes.iter().map(trim).collect(),
            power: power.into(),
            exponents: Vec::new(),
            exponent_bits: 0,
            engine: RefCell::new(None),
        };
        let n = key.public().modulus.value().clone();
        require(
            all_equal(&[product(&key.prime_powers())], &[n]),
            "its primes do not multiply to n",
        )?;
        for &e in &BATCH_EXPONENTS[1..count.into()] {
            key.publics.push(PublicKey::new(key.public().modulus.clone(), &e.into(), &[])?);
        }
        for p in &key.primes {
            key.exponents.push(key.exponent(p)?);
        }
        let longest = |values: &[Uint]| values.iter().map(Uint::bit_width).fold(0, u32::max);
        key.exponent_bits = longest(&key.primes);
        if key.public().has_long_exponent() {
            // The length of a rebalanced key's exponents is a public parameter.
            key.exponent_bits = longest(&key.exponents).next_multiple_of(32).min(key.exponent_bits);
        }
        Ok(key)
    }

    fn exponent(&self, p: &Uint) -> Result<Uint> {
        if self.public().is_rabin() {
            require(p.bit(1) & self.d.is_zero(), "a Rabin key has primes that are 3 mod 4")?;
            return Ok(p.wrapping_shr_vartime(2).wrapping_add(Uint::one()));
        }
        let order = minus_one(p);
        let exponent = remainder(&self.d, &order);
        let mut inverts = remainder(&multiply(&exponent, &self.public().e), &order).is_one();
        for public in &self.publics[1..] {
            inverts &= remainder(&order, &public.e).is_nonzero();
        }
        require(inverts, "its private exponent does not match its public one")?;
        Ok(exponent)
    }

    pub fn decode(der: &[u8]) -> Result<Self> {
        let fields = Self::KIND.decode(der)?;
        let [_, _, _, &[power, count], d, ref primes @ ..] = fields[..] else {
            return Err(Self::KIND.invalid("fields are missing"));
        };
        let public = PublicKey::from_fields(&fields[..3])?;
        if d.len() != public.modulus.byte_length() || primes.iter().any(|p| p.first() == Some(&0)) {
            return Err(Self::KIND.invalid("d or a prime has the wrong length"));
        }
        let primes: Vec<Uint> = primes.iter().copied().map(integer::from_bytes).collect();
        Self::new(public, power, count, &integer::from_bytes(d), &primes)
    }

    pub fn encode(&self) -> Vec<u8> {
        let mut fields = self.public().fields();
        fields.push(vec![self.power as u8, self.publics.len() as u8]);
        fields.push(self.public().modulus.encode(&self.d));
        fields.extend(self.primes.iter().map(integer::to_minimal_bytes));
        Self::KIND.encode(&fields)
    }

    pub fn footprint(&self) -> usize {
        6 * self.public().footprint()
    }

    pub fn public(&self) -> &PublicKey {
        &self.publics[0]
    }

    /// The prime factors of n, with repeats.
    pub fn factor_count(&self) -> u32 {
        self.primes.len() as u32 + self.power - 1
    }

    pub fn variant(&self) -> Variant {
        match self {
            key if key.public().is_rabin() => Variant::Rabin,
            key if key.power > 1 => Variant::MultiPower,
            key if key.publics.len() > 1 => Variant::Batch,
            key if key.exponent_bits < key.shortest_prime() => Variant::Rebalanced,
            key if key.primes.len() > 2 => Variant::MultiPrime,
            _ => Variant::Standard,
        }
    }

    fn shortest_prime(&self) -> u32 {
        self.primes.iter().map(Uint::bit_width).fold(u32::MAX, u32::min)
    }

    /// The coprime factors of n.
    pub(super) fn prime_powers(&self) -> Vec<Uint> {
        let mut powers = self.primes.clone();
        powers[0] = product(&vec![self.primes[0].clone(); self.power as usize]);
        powers
    }

    /// What import checks once: that the key is strong, and that it undoes its public half.
    pub(super) fn verify(&self, allow_weak: bool, rng: &mut dyn CryptoRng) -> Result<()> {
        let (public, bits) = (self.public(), self.public().modulus.bits());
        check_bits(bits, allow_weak)?;
        shape::check_factors(bits, self.factor_count(), self.shortest_prime(), allow_weak)?;
        if public.has_long_exponent() {
            let shortest = self.exponents.iter().map(Uint::bit_width).fold(u32::MAX, u32::min);
            // Boneh and Durfee find any d below n^0.292. Others' k-bit exponents may start with zeros.
            let length = if self.d.bit_width() < bits / 2 { 0 } else { shortest + 16 };
            shape::check_exponent(bits, length, allow_weak)?;
        }
        let m = public.modulus.encode(&integer::random_bits(rng, bits - 1));
        let c = public.raise(&[m]);
        let root = self.roots(&[(0, &integer::from_bytes(&c[0]))], rng);
        match root.is_ok_and(|root| public.raise(&[public.modulus.encode(&root[0])]) == c) {
            true => Ok(()),
            false => Err(Self::KIND.invalid("its factors are not distinct primes")),
        }
    }

    /// Runs a task on the engine. `None` means a fault, after which nothing cached is trusted.
    pub(super) fn with_engine<T>(
        &self,
        rng: &mut dyn CryptoRng,
        task: impl FnOnce(&mut Engine, &mut dyn CryptoRng) -> Option<T>,
    ) -> Result<T> {
        let mut engine =
            self.engine.take().or_else(|| Engine::new(self, rng)).ok_or_else(Error::fault)?;
        let result = task(&mut engine, rng).ok_or_else(Error::fault)?;
        self.engine.replace(Some(engine));
        Ok(result)
    }

    pub(super) fn roots(&self, jobs: &[Job], rng: &mut dyn CryptoRng) -> Result<Vec<Uint>> {
        self.with_engine(rng, |engine, rng| engine.roots(self, jobs, rng))
    }
}
