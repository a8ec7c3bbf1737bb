//! Arithmetic modulo each of several odd numbers, two at a time.

use core::cell::OnceCell;

use crypto_bigint::{Choice, NonZero, Resize};
use trapdoor_math::{Moduli, Pair, Relay, Uint};

use crate::rsa::numbers::{all_equal, invert, multiply, non_zero, product, quotient};

/// One residue for each modulus of a [`Ring`].
pub type Element = Vec<Pair>;

pub struct Ring {
    pub moduli: Vec<Uint>,
    /// An odd modulus out fills both lanes of the last.
    pairs: Vec<Moduli>,
    /// For the last three of an odd number of moduli.
    relay: OnceCell<Relay>,
}

fn lanes(values: &[Uint], pair: usize) -> [&Uint; 2] {
    [&values[2 * pair], &values[(2 * pair + 1).min(values.len() - 1)]]
}

fn last_three(values: &[Uint]) -> [&Uint; 3] {
    values.last_chunk().expect("there are three").each_ref()
}

impl Ring {
    /// Requires at least two moduli, each odd and above 1.
    pub fn new(moduli: Vec<Uint>) -> Self {
        let pair = |index| Moduli::new(lanes(&moduli, index)).expect("the moduli are odd");
        let pairs = (0..moduli.len().div_ceil(2)).map(pair).collect();
        Self { moduli, pairs, relay: OnceCell::new() }
    }

    fn each(&self, step: &dyn Fn(&Moduli, usize) -> Pair) -> Element {
        let mut element = Vec::with_capacity(self.pairs.len());
        for (index, moduli) in self.pairs.iter().enumerate() {
            element.push(step(moduli, index));
            #[cfg(test)]
            crate::rsa::tests::strike_pair(moduli, &mut element[index]);
        }
        element
    }

    pub fn enter(&self, value: &Uint) -> Element {
        self.each(&|moduli, _| moduli.enter([value; 2]))
    }

    pub fn enter_each(&self, values: &[Uint]) -> Element {
        self.each(&|moduli, index| moduli.enter(lanes(values, index)))
    }

    pub fn leave(&self, x: &Element) -> Vec<Uint> {
        let mut values = Vec::with_capacity(2 * x.len());
        for (moduli, pair) in self.pairs.iter().zip(x) {
            values.extend(moduli.leave(pair));
        }
        values.truncate(self.moduli.len());
        #[cfg(test)]
        values.iter_mut().for_each(crate::rsa::tests::strike_integer);
        values
    }

    pub fn equal(&self, x: &Element, y: &Element) -> Choice {
        all_equal(&self.leave(x), &self.leave(y))
    }

    pub fn mul(&self, x: &Element, y: &Element) -> Element {
        self.each(&|moduli, index| moduli.mul(&x[index], &y[index]))
    }

    pub fn sub(&self, x: &Element, y: &Element) -> Element {
        let mut values = self.leave(x);
        for ((x, y), modulus) in values.iter_mut().zip(self.leave(y)).zip(&self.moduli) {
            *x = x.sub_mod(&y, &non_zero(&modulus.resize_unchecked(x.bits_precision())));
        }
        self.enter_each(&values)
    }

    /// `None` unless `x` is a unit. Leaks that verdict.
    pub fn invert(&self, x: &Element) -> Option<Element> {
        let mut values = self.leave(x);
        for (value, modulus) in values.iter_mut().zip(&self.moduli) {
            *value = invert(value, modulus)?;
        }
        Some(self.enter_each(&values))
    }

    /// A secret exponent for each modulus. Requires them below 2^`bits`; leaks `bits`.
    pub fn pow(&self, x: &Element, exponents: &[Uint], bits: u32) -> Element {
        let pair = |moduli: &Moduli, index| moduli.pow(&x[index], lanes(exponents, index), bits);
        if self.moduli.len().is_multiple_of(2) {
            return self.each(&pair);
        }
        let mut powers = Vec::new();
        for (index, moduli) in self.pairs[..self.pairs.len() - 2].iter().enumerate() {
            powers.extend(moduli.leave(&pair(moduli, index)));
        }
        let relay = self
            .relay
            .get_or_init(|| Relay::new(last_three(&self.moduli)).expect("the moduli are odd"));
        powers.extend(relay.pow(last_three(&self.leave(x)), last_three(exponents), bits));
        self.enter_each(&powers)
    }

    pub fn pow_vartime(&self, x: &Element, exponent: &Uint) -> Element {
        self.product_vartime(&[(x, exponent)])
    }

    /// A product of powers. Leaks the exponents.
    pub fn product_vartime(&self, terms: &[(&Element, &Uint)]) -> Element {
        self.each(&|moduli, index| {
            let terms: Vec<_> = terms.iter().map(|(x, exponent)| (&x[index], *exponent)).collect();
            moduli.straus_vartime(&terms)
        })
    }
}

/// A ring whose moduli m_i are coprime, with product n.
pub struct Crt {
    pub ring: Ring,
    pub n: NonZero<Uint>,
    /// n / m_i.
    cofactors: Vec<Uint>,
    /// m_i / n mod m_i.
    inverses: Element,
}

impl Crt {
    /// `None` unless the moduli are coprime. Requires what [`Ring::new`] does.
    pub fn new(moduli: Vec<Uint>) -> Option<Self> {
        let n = product(&moduli);
        let cofactor =
            |m: &Uint| quotient(&n, m).resize_unchecked(n.bit_width() - m.bit_width() + 1);
        let cofactors: Vec<Uint> = moduli.iter().map(cofactor).collect();
        let ring = Ring::new(moduli);
        let inverses = ring.invert(&ring.enter_each(&cofactors))?;
        Some(Self { ring, n: non_zero(&n), cofactors, inverses })
    }

    /// The integer below n with these residues. Each term of the sum is below n.
    pub fn combine(&self, x: &Element) -> Uint {
        let precision = self.n.bits_precision();
        let mut sum = Uint::zero_with_precision(precision);
        let weights = self.ring.leave(&self.ring.mul(x, &self.inverses));
        for (weight, cofactor) in weights.iter().zip(&self.cofactors) {
            sum.add_mod_assign(&multiply(weight, cofactor).resize_unchecked(precision), &self.n);
        }
        #[cfg(test)]
        crate::rsa::tests::strike_integer(&mut sum);
        sum
    }
}
