//! RSA encryption and signatures. A `scheme` is the names of a padding, a hash and MGF1's hash,
//! with commas between them; an empty name of a hash stands for the default.

use chacha20::ChaCha20Rng;
use trapdoor_schemes::Code;
use trapdoor_schemes::rsa::{Padding, PrivateKey, PublicKey, SignatureScheme};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::{forget_key, load};
use crate::envelope::join_sessions;
use crate::random::rng;
use crate::{Result, list};

fn names(scheme: &str) -> [&str; 3] {
    let mut names = scheme.split(',');
    [(); 3].map(|()| names.next().unwrap_or(""))
}

fn padding(scheme: &str) -> Result<Padding> {
    let [name, hash, mgf1] = names(scheme);
    Ok(Padding::named(name, hash, mgf1)?)
}

fn signature_scheme(scheme: &str, salt_length: Option<usize>) -> SignatureScheme<'_> {
    let [name, hash, mgf1] = names(scheme);
    SignatureScheme { is_pss: name == "pss", hash, mgf1, salt_length }
}

/// After a fault the cached key may be what is damaged, so the next call decodes it afresh.
fn with_private<T>(
    private_key: &[u8],
    task: impl FnOnce(&PrivateKey, &mut ChaCha20Rng) -> trapdoor_schemes::Result<T>,
) -> Result<T> {
    let result = task(&*load(private_key)?, &mut rng()?);
    if result.as_ref().is_err_and(|error| error.code == Code::FaultDetected) {
        forget_key(private_key);
    }
    Ok(result?)
}

#[wasm_bindgen]
pub fn rsa_capacity(public_key: &[u8], scheme: &str) -> Result<usize> {
    Ok(load::<PublicKey>(public_key)?.capacity(padding(scheme)?)?)
}

/// From a list of messages to a list of ciphertexts.
#[wasm_bindgen]
pub fn rsa_encrypt(
    public_key: &[u8],
    scheme: &str,
    label: &[u8],
    messages: &[u8],
) -> Result<Vec<u8>> {
    let key = load::<PublicKey>(public_key)?;
    Ok(list::join(key.encrypt(padding(scheme)?, label, &list::split(messages)?, &mut rng()?)?))
}

#[wasm_bindgen]
pub fn rsa_encapsulate(public_key: &[u8], count: usize, label: &[u8]) -> Result<Vec<u8>> {
    Ok(join_sessions(&load::<PublicKey>(public_key)?.encapsulate(count, label, &mut rng()?)?))
}

/// Decrypts one ciphertext, or under `kem` gives the session key of one header.
#[wasm_bindgen]
pub fn rsa_decapsulate(
    private_key: &[u8],
    scheme: &str,
    label: &[u8],
    slot: usize,
    ciphertext: &[u8],
) -> Result<Vec<u8>> {
    let (padding, items) = (padding(scheme)?, [(slot, ciphertext)]);
    with_private(private_key, |key, rng| key.decrypt(padding, label, &items, rng)?.remove(0))
}

/// The same for a list with distinct slots. Returns a list with two entries for each: nothing and
/// the result, or an error's code and its message.
#[wasm_bindgen]
pub fn rsa_decrypt_batch(
    private_key: &[u8],
    scheme: &str,
    label: &[u8],
    slots: &[u8],
    ciphertexts: &[u8],
) -> Result<Vec<u8>> {
    let padding = padding(scheme)?;
    let items: Vec<_> =
        slots.iter().map(|&slot| slot.into()).zip(list::split(ciphertexts)?).collect();
    let mut entries = Vec::new();
    for result in with_private(private_key, |key, rng| key.decrypt(padding, label, &items, rng))? {
        entries.extend(match result {
            Ok(message) => [Vec::new(), message],
            Err(error) => [error.code.name().into(), error.message.into()],
        });
    }
    Ok(list::join(entries))
}

#[wasm_bindgen]
pub fn rsa_sign(
    private_key: &[u8],
    scheme: &str,
    salt_length: Option<usize>,
    slot: usize,
    data: &[u8],
) -> Result<Vec<u8>> {
    let scheme = signature_scheme(scheme, salt_length);
    with_private(private_key, |key, rng| key.sign(slot, &scheme, data, rng))
}

#[wasm_bindgen]
pub fn rsa_verify(
    public_key: &[u8],
    scheme: &str,
    salt_length: Option<usize>,
    data: &[u8],
    signature: &[u8],
) -> Result<bool> {
    let scheme = signature_scheme(scheme, salt_length);
    Ok(load::<PublicKey>(public_key)?.verify(&scheme, data, signature)?)
}
