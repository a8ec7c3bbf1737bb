//! ristretto255. The names of values are those of RFC 9496, section 4.3.

use crypto_bigint::{Choice, CtEq};

use super::curve::field::limb_count;
use super::curve::point::D_25519;
use super::curve::product::Limbs;
use super::{Element, Group, Points, Scalars, Term, curve, points_from_sums};
use crate::integer;

const LIMBS: usize = limb_count(255);
const BYTES: usize = 32;
const GENERATOR: [u128; 2] =
    [0xe2f2ae0a6abc4e71a884a961c500515f, 0x58e30b6aa582dd8db6a65945e08d2d76];

/// Two field elements, one in each lane.
type Duo = Limbs<LIMBS, 255>;
type Point = curve::point::Point<LIMBS, 255>;

impl Duo {
    fn one() -> Self {
        Self::small([1.0; 2])
    }

    fn negated(&self) -> Self {
        &Self::small([0.0; 2]) - self
    }

    fn are_negative(&self) -> [Choice; 2] {
        [0, 1].map(|lane| self.to_integer(lane).bit(0))
    }

    fn absolute(&self) -> Self {
        self.select(&self.negated(), self.are_negative())
    }

    /// x^((p-5)/8). For a square x, its square is 1/x or -1/x.
    fn rough_inverse_root(&self) -> Self {
        self.power_three_below(252)
    }

    fn to_bytes(&self, lane: usize) -> Vec<u8> {
        self.to_integer(lane).to_le_bytes().into_vec()
    }
}

/// No encoding depends on the sign of a root, whether here or in `inverse_root`.
struct Constants {
    d: Duo,
    sqrt_m1: Duo,
    invsqrt_a_minus_d: Duo,
}

impl Constants {
    fn new() -> Self {
        // 2 is not a square, so 2^((p-1)/4) is a root of -1.
        let power = Duo::small([2.0; 2]).rough_inverse_root();
        let sqrt_m1 = (&power * &power).times([2.0; 2]);
        // a - d is -1 over the denominator of d.
        let [numerator, denominator] = D_25519;
        let root = inverse_root(&Duo::small([-denominator; 2]), &sqrt_m1);
        let d = (&root * &root).times([-numerator; 2]);
        Self { d, sqrt_m1, invsqrt_a_minus_d: root.times([denominator; 2]) }
    }

    fn decode(&self, bytes: &[u8]) -> (Element, Choice) {
        let big_endian: Vec<u8> = bytes.iter().rev().copied().collect();
        let (one, s) = (Duo::one(), Duo::from_integer(&integer::from_bytes(&big_endian)));
        let ss = &s * &s;
        let (u1, u2) = (&one - &ss, &one + &ss);
        let u2_sqr = &u2 * &u2;
        let v = (&(&self.d * &(&u1 * &u1)) + &u2_sqr).negated();
        let radicand = &v * &u2_sqr;
        let invsqrt = inverse_root(&radicand, &self.sqrt_m1);
        let was_square = (&(&invsqrt * &invsqrt) * &radicand).to_integer(0).is_one();
        let den_x = &invsqrt * &u2;
        let x = (&(&s + &s) * &den_x).absolute();
        let y = &u1 * &(&(&invsqrt * &den_x) * &v);
        let point = Point::from_affine(x.beside(0, &y, 0));
        let is_canonical = s.to_bytes(0)[..].ct_eq(bytes) & !Choice::from_u8_lsb(bytes[0]);
        let is_member = is_canonical & was_square & !point.zt.are_negative()[1] & !y.is_zero(0);
        (Element::new(point), is_member)
    }

    /// The s of two points, one in each lane.
    fn encode(&self, a: &Point, b: &Point) -> Duo {
        let [x0, y0] = [0, 1].map(|lane| a.xy.beside(lane, &b.xy, lane));
        let [z, t0] = [0, 1].map(|lane| a.zt.beside(lane, &b.zt, lane));
        let (u1, u2) = (&(&z + &y0) * &(&z - &y0), &x0 * &y0);
        let invsqrt = inverse_root(&(&u1 * &(&u2 * &u2)), &self.sqrt_m1);
        let (den1, den2) = (&invsqrt * &u1, &invsqrt * &u2);
        let z_inv = &(&den1 * &den2) * &t0;
        let rotate = (&t0 * &z_inv).are_negative();
        let x = x0.select(&(&y0 * &self.sqrt_m1), rotate);
        let y = y0.select(&(&x0 * &self.sqrt_m1), rotate);
        let den_inv = den2.select(&(&den1 * &self.invsqrt_a_minus_d), rotate);
        let y = y.select(&y.negated(), (&x * &z_inv).are_negative());
        (&den_inv * &(&z - &y)).absolute()
    }
}

/// A root of 1/x, if x is a square. Zero stays zero.
fn inverse_root(x: &Duo, sqrt_m1: &Duo) -> Duo {
    let root = x.rough_inverse_root();
    // 1 is odd, and so counts as negative. -1 does not.
    (&root * sqrt_m1).select(&root, (&(&root * &root) * x).are_negative())
}

pub struct Ristretto {
    scalars: Scalars,
    generator: Element,
    constants: Constants,
}

impl Ristretto {
    pub fn new() -> Self {
        let order = [1 << 124, 0x14def9dea2f79cd65812631a5cf5d3ed_u128].map(u128::to_be_bytes);
        let constants = Constants::new();
        Self {
            scalars: Scalars::new(integer::from_bytes(order.as_flattened()), BYTES),
            generator: constants.decode(GENERATOR.map(u128::to_be_bytes).as_flattened()).0,
            constants,
        }
    }
}

fn point(element: &Element) -> &Point {
    element.value()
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
        Point::TABLE_BYTES
    }

    fn decode_secret(&self, bytes: &[u8]) -> (Element, Choice) {
        self.constants.decode(bytes)
    }

    fn encode(&self, elements: &[Element]) -> Vec<u8> {
        let mut bytes = Vec::new();
        for pair in elements.chunks(2) {
            let s = self.constants.encode(point(&pair[0]), point(&pair[pair.len() - 1]));
            (0..pair.len()).for_each(|lane| bytes.extend_from_slice(&s.to_bytes(lane)));
        }
        bytes
    }

    /// The four points that stand for it are those with xy = 0.
    fn is_identity(&self, element: &Element) -> Choice {
        point(element).zt.is_zero(1)
    }
}

impl Group for Ristretto {
    fn sums(&self, rows: &[&[Term]]) -> Vec<Element> {
        Point::sums(&self.scalars, rows)
    }

    fn add(&self, a: &Element, b: &Element) -> Element {
        Element::new(point(a).plus(point(b)))
    }

    fn equal(&self, a: &Element, b: &Element) -> Choice {
        let (a, b) = (&point(a).xy, &point(b).xy);
        (a * &b.swapped()).lanes_are_equal() | (a * b).lanes_are_equal()
    }
}
