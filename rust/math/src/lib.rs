//! Modular arithmetic in two lanes, and prime search. This crate knows no scheme.
//!
//! Everything runs in constant time unless its name ends in `_vartime`. Lengths are public: the
//! precision of a [`Uint`], the bit length of a modulus and the stated length of an exponent.
//! [`prime`] is the one exception.

mod bucket;
mod crt;
mod fixed_base;
pub mod gcd;
pub mod group;
pub mod integer;
mod kernel;
mod moduli;
mod modulo;
mod power;
mod power_vartime;
pub mod prime;
mod relay;
mod schoolbook;

pub use crt::Crt;
pub use crypto_bigint::BoxedUint as Uint;
pub use fixed_base::FixedBase;
pub use kernel::{MAX_MODULUS_BITS, NEEDS_FUSED, multiply_add_is_fused};
pub use moduli::{Moduli, Pair};
pub use modulo::{Modulo, SplitBase};
pub use relay::Relay;
pub use schoolbook::{ConcatenatingMul, square_root};

/// The one place where a secret condition becomes public. Each caller says why that is safe.
pub fn declassify(condition: crypto_bigint::Choice) -> bool {
    condition.to_bool()
}
