//! The points of order n on E-521. An encoding is y, with the parity of x in the top bit.

use crypto_bigint::{Choice, CtEq};

use super::subgroup::Candidate;
use super::{BYTES, D, Duo, LIMBS};
use crate::group::{Element, Group, Points, Scalars, Term, curve, points_from_sums};
use crate::integer;

type Point = curve::point::Point<LIMBS, 521>;

pub struct Edwards {
    scalars: Scalars,
    generator: Element,
}

impl Edwards {
    pub fn new() -> Self {
        let mut encoding = [0; BYTES];
        encoding[BYTES - 1] = 12;
        Self { scalars: super::scalars(), generator: decode(&encoding).0 }
    }
}

fn point(element: &Element) -> &Point {
    element.value()
}

fn decode(bytes: &[u8]) -> (Element, Choice) {
    let (one, y) = (Duo::small([1.0; 2]), Duo::from_integer(&integer::from_bytes(bytes)));
    let y_squared = &y * &y;
    let (numerator, denominator) = (&one - &y_squared, &one - &y_squared.times([D; 2]));
    let candidate = Candidate::new(&one + &y, &one - &y);
    let powers = (&numerator * &denominator).beside(0, &candidate.radicand, 0).inverse_root();
    // If the candidate passes, it is on the curve, and so this is a root.
    let x = &numerator * &powers.lane(0);
    let flip = (x.to_integer(0).as_words()[0] ^ u64::from(bytes[0] >> 7)) & 1;
    let xy = x.beside(0, &y, 0).times([f64::from_bits(1f64.to_bits() | flip << 63), 1.0]);
    let in_group = candidate.has_order_n(&powers.lane(1)) | (&one - &y).is_zero(0);
    let is_canonical = encode(&xy)[..].ct_eq(bytes);
    (Element::new(Point::from_affine(xy)), in_group & is_canonical)
}

#[inline(never)]
fn encode(xy: &Duo) -> Vec<u8> {
    let mut bytes = integer::to_bytes(&xy.to_integer(1), BYTES);
    bytes[0] |= (xy.to_integer(0).as_words()[0] as u8) << 7;
    bytes
}

impl Points for Edwards {
    points_from_sums!();

    fn scalars(&self) -> &Scalars {
        &self.scalars
    }

    fn generator(&self) -> &Element {
        &self.generator
    }

    fn table_bytes(&self) -> usize {
        Point::TABLE_BYTES
    }

    fn decode_secret(&self, bytes: &[u8]) -> (Element, Choice) {
        decode(bytes)
    }

    fn encode(&self, elements: &[Element]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for pair in elements.chunks(2) {
            let inverses =
                point(&pair[0]).zt.beside(0, &point(&pair[pair.len() - 1]).zt, 0).inverse();
            for (lane, element) in pair.iter().enumerate() {
                bytes.extend_from_slice(&encode(&(&point(element).xy * &inverses.lane(lane))));
            }
        }
        bytes
    }

    /// No other point of this group has x = 0.
    fn is_identity(&self, element: &Element) -> Choice {
        point(element).xy.is_zero(0)
    }
}

impl Group for Edwards {
    fn sums(&self, rows: &[&[Term]]) -> Vec<Element> {
        Point::sums(&self.scalars, rows)
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        Element::new(point(a).plus(point(b)))
    }

    fn equal(&self, a: &Element, b: &Element) -> Choice {
        let (a, b) = (point(a), point(b));
        let difference = &(&a.xy * &b.zt.lane(0)) - &(&b.xy * &a.zt.lane(0));
        difference.is_zero(0) & difference.is_zero(1)
    }
}
