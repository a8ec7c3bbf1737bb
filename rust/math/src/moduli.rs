//! Arithmetic modulo two odd numbers at once.

use crypto_bigint::{Odd, Resize};

use crate::kernel::{Kernel, Lanes, MAX_MODULUS_BITS};
use crate::{Uint, integer};

/// One odd modulus per lane. Two operations cost what one does, so callers keep both lanes busy:
/// with two CRT halves, two items of a batch or two prime candidates.
pub struct Moduli {
    pub(crate) kernel: Kernel,
    one: Pair,
}

/// One residue per lane. It has meaning only with the [`Moduli`] that made it.
#[derive(Clone)]
pub struct Pair(pub(crate) Vec<Lanes>);

impl Pair {
    /// The first lane of `self` beside the second lane of `other`.
    pub fn beside(&self, other: &Self) -> Self {
        Self(
            self.0
                .iter()
                .zip(&other.0)
                .map(|(x, y)| Lanes::new([x.get()[0], y.get()[1]]))
                .collect(),
        )
    }

    /// The lanes exchanged. Requires the same modulus in both.
    pub fn swapped(&self) -> Self {
        Self(self.0.iter().map(|limb| Lanes::new([limb.get()[1], limb.get()[0]])).collect())
    }
}

impl Moduli {
    /// `None` unless both are odd and have from 2 to [`MAX_MODULUS_BITS`] bits.
    /// Leaks that verdict and their bit lengths.
    pub fn new(moduli: [&Uint; 2]) -> Option<Self> {
        Self::with_digits(moduli, 1)
    }

    /// Modulo each base to the power `exponent`. An even power is 1.6 times as fast this way.
    pub fn powers_of(bases: [&Uint; 2], exponent: u32) -> Option<Self> {
        let digits = 2 - exponent % 2;
        Self::with_digits(
            bases.map(|base| integer::power(base, exponent / digits)).each_ref(),
            digits,
        )
    }

    fn with_digits(moduli: [&Uint; 2], digits: u32) -> Option<Self> {
        let lengths = moduli.map(Uint::bit_width);
        if !lengths.iter().all(|bits| (2..=MAX_MODULUS_BITS / digits).contains(bits)) {
            return None;
        }
        let odd =
            |lane: usize| moduli[lane].resize_unchecked(lengths[lane]).into_odd().into_option();
        let kernel = Kernel::new([odd(0)?, odd(1)?], lengths[0].max(lengths[1]), digits as usize);
        let one = Pair(kernel.enter([&Uint::one(); 2]));
        Some(Self { kernel, one })
    }

    /// The same modulus in both lanes.
    pub fn twice(modulus: &Uint) -> Option<Self> {
        Self::new([modulus; 2])
    }

    pub fn values(&self) -> &[Odd<Uint>; 2] {
        self.kernel.moduli()
    }

    /// The memory that one [`Pair`] takes.
    pub fn pair_bytes(&self) -> usize {
        self.kernel.limb_count() * size_of::<Lanes>()
    }

    /// About how much memory this takes.
    pub fn footprint(&self) -> usize {
        28 * self.pair_bytes()
    }

    pub fn one(&self) -> Pair {
        self.one.clone()
    }

    /// Reduces integers of any length.
    pub fn enter(&self, values: [&Uint; 2]) -> Pair {
        Pair(self.kernel.enter(values))
    }

    /// The least residues, each at the precision of its modulus.
    pub fn leave(&self, pair: &Pair) -> [Uint; 2] {
        self.kernel.leave(&pair.0)
    }

    pub fn mul(&self, x: &Pair, y: &Pair) -> Pair {
        let mut product = x.clone();
        self.mul_assign(&mut product, y);
        product
    }

    pub fn mul_assign(&self, x: &mut Pair, y: &Pair) {
        self.kernel.multiply(&mut x.0, &y.0);
    }

    /// The product of the two lanes, in both. Requires the same modulus in both lanes.
    pub fn mul_lanes(&self, x: &Pair) -> Pair {
        self.mul(x, &x.swapped())
    }

    /// Raises `x` to the power 2^`times`.
    pub fn square_assign(&self, x: &mut Pair, times: u32) {
        for _ in 0..times {
            self.kernel.square(&mut x.0);
        }
    }

    pub fn square(&self, x: &Pair) -> Pair {
        let mut square = x.clone();
        self.square_assign(&mut square, 1);
        square
    }
}
