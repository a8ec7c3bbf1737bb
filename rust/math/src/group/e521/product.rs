//! Products modulo p = 2^521 - 1, two at a time, on limbs held in doubles.
//!
//! Limb i is a multiple of 2^w(i), with w(i) = ceil(521 i / N), so that a number is the plain sum of
//! its limbs. A term that passes the top comes back times 2^-521, and a product is one cyclic
//! convolution. No value comes near the subnormal range.
//!
//! A number has *size* s if limb i is at most s 2^(w(i+1) - 1), give or take a thousandth. A product
//! has size 1, and sizes add under addition. The factors' sizes must multiply to at most 16:
//!
//! - With 12 limbs, column k is summed as in the kernel's fused column, with 2^w(k+1) as the last
//!   place of its high half. That is exact while the sum is below 2^(w(k+1) + 51).
//! - With 24 limbs, the column fits one double while it is below 2^(w(k) + 53).
//!
//! The tests add up the largest columns, and multiply extreme limbs.

use core::array::from_fn;

use crate::kernel::Lanes;

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

const WRAP: f64 = power_of_two(-521);

/// One number in each lane.
#[derive(Clone)]
pub struct Limbs<const N: usize>(pub [Lanes; N]);

/// A sum of products. Adding `bias` rounds to a multiple of the next limb's weight.
#[derive(Clone, Copy)]
struct Column<const N: usize> {
    bias: Lanes,
    high: Lanes,
    low: Lanes,
}

impl<const N: usize> Column<N> {
    #[inline(always)]
    fn new(index: usize) -> Self {
        let bias = Lanes::splat(Limbs::<N>::BIASES[index]);
        Self { bias, high: bias, low: Lanes::zero() }
    }

    #[inline(always)]
    fn add(&mut self, x: Lanes, y: Lanes) {
        if Limbs::<N>::FUSED {
            let high = x.mul_add(y, self.high);
            self.low = self.low + x.mul_add(y, self.high - high);
            self.high = high;
        } else {
            self.low = self.low + x * y;
        }
    }

    /// The limb in this place. `carry` holds the last column's high half, and what then spilled.
    #[inline(always)]
    fn limb(self, carry: &mut [Lanes; 2]) -> Lanes {
        let (high, low) = match Limbs::<N>::FUSED {
            true => (self.high - self.bias, self.low),
            false => split(self.low, self.bias),
        };
        let (spill, rest) = split(low + carry[0], self.bias);
        rest + core::mem::replace(carry, [high, spill])[1]
    }
}

#[inline(always)]
fn split(value: Lanes, bias: Lanes) -> (Lanes, Lanes) {
    let high = (value + bias) - bias;
    (high, value - high)
}

impl<const N: usize> Limbs<N> {
    const FUSED: bool = N == 12;

    const BIASES: [f64; N] = {
        let (mut biases, mut index) = ([0.0; N], 0);
        while index < N {
            biases[index] = 1.5 * power_of_two(52 + Self::position(index + 1) as i32);
            index += 1;
        }
        biases
    };

    /// w(`index`).
    pub const fn position(index: usize) -> u32 {
        (521 * index).div_ceil(N) as u32
    }

    /// 2^(`sign` w(`index`)).
    pub fn weight(index: usize, sign: i32) -> f64 {
        power_of_two(sign * Self::position(index) as i32)
    }

    #[inline(never)]
    pub fn multiply(&mut self, y: &Self) {
        let x = self.unwound(1.0);
        let x = x.as_flattened();
        self.set_columns(|pair, [even, odd]| {
            let x = &x[2 * pair..][..N + 2];
            for row in 0..N {
                even.add(y.0[row], x[N - row]);
                odd.add(y.0[row], x[N + 1 - row]);
            }
        });
    }

    #[inline(never)]
    pub fn square(&mut self) {
        let (x, doubled) = (self.unwound(1.0), self.unwound(2.0));
        let (x, doubled) = (x.as_flattened(), doubled.as_flattened());
        self.set_columns(|pair, [even, odd]| {
            // Both are centred on limb `pair`. Terms pair off from there outward.
            let (x, doubled) = (&x[N / 2 + pair..][..=N], &doubled[N / 2 + pair..][..=N]);
            even.add(x[N / 2], x[N / 2]);
            for step in 1..=N / 2 {
                let above = x[N / 2 + step];
                odd.add(above, doubled[N / 2 + 1 - step]);
                even.add(above, if step < N / 2 { doubled[N / 2 - step] } else { x[0] });
            }
        });
    }

    /// The limbs from -N to N - 1, times `factor`. Adding zero keeps this from `memory.copy`.
    #[inline(always)]
    fn unwound(&self, factor: f64) -> [[Lanes; N]; 2] {
        [
            from_fn(|index| self.0[index] * Lanes::splat(factor * WRAP)),
            from_fn(|index| self.0[index] * Lanes::splat(factor) + Lanes::zero()),
        ]
    }

    /// Has `sum` fill the columns, two at a time, and carries them into limbs.
    #[inline(always)]
    fn set_columns(&mut self, sum: impl Fn(usize, &mut [Column<N>; 2])) {
        let mut carry = [Lanes::zero(); 2];
        for pair in 0..N / 2 {
            let mut columns = [Column::new(2 * pair), Column::new(2 * pair + 1)];
            sum(pair, &mut columns);
            self.0[2 * pair] = columns[0].limb(&mut carry);
            self.0[2 * pair + 1] = columns[1].limb(&mut carry);
        }
        let wrapped = (carry[0] + carry[1]) * Lanes::splat(WRAP);
        let (spill, rest) = split(self.0[0] + wrapped, Lanes::splat(Self::BIASES[0]));
        (self.0[0], self.0[1]) = (rest, self.0[1] + spill);
    }
}
