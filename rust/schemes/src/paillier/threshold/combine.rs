//! The plaintext from k parts, by Lagrange interpolation in the exponent.

use trapdoor_math::{ConcatenatingMul, Uint, integer};

use super::part::Part;
use super::trustees::{Trustees, factorial, product_vartime};
use crate::paillier::{PublicKey, decryption_failed};
use crate::{Code, Result};

impl PublicKey {
    /// Requires parts that [`Self::verify_part`] has accepted. See `Ring::release` for `bound`.
    pub fn combine(&self, parts: &[&[u8]], bound: Option<&Uint>) -> Result<Vec<u8>> {
        let (ring, trustees) = (&self.ring, Trustees::of(self)?);
        let parts = parts
            .iter()
            .map(|bytes| Part::decode(self, trustees, bytes))
            .collect::<Result<Vec<_>>>()?;
        let indices: Vec<u64> = parts.iter().map(|part| part.trustee.into()).collect();
        let distinct = (0..indices.len()).all(|at| !indices[..at].contains(&indices[at]));
        Code::InvalidArgument.require(
            distinct && parts.len() == trustees.threshold,
            "Combining takes parts of k trustees.",
        )?;

        let delta = factorial(trustees.count());
        let mut sides = [Vec::new(), Vec::new()];
        for (part, &i) in parts.iter().zip(&indices) {
            // 2 lambda_i = 2 D times the product of j / (j - i): negative for an odd number of j below i.
            let others = || indices.iter().copied().filter(|&j| j != i);
            let divisor = product_vartime(others().map(|j| j.abs_diff(i)))
                .into_nz()
                .expect("trustees are distinct");
            let size = integer::shift_left(&delta.concatenating_mul(product_vartime(others())), 1)
                .div_rem(&divisor)
                .0;
            sides[others().filter(|&j| j < i).count() % 2].push((&part.value, size));
        }
        let [above, below] = sides.map(|terms| {
            ring.cipher.product_of_powers_vartime(
                &terms.iter().map(|(value, size)| (*value, size)).collect::<Vec<_>>(),
            )
        });
        let power = ring.cipher.mul(&above, &ring.invert(&below)?);
        let (m, valid) = ring
            .log(&power, &integer::shift_left(&delta.concatenating_mul(&delta), 2))
            .ok_or_else(decryption_failed)?;
        ring.release(&m, valid, bound)
    }
}
