//! Whether a point has order n, by halving it twice: two powers, in place of multiplying by n.
//!
//! With c = 1 - d, the Montgomery form is (4/c) v^2 = u (u^2 + A u + 1), where A + 2 = 4/c. A point
//! is a double if c u and u^2 + A u + 1 are squares, and then it is not on the twist. Its halves u'
//! have u' + 1/u' = 2 (u + s), for a root s of the latter. As u' (u' + 1/u' + 2) is a square, they
//! are doubles in turn if c (u + s + 1) is a square. Both roots give the same answer. The group is
//! cyclic, so the multiples of 4 are the points of order n and the identity.

use crypto_bigint::Choice;

use super::{D, Duo};

pub const C: f64 = 1.0 - D;

/// A point u = X/Z of the Kummer line or its twist, with each coordinate in both lanes.
pub struct Candidate {
    x: Duo,
    z: Duo,
    /// (c Z s)^2. Callers find its root, since they may have a use for the other lane.
    pub radicand: Duo,
}

impl Candidate {
    /// Requires size 1.
    pub fn new(x: Duo, z: Duo) -> Self {
        let difference = &x - &z;
        let sum = &(&difference * &difference).times([C; 2]) + &(&x * &z).times([4.0; 2]);
        Self { radicand: sum.times([C; 2]), x, z }
    }

    /// Requires the radicand's `inverse_root`. The identity does not pass.
    pub fn has_order_n(&self, inverse_root: &Duo) -> Choice {
        let root = &self.radicand * inverse_root;
        let is_root = (&(&root * &root) - &self.radicand).is_zero(0);
        let half = &(&self.x + &self.z).times([C; 2]) + &root;
        let tested = &self.x.times([C; 2]).beside(0, &half, 0) * &self.z;
        let power = tested.inverse_root();
        let symbols = &(&power * &power) * &tested;
        is_root & symbols.to_integer(0).is_one() & symbols.to_integer(1).is_one()
    }
}
