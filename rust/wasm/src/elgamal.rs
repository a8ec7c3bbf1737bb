use trapdoor_math::integer;
use trapdoor_schemes::elgamal::{PrivateKey, PublicKey, Shape};
use trapdoor_schemes::modulus::check_bits;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Result;
use crate::cache::{cached, load};
use crate::envelope::join_sessions;
use crate::random::rng;

cached!(PublicKey, PrivateKey);

/// Checks the options of key generation, and returns the number of parts.
#[wasm_bindgen]
pub fn elgamal_check_shape(bits: u32, parts: Option<u32>, allow_weak: bool) -> Result<u32> {
    Ok(Shape::new(bits, parts, allow_weak)?.parts())
}

#[wasm_bindgen]
pub fn elgamal_generate(bits: u32, parts: u32, p: &[u8], q: &[u8]) -> Result<Vec<u8>> {
    let shape = Shape::new(bits, Some(parts), true)?;
    Ok(PrivateKey::generate(shape, [p, q].map(integer::from_bytes).each_ref(), &mut rng()?)?)
}

#[wasm_bindgen]
pub fn elgamal_import_public(input: &[u8], allow_weak: bool) -> Result<Vec<u8>> {
    let der = PublicKey::KIND.find(input)?;
    check_bits(load::<PublicKey>(&der)?.shape.bits(), allow_weak)?;
    Ok(der)
}

#[wasm_bindgen]
pub fn elgamal_import_private(input: &[u8], allow_weak: bool) -> Result<Vec<u8>> {
    let der = PrivateKey::KIND.find(input)?;
    // Not through the cache: nobody could destroy a key that is refused.
    let key = PrivateKey::decode(&der)?;
    check_bits(key.public.shape.bits(), allow_weak)?;
    key.verify()?;
    Ok(der)
}

#[wasm_bindgen]
pub fn elgamal_public_half(private_key: &[u8]) -> Result<Vec<u8>> {
    Ok(load::<PrivateKey>(private_key)?.public.encode())
}

/// Bits, parts, and the length of a header.
#[wasm_bindgen]
pub fn elgamal_describe(public_key: &[u8]) -> Result<Vec<u32>> {
    let key = load::<PublicKey>(public_key)?;
    Ok(vec![key.shape.bits(), key.shape.parts(), key.framing.header_bytes() as u32])
}

#[wasm_bindgen]
pub fn elgamal_encapsulate(public_key: &[u8], count: usize, label: &[u8]) -> Result<Vec<u8>> {
    Ok(join_sessions(&load::<PublicKey>(public_key)?.encapsulate(count, label, &mut rng()?)))
}

#[wasm_bindgen]
pub fn elgamal_decapsulate(private_key: &[u8], header: &[u8], label: &[u8]) -> Result<Vec<u8>> {
    Ok(load::<PrivateKey>(private_key)?.decapsulate(header, label)?.into())
}

#[wasm_bindgen]
pub fn elgamal_share(private_key: &[u8], header: &[u8], from: usize, to: usize) -> Result<Vec<u8>> {
    Ok(load::<PrivateKey>(private_key)?.share(header, from..to)?)
}

#[wasm_bindgen]
pub fn elgamal_combine(
    private_key: &[u8],
    header: &[u8],
    label: &[u8],
    shares: &[u8],
) -> Result<Vec<u8>> {
    Ok(load::<PrivateKey>(private_key)?.combine(header, label, shares)?.into())
}
