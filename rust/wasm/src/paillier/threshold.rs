use trapdoor_math::integer;
use trapdoor_schemes::modulus;
use trapdoor_schemes::paillier::threshold::{Share, Trustees, deal};
use trapdoor_schemes::paillier::{PublicKey, Variant};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::load;
use crate::random::rng;
use crate::{Result, list};

#[wasm_bindgen]
pub fn threshold_check(count: usize, threshold: usize) -> Result<()> {
    Ok(Trustees::check(count, threshold)?)
}

/// Returns a list of shares. A purpose makes an election's key.
#[wasm_bindgen]
pub fn threshold_deal(
    s: u32,
    p: &[u8],
    q: &[u8],
    count: usize,
    threshold: usize,
    purpose: &[u8],
) -> Result<Vec<u8>> {
    let primes = [p, q].map(integer::from_bytes);
    Ok(list::join(deal(s, primes, count, threshold, purpose, &mut rng()?)?))
}

#[wasm_bindgen]
pub fn threshold_import_share(variant: &str, input: &[u8], weak: bool) -> Result<Vec<u8>> {
    let der = Variant::from_name(variant)?.find(input, true)?;
    // Not through the cache: nobody could destroy a share that is refused.
    let share = Share::decode(&der)?;
    modulus::check_bits(share.public.ring.base.bits(), weak)?;
    share.verify()?;
    Ok(der)
}

#[wasm_bindgen]
pub fn threshold_part(share: &[u8], ciphertext: &[u8], context: &[u8]) -> Result<Vec<u8>> {
    let share = load::<Share>(share)?;
    Ok(share.decrypt(&share.public.ring.ciphertext(ciphertext)?, context, &mut rng()?)?)
}

/// Returns the part's trustee.
#[wasm_bindgen]
pub fn threshold_verify(key: &[u8], ciphertext: &[u8], context: &[u8], part: &[u8]) -> Result<u8> {
    let key = load::<PublicKey>(key)?;
    Ok(key.verify_part(&key.ring.ciphertext(ciphertext)?, context, part)?)
}

/// Takes a list of verified parts, and returns m + `bound`.
#[wasm_bindgen]
pub fn threshold_combine(key: &[u8], parts: &[u8], bound: &[u8]) -> Result<Vec<u8>> {
    Ok(load::<PublicKey>(key)?.combine(&list::split(parts)?, Some(&integer::from_bytes(bound)))?)
}
