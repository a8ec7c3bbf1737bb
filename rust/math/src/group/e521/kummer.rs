//! The Kummer line of E-521: points up to sign, as u = (1 + y)/(1 - y), held as (X, Z).
//!
//! An encoding is u. The identity, (1 : 0), encodes as zero and is never decoded.

use crypto_bigint::{Choice, CtEq};

use super::subgroup::{C, Candidate};
use super::{BYTES, Duo, LIMBS};
use crate::group::curve::field::{chooser, pick, sum_and_difference, swap};
use crate::group::{Element, Points, Scalars, Term};
use crate::integer::{self, bit_field};

pub struct Kummer {
    scalars: Scalars,
    generator: Element,
}

/// (X, Z), and whether Z is known to be 1.
struct Projective {
    xz: Duo,
    is_affine: bool,
}

impl Kummer {
    pub(in crate::group) fn new() -> Self {
        let u = Duo::small([11.0, 1.0]).inverse().times([-13.0, 1.0]);
        let generator = Element::new(Projective { xz: u, is_affine: true });
        Self { scalars: super::scalars(), generator }
    }
}

fn coordinates(element: &Element) -> &Duo {
    &element.value::<Projective>().xz
}

/// The Montgomery ladder. It starts from the identity, so every scalar takes the same steps.
#[inline(never)]
fn ladder((element, scalar): Term) -> Duo {
    let Projective { xz, is_affine } = element.value();
    let base = if *is_affine { xz.clone() } else { xz * &xz.lane(1).inverse() };
    let constants = Duo::small([C; 2]).beside(0, &base, 0);
    let (mut low, mut high, mut other) = (Duo::small([1.0, 0.0]), base.clone(), base);
    let mut swapped = 0;
    for position in (0..scalar.bits).rev() {
        let bit = bit_field(&scalar.value, position, 1) as u32;
        let choose = chooser([bit ^ core::mem::replace(&mut swapped, bit); 2]);
        // The sum is symmetric in the two points, so only the one to double is chosen.
        for index in 0..LIMBS {
            let (a, b) = (sum_and_difference(low.0[index]), sum_and_difference(high.0[index]));
            (low.0[index], high.0[index], other.0[index]) = (choose(a, b), a, swap(b));
        }
        low.square();
        high.multiply(&other);
        high.0.iter_mut().for_each(|limb| *limb = sum_and_difference(*limb));
        high.square();
        // One product gives both T = c BB for the double and Z for the sum.
        for index in 0..LIMBS {
            other.0[index] = pick::<1, 1>(low.0[index], high.0[index]);
        }
        other.multiply(&constants);
        // The double is (AA T : E (T + E)), with E = AA - BB: sizes 1 by 1, and 2 by 3.
        for index in 0..LIMBS {
            let (squares, t) = (low.0[index], other.0[index]);
            let e = swap(squares) - squares;
            high.0[index] = pick::<0, 1>(high.0[index], t);
            low.0[index] = pick::<0, 1>(squares, e);
            other.0[index] = pick::<0, 1>(t, swap(t) + e);
        }
        low.multiply(&other);
    }
    let choose = chooser([swapped; 2]);
    for (low, &high) in low.0.iter_mut().zip(&high.0) {
        *low = choose(*low, high);
    }
    low
}

impl Points for Kummer {
    fn scalars(&self) -> &Scalars {
        &self.scalars
    }

    fn generator(&self) -> &Element {
        &self.generator
    }

    fn table_bytes(&self) -> usize {
        0
    }

    fn decode_secret(&self, bytes: &[u8]) -> (Element, Choice) {
        let value = integer::from_bytes(bytes);
        let (u, one) = (Duo::from_integer(&value), Duo::small([1.0; 2]));
        let (xz, is_canonical) = (u.beside(0, &one, 0), u.to_integer(0).ct_eq(&value));
        let candidate = Candidate::new(u, one);
        let in_group = candidate.has_order_n(&candidate.radicand.inverse_root());
        (Element::new(Projective { xz, is_affine: true }), in_group & is_canonical)
    }

    fn encode(&self, elements: &[Element]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for pair in elements.chunks(2) {
            let (a, b) = (coordinates(&pair[0]), coordinates(&pair[pair.len() - 1]));
            let u = &a.beside(0, b, 0) * &a.beside(1, b, 1).inverse();
            for lane in 0..pair.len() {
                bytes.extend_from_slice(&integer::to_bytes(&u.to_integer(lane), BYTES));
            }
        }
        bytes
    }

    fn is_identity(&self, element: &Element) -> Choice {
        coordinates(element).is_zero(1)
    }

    /// Requires elements other than the identity.
    fn multiples(&self, terms: &[Term]) -> Vec<Element> {
        let multiple = |&term| Element::new(Projective { xz: ladder(term), is_affine: false });
        terms.iter().map(multiple).collect()
    }

    /// The test of Renes and Smith. With a = X X', b = X Z', e = Z X' and f = Z Z', the sum and the
    /// difference are the roots R of c ((b - e)^2 R^2 + (a - f)^2) = (2c (a + f)(b + e) - 8 (c - 2) a f) R.
    fn is_sum(&self, sum: &Element, terms: [Term; 2]) -> Choice {
        let ([p, q], r) = (terms.map(ladder), coordinates(sum));
        let (af, be) = (&p * &q, &p * &q.swapped());
        let (sums, differences) = (
            &af.beside(0, &be, 0) + &af.beside(1, &be, 1),
            &af.beside(0, &be, 0) - &af.beside(1, &be, 1),
        );
        let outer = &differences * &r.swapped();
        let squares = &outer * &outer;
        let middle = &(&sums * &sums.swapped()).times([2.0 * C; 2])
            - &(&af * &af.swapped()).times([C - 2.0; 2]).times([8.0; 2]);
        let left = (&squares + &squares.swapped()).times([C; 2]);
        left.beside(0, &(&middle * &(r * &r.swapped())), 0).lanes_are_equal()
    }
}
