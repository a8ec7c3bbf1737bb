use trapdoor_math::{Uint, integer};
use trapdoor_schemes::paillier::{PrivateKey, PublicKey, decryption_failed};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::load;
use crate::random::rng;
use crate::{Result, list};

/// Runs an operation that gives ciphertexts.
fn compute(key: &[u8], operation: &dyn Fn(&PublicKey) -> Result<Vec<Uint>>) -> Result<Vec<u8>> {
    let key = load::<PublicKey>(key)?;
    Ok(operation(&key)?.iter().flat_map(|c| key.ring.cipher.encode(c)).collect())
}

#[wasm_bindgen]
pub fn paillier_encrypt(key: &[u8], plaintexts: &[u8]) -> Result<Vec<u8>> {
    compute(key, &|key| Ok(key.encrypt(&key.ring.plaintexts(plaintexts)?, &mut rng()?)?))
}

#[wasm_bindgen]
pub fn paillier_embed(key: &[u8], plaintexts: &[u8]) -> Result<Vec<u8>> {
    compute(key, &|key| Ok(key.embed(&key.ring.plaintexts(plaintexts)?)))
}

#[wasm_bindgen]
pub fn paillier_rerandomize(key: &[u8], ciphertexts: &[u8]) -> Result<Vec<u8>> {
    compute(key, &|key| Ok(key.rerandomize(&key.ring.ciphertexts(ciphertexts)?, &mut rng()?)))
}

/// Refuses what is out of range or a multiple of n.
#[wasm_bindgen]
pub fn paillier_check(key: &[u8], ciphertext: &[u8]) -> Result<()> {
    let ring = &load::<PublicKey>(key)?.ring;
    Ok(ring.check_one(&ring.ciphertext(ciphertext)?)?)
}

/// With `check`, it also refuses a list in which some ciphertext is not a unit.
#[wasm_bindgen]
pub fn paillier_sum(key: &[u8], ciphertexts: &[u8], check: bool) -> Result<Vec<u8>> {
    compute(key, &|PublicKey { ring, .. }| {
        let terms = ring.ciphertexts(ciphertexts)?;
        Ok(vec![if check { ring.checked_sum(&terms)? } else { ring.cipher.product(&terms) }])
    })
}

#[wasm_bindgen]
pub fn paillier_negate(key: &[u8], ciphertext: &[u8]) -> Result<Vec<u8>> {
    compute(key, &|PublicKey { ring, .. }| Ok(vec![ring.invert(&ring.ciphertext(ciphertext)?)?]))
}

/// Multiplies by a factor that is not negative, and whose length in bytes is public.
#[wasm_bindgen]
pub fn paillier_scale(key: &[u8], ciphertext: &[u8], factor: &[u8]) -> Result<Vec<u8>> {
    let (bits, factor) = (8 * factor.len() as u32, integer::from_bytes(factor));
    compute(key, &|PublicKey { ring, .. }| {
        Ok(vec![ring.cipher.pow(&ring.ciphertext(ciphertext)?, &factor, bits)])
    })
}

/// `weights` lists each weight plus 2^`bits`.
#[wasm_bindgen]
pub fn paillier_dot(key: &[u8], ciphertexts: &[u8], weights: &[u8], bits: u32) -> Result<Vec<u8>> {
    compute(key, &|PublicKey { ring, .. }| {
        Ok(vec![ring.dot(&ring.ciphertexts(ciphertexts)?, &list::numbers(weights)?, bits)?])
    })
}

/// Returns m + `bound`, or with no bound the residue m.
#[wasm_bindgen]
pub fn paillier_decrypt(key: &[u8], ciphertext: &[u8], bound: Option<Vec<u8>>) -> Result<Vec<u8>> {
    let (key, bound) = (load::<PrivateKey>(key)?, bound.as_deref().map(integer::from_bytes));
    Ok(key.decrypt(&key.public.ring.ciphertext(ciphertext)?, bound.as_ref())?)
}

/// Fails as a decryption does, for the checks on a plaintext that TypeScript makes.
#[wasm_bindgen]
pub fn paillier_fail() -> Result<()> {
    Err(decryption_failed().into())
}
