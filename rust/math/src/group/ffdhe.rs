//! The squares modulo a safe prime p = 2q + 1 of RFC 7919. A "sum" here is a product modulo p.

use crypto_bigint::{Choice, CtEq, CtLt, CtSelect, Resize};

use super::jacobi::is_square_vartime;
use super::{Element, Group, Points, Scalar, Scalars, Term, points_from_sums};
use crate::{FixedBase, Modulo, SplitBase, Uint, integer};

/// A table costs about as much as one plain power.
const TABLE_AFTER_USES: u32 = 3;

pub struct Ffdhe {
    modulo: Modulo,
    scalars: Scalars,
    generator: Element,
}

/// A base with no table: each power that is wanted of it, and the row that this belongs to.
type Wanted<'a> = (&'a Element, Vec<(usize, &'a Scalar)>);

/// The RFC defines p as 2^b - 2^(b-64) + (floor(2^(b-130) e) + offset) 2^64 - 1.
fn prime(bits: u32) -> Uint {
    let offset: u64 = match bits {
        2048 => 560_316,
        3072 => 2_625_351,
        _ => 5_736_041,
    };
    // The series for e, scaled so that its rounding errors stay in the lowest word.
    let mut term = Uint::one_with_precision(bits).wrapping_shl_vartime(bits - 66);
    let mut sum = Uint::from(offset - 1).resize_unchecked(bits).wrapping_shl_vartime(64);
    for divisor in 1..bits as u64 / 7 {
        sum = sum.wrapping_add(&term);
        let mut remainder = 0;
        for word in term.as_mut_words().iter_mut().rev() {
            let high = remainder << 32 | *word >> 32;
            let low = (high % divisor) << 32 | *word & 0xffff_ffff;
            (*word, remainder) = ((high / divisor) << 32 | (low / divisor), low % divisor);
        }
    }
    let words = sum.as_mut_words();
    (words[0], words[words.len() - 1]) = (u64::MAX, u64::MAX);
    sum
}

fn residue(element: &Element) -> &Uint {
    element.value()
}

impl Ffdhe {
    /// Requires 2048, 3072 or 4096.
    pub(super) fn new(bits: u32) -> Self {
        let p = prime(bits);
        Self {
            modulo: Modulo::new(&p).expect("p is odd"),
            scalars: Scalars::new(p.wrapping_shr_vartime(1), integer::byte_length(bits)),
            generator: Element::new(Uint::from(2u64).resize_unchecked(bits)),
        }
    }

    /// Whichever of m and p - m is a square. Requires m from 1 to q, in an element's length.
    pub fn embed(&self, m: &[u8]) -> Element {
        let m = integer::from_bytes(m);
        Element::new(self.p().wrapping_sub(&m).ct_select(&m, self.is_square(&m)))
    }

    /// The inverse of [`Self::embed`].
    pub fn extract(&self, element: &Element) -> Vec<u8> {
        let (value, negated) = (residue(element), self.p().wrapping_sub(residue(element)));
        integer::to_bytes(&value.ct_select(&negated, negated.ct_lt(value)), self.element_bytes())
    }

    fn p(&self) -> &Uint {
        self.modulo.value()
    }

    /// Euler's criterion. Zero fails it.
    fn is_square(&self, value: &Uint) -> Choice {
        self.modulo.pow(value, self.scalars.order(), self.scalars.bits).is_one()
    }

    /// The power, if the base has a table.
    fn tabled_power(&self, (element, scalar): Term) -> Option<Uint> {
        let make = || SplitBase::new(&self.modulo, residue(element), self.scalars.bits);
        Some(element.table(TABLE_AFTER_USES, make)?.pow(&self.modulo, &scalar.value))
    }

    /// Gives a lane to each of two bases, or both to one. Powers of a base share their squarings.
    fn plain_powers(&self, bases: &[Wanted], take: &mut dyn FnMut(usize, &Uint)) {
        let (first, last) = (&bases[0], &bases[bases.len() - 1]);
        let lanes: [&[_]; 2] = match bases {
            [(_, only)] => only.split_at(only.len() / 2).into(),
            _ => [&first.1, &last.1],
        };
        let bits = lanes.iter().copied().flatten().fold(0, |most, (_, e)| most.max(e.bits));
        let rounds = lanes[0].len().max(lanes[1].len());
        let (moduli, zero) = (&self.modulo.lanes, Uint::zero());
        let base = moduli.enter([residue(first.0), residue(last.0)]);
        let table = (rounds > 1).then(|| FixedBase::new(moduli, &base, bits));
        for round in 0..rounds {
            let wanted = lanes.map(|lane| lane.get(round));
            let exponents = wanted.map(|wanted| wanted.map_or(&zero, |(_, e)| &e.value));
            let powers = match &table {
                Some(table) => table.pow(moduli, exponents),
                None => moduli.pow(&base, exponents, bits),
            };
            for (wanted, power) in wanted.iter().zip(&moduli.leave(&powers)) {
                if let Some((row, _)) = wanted {
                    take(*row, power);
                }
            }
        }
    }
}

impl Points for Ffdhe {
    points_from_sums!();

    fn scalars(&self) -> &Scalars {
        &self.scalars
    }

    fn generator(&self) -> &Element {
        &self.generator
    }

    fn table_bytes(&self) -> usize {
        FixedBase::footprint(&self.modulo.lanes)
    }

    fn decode_secret(&self, bytes: &[u8]) -> (Element, Choice) {
        let value = integer::from_bytes(bytes);
        let is_member = value.ct_lt(self.p()) & self.is_square(&value);
        (Element::new(value), is_member)
    }

    fn decode_vartime(&self, bytes: &[u8]) -> Option<Element> {
        let value = (bytes.len() == self.element_bytes()).then(|| integer::from_bytes(bytes))?;
        (value < *self.p() && is_square_vartime(&value, self.p())).then(|| Element::new(value))
    }

    fn encode(&self, elements: &[Element]) -> Vec<u8> {
        let encode = |element| integer::to_bytes(residue(element), self.element_bytes());
        elements.iter().map(encode).collect::<Vec<_>>().concat()
    }

    fn is_identity(&self, element: &Element) -> Choice {
        residue(element).is_one()
    }
}

impl Group for Ffdhe {
    fn sums(&self, rows: &[&[Term]]) -> Vec<Element> {
        Element::count_uses(rows);
        let mut products = vec![Uint::one_with_precision(self.scalars.bits); rows.len()];
        let mut take = |row: usize, power: &Uint| {
            products[row] = self.modulo.mul(&products[row], power);
        };
        let mut plain: Vec<Wanted> = Vec::new();
        for (row, terms) in rows.iter().enumerate() {
            for &(element, scalar) in *terms {
                if let Some(power) = self.tabled_power((element, scalar)) {
                    take(row, &power);
                } else if let Some((_, wanted)) = plain.iter_mut().find(|base| base.0.is(element)) {
                    wanted.push((row, scalar));
                } else {
                    plain.push((element, vec![(row, scalar)]));
                }
            }
        }
        for bases in plain.chunks(2) {
            self.plain_powers(bases, &mut take);
        }
        products.into_iter().map(Element::new).collect()
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        Element::new(self.modulo.mul(residue(a), residue(b)))
    }

    fn equal(&self, a: &Element, b: &Element) -> Choice {
        residue(a).ct_eq(residue(b))
    }

    fn modular(&self) -> Option<&Ffdhe> {
        Some(self)
    }
}
