//! Randomness for one call: a generator freshly seeded by the platform, or an error.

use chacha20::ChaCha20Rng;
use rand_core::SeedableRng;
use trapdoor_schemes::Code;
use zeroize::Zeroizing;

use crate::Result;

pub fn rng() -> Result<ChaCha20Rng> {
    let mut seed = Zeroizing::new([0; 32]);
    getrandom::fill(&mut *seed).map_err(|_| {
        Code::NoRandomness.error(
            "There is no secure random generator: crypto.getRandomValues is missing or failed.",
        )
    })?;
    Ok(ChaCha20Rng::from_seed(*seed))
}
