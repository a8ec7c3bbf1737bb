//! Products modulo p = 2^BITS - c, two at a time, on N limbs held in doubles.
//!
//! Limb i is a multiple of 2^w(i), with w(i) = ceil(BITS i / N), so that a number is the plain sum of
//! its limbs. A term that passes the top comes back times c 2^-BITS, and a product is one cyclic
//! convolution. No value comes near the subnormal range.
//!
//! A number has *size* s if limb i is at most s 2^(w(i+1) - 1), give or take a two-hundredth. A product
//! has size 1, and sizes add under addition. The factors' sizes must multiply to at most 12:
//!
//! - With limbs of 43 bits, column k is summed as in the kernel's fused column, with 2^w(k+1) as the
//!   last place of its high half. That is exact while the sum is below 2^(w(k+1) + 51).
//! - With limbs of 22 bits, the column fits one double while it is below 2^(w(k) + 53).
//!
//! The top column has no factor c in it, so its carry stays exact when that comes back times c. The
//! tests add up the largest columns, and multiply extreme limbs.

use core::array::from_fn;

use crate::kernel::Lanes;

const fn power_of_two(exponent: i32) -> f64 {
    f64::from_bits(((1023 + exponent) as u64) << 52)
}

/// One number in each lane.
#[derive(Clone)]
pub struct Limbs<const N: usize, const BITS: usize>(pub [Lanes; N]);

/// A sum of products. Adding `bias` rounds to a multiple of the next limb's weight.
#[derive(Clone, Copy)]
struct Column<const N: usize, const BITS: usize> {
    bias: Lanes,
    high: Lanes,
    low: Lanes,
}

impl<const N: usize, const BITS: usize> Column<N, BITS> {
    #[inline(always)]
    fn new(index: usize) -> Self {
        let bias = Lanes::splat(Limbs::<N, BITS>::BIASES[index]);
        // Adding a negative zero changes nothing, so the compiler drops that addition.
        Self { bias, high: bias, low: Lanes::splat(-0.0) }
    }

    #[inline(always)]
    fn add(&mut self, x: Lanes, y: Lanes) {
        if Limbs::<N, BITS>::FUSED {
            let high = x.mul_add(y, self.high);
            self.low = self.low + x.mul_add(y, self.high - high);
            self.high = high;
        } else {
            self.low = self.low + x * y;
        }
    }

    /// The limb in this place. `carry` holds the last column's high half and, if fused, what then spilled.
    #[inline(always)]
    fn limb(self, carry: &mut [Lanes; 2]) -> Lanes {
        let (spill, rest) = split(self.low + carry[0], self.bias);
        match Limbs::<N, BITS>::FUSED {
            true => rest + core::mem::replace(carry, [self.high - self.bias, spill])[1],
            false => {
                carry[0] = spill;
                rest
            }
        }
    }
}

#[inline(always)]
fn split(value: Lanes, bias: Lanes) -> (Lanes, Lanes) {
    let high = (value + bias) - bias;
    (high, value - high)
}

impl<const N: usize, const BITS: usize> Limbs<N, BITS> {
    const FUSED: bool = BITS / N > 32;
    /// c.
    pub const GAP: i64 = if BITS == 255 { 19 } else { 1 };
    const WRAP: f64 = Self::GAP as f64 * power_of_two(-(BITS as i32));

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
        (BITS * index).div_ceil(N) as u32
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

    /// The limbs from -N to N - 1, times `factor`. Adding zero keeps many limbs from `memory.copy`.
    #[inline(always)]
    fn unwound(&self, factor: f64) -> [[Lanes; N]; 2] {
        let zero = Lanes::splat(if N > 6 { 0.0 } else { -0.0 });
        [
            from_fn(|index| self.0[index] * Lanes::splat(factor * Self::WRAP)),
            from_fn(|index| self.0[index] * Lanes::splat(factor) + zero),
        ]
    }

    /// Has `sum` fill the columns, two at a time, and carries them into limbs.
    #[inline(always)]
    fn set_columns(&mut self, sum: impl Fn(usize, &mut [Column<N, BITS>; 2])) {
        let mut carry = [Lanes::splat(-0.0); 2];
        for pair in 0..N / 2 {
            let mut columns = [Column::new(2 * pair), Column::new(2 * pair + 1)];
            sum(pair, &mut columns);
            self.0[2 * pair] = columns[0].limb(&mut carry);
            self.0[2 * pair + 1] = columns[1].limb(&mut carry);
        }
        let wrapped = (carry[0] + carry[1]) * Lanes::splat(Self::WRAP);
        let (spill, rest) = split(self.0[0] + wrapped, Lanes::splat(Self::BIASES[0]));
        (self.0[0], self.0[1]) = (rest, self.0[1] + spill);
    }
}
