//! The kernel's powers on big-endian numbers. An exponent's length in bytes is public.

use trapdoor_math::{FixedBase, Moduli, Modulo, Pair, Uint, integer};
use trapdoor_schemes::{Code, Error};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, list};

/// Each argument is a list of one or two numbers, one per lane. So is the result.
#[wasm_bindgen]
pub fn math_powers(bases: &[u8], exponents: &[u8], moduli: &[u8]) -> Result<Vec<u8>> {
    let (bases, (exponents, bits), moduli) =
        (numbers(bases)?.0, numbers(exponents)?, numbers(moduli)?.0);
    let moduli = odd_moduli(lanes(&moduli))?;
    let powers = moduli.pow(&moduli.enter(lanes(&bases)), lanes(&exponents), bits);
    Ok(list::join(encode(&moduli, &powers).iter().take(bases.len())))
}

#[wasm_bindgen]
pub fn math_product_of_powers(bases: &[u8], exponents: &[u8], modulus: &[u8]) -> Result<Vec<u8>> {
    let modulo = Modulo::new(&integer::from_bytes(modulus)).ok_or_else(not_odd)?;
    let (bases, (exponents, bits)) = (numbers(bases)?.0, numbers(exponents)?);
    let terms: Vec<_> = bases.iter().zip(&exponents).collect();
    Ok(list::join([modulo.encode(&modulo.product_of_powers(&terms, bits))]))
}

#[wasm_bindgen]
pub fn math_fixed_base_powers(base: &[u8], exponents: &[u8], modulus: &[u8]) -> Result<Vec<u8>> {
    let moduli = odd_moduli([&integer::from_bytes(modulus); 2])?;
    let (exponents, bits) = numbers(exponents)?;
    let table = FixedBase::new(&moduli, &moduli.enter([&integer::from_bytes(base); 2]), bits);
    let powers =
        exponents.chunks(2).flat_map(|pair| encode(&moduli, &table.pow(&moduli, lanes(pair))));
    Ok(list::join(powers.take(exponents.len())))
}

fn odd_moduli(moduli: [&Uint; 2]) -> Result<Moduli> {
    Ok(Moduli::new(moduli).ok_or_else(not_odd)?)
}

fn not_odd() -> Error {
    Code::InvalidArgument.error("A modulus must be odd and at least 3.")
}

/// The numbers of a list, and the bits of the longest encoding.
fn numbers(list: &[u8]) -> Result<(Vec<Uint>, u32)> {
    let items = list::split(list)?;
    let longest = items.iter().map(|item| 8 * item.len() as u32).max().unwrap_or(0);
    Ok((items.into_iter().map(integer::from_bytes).collect(), longest))
}

/// One or two values as two.
fn lanes(values: &[Uint]) -> [&Uint; 2] {
    [&values[0], &values[values.len() - 1]]
}

fn encode(moduli: &Moduli, pair: &Pair) -> [Vec<u8>; 2] {
    moduli.leave(pair).map(|value| value.to_be_bytes().into_vec())
}
