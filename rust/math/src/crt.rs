//! The Chinese remainder theorem for two coprime moduli, one per lane.

use crypto_bigint::Resize;

use crate::{ConcatenatingMul, Moduli, Pair, Uint, gcd};

pub struct Crt {
    /// p in the first lane and q in the second.
    pub moduli: Moduli,
    /// 1/q mod p in the first lane.
    q_inverse: Pair,
    precision: u32,
}

impl Crt {
    /// `None` unless p and q are coprime and fit [`Moduli`]. Leaks that verdict and their lengths.
    pub fn new(p: &Uint, q: &Uint) -> Option<Self> {
        Self::over(Moduli::new([p, q])?)
    }

    /// `None` unless the moduli are coprime.
    pub fn over(moduli: Moduli) -> Option<Self> {
        let [p, q] = moduli.values();
        let precision = p.bit_width() + q.bit_width();
        let inverse = gcd::invert(q, p)?;
        Some(Self { q_inverse: moduli.enter([&inverse; 2]), moduli, precision })
    }

    /// One integer, reduced modulo p and modulo q.
    pub fn split(&self, value: &Uint) -> Pair {
        self.moduli.enter([value; 2])
    }

    /// The integer below p q with these residues. Requires least residues, as `leave` gives them.
    pub fn combine(&self, [x_p, x_q]: &[Uint; 2]) -> Uint {
        let [p, q] = self.moduli.values();
        // Garner's formula: x_q + q ((x_p - x_q) / q mod p).
        let [x_q_mod_p, _] = self.moduli.leave(&self.split(x_q));
        let difference = x_p.sub_mod(&x_q_mod_p, p.as_nz_ref());
        let [quotient, _] =
            self.moduli.leave(&self.moduli.mul(&self.split(&difference), &self.q_inverse));
        quotient.concatenating_mul(q.as_ref()).wrapping_add(x_q).resize_unchecked(self.precision)
    }
}
