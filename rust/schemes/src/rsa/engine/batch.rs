//! Fiat's tree: roots for several coprime public exponents, from one secret power.
//!
//! A node stands for the product M of its leaves' roots, and knows V = M^E, where E is the product
//! of their exponents. The secret power gives 1/M at the top. Passing inverses down the tree, in
//! place of Fiat's M, leaves nothing to divide by.

use trapdoor_math::Uint;

use super::ring::{Element, Ring};
use crate::rsa::PrivateKey;
use crate::rsa::numbers::{invert, invert_odd, minus_one, multiply, quotient, trim};

struct Node {
    e: Uint,
    v: Element,
    children: Option<Box<[Node; 2]>>,
}

/// The root of each unit for its exponent. Requires at least one, and distinct exponents of `key`.
pub fn roots(key: &PrivateKey, ring: &Ring, leaves: &[(&Uint, Element)]) -> Option<Vec<Element>> {
    let top = Node::new(ring, leaves);
    let mut exponents = Vec::new();
    for order in key.primes.iter().map(minus_one) {
        exponents.push(order.wrapping_sub(invert_odd(&top.e, &order)?));
    }
    let mut roots = Vec::new();
    top.descend(ring, &ring.pow(&top.v, &exponents, key.exponent_bits), &mut roots)?;
    Some(roots)
}

impl Node {
    fn new(ring: &Ring, leaves: &[(&Uint, Element)]) -> Self {
        if let [(e, v)] = leaves {
            return Self { e: trim(e), v: v.clone(), children: None };
        }
        let (left, right) = leaves.split_at(leaves.len() / 2);
        let (left, right) = (Self::new(ring, left), Self::new(ring, right));
        Self {
            e: trim(&multiply(&left.e, &right.e)),
            v: ring.product_vartime(&[(&left.v, &right.e), (&right.v, &left.e)]),
            children: Some(Box::new([left, right])),
        }
    }

    /// M, from 1/M.
    fn root(&self, ring: &Ring, inverse: &Element) -> Element {
        ring.mul(&self.v, &ring.pow_vartime(inverse, &minus_one(&self.e)))
    }

    fn descend(&self, ring: &Ring, inverse: &Element, roots: &mut Vec<Element>) -> Option<()> {
        let Some([left, right]) = self.children.as_deref() else {
            roots.push(self.root(ring, inverse));
            return Some(());
        };
        // With x = b E_right = a E_left + 1, V_left^a V_right^b / M^x is 1/M_left.
        let b = invert(&right.e, &left.e)?;
        let x = trim(&multiply(&b, &right.e));
        let a = quotient(&x, &left.e);
        let left_inverse = ring.product_vartime(&[(inverse, &x), (&left.v, &a), (&right.v, &b)]);
        left.descend(ring, &left_inverse, roots)?;
        right.descend(ring, &ring.mul(inverse, &left.root(ring, &left_inverse)), roots)
    }
}
