//! Greatest common divisors and inverses, by the division steps of Bernstein and Yang ("Fast
//! constant-time gcd computation and modular inversion", 2019). Only precisions and verdicts leak.

use core::hint::black_box;

use crypto_bigint::{Odd, Resize};

use crate::{ConcatenatingMul, Uint, declassify, integer};

/// The width of a limb, and the steps that one pass over the limbs applies.
const WIDTH: u32 = 30;
const MASK: i64 = (1 << WIDTH) - 1;

/// Two signed numbers, limb by limb. Every limb but the last is in [0, 2^WIDTH).
type Both = Vec<[i64; 2]>;
/// The sizes of a row's entries sum to 2^WIDTH at most.
type Matrix = [[i64; 2]; 2];

/// At the precision of `odd`.
pub fn gcd(value: &Uint, odd: &Odd<Uint>) -> Uint {
    Steps::new(odd).run(&value.rem(odd.as_nz_ref()), false).0
}

/// 1/`value` at the precision of `modulus`, or `None` if it is 0 or not a unit.
pub fn invert(value: &Uint, modulus: &Odd<Uint>) -> Option<Uint> {
    let value = value.rem(modulus.as_nz_ref());
    let (divisor, inverse) = Steps::new(modulus).run(&value, true);
    declassify(divisor.is_one() & value.is_nonzero()).then(|| inverse.rem(modulus.as_nz_ref()))
}

/// 1/x modulo any m, for an odd x above 1. With t = 1/m mod x, x divides m t - 1.
pub fn invert_odd(x: &Uint, m: &Uint) -> Option<Uint> {
    let x = x.to_odd().into_option()?;
    let multiple = m.concatenating_mul(invert(m, &x)?).wrapping_sub(Uint::one());
    Some(m.wrapping_sub(multiple.div_rem(x.as_nz_ref()).0.resize_unchecked(m.bits_precision())))
}

struct Steps {
    modulus: Vec<i64>,
    /// -1/modulus mod 2^WIDTH.
    negated_inverse: i64,
    precision: u32,
}

impl Steps {
    fn new(odd: &Odd<Uint>) -> Self {
        let precision = odd.bits_precision();
        // Two more limbs hold the sign, and the growth of the cofactors.
        let modulus: Vec<i64> = (0..precision / WIDTH + 2).map(|index| limb(odd, index)).collect();
        // An odd number is its own inverse modulo 8, and each of Newton's steps doubles the bits.
        let inverse = (0..4).fold(modulus[0], |x, _| (x * ((2 - modulus[0] * x) & MASK)) & MASK);
        Self { modulus, negated_inverse: -inverse & MASK, precision }
    }

    /// The gcd with a value below the modulus, and if asked a number that takes the value to it.
    fn run(&self, value: &Uint, with_cofactor: bool) -> (Uint, Uint) {
        let mut fg: Both =
            self.modulus.iter().zip(0..).map(|(&f, i)| [f, limb(value, i)]).collect();
        // f and g are always the value times these, modulo the modulus.
        let mut cofactors: Both = vec![[0, 0]; fg.len()];
        cofactors[0][1] = 1;
        // Theorem 11.2: after this many steps g is 0, and f is the gcd or its negative.
        let passes = ((49 * self.precision + 80) / 17).div_ceil(WIDTH);
        let mut delta = 1;
        for _ in 0..passes {
            let matrix = next_steps(&mut delta, fg[0]);
            self.apply(matrix, &mut fg);
            if with_cofactor {
                self.apply(matrix, &mut cofactors);
            }
        }
        let sign = fg[fg.len() - 1][0] >> black_box(63) | 1;
        let divisor = self.first(&fg, sign, 0).resize_unchecked(self.precision);
        // A pass adds less than the modulus to a cofactor's size.
        (divisor, self.first(&cofactors, sign, i64::from(passes) + 1))
    }

    /// Multiplies by the matrix, and divides by 2^WIDTH after adding the multiple of the modulus that
    /// makes this exact. For f and g that multiple is 0. No sum reaches 2^62.
    fn apply(&self, matrix: Matrix, both: &mut Both) {
        let product = |[x, y]: [i64; 2]| matrix.map(|[a, b]| a * x + b * y);
        let lowest = product(both[0]);
        let multiples = lowest.map(|low| ((low & MASK) * self.negated_inverse) & MASK);
        let mut carries =
            [0, 1].map(|row| (lowest[row] + multiples[row] * self.modulus[0]) >> WIDTH);
        for (index, &modulus) in self.modulus.iter().enumerate().skip(1) {
            let products = product(both[index]);
            let sums = [0, 1].map(|row| carries[row] + products[row] + multiples[row] * modulus);
            both[index - 1] = sums.map(|sum| sum & MASK);
            carries = sums.map(|sum| sum >> WIDTH);
        }
        both[self.modulus.len() - 1] = carries;
    }

    /// `sign` times the first number, plus a multiple of the modulus. Requires that to be at least 0.
    fn first(&self, both: &Both, sign: i64, multiple: i64) -> Uint {
        let mut words = vec![0; both.len() * WIDTH as usize / 64 + 2];
        let mut sum = 0;
        for (index, (&[x, _], &modulus)) in both.iter().zip(&self.modulus).enumerate() {
            sum += sign * x + multiple * modulus;
            let (position, limb) = (index * WIDTH as usize, (sum & MASK) as u64);
            words[position / 64] |= limb << (position % 64);
            words[position / 64 + 1] |= (limb >> 1) >> (63 - position % 64);
            sum >>= WIDTH;
        }
        Uint::from_words(words)
    }
}

fn limb(value: &Uint, index: u32) -> i64 {
    integer::bit_field(value, index * WIDTH, WIDTH) as i64
}

/// 2^WIDTH times the effect of the next WIDTH steps, which depend only on the lowest limbs. A step takes
/// (delta, f, g) to (1 - delta, g, (g - f)/2) if delta > 0 and g is odd, and otherwise to
/// (1 + delta, f, (g + (g mod 2) f)/2).
fn next_steps(delta: &mut i64, [f, g]: [i64; 2]) -> Matrix {
    // Hidden from the compiler, which could otherwise turn the masks back into branches.
    let (lowest_bit, sign_bit) = black_box((1, 63));
    // Each number, and then its row of the matrix.
    let (mut f, mut g) = ([f, 1, 0], [g, 0, 1]);
    for _ in 0..WIDTH {
        let (positive, odd): (i64, i64) = (-*delta >> sign_bit, -(g[0] & lowest_bit));
        let swap = positive & odd;
        for (f, g) in f.iter_mut().zip(&mut g) {
            *g += ((*f ^ positive) - positive) & odd;
            *f += *g & swap;
        }
        *delta = (*delta ^ swap) - swap + 1;
        (g[0], f[1], f[2]) = (g[0] >> 1, f[1] << 1, f[2] << 1);
    }
    [[f[1], f[2]], [g[1], g[2]]]
}
