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
