use num_bigint::BigUint;
use trapdoor_math::{Uint, integer};

pub fn uint(value: &BigUint) -> Uint {
    integer::from_bytes(&value.to_bytes_be())
}

pub fn big(value: &Uint) -> BigUint {
    BigUint::from_bytes_be(&value.to_be_bytes())
}
