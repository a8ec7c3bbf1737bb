//! The verifier. It checks one random combination of all equations, whether of one proof or many.

use crypto_bigint::Resize;
use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, Uint, integer};

use super::{Proof, Statement, challenge_sum};
use crate::paillier::{PublicKey, Ring};

const WEIGHT_BITS: u32 = 128;
/// A piece's exponent sums at most 1,024 products of a weight and a challenge.
const EXPONENT_BITS: u32 = WEIGHT_BITS + 256 + 10;

impl Statement {
    /// For each proof and its context: the pieces if it is valid, and otherwise `None`.
    pub fn verify(
        &self,
        key: &PublicKey,
        items: &[(&[u8], &[u8])],
        rng: &mut dyn CryptoRng,
    ) -> Vec<Option<Vec<Uint>>> {
        let read = |&(bytes, context): &(&[u8], &[u8])| {
            self.decode(key, bytes).filter(|proof| self.challenges_add_up(key, context, proof))
        };
        let mut proofs: Vec<Option<Proof>> = items.iter().map(read).collect();
        self.strike_invalid(&key.ring, &mut proofs, false, rng);
        proofs.into_iter().map(|proof| proof.map(|proof| proof.pieces)).collect()
    }

    fn challenges_add_up(&self, key: &PublicKey, context: &[u8], proof: &Proof) -> bool {
        let (challenge, mut rest) = (self.challenge(key, context, proof), &proof.equations[..]);
        self.lists.iter().all(|list| {
            rest.split_off(..list.len())
                .is_some_and(|equations| challenge_sum(equations) == challenge)
        })
    }

    /// Halves a failing batch until each bad proof stands alone. Returns whether all were valid.
    fn strike_invalid(
        &self,
        ring: &Ring,
        proofs: &mut [Option<Proof>],
        known_bad: bool,
        rng: &mut dyn CryptoRng,
    ) -> bool {
        let present: Vec<&Proof> = proofs.iter().flatten().collect();
        if present.is_empty() || (!known_bad && self.all_hold(ring, &present, rng)) {
            return true;
        }
        if present.len() == 1 {
            proofs.fill_with(|| None);
        } else {
            let (left, right) = proofs.split_at_mut(proofs.len() / 2);
            let left_is_valid = self.strike_invalid(ring, left, false, rng);
            self.strike_invalid(ring, right, left_is_valid, rng);
        }
        false
    }

    /// With a fresh secret weight w for every equation, compares the squares of
    /// (product of z^w)^(n^s) (1+n)^(sum of w e m) and the product of A^w c^(w e).
    fn all_hold(&self, ring: &Ring, proofs: &[&Proof], rng: &mut dyn CryptoRng) -> bool {
        let zero = || Uint::zero_with_precision(EXPONENT_BITS + 32);
        let (mut weights, mut exponents) = (Vec::new(), Vec::new());
        // The sum of w e for each value of the statement.
        let mut by_value = vec![zero(); self.equations()];
        for proof in proofs {
            let first = exponents.len();
            exponents.resize(first + self.pieces, zero());
            let lists = self
                .lists
                .iter()
                .enumerate()
                .flat_map(|(index, list)| list.iter().map(move |_| index));
            for ((list, equation), sum) in lists.zip(&proof.equations).zip(&mut by_value) {
                let weight = integer::random_bits(rng, WEIGHT_BITS);
                let term = weight.concatenating_mul(&equation.e);
                let pieces = if list < self.pieces { list..list + 1 } else { 0..self.pieces };
                for total in exponents[first..][pieces].iter_mut().chain([sum]) {
                    total.wrapping_add_assign(&term);
                }
                weights.push(weight);
            }
        }
        let equations = || proofs.iter().flat_map(|proof| &proof.equations).zip(&weights);
        let z: Vec<_> = equations().map(|(equation, weight)| (&equation.z, weight)).collect();
        let a: Vec<_> = equations().map(|(equation, weight)| (&equation.a, weight)).collect();
        let c: Vec<_> = proofs.iter().flat_map(|proof| &proof.pieces).zip(&exponents).collect();
        let wide = ring.plain.bits() + EXPONENT_BITS + 64;
        let products = self
            .lists
            .iter()
            .flatten()
            .zip(&by_value)
            .map(|(m, sum)| m.concatenating_mul(sum).resize_unchecked(wide));
        let offset = products
            .fold(Uint::zero_with_precision(wide), |total, product| total.wrapping_add(product));

        let cipher = &ring.cipher;
        let left = cipher.mul(
            &ring.masks(&[ring.base.product_of_powers(&z, WEIGHT_BITS)])[0],
            &ring.embed(&offset),
        );
        let right = cipher.mul(
            &cipher.product_of_powers(&a, WEIGHT_BITS),
            &cipher.product_of_powers(&c, EXPONENT_BITS),
        );
        // If both sides are units, so is every z, A and c. The weights are spent, so this may leak.
        cipher.mul(&left, &left) == cipher.mul(&right, &right) && ring.base.is_unit(&right)
    }
}
