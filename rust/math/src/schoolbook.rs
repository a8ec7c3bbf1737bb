//! Products and square roots of plain integers. Only precisions leak.

use crypto_bigint::{CtAssign, CtLt, UintRef};

use crate::Uint;

/// Takes the place of crypto-bigint's trait, whose Karatsuba code would be a tenth of the download.
pub trait ConcatenatingMul {
    /// The product, at the sum of the precisions.
    fn concatenating_mul(&self, other: impl AsRef<UintRef>) -> Uint;
}

impl ConcatenatingMul for Uint {
    fn concatenating_mul(&self, other: impl AsRef<UintRef>) -> Uint {
        multiply(self.as_words(), other.as_ref().as_words())
    }
}

#[inline(never)]
fn multiply(xs: &[u64], ys: &[u64]) -> Uint {
    let mut product = Uint::zero_with_precision(64 * (xs.len() + ys.len()) as u32);
    for (index, &x) in xs.iter().enumerate() {
        let row = &mut product.as_mut_words()[index..];
        let mut carry = 0;
        for (sum, &y) in row.iter_mut().zip(ys) {
            (*sum, carry) = multiply_add([x, y, *sum, carry]);
        }
        row[ys.len()] = carry;
    }
    product
}

/// The low and high words of x y + a + b. A product of two halves leaves room to add two more.
#[inline]
fn multiply_add(words: [u64; 4]) -> (u64, u64) {
    let halves = |word: u64| [word & 0xffff_ffff, word >> 32];
    let [x, y, a, b] = words.map(halves);
    let low = halves(x[0] * y[0] + a[0] + b[0]);
    let cross = halves(x[0] * y[1] + a[1] + low[1]);
    let middle = halves(x[1] * y[0] + b[1] + cross[0]);
    (middle[0] << 32 | low[0], x[1] * y[1] + cross[1] + middle[1])
}

/// The square root, rounded down, found one bit at a time.
pub fn square_root(value: &Uint) -> Uint {
    let precision = value.bits_precision();
    let (mut rest, mut root) = (value.clone(), Uint::zero_with_precision(precision));
    for position in (0..precision / 2).rev() {
        let bit = Uint::one_with_precision(precision).wrapping_shl_vartime(2 * position);
        let trial = root.wrapping_add(&bit);
        let fits = !rest.ct_lt(&trial);
        rest.ct_assign(&rest.wrapping_sub(&trial), fits);
        root = root.wrapping_shr_vartime(1);
        root.ct_assign(&root.wrapping_add(&bit), fits);
    }
    root
}
