use trapdoor_math::{Uint, integer};
use trapdoor_schemes::paillier::{self, PrivateKey, PublicKey, Variant};
use trapdoor_schemes::{Code, modulus};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::load;
use crate::random::rng;
use crate::{Result, list};

/// Checks the options of key generation, and returns the length of a subgroup key's alpha_p.
#[wasm_bindgen]
pub fn paillier_check_shape(variant: &str, bits: u32, s: u32, weak: bool) -> Result<Option<u32>> {
    let variant = Variant::from_name(variant)?;
    variant.check(bits, s, weak)?;
    Code::InvalidArgument.require(bits.is_multiple_of(2), "bits must be an even number.")?;
    Ok(variant.factor_bits(bits))
}

/// Takes a list of p and q, and perhaps alpha_p and alpha_q. Returns nothing if they do not suit.
#[wasm_bindgen]
pub fn paillier_generate(variant: &str, s: u32, primes: &[u8]) -> Result<Option<Vec<u8>>> {
    let (variant, primes, rng) =
        (Variant::from_name(variant)?, list::numbers(primes)?, &mut rng()?);
    let mut pairs = primes.as_chunks().0.iter().cloned();
    Ok(pairs.next().and_then(|primes| paillier::generate(variant, s, primes, pairs.next(), rng)))
}

/// `variant` stands for every variant that the same import call takes.
#[wasm_bindgen]
pub fn paillier_import_public(variant: &str, input: &[u8], weak: bool) -> Result<Vec<u8>> {
    let der = Variant::from_name(variant)?.find(input, false)?;
    modulus::check_bits(load::<PublicKey>(&der)?.ring.base.bits(), weak)?;
    Ok(der)
}

#[wasm_bindgen]
pub fn paillier_import_private(variant: &str, input: &[u8], weak: bool) -> Result<Vec<u8>> {
    let der = Variant::from_name(variant)?.find(input, true)?;
    // Not through the cache: nobody could destroy a key that is refused.
    let key = PrivateKey::decode(&der)?;
    modulus::check_bits(key.public.ring.base.bits(), weak)?;
    key.verify(&mut rng()?)?;
    Ok(der)
}

/// Takes a list of n and g, and then nothing, or lambda, or p and q. An empty g stands for 1 + n.
#[wasm_bindgen]
pub fn paillier_from_numbers(numbers: &[u8]) -> Result<Vec<u8>> {
    let numbers = list::numbers(numbers)?;
    let (n, g) = (&numbers[0], Some(&numbers[1]).filter(|g| g.is_nonzero().to_bool()));
    Variant::Standard.check(n.bit_width(), 1, true)?;
    let primes = match &numbers[2..] {
        [] => None,
        [lambda] => Some(paillier::recover_primes(n, lambda)),
        [p, q, ..] => Some([p.clone(), q.clone()]),
    };
    Ok(paillier::from_numbers(n, g, primes)?)
}

/// A list of p, q, lambda and mu.
#[wasm_bindgen]
pub fn paillier_numbers(private_key: &[u8]) -> Result<Vec<u8>> {
    let numbers = load::<PrivateKey>(private_key)?.numbers();
    let numbers = numbers.ok_or_else(|| Code::InvalidKey.error("The key has no lambda and mu."))?;
    Ok(list::join(numbers.iter().map(integer::to_minimal_bytes)))
}

/// A list of the variant's name, n, s, g, the threshold, the number of trustees and the purpose.
#[wasm_bindgen]
pub fn paillier_describe(public_key: &[u8]) -> Result<Vec<u8>> {
    let key = load::<PublicKey>(public_key)?;
    let [n, g] =
        [key.ring.n(), key.g.as_ref().unwrap_or(&Uint::zero())].map(integer::to_minimal_bytes);
    let (threshold, count, purpose) = key.trustees.as_ref().map_or((0, 0, &[][..]), |trustees| {
        (trustees.threshold as u8, trustees.count() as u8, &trustees.purpose[..])
    });
    let name = key.variant.name().as_bytes();
    Ok(list::join([name, &n, &[key.ring.s as u8], &g, &[threshold], &[count], purpose]))
}
