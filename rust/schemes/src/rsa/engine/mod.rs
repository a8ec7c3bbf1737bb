//! The private operation of every variant: blind, take roots, unblind, recombine, check.

mod batch;
mod guard;
mod lift;
mod ring;

use crypto_bigint::{Choice, CtEq};
use rand_core::CryptoRng;
use trapdoor_math::{Uint, declassify, integer};

use self::guard::Guard;
use self::lift::Lift;
pub use self::ring::Crt;
use self::ring::{Element, Ring};
use super::PrivateKey;
use super::numbers::{all_equal, minus_one};

/// A blinding pair is squared after each use, and drawn afresh after this many.
const BLINDING_USES: u32 = 256;

/// Which of the key's public exponents, and a unit whose root is wanted.
pub type Job<'a> = (usize, &'a Uint);

pub struct Engine {
    /// Modulo the prime powers of n.
    crt: Crt,
    method: Method,
    /// One for each public exponent.
    blindings: Vec<Option<Blinding>>,
}

/// The four numbers that are a root or its negative modulo each prime.
pub struct SquareRoots {
    pub values: [Uint; 4],
    /// Whether their square is the ciphertext, and not its negative modulo a prime.
    pub are_roots: Choice,
}

enum Method {
    Plain,
    Batch,
    Lifted(Box<Lift>),
    Guarded(Box<Guard>),
}

struct Blinding {
    /// s^e.
    mask: Element,
    /// 1/s.
    unmask: Element,
    uses: u32,
}

impl Engine {
    /// `None` unless the key's factors are coprime and still multiply to n.
    pub fn new(key: &PrivateKey, rng: &mut dyn CryptoRng) -> Option<Self> {
        let crt = Crt::new(key.prime_powers())?;
        // Every later check is modulo these factors. All valid keys pass.
        declassify(crt.n.as_ref().ct_eq(key.public().modulus.value())).then_some(())?;
        let method = if key.power > 1 {
            Method::Lifted(Lift::new(key, &crt.ring)?.into())
        } else if key.publics.len() > 1 {
            Method::Batch
        } else if key.public().has_long_exponent() {
            Method::Guarded(Guard::new(key, rng).into())
        } else {
            Method::Plain
        };
        Some(Self { crt, method, blindings: key.publics.iter().map(|_| None).collect() })
    }

    /// Whether a public value is coprime to n, which anyone could tell with a gcd.
    pub fn is_unit(&self, c: &Uint) -> bool {
        let ring = match &self.method {
            Method::Lifted(lift) => &lift.primes,
            _ => &self.crt.ring,
        };
        let residues = ring.leave(&ring.enter(c));
        declassify(residues.iter().fold(Choice::TRUE, |unit, x| unit & x.is_nonzero()))
    }

    /// The root of each job, or `None` after any fault. Requires distinct exponents.
    /// For a Rabin key, the result's square is c or -c modulo each prime.
    pub fn roots(
        &mut self,
        key: &PrivateKey,
        jobs: &[Job],
        rng: &mut dyn CryptoRng,
    ) -> Option<Vec<Uint>> {
        let (mut blinded, mut unmasks) = (Vec::new(), Vec::new());
        for &(slot, c) in jobs {
            let e = &key.publics[slot].e;
            let Blinding { mask, unmask, uses } = match self.blindings[slot].take() {
                Some(blinding) if blinding.uses < BLINDING_USES => blinding,
                _ => self.draw_blinding(key, e, rng)?,
            };
            let ring = self.ring();
            blinded.push((e, ring.mul(&ring.enter(c), &mask)));
            let [mask, next] = [&mask, &unmask].map(|x| ring.mul(x, x));
            self.blindings[slot] = Some(Blinding { mask, unmask: next, uses: uses + 1 });
            unmasks.push(unmask);
        }
        let (mut roots, mut sound) = (Vec::new(), Choice::TRUE);
        for ((x, unmask), (slot, c)) in self.raise(key, &blinded)?.iter().zip(&unmasks).zip(jobs) {
            let (m, checked) = self.finish(key, *slot, &self.ring().mul(x, unmask), c);
            roots.push(m);
            sound &= checked;
        }
        // Every input passes unless the machine has failed.
        declassify(sound).then_some(roots)
    }

    /// For a Rabin key and the result `m` of [`Self::roots`]. `None` after any fault.
    pub fn square_roots(&self, m: &Uint, c: &Uint) -> Option<SquareRoots> {
        let (ring, n) = (&self.crt.ring, &self.crt.n);
        let signs = ring.enter_each(&[Uint::one(), minus_one(&ring.moduli[1])]);
        let other = self.crt.combine(&ring.mul(&ring.enter(m), &signs));
        let square = |root| {
            let x = ring.enter(root);
            ring.leave(&ring.mul(&x, &x))
        };
        let (squares, c) = (square(m), ring.leave(&ring.enter(c)));
        let mut sound = all_equal(&squares, &square(&other));
        for ((square, c), p) in squares.iter().zip(&c).zip(&ring.moduli) {
            sound &= square.ct_eq(c) | square.ct_eq(&p.wrapping_sub(c));
        }
        let values = [n.wrapping_sub(m), m.clone(), n.wrapping_sub(&other), other];
        // Every input passes unless the machine has failed.
        declassify(sound).then_some(SquareRoots { values, are_roots: all_equal(&squares, &c) })
    }

    /// Where the blinded work is done.
    fn ring(&self) -> &Ring {
        match &self.method {
            Method::Guarded(guard) => &guard.ring,
            _ => &self.crt.ring,
        }
    }

    fn raise(&self, key: &PrivateKey, bases: &[(&Uint, Element)]) -> Option<Vec<Element>> {
        let (ring, base) = (self.ring(), &bases.first()?.1);
        match &self.method {
            Method::Batch => batch::roots(key, ring, bases),
            Method::Lifted(lift) => Some(vec![lift.root(key, ring, base)]),
            _ => Some(vec![ring.pow(base, &key.exponents, key.exponent_bits)]),
        }
    }

    /// Starts from s or from s^e, whichever leaves the shorter power to compute.
    fn draw_blinding(
        &self,
        key: &PrivateKey,
        e: &Uint,
        rng: &mut dyn CryptoRng,
    ) -> Option<Blinding> {
        let ring = self.ring();
        let random = ring.enter(&integer::random_bits(rng, key.public().modulus.bits() + 128));
        let (mask, s) = match self.method {
            Method::Guarded(ref guard) => {
                let s = ring.pow(&random, &key.exponents, key.exponent_bits);
                // Every input passes unless the machine has failed.
                declassify(guard.is_root(&self.crt, &s, e, &random)).then_some((random, s))?
            }
            _ => (ring.pow_vartime(&random, e), random),
        };
        Some(Blinding { mask, unmask: ring.invert(&s)?, uses: 0 })
    }

    /// Recombines a root, and checks the integer itself against a fresh reduction of `c`.
    fn finish(&self, key: &PrivateKey, slot: usize, x: &Element, c: &Uint) -> (Uint, Choice) {
        if let Method::Guarded(guard) = &self.method {
            return guard.finish(&self.crt, x, c);
        }
        let (ring, public, m) = (&self.crt.ring, &key.publics[slot], self.crt.combine(x));
        let mut sides = [ring.pow_vartime(&ring.enter(&m), &public.e), ring.enter(c)];
        if public.is_rabin() {
            // Whether c is a square must stay secret, so the signs are squared away.
            sides = sides.map(|side| ring.mul(&side, &side));
        }
        (m, ring.equal(&sides[0], &sides[1]))
    }
}
