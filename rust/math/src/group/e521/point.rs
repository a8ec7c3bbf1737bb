//! Doubling and adding in extended coordinates (Hisil, Wong, Carter, Dawson), two products at a time.
//!
//! Since d is not a square, the formulas have no exceptions.

use super::D;
use super::field::{Duo, LIMBS, pick, sum_and_difference, swap};
use crate::kernel::Lanes;

/// (X : Y : Z : T) with x = X/Z, y = Y/Z and T = XY/Z, each of size 1.
#[derive(Clone)]
pub struct Point {
    pub xy: Duo,
    pub zt: Duo,
}

/// The limbs of (X, Y) and then of (Z, dT): a point that is ready to be added.
pub type Addend = [[Lanes; LIMBS]; 2];

impl Point {
    pub fn identity() -> Self {
        Self { xy: Duo::small([0.0, 1.0]), zt: Duo::small([1.0, 0.0]) }
    }

    pub fn from_affine(xy: Duo) -> Self {
        Self { zt: Duo::small([1.0; 2]).beside(0, &(&xy * &xy.swapped()), 0), xy }
    }

    #[inline(never)]
    pub fn addend(&self) -> Addend {
        [self.xy.0, self.zt.times([1.0, D]).0]
    }
}

/// A point that changes in place. Its scratch space saves clearing and copying in the inner loops.
pub struct Accumulator {
    pub point: Point,
    scratch: [Duo; 3],
}

impl Accumulator {
    #[inline(never)]
    pub fn new(point: &Point) -> Self {
        Self { point: point.clone(), scratch: [0.0; 3].map(|zero| Duo::small([zero; 2])) }
    }

    #[inline(never)]
    pub fn double(&mut self) {
        let (Point { xy, zt }, [fg, ..]) = (&mut self.point, &mut self.scratch);
        for (zt, &xy) in zt.0.iter_mut().zip(&xy.0) {
            *zt = pick::<0, 0>(*zt, xy + swap(xy));
        }
        xy.square();
        zt.square();
        // G = X^2 + Y^2, H = X^2 - Y^2, E = (X + Y)^2 - G and F = G - 2 Z^2: sizes 2, 2, 3 and 4.
        for index in 0..LIMBS {
            let gh = sum_and_difference(xy.0[index]);
            let g = pick::<0, 0>(gh, gh);
            xy.0[index] = pick::<1, 1>(zt.0[index] - g, gh);
            fg.0[index] = zt.0[index].mul_add(Lanes::new([-2.0, 0.0]), g);
        }
        self.finish();
    }

    /// Adds `sign` times a point, where `sign` is 1 or -1.
    #[inline(never)]
    pub fn add(&mut self, [other_xy, other_zt]: &Addend, sign: f64) {
        let (Point { xy, zt }, [fg, straight, crossed]) = (&mut self.point, &mut self.scratch);
        for index in 0..LIMBS {
            straight.0[index] = other_xy[index] * Lanes::new([sign, 1.0]);
            crossed.0[index] = swap(straight.0[index]);
            fg.0[index] = other_zt[index] * Lanes::new([1.0, sign]);
        }
        straight.multiply(xy);
        crossed.multiply(xy);
        fg.multiply(zt);
        // E = X Y' + Y X', H = Y Y' - X X', and F, G = Z Z' -+ d T T': each of size 2.
        for index in 0..LIMBS {
            let (straight, crossed) = (straight.0[index], crossed.0[index]);
            xy.0[index] = pick::<0, 1>(crossed + swap(crossed), straight - swap(straight));
            fg.0[index] = swap(sum_and_difference(fg.0[index]));
        }
        self.finish();
    }

    /// (EF : HG : FG : EH), from (E, H) in place of (X, Y) and (F, G) in the scratch space.
    #[inline(never)]
    fn finish(&mut self) {
        let (Point { xy, zt }, [fg, gh, _]) = (&mut self.point, &mut self.scratch);
        for index in 0..LIMBS {
            zt.0[index] = pick::<0, 0>(fg.0[index], xy.0[index]);
            gh.0[index] = pick::<1, 1>(fg.0[index], xy.0[index]);
        }
        xy.multiply(fg);
        zt.multiply(gh);
    }
}
