use trapdoor_schemes::cramer_shoup::{PrivateKey, PublicKey, element};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::{cached, load};
use crate::envelope::join_sessions;
use crate::random::rng;
use crate::{Result, list};

cached!(PublicKey, PrivateKey);

#[wasm_bindgen]
pub fn cramer_shoup_generate(variant: &str, group: &str) -> Result<Vec<u8>> {
    Ok(PrivateKey::generate(variant, group, &mut rng()?)?)
}

#[wasm_bindgen]
pub fn cramer_shoup_import_public(input: &[u8]) -> Result<Vec<u8>> {
    let der = PublicKey::KIND.find(input)?;
    load::<PublicKey>(&der)?;
    Ok(der)
}

#[wasm_bindgen]
pub fn cramer_shoup_import_private(input: &[u8]) -> Result<Vec<u8>> {
    let der = PrivateKey::KIND.find(input)?;
    // Not through the cache: nobody could destroy a key that is refused.
    PrivateKey::decode(&der)?.verify()?;
    Ok(der)
}

#[wasm_bindgen]
pub fn cramer_shoup_public_half(private_key: &[u8]) -> Result<Vec<u8>> {
    Ok(load::<PrivateKey>(private_key)?.public.encode())
}

/// A list: the variant's name, the group's name, and g1 as a sample of an element.
#[wasm_bindgen]
pub fn cramer_shoup_describe(public_key: &[u8]) -> Result<Vec<u8>> {
    Ok(list::join(&load::<PublicKey>(public_key)?.fields[..3]))
}

#[wasm_bindgen]
pub fn cramer_shoup_encapsulate(public_key: &[u8], count: usize, label: &[u8]) -> Result<Vec<u8>> {
    let (key, mut rng) = (load::<PublicKey>(public_key)?, rng()?);
    Ok(join_sessions(&(0..count).map(|_| key.encapsulate(label, &mut rng)).collect::<Vec<_>>()))
}

#[wasm_bindgen]
pub fn cramer_shoup_decapsulate(
    private_key: &[u8],
    header: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    Ok(load::<PrivateKey>(private_key)?.decapsulate(header, label)?.into())
}

#[wasm_bindgen]
pub fn cramer_shoup_encrypt_element(
    public_key: &[u8],
    message: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    Ok(element::encrypt(&*load(public_key)?, message, label, &mut rng()?)?)
}

#[wasm_bindgen]
pub fn cramer_shoup_decrypt_element(
    private_key: &[u8],
    ciphertext: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    Ok(element::decrypt(&*load(private_key)?, ciphertext, label)?)
}

#[wasm_bindgen]
pub fn cramer_shoup_random_element(public_key: &[u8]) -> Result<Vec<u8>> {
    Ok(element::random(&*load(public_key)?, &mut rng()?))
}

#[wasm_bindgen]
pub fn cramer_shoup_embed(public_key: &[u8], data: &[u8]) -> Result<Vec<u8>> {
    Ok(element::embed(&*load(public_key)?, data)?)
}

#[wasm_bindgen]
pub fn cramer_shoup_extract(public_key: &[u8], message: &[u8]) -> Result<Vec<u8>> {
    Ok(element::extract(&*load(public_key)?, message)?)
}
