//! The prover. True and false equations take the same steps, so nothing depends on which is true.

use crypto_bigint::{Choice, CtAssign, CtEq, CtGt};
use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, Uint, declassify, integer};

use super::{Equation, Proof, Statement, challenge_sum};
use crate::paillier::PublicKey;
use crate::{Code, Result};

impl Statement {
    /// Encrypts a value for each piece, with full randomness. Returns the product of the pieces, and
    /// the proof, which holds the pieces.
    pub fn prove(
        &self,
        key: &PublicKey,
        values: &[Uint],
        context: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> Result<(Uint, Vec<u8>)> {
        let ring = &key.ring;
        Code::InvalidArgument
            .require(values.len() == self.pieces, "A proof needs a value for each piece.")?;
        // The r of each piece, then the rho of each equation.
        let roots: Vec<Uint> =
            (0..self.pieces + self.equations()).map(|_| ring.random_unit(rng)).collect();
        let masks = ring.masks(&roots);
        let pieces = values
            .iter()
            .zip(&masks)
            .map(|(m, mask)| ring.cipher.mul(&ring.embed(m), mask))
            .collect();

        // What opens each list's ciphertext: each piece, and then their product.
        let total =
            values.iter().fold(Uint::zero(), |sum, m| ring.plain.reduce(&sum.concatenating_add(m)));
        let product = ring.base.product(&roots[..self.pieces]);
        let openings = || values.iter().zip(&roots).chain([(&total, &product)]);
        let claims: Vec<_> = self
            .lists
            .iter()
            .zip(openings())
            .flat_map(|(list, opening)| list.iter().map(move |m_j| (m_j, opening)))
            .collect();

        // With z = rho r^e, the equation needs A = rho^(n^s) (1+n)^((m_j - m) e). Where m_j = m, that
        // holds for any e.
        let commit = |(&(m_j, (m, _)), mask): (&(&Uint, (&Uint, &Uint)), &Uint)| {
            let e = integer::random_bits(rng, 256);
            let offset = m_j.sub_mod(m, ring.plain.non_zero()).concatenating_mul(&e);
            Equation { a: ring.cipher.mul(mask, &ring.embed(&offset)), e, z: Uint::zero() }
        };
        let mut proof = Proof {
            pieces,
            equations: claims.iter().zip(&masks[self.pieces..]).map(commit).collect(),
        };

        let challenge = self.challenge(key, context, &proof);
        let (mut rest, mut all_listed) = (&mut proof.equations[..], Choice::TRUE);
        for (list, (m, _)) in self.lists.iter().zip(openings()) {
            let equations = rest.split_off_mut(..list.len()).expect("an equation for each value");
            let (missing, mut listed) =
                (challenge.wrapping_sub(challenge_sum(equations)), Choice::FALSE);
            for (equation, m_j) in equations.iter_mut().zip(list) {
                let is_true = m_j.ct_eq(m);
                equation.e.ct_assign(&equation.e.wrapping_add(&missing), is_true);
                listed |= is_true;
            }
            all_listed &= listed;
        }
        // The caller knows its own value.
        Code::InvalidArgument
            .require(declassify(all_listed), "The value does not satisfy the statement.")?;

        let terms: Vec<_> = claims
            .iter()
            .zip(&proof.equations)
            .map(|((_, (_, r)), equation)| (*r, &equation.e))
            .collect();
        let (powers, half) = (ring.base.powers(&terms, 256), ring.n().wrapping_shr_vartime(1));
        for ((equation, power), rho) in
            proof.equations.iter_mut().zip(&powers).zip(&roots[self.pieces..])
        {
            equation.z = ring.base.mul(rho, power);
            equation
                .z
                .ct_assign(&equation.z.neg_mod(ring.base.non_zero()), equation.z.ct_gt(&half));
        }
        Ok((ring.cipher.product(&proof.pieces), Self::encode(key, &proof)))
    }
}
