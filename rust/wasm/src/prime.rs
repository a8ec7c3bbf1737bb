//! Prime searches, which keep their sieves here from one slice to the next.

use std::cell::RefCell;

use trapdoor_math::integer;
use trapdoor_math::prime::{PrimeSearch, PrimeShape};
use trapdoor_schemes::Code;
use wasm_bindgen::prelude::wasm_bindgen;

use crate::random::rng;
use crate::{Result, list};

thread_local! {
    static SEARCHES: RefCell<Vec<PrimeSearch>> = const { RefCell::new(Vec::new()) };
}

fn shape(bits: u32, safe: bool) -> Result<PrimeShape> {
    Ok(PrimeShape::new(bits, safe)
        .ok_or_else(|| Code::LimitExceeded.error("A prime has from 64 to 8192 bits."))?)
}

#[wasm_bindgen]
pub fn prime_expected_trials(bits: u32, safe: bool) -> Result<f64> {
    Ok(shape(bits, safe)?.expected_trials())
}

/// Searches briefly. Returns a list: the number of trials, then the prime if one was found.
#[wasm_bindgen]
pub fn prime_search_vartime(bits: u32, safe: bool) -> Result<Vec<u8>> {
    let (shape, mut rng) = (shape(bits, safe)?, rng()?);
    let mut search = take(shape).unwrap_or_else(|| PrimeSearch::new(shape));
    let prime = search
        .slice_vartime(&mut rng)
        .map(|prime| integer::to_bytes(&prime, integer::byte_length(bits)));
    let trials = search.take_trials().to_le_bytes().to_vec();
    SEARCHES.with_borrow_mut(|searches| searches.push(search));
    Ok(list::join([trials].into_iter().chain(prime)))
}

#[wasm_bindgen]
pub fn prime_search_end(bits: u32, safe: bool) {
    PrimeShape::new(bits, safe).and_then(take);
}

fn take(shape: PrimeShape) -> Option<PrimeSearch> {
    SEARCHES.with_borrow_mut(|searches| {
        searches.extract_if(.., |search| search.shape() == shape).next()
    })
}
