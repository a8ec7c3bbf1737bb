//! What differs among the variants: the secrets, and the equations that use them.

use crypto_bigint::Choice;
use rand_core::CryptoRng;
use trapdoor_math::group::{Element, Group, Scalar, Scalars};

const NAMES: [&str; 4] = ["original", "standard", "efficient", "fast"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Variant {
    /// x1, x2, y1, y2, z1, z2.
    Original,
    /// x1, x2, y1, y2, z.
    Standard,
    /// w, x, y, z.
    Efficient,
    /// t, x, y, z.
    Fast,
}

use Variant::{Efficient, Fast, Original, Standard};

/// Which of h^r and its inverse a decryption needs.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mask {
    Itself,
    Inverse,
}

impl Variant {
    pub fn named(name: &[u8]) -> Option<Self> {
        let index = NAMES.iter().position(|known| known.as_bytes() == name)?;
        Some([Original, Standard, Efficient, Fast][index])
    }

    /// The length of each secret. Fast halves t and z only where that leaves 128-bit security.
    pub fn secret_bits(self, scalars: &Scalars) -> Vec<u32> {
        let full = scalars.bits;
        let short = if full >= 512 { full.div_ceil(2) } else { full };
        match self {
            Original => vec![full; 6],
            Standard => vec![full; 5],
            Efficient => vec![full; 4],
            Fast => vec![short, full, full, short],
        }
    }

    /// g1 and g2 for a new key.
    pub fn generators(
        self,
        group: &dyn Group,
        secrets: &[Scalar],
        rng: &mut dyn CryptoRng,
    ) -> Vec<Element> {
        let (scalars, g) = (group.scalars(), group.generator());
        let k = scalars.random(rng, scalars.bits);
        if self == Fast {
            // g1 = g2^(-z/t), with no inversion.
            let [tk, zk] = [0, 3].map(|index| scalars.mul(&secrets[index], &k));
            return group.multiples(&[(g, &scalars.negate(&zk)), (g, &tk)]);
        }
        let w = if self == Efficient { &secrets[0] } else { &k };
        vec![g.clone(), group.multiples(&[(g, w)]).remove(0)]
    }

    /// c, d and h.
    pub fn commitments(
        self,
        group: &dyn Group,
        [g1, g2]: [&Element; 2],
        s: &[Scalar],
    ) -> Vec<Element> {
        match self {
            Original | Standard => {
                let terms: Vec<_> = [g1, g2].into_iter().cycle().zip(s).collect();
                group.sums(&[&terms[..2], &terms[2..4], &terms[4..]])
            }
            Efficient => group.multiples(&[(g1, &s[1]), (g1, &s[2]), (g1, &s[3])]),
            Fast => group.multiples(&[(g1, &s[1]), (g1, &s[2]), (g2, &s[3])]),
        }
    }

    /// The mask of a ciphertext (u1, u2, v), and whether it passes every check.
    pub fn unmask(
        self,
        group: &dyn Group,
        s: &[Scalar],
        [u1, u2, v]: [&Element; 3],
        alpha: &Scalar,
        mask: Mask,
    ) -> (Element, Choice) {
        let scalars = group.scalars();
        let blend = |x: usize, y: usize| scalars.add_product(&s[x], alpha, &s[y]);
        let signed = |z: &Scalar| if mask == Mask::Inverse { scalars.negate(z) } else { z.clone() };
        let (mut powers, is_consistent) = match self {
            Original | Standard => {
                let z: Vec<_> = s[4..].iter().map(signed).collect();
                let terms: Vec<_> = [u1, u2].into_iter().zip(&z).collect();
                (group.sums(&[&[(u1, &blend(0, 2)), (u2, &blend(1, 3))], &terms]), Choice::TRUE)
            }
            Efficient => {
                let powers =
                    group.multiples(&[(u1, &blend(1, 2)), (u1, &signed(&s[3])), (u1, &s[0])]);
                let is_consistent = group.equal(&powers[2], u2);
                (powers, is_consistent)
            }
            Fast => {
                // u2^z is h^r, and the check makes u1^t its inverse.
                let mut powers = group.multiples(&[(u1, &blend(1, 2)), (u2, &s[3]), (u1, &s[0])]);
                let is_consistent = group.is_identity(&group.add(&powers[1], &powers[2]));
                powers.swap(1, if mask == Mask::Inverse { 2 } else { 1 });
                (powers, is_consistent)
            }
        };
        let is_valid = is_consistent & group.equal(&powers[0], v);
        (powers.swap_remove(1), is_valid)
    }
}
