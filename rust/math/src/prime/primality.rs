//! The Fermat and Miller-Rabin tests, two powers at a time.

use crypto_bigint::CtEq;
use rand_core::CryptoRng;

use crate::integer::random_below;
use crate::{Moduli, Uint};

/// Whether 2^(x-1) = 1 mod x, for two odd numbers of `bits` bits.
pub fn fermat_vartime(candidates: [&Uint; 2], bits: u32) -> [bool; 2] {
    let moduli = Moduli::new(candidates).expect("candidates are odd and in range");
    let exponents = candidates.map(|x| x.wrapping_sub(Uint::one()));
    moduli
        .leave(&moduli.pow_of_two(exponents.each_ref(), bits))
        .map(|power| power.is_one().to_bool())
}

/// Miller-Rabin with at least `rounds` random bases. A composite passes with probability at most
/// 4^-rounds, however it was chosen. Leaks the power of two that divides `x - 1`.
pub fn is_probable_prime_vartime(x: &Uint, rounds: u32, rng: &mut dyn CryptoRng) -> bool {
    let (bits, Some(moduli)) = (x.bit_width(), Moduli::twice(x)) else {
        return *x == Uint::from(2u8);
    };
    let minus_one = x.wrapping_sub(Uint::one());
    let bound = minus_one.to_nz().expect("x is at least 3");
    let twos = minus_one.trailing_zeros();
    let odd_part = minus_one.shr(twos);
    (0..rounds.div_ceil(2)).all(|_| {
        let bases = [(); 2].map(|()| random_below(rng, &bound).wrapping_add(Uint::one()));
        let mut power = moduli.pow(&moduli.enter(bases.each_ref()), [&odd_part; 2], bits);
        let mut passed = moduli.leave(&power).map(|value| value.is_one());
        for _ in 0..twos {
            for (passed, value) in passed.iter_mut().zip(moduli.leave(&power)) {
                *passed |= value.ct_eq(&minus_one);
            }
            moduli.square_assign(&mut power, 1);
        }
        (passed[0] & passed[1]).to_bool()
    })
}

/// Rounds that leave a *random* candidate under 2^-128 likely to be composite, by the bounds of
/// Damgård, Landrock and Pomerance.
pub fn rounds_for_random(bits: u32) -> u32 {
    match bits {
        ..500 => 64,
        500..1000 => 14,
        1000..2000 => 8,
        _ => 4,
    }
}
