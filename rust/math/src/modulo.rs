//! Arithmetic on plain integers modulo one odd number, with the work dealt to both lanes.

use core::cell::OnceCell;

use crypto_bigint::{NonZero, Odd, Resize};

use crate::{FixedBase, Moduli, Pair, Uint, gcd, integer};

/// Results are least residues at the modulus's precision.
pub struct Modulo {
    /// The modulus in both lanes.
    pub lanes: Moduli,
    bits: u32,
    /// Where the lanes hold a square as two digits: the same modulus as one, which is quicker to enter.
    whole: Option<OnceCell<Moduli>>,
}

impl Modulo {
    /// `None` unless [`Moduli::new`] takes the modulus.
    pub fn new(modulus: &Uint) -> Option<Self> {
        Self::power_of(modulus, 1)
    }

    /// Modulo `base^exponent`.
    pub fn power_of(base: &Uint, exponent: u32) -> Option<Self> {
        let lanes = Moduli::powers_of([base; 2], exponent)?;
        let whole = exponent.is_multiple_of(2).then(OnceCell::new);
        Some(Self { bits: lanes.values()[0].bit_width(), lanes, whole })
    }

    pub fn odd(&self) -> &Odd<Uint> {
        &self.lanes.values()[0]
    }

    pub fn value(&self) -> &Uint {
        self.odd().as_ref()
    }

    pub fn non_zero(&self) -> &NonZero<Uint> {
        self.odd().as_nz_ref()
    }

    pub fn bits(&self) -> u32 {
        self.bits
    }

    pub fn byte_length(&self) -> usize {
        integer::byte_length(self.bits)
    }

    pub fn encode(&self, value: &Uint) -> Vec<u8> {
        integer::to_bytes(value, self.byte_length())
    }

    /// A value below the modulus, from exactly as many bytes as that has. Leaks only the verdict.
    pub fn decode(&self, bytes: &[u8]) -> Option<Uint> {
        (bytes.len() == self.byte_length())
            .then(|| integer::from_bytes(bytes))
            .filter(|value| value < self.value())
    }

    /// As [`Self::decode`], and it refuses zero.
    pub fn decode_non_zero(&self, bytes: &[u8]) -> Option<Uint> {
        self.decode(bytes).filter(|value| value.is_nonzero().to_bool())
    }

    pub fn reduce(&self, value: &Uint) -> Uint {
        value.rem(self.non_zero())
    }

    /// Whether a value is coprime to the modulus. Leaks only that verdict.
    pub fn is_unit(&self, value: &Uint) -> bool {
        gcd::gcd(value, self.odd()).is_one().to_bool()
    }

    /// `None` for a value that is not a unit. Leaks that verdict.
    pub fn invert(&self, value: &Uint) -> Option<Uint> {
        gcd::invert(value, self.odd())
    }

    pub fn mul(&self, x: &Uint, y: &Uint) -> Uint {
        merge(self.whole(), &self.whole().enter([x, y]))
    }

    /// Each `base^exponent`, two at a time. Requires exponents below 2^`bits`.
    pub fn powers(&self, terms: &[(&Uint, &Uint)], bits: u32) -> Vec<Uint> {
        let pair = |terms: &[(&Uint, &Uint)]| {
            let [(x, e), (y, f)] = [terms[0], terms[terms.len() - 1]];
            self.lanes.leave(&self.lanes.pow(&self.lanes.enter([x, y]), [e, f], bits))
        };
        terms.chunks(2).flat_map(pair).take(terms.len()).collect()
    }

    pub fn pow(&self, base: &Uint, exponent: &Uint, bits: u32) -> Uint {
        self.powers(&[(base, exponent)], bits).remove(0)
    }

    /// The product of values below the modulus, at one multiplication for every two.
    pub fn product(&self, values: &[Uint]) -> Uint {
        let (lanes, one) = (self.whole(), Uint::one());
        let kernel = &lanes.kernel;
        // Each value comes in divided by R, so start from as many factors R.
        let count = Uint::from(values.len().div_ceil(2) as u64);
        let mut product = lanes.pow(&Pair(kernel.r()), [&count; 2], count.bit_width());
        for pair in values.chunks(2) {
            kernel.multiply(
                &mut product.0,
                &kernel.enter_over_r([&pair[0], pair.get(1).unwrap_or(&one)]),
            );
        }
        merge(lanes, &product)
    }

    /// The product of every `base^exponent`. Requires exponents below 2^`bits`.
    pub fn product_of_powers(&self, terms: &[(&Uint, &Uint)], bits: u32) -> Uint {
        self.deal(terms, &|terms| self.lanes.multi_pow(terms, bits))
    }

    /// As [`Self::product_of_powers`], for public exponents.
    pub fn product_of_powers_vartime(&self, terms: &[(&Uint, &Uint)]) -> Uint {
        let bits = terms.iter().map(|term| term.1.bit_width_vartime()).max().unwrap_or(0);
        self.deal(terms, &|terms| self.lanes.multi_pow_vartime(terms, bits))
    }

    fn deal(&self, terms: &[(&Uint, &Uint)], multi_pow: &MultiPow) -> Uint {
        let zero = Uint::zero();
        let bases: Vec<Pair> =
            terms.chunks(2).map(|two| self.lanes.enter([two[0].0, two[two.len() - 1].0])).collect();
        let exponents =
            terms.chunks(2).map(|two| [two[0].1, two.get(1).map_or(&zero, |term| term.1)]);
        merge(&self.lanes, &multi_pow(&bases.iter().zip(exponents).collect::<Vec<_>>()))
    }

    fn whole(&self) -> &Moduli {
        let make = || Moduli::twice(self.value()).expect("the lanes took this modulus");
        self.whole.as_ref().map_or(&self.lanes, |whole| whole.get_or_init(make))
    }
}

/// The product of the two lanes.
fn merge(lanes: &Moduli, pair: &Pair) -> Uint {
    let [product, _] = lanes.leave(&lanes.mul_lanes(pair));
    product
}

type MultiPow<'a> = dyn Fn(&[(&Pair, [&Uint; 2])]) -> Pair + 'a;

/// A fixed base whose exponents' low halves take one lane, and their high halves the other.
pub struct SplitBase {
    half: u32,
    table: FixedBase,
}

impl SplitBase {
    /// For exponents below 2^`bits`.
    pub fn new(modulo: &Modulo, base: &Uint, bits: u32) -> Self {
        let (half, low) = (bits.div_ceil(2), modulo.lanes.enter([base; 2]));
        let mut high = low.clone();
        modulo.lanes.square_assign(&mut high, half);
        Self { half, table: FixedBase::new(&modulo.lanes, &low.beside(&high), half) }
    }

    pub fn pow(&self, modulo: &Modulo, exponent: &Uint) -> Uint {
        let exponent = exponent.resize_unchecked(2 * self.half + 1);
        let high = exponent.wrapping_shr_vartime(self.half);
        let low = exponent.wrapping_sub(high.wrapping_shl_vartime(self.half));
        merge(&modulo.lanes, &self.table.pow(&modulo.lanes, [&low, &high]))
    }
}
