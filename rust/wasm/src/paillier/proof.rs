//! A statement crosses as its number of pieces, and a list whose items are plaintexts end to end.

use trapdoor_schemes::paillier::PublicKey;
use trapdoor_schemes::paillier::proof::Statement;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::load;
use crate::random::rng;
use crate::{Result, list};

fn statement(key: &PublicKey, lists: &[u8], pieces: usize) -> Result<Statement> {
    let lists = list::split(lists)?.into_iter().map(|list| key.ring.plaintexts(list));
    Ok(Statement::new(key, lists.collect::<trapdoor_schemes::Result<_>>()?, pieces)?)
}

/// Returns a list: the product of the pieces, and the proof.
#[wasm_bindgen]
pub fn proof_make(
    key: &[u8],
    lists: &[u8],
    pieces: usize,
    values: &[u8],
    context: &[u8],
) -> Result<Vec<u8>> {
    let key = load::<PublicKey>(key)?;
    let (statement, values) = (statement(&key, lists, pieces)?, key.ring.plaintexts(values)?);
    let (product, proof) = statement.prove(&key, &values, context, &mut rng()?)?;
    Ok(list::join([key.ring.cipher.encode(&product), proof]))
}

/// `items` lists each proof and then its context. Returns a list with each proof's pieces or, with
/// `multiply`, their product. The item of an invalid proof is empty.
#[wasm_bindgen]
pub fn proof_verify(
    key: &[u8],
    lists: &[u8],
    pieces: usize,
    items: &[u8],
    multiply: bool,
) -> Result<Vec<u8>> {
    let (key, items) = (load::<PublicKey>(key)?, list::split(items)?);
    let items: Vec<_> =
        items.as_chunks().0.iter().map(|&[proof, context]| (proof, context)).collect();
    let verdicts = statement(&key, lists, pieces)?.verify(&key, &items, &mut rng()?);
    let cipher = &key.ring.cipher;
    Ok(list::join(verdicts.into_iter().map(|pieces| match pieces {
        Some(pieces) if multiply && pieces.len() > 1 => cipher.encode(&cipher.product(&pieces)),
        _ => pieces.iter().flatten().flat_map(|piece| cipher.encode(piece)).collect(),
    })))
}
