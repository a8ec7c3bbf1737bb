//! Doubling and adding in extended coordinates (Hisil, Wong, Carter, Dawson), two products at a time.
//!
//! The curve is a x^2 + y^2 = 1 + d x^2 y^2: edwards25519 if `BITS` is 255, and otherwise E-521. Since
//! a is a square and d is not, the formulas have no exceptions.

use super::field::{pick, sum_and_difference, swap};
use super::product::Limbs;
use crate::kernel::Lanes;

pub const D_521: f64 = -376_014.0;
/// A numerator and a denominator.
pub const D_25519: [f64; 2] = [-121_665.0, 121_666.0];

/// (X : Y : Z : T) with x = X/Z, y = Y/Z and T = XY/Z, each of size 1.
#[derive(Clone)]
pub struct Point<const N: usize, const BITS: usize> {
    pub xy: Limbs<N, BITS>,
    pub zt: Limbs<N, BITS>,
}

/// A point that is ready to be added: (X, Y) and then (Z, dT), which on the twisted curve is doubled.
pub type Addend<const N: usize> = [[Lanes; N]; 2];

impl<const N: usize, const BITS: usize> Point<N, BITS> {
    /// Whether a is -1, and not 1.
    const TWISTED: bool = BITS == 255;

    pub fn identity() -> Self {
        Self { xy: Limbs::small([0.0, 1.0]), zt: Limbs::small([1.0, 0.0]) }
    }

    pub fn from_affine(xy: Limbs<N, BITS>) -> Self {
        Self { zt: Limbs::small([1.0; 2]).beside(0, &(&xy * &xy.swapped()), 0), xy }
    }

    pub fn plus(&self, other: &Self) -> Self {
        let mut sum = Accumulator::new(self);
        sum.add(&other.addend(), 1.0);
        sum.point
    }

    #[inline(never)]
    pub fn addend(&self) -> Addend<N> {
        if !Self::TWISTED {
            return [self.xy.0, self.zt.times([1.0, D_521]).0];
        }
        // All four are scaled by the denominator of d.
        let [numerator, denominator] = D_25519;
        [self.xy.times([denominator; 2]).0, self.zt.times([2.0 * denominator, 2.0 * numerator]).0]
    }
}

/// A point that changes in place. Its scratch space saves clearing and copying in the inner loops.
pub struct Accumulator<const N: usize, const BITS: usize> {
    pub point: Point<N, BITS>,
    scratch: [Limbs<N, BITS>; 3],
}

impl<const N: usize, const BITS: usize> Accumulator<N, BITS> {
    #[inline(never)]
    pub fn new(point: &Point<N, BITS>) -> Self {
        Self { point: point.clone(), scratch: [0.0; 3].map(|zero| Limbs::small([zero; 2])) }
    }

    #[inline(never)]
    pub fn double(&mut self) {
        let (Point { xy, zt }, [fg, ..]) = (&mut self.point, &mut self.scratch);
        for (zt, &xy) in zt.0.iter_mut().zip(&xy.0) {
            *zt = pick::<0, 0>(*zt, xy + swap(xy));
        }
        xy.square();
        zt.square();
        // G = X^2 + a Y^2, H = X^2 - a Y^2, E = a ((X + Y)^2 - X^2 - Y^2) and F = G - 2 a Z^2: sizes
        // 2, 2, 3 and 4.
        for index in 0..N {
            let (both, zt) = (sum_and_difference(xy.0[index]), zt.0[index]);
            let (sum, difference) = (pick::<0, 0>(both, both), pick::<1, 1>(both, both));
            (xy.0[index], fg.0[index]) = match Point::<N, BITS>::TWISTED {
                true => {
                    (pick::<1, 0>(sum - zt, both), zt.mul_add(Lanes::new([2.0, 0.0]), difference))
                }
                false => (pick::<1, 1>(zt - sum, both), zt.mul_add(Lanes::new([-2.0, 0.0]), sum)),
            };
        }
        self.finish();
    }

    /// Adds `sign` times a point, where `sign` is 1 or -1.
    #[inline(never)]
    pub fn add(&mut self, [other_xy, other_zt]: &Addend<N>, sign: f64) {
        let (Point { xy, zt }, [fg, straight, crossed]) = (&mut self.point, &mut self.scratch);
        let twisted = Point::<N, BITS>::TWISTED;
        for index in 0..N {
            let signed = other_xy[index] * Lanes::new([sign, 1.0]);
            if twisted {
                straight.0[index] = sum_and_difference(signed);
                xy.0[index] = sum_and_difference(xy.0[index]);
            } else {
                (straight.0[index], crossed.0[index]) = (signed, swap(signed));
            }
            fg.0[index] = other_zt[index] * Lanes::new([1.0, sign]);
        }
        straight.multiply(xy);
        if !twisted {
            crossed.multiply(xy);
        }
        fg.multiply(zt);
        // E = X Y' + Y X', H = Y Y' - a X X', and F, G = Z Z' -+ d T T': each of size 2. If a is -1,
        // (X + Y)(X' + Y') and (X - Y)(X' - Y') give both 2E and 2H.
        for index in 0..N {
            let (straight, crossed) = (straight.0[index], crossed.0[index]);
            xy.0[index] = match twisted {
                true => swap(sum_and_difference(straight)),
                false => pick::<0, 1>(crossed + swap(crossed), straight - swap(straight)),
            };
            fg.0[index] = swap(sum_and_difference(fg.0[index]));
        }
        self.finish();
    }

    /// (EF : HG : FG : EH), from (E, H) in place of (X, Y) and (F, G) in the scratch space.
    #[inline(never)]
    fn finish(&mut self) {
        let (Point { xy, zt }, [fg, gh, _]) = (&mut self.point, &mut self.scratch);
        for index in 0..N {
            zt.0[index] = pick::<0, 0>(fg.0[index], xy.0[index]);
            gh.0[index] = pick::<1, 1>(fg.0[index], xy.0[index]);
        }
        xy.multiply(fg);
        zt.multiply(gh);
    }
}
