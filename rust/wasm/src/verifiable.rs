//! A dataset crosses as the list of its fields, and a weight as a sign byte and then its size.

use trapdoor_math::{Uint, integer};
use trapdoor_schemes::record::Record;
use trapdoor_schemes::verifiable::{Dataset, Item, PrivateKey, PublicKey, Weight};
use trapdoor_schemes::{Code, modulus};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::{cached, load};
use crate::random::rng;
use crate::{Result, list};

cached!(PublicKey, PrivateKey);

/// Takes a list of four primes.
#[wasm_bindgen]
pub fn verifiable_generate(primes: &[u8], printed: bool) -> Result<Vec<u8>> {
    let primes = list::numbers(primes)?.try_into();
    let primes = primes.map_err(|_| Code::InvalidArgument.error("A key takes four primes."))?;
    Ok(PrivateKey::generate(&primes, printed, &mut rng()?))
}

#[wasm_bindgen]
pub fn verifiable_import_public(input: &[u8], printed: bool, weak: bool) -> Result<Vec<u8>> {
    let der = PublicKey::kind(printed).find(input)?;
    modulus::check_bits(load::<PublicKey>(&der)?.signing.bits(), weak)?;
    Ok(der)
}

#[wasm_bindgen]
pub fn verifiable_import_private(input: &[u8], printed: bool, weak: bool) -> Result<Vec<u8>> {
    let der = PrivateKey::kind(printed).find(input)?;
    // Not through the cache: nobody could destroy a key that is refused.
    modulus::check_bits(PrivateKey::decode(&der)?.public.signing.bits(), weak)?;
    Ok(der)
}

/// The 256 random bits of a new dataset's id.
#[wasm_bindgen]
pub fn verifiable_nonce() -> Result<Vec<u8>> {
    Ok(integer::to_bytes(&integer::random_bits(&mut rng()?, 256), 32))
}

#[wasm_bindgen]
pub fn verifiable_printed_inverse(key: &[u8], e: &[u8]) -> Result<Vec<u8>> {
    let inverse = load::<PrivateKey>(key)?.printed_inverse(&integer::from_bytes(e))?;
    Ok(integer::to_minimal_bytes(&inverse))
}

/// Returns a list of items, for the rows from `first` on.
#[wasm_bindgen]
pub fn verifiable_encrypt(
    key: &[u8],
    dataset: &[u8],
    first: u32,
    values: &[u8],
) -> Result<Vec<u8>> {
    let key = load::<PrivateKey>(key)?;
    let dataset = Dataset::new(&key.public, &list::split(dataset)?)?;
    let items = key.encrypt(&dataset, first, &key.public.ring.plaintexts(values)?, &mut rng()?)?;
    Ok(list::join(items.iter().map(|item| dataset.encode(item))))
}

#[wasm_bindgen]
pub fn verifiable_evaluate(
    key: &[u8],
    dataset: &[u8],
    items: &[u8],
    weights: &[u8],
) -> Result<Vec<u8>> {
    let key = load::<PublicKey>(key)?;
    let dataset = Dataset::new(&key, &list::split(dataset)?)?;
    let items: Option<Vec<Item>> =
        list::split(items)?.into_iter().map(|item| dataset.decode(item)).collect();
    let items = items.ok_or_else(|| Record::Row.invalid("holds a number that is out of range"))?;
    Ok(dataset.encode(&dataset.evaluate_vartime(&items, &read_weights(weights)?)?))
}

/// Returns the two commitments of the rows from `first` on, as a list.
#[wasm_bindgen]
pub fn verifiable_commit(
    key: &[u8],
    dataset: &[u8],
    first: u32,
    weights: &[u8],
) -> Result<Vec<u8>> {
    let key = load::<PublicKey>(key)?;
    let dataset = Dataset::new(&key, &list::split(dataset)?)?;
    let commitments = dataset.commitments_vartime(first, &read_weights(weights)?);
    let commitments = commitments
        .ok_or_else(|| Code::InvalidKey.error("The key's moduli have small factors."))?;
    Ok(list::join(commitments.iter().map(integer::to_minimal_bytes)))
}

/// `commitments` joins the lists of every run of rows.
#[wasm_bindgen]
pub fn verifiable_verify(
    key: &[u8],
    dataset: &[u8],
    item: &[u8],
    commitments: &[u8],
) -> Result<bool> {
    let (key, commitments) = (load::<PublicKey>(key)?, list::numbers(commitments)?);
    let dataset = Dataset::new(&key, &list::split(dataset)?)?;
    let column = |at: usize| commitments.iter().skip(at).step_by(2).cloned().collect::<Vec<Uint>>();
    let products = [key.ring.cipher.product(&column(0)), key.signing.product(&column(1))];
    Ok(dataset.decode(item).is_some_and(|item| dataset.verify_vartime(&item, &products)))
}

/// Takes a verified item, and returns m + `bound`.
#[wasm_bindgen]
pub fn verifiable_decrypt(
    key: &[u8],
    dataset: &[u8],
    item: &[u8],
    bound: &[u8],
) -> Result<Vec<u8>> {
    let key = load::<PrivateKey>(key)?;
    let item = Dataset::new(&key.public, &list::split(dataset)?)?.decode(item);
    Ok(key.decrypt(
        &item.ok_or_else(|| Record::Result.damaged())?,
        Some(&integer::from_bytes(bound)),
    )?)
}

fn read_weights(weights: &[u8]) -> Result<Vec<Weight>> {
    Ok(list::split(weights)?.into_iter().filter_map(Weight::decode).collect())
}
