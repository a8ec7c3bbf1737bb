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

fn shape(bits: u32, safe: bool, factor_bits: Option<u32>) -> Result<PrimeShape> {
    let shape = PrimeShape::new(bits, safe)
        .and_then(|shape| factor_bits.map_or(Some(shape), |bits| shape.with_factor(bits)));
    Ok(shape.ok_or_else(|| Code::LimitExceeded.error("A prime has from 64 to 8192 bits."))?)
}

#[wasm_bindgen]
pub fn prime_expected_trials(bits: u32, safe: bool) -> Result<f64> {
    Ok(shape(bits, safe, None)?.expected_trials())
}

/// Searches briefly. Returns a list: the number of trials, then the prime if one was found. Its
/// bytes are followed by those of its factor, if one was asked for.
#[wasm_bindgen]
pub fn prime_search_vartime(bits: u32, safe: bool, factor_bits: Option<u32>) -> Result<Vec<u8>> {
    let (shape, mut rng) = (shape(bits, safe, factor_bits)?, rng()?);
    let mut search = take(shape).unwrap_or_else(|| PrimeSearch::new(shape));
    let found = search.slice_vartime(&mut rng).map(|prime| {
        [Some(&prime), search.factor()]
            .into_iter()
            .flatten()
            .flat_map(integer::to_minimal_bytes)
            .collect()
    });
    let trials = search.take_trials().to_le_bytes().to_vec();
    SEARCHES.with_borrow_mut(|searches| searches.push(search));
    Ok(list::join([trials].into_iter().chain(found)))
}

#[wasm_bindgen]
pub fn prime_search_end(bits: u32, safe: bool, factor_bits: Option<u32>) {
    shape(bits, safe, factor_bits).ok().and_then(take);
}

fn take(shape: PrimeShape) -> Option<PrimeSearch> {
    SEARCHES.with_borrow_mut(|searches| {
        searches.extract_if(.., |search| search.shape() == shape).next()
    })
}
