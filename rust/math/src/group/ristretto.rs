//! ristretto255 (RFC 9496), from curve25519-dalek.
//!
//! Nothing here refers to dalek's static tables, so their 30 kB stay out of the download.

use crypto_bigint::Choice;
use curve25519_dalek::constants::RISTRETTO_BASEPOINT_POINT;
use curve25519_dalek::ristretto::{RistrettoBasepointTable, RistrettoPoint};
use curve25519_dalek::traits::{Identity, MultiscalarMul};
use group::GroupEncoding;

use super::{Element, Group, Points, Scalar, Scalars, Term, points_from_sums};
use crate::integer;

/// dalek inverts once for each of a table's 256 entries.
const TABLE_AFTER_USES: u32 = 32;

pub struct Ristretto {
    scalars: Scalars,
    generator: Element,
}

impl Ristretto {
    pub fn new() -> Self {
        let order = [1 << 124, 0x14def9dea2f79cd65812631a5cf5d3ed_u128].map(u128::to_be_bytes);
        Self {
            scalars: Scalars::new(integer::from_bytes(order.as_flattened()), 32),
            generator: Element::new(RISTRETTO_BASEPOINT_POINT),
        }
    }
}

fn point(element: &Element) -> &RistrettoPoint {
    element.value()
}

fn convert(scalar: &Scalar) -> curve25519_dalek::Scalar {
    let words = scalar.value.as_words();
    let bytes = core::array::from_fn(|index| (words[index / 8] >> (8 * (index % 8))) as u8);
    curve25519_dalek::Scalar::from_bytes_mod_order(bytes)
}

fn sum(row: &[Term]) -> RistrettoPoint {
    let mut sum = RistrettoPoint::identity();
    let (mut scalars, mut points) = (Vec::new(), Vec::new());
    for &(element, scalar) in row {
        match element.table(TABLE_AFTER_USES, || RistrettoBasepointTable::create(point(element))) {
            Some(table) => sum += table * &convert(scalar),
            None => {
                scalars.push(convert(scalar));
                points.push(point(element));
            }
        }
    }
    match points[..] {
        [] => sum,
        [point] => sum + point * scalars[0],
        _ => sum + RistrettoPoint::multiscalar_mul(scalars, points),
    }
}

/// dalek compares in constant time.
fn equal(a: &RistrettoPoint, b: &RistrettoPoint) -> Choice {
    Choice::from_u8_lsb(u8::from(a == b))
}

impl Points for Ristretto {
    points_from_sums!();

    fn scalars(&self) -> &Scalars {
        &self.scalars
    }

    fn generator(&self) -> &Element {
        &self.generator
    }

    fn table_bytes(&self) -> usize {
        size_of::<RistrettoBasepointTable>()
    }

    /// Not by dalek's `decompress`, which returns early.
    fn decode_secret(&self, bytes: &[u8]) -> (Element, Choice) {
        let point = RistrettoPoint::from_bytes(&core::array::from_fn(|index| bytes[index]));
        let is_member = Choice::from_u8_lsb(point.is_some().unwrap_u8());
        (Element::new(point.unwrap_or(RISTRETTO_BASEPOINT_POINT)), is_member)
    }

    fn encode(&self, elements: &[Element]) -> Vec<u8> {
        let encodings: Vec<_> = elements.iter().map(|each| point(each).compress().0).collect();
        encodings.into_flattened()
    }

    fn is_identity(&self, element: &Element) -> Choice {
        equal(point(element), &RistrettoPoint::identity())
    }
}

impl Group for Ristretto {
    fn sums(&self, rows: &[&[Term]]) -> Vec<Element> {
        Element::count_uses(rows);
        rows.iter().map(|row| Element::new(sum(row))).collect()
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        Element::new(point(a) + point(b))
    }

    fn equal(&self, a: &Element, b: &Element) -> Choice {
        equal(point(a), point(b))
    }
}
