//! Making, reading and writing RSA keys.

use trapdoor_schemes::Code;
use trapdoor_schemes::rsa::format::{self, ImportOptions, Structure};
use trapdoor_schemes::rsa::{PrivateKey, PublicKey, Shape, Variant};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::{cached, load};
use crate::random::rng;
use crate::{Result, list};

cached!(PublicKey, PrivateKey);

/// Reads the variant's position, the other fields of a [`Shape`], and whether it may be weak.
fn shape(numbers: &[u32]) -> Result<Shape> {
    let malformed = || Code::InvalidArgument.error("There is no such variant.");
    let &[variant, bits, factors, batch_size, exponent_bits, allow_weak] = numbers else {
        return Err(malformed().into());
    };
    let variant = *Variant::ALL.get(variant as usize).ok_or_else(malformed)?;
    Ok(Shape { variant, bits, factors, batch_size, exponent_bits }.checked(allow_weak != 0)?)
}

/// The lengths of the primes that a key still needs, given those found so far.
#[wasm_bindgen]
pub fn rsa_missing_primes(numbers: &[u32], primes: &[u8]) -> Result<Vec<u32>> {
    Ok(shape(numbers)?.select(&list::numbers(primes)?).1)
}

#[wasm_bindgen]
pub fn rsa_generate(numbers: &[u32], primes: &[u8]) -> Result<Vec<u8>> {
    Ok(shape(numbers)?.generate(&list::numbers(primes)?, &mut rng()?)?.encode())
}

/// With `jwk`, the input is a list of the key's members.
#[wasm_bindgen]
pub fn rsa_import_public(input: &[u8], jwk: bool, allow_weak: bool) -> Result<Vec<u8>> {
    Ok(match jwk {
        true => format::import_public_jwk(&list::split(input)?, allow_weak),
        false => format::import_public(input, allow_weak),
    }?)
}

#[wasm_bindgen]
pub fn rsa_import_private(
    input: &[u8],
    jwk: bool,
    allow_weak: bool,
    passphrase: Option<Vec<u8>>,
) -> Result<Vec<u8>> {
    let options = ImportOptions { allow_weak, passphrase: passphrase.as_deref() };
    Ok(match jwk {
        true => format::import_private_jwk(&list::split(input)?, allow_weak, &mut rng()?),
        false => format::import_private(input, &options, &mut rng()?),
    }?)
}

/// A list with one public key for each exponent.
#[wasm_bindgen]
pub fn rsa_public_halves(private_key: &[u8]) -> Result<Vec<u8>> {
    Ok(list::join(load::<PrivateKey>(private_key)?.publics.iter().map(PublicKey::encode)))
}

/// Bits, the length of an envelope's header, whether it is Rabin's, and whether its e is long.
#[wasm_bindgen]
pub fn rsa_describe_public(public_key: &[u8]) -> Result<Vec<u32>> {
    let key = load::<PublicKey>(public_key)?;
    let header_bytes = key.framing.header_bytes() as u32;
    Ok(vec![
        key.modulus.bits(),
        header_bytes,
        key.is_rabin().into(),
        key.has_long_exponent().into(),
    ])
}

/// The variant's position, and the number of prime factors.
#[wasm_bindgen]
pub fn rsa_describe_private(private_key: &[u8]) -> Result<Vec<u32>> {
    let key = load::<PrivateKey>(private_key)?;
    Ok(vec![key.variant() as u32, key.factor_count()])
}

/// DER, or the bytes of PEM text. An empty passphrase is none.
#[wasm_bindgen]
pub fn rsa_export(
    key: &[u8],
    secret: bool,
    pem: bool,
    pkcs1: bool,
    passphrase: &[u8],
) -> Result<Vec<u8>> {
    let structure = if pkcs1 { Structure::Pkcs1 } else { Structure::Default };
    let mut export = match secret {
        true => load::<PrivateKey>(key)?.export(structure),
        false => load::<PublicKey>(key)?.export(structure),
    }?;
    if !passphrase.is_empty() {
        export = export.encrypted(passphrase, &mut rng()?);
    }
    Ok(if pem { export.pem().into() } else { export.der })
}

/// The members of a JSON Web Key in PKCS#1's order, with spaces between them.
#[wasm_bindgen]
pub fn rsa_export_jwk(key: &[u8], secret: bool) -> Result<String> {
    let members = match secret {
        true => load::<PrivateKey>(key)?.jwk_members(),
        false => load::<PublicKey>(key)?.jwk_members(),
    }?;
    Ok(members.join(" "))
}
