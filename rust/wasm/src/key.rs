//! What works on the container of any key of ours.

use trapdoor_schemes::key;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::Result;

#[wasm_bindgen]
pub fn key_to_pem(der: &[u8]) -> Result<String> {
    Ok(key::to_pem(der)?)
}

#[wasm_bindgen]
pub fn key_fingerprint(public_key: &[u8]) -> Result<Vec<u8>> {
    Ok(key::fingerprint(public_key)?)
}

/// One field of a container that has been checked. A secret key's first field is its public half.
#[wasm_bindgen]
pub fn key_field(der: &[u8], index: usize) -> Result<Vec<u8>> {
    Ok(key::field(der, index)?)
}

/// In constant time, since the numbers of a private key pass through here.
#[wasm_bindgen]
pub fn base64_encode(bytes: &[u8]) -> String {
    key::to_base64url(bytes)
}

#[wasm_bindgen]
pub fn base64_decode(text: &str) -> Option<Vec<u8>> {
    key::from_base64url(text)
}
