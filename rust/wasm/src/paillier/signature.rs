use trapdoor_schemes::paillier::{PrivateKey, PublicKey};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Result;
use crate::cache::load;

#[wasm_bindgen]
pub fn paillier_sign(key: &[u8], message: &[u8], label: &[u8]) -> Result<Vec<u8>> {
    Ok(load::<PrivateKey>(key)?.sign(message, label)?)
}

#[wasm_bindgen]
pub fn paillier_verify(key: &[u8], message: &[u8], label: &[u8], signature: &[u8]) -> Result<bool> {
    Ok(load::<PublicKey>(key)?.verify(message, label, signature))
}

#[wasm_bindgen]
pub fn paillier_permute(key: &[u8], value: &[u8]) -> Result<Vec<u8>> {
    let key = load::<PublicKey>(key)?;
    Ok(key.ring.cipher.encode(&key.permute(&key.ring.ciphertext(value)?)?))
}

#[wasm_bindgen]
pub fn paillier_invert(key: &[u8], image: &[u8]) -> Result<Vec<u8>> {
    let key = load::<PrivateKey>(key)?;
    let ring = &key.public.ring;
    Ok(ring.cipher.encode(&key.invert(&ring.ciphertext(image)?)?))
}
