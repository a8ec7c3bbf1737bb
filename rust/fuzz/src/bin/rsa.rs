//! RSA keys in every format, and ciphertexts and signatures under every padding.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target, fuzzer_mutate};
use trapdoor_fuzz::{LABEL, MESSAGE, Tree, der_of, fixture, mutate, open_envelope, rng};
use trapdoor_math::{Modulo, Uint, integer};
use trapdoor_schemes::rsa::format::{self, ImportOptions, Structure};
use trapdoor_schemes::rsa::{Padding, PrivateKey, PublicKey, SignatureScheme};
use trapdoor_schemes::{Result, key};

/// The length of the fixtures' moduli.
const K: usize = 128;

thread_local! {
    static KEYS: [PrivateKey; 3] = ["standard", "batch", "rabin"].map(|variant| {
        import_private(&fixture(&format!("rsa-{variant}.private.pem"))).expect(variant)
    });
}

// A changed ciphertext or signature is a random block, so those are also changed under the power.
fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if size != K || seed.is_multiple_of(4) {
        return mutate(data, size, most, seed, |key| key);
    }
    let der = KEYS.with(|keys| keys[0].encode());
    let [n, e, d] = [0, 1, 4].map(|at| integer::from_bytes(&key::field(&der, at).expect("a key")));
    let (modulo, block) = (Modulo::new(&n).expect("n is odd"), &mut data[..K]);
    let raise = |block: &mut [u8], exponent: &Uint| {
        let value = modulo.reduce(&integer::from_bytes(block));
        block.copy_from_slice(&modulo.encode(&modulo.pow(&value, exponent, exponent.bit_width())));
    };
    let [open, close] = if seed.is_multiple_of(2) { [&d, &e] } else { [&e, &d] };
    raise(block, open);
    fuzzer_mutate(block, K, K);
    raise(block, close);
    K
});

fuzz_target!(|input: &[u8]| {
    let _ = format::import_public(input, true).map(|der| use_public(&der));
    let _ = import_private(input).map(|key| use_private(&key));
    jwk(input);
    KEYS.with(|keys| {
        decrypt(keys, input);
        verify(keys[0].public(), input);
    });
});

/// Gives the passphrase only to a file that asks for little work. The limit on work is checked before.
fn import_private(input: &[u8]) -> Result<PrivateKey> {
    let work = |tree: Tree| {
        let counts = tree.leaves().into_iter().filter(|leaf| leaf.tag == der::Tag::Integer);
        let value =
            |bytes: &[u8]| bytes.iter().fold(0.0, |sum, &byte| 256.0 * sum + f64::from(byte));
        counts.map(|leaf| value(&leaf.bytes).max(1.0)).product::<f64>()
    };
    let cheap =
        der_of(input).and_then(|der| Tree::parse(&der)).is_some_and(|tree| work(tree) < 2e4);
    let options = ImportOptions { allow_weak: true, passphrase: cheap.then_some(LABEL) };
    let der = format::import_private(input, &options, &mut rng())?;
    Ok(PrivateKey::decode(&der).expect("import returns a key"))
}

/// TypeScript reads the JSON, and hands Rust the values after `kty`.
fn jwk(input: &[u8]) {
    let values: Vec<_> = input.split(|&byte| byte == b'"').skip(7).step_by(4).collect();
    let _ = format::import_public_jwk(&values[..values.len().min(2)], true);
    let others = input.split(|&byte| byte == b'"').skip_while(|text| *text != b"r").skip(2).take(1);
    let members: Vec<_> = values.into_iter().take(5).chain(others).collect();
    let _ = format::import_private_jwk(&members, true, &mut rng());
}

fn padding(name: &str) -> Padding {
    Padding::named(name, "", "").expect(name)
}

fn scheme(is_pss: bool) -> SignatureScheme<'static> {
    SignatureScheme { is_pss, hash: "", mgf1: "", salt_length: None }
}

fn use_public(der: &[u8]) -> Result<()> {
    let key = PublicKey::decode(der).expect("import returns a key");
    let exported = key.export(Structure::Default)?.der;
    assert_eq!(format::import_public(&exported, true).as_deref(), Ok(der));
    if key.modulus.bits() <= 2048 {
        let _ = key.verify(&scheme(true), MESSAGE, &key.modulus.encode(&Uint::one()));
        key.encrypt(padding("saep+"), LABEL, &[b""], &mut rng())?;
    }
    Ok(())
}

fn use_private(key: &PrivateKey) -> Result<()> {
    let _ = (key.export(Structure::Default), key.jwk_members());
    if let Ok(signed) = key.sign(0, &scheme(true), MESSAGE, &mut rng()) {
        assert_eq!(key.public().verify(&scheme(true), MESSAGE, &signed), Ok(true));
    }
    Ok(())
}

fn decrypt([standard, batch, rabin]: &[PrivateKey; 3], input: &[u8]) {
    let open = |key: &PrivateKey, name, input: &[u8]| {
        key.decrypt(padding(name), LABEL, &[(0, input)], &mut rng())?.remove(0)
    };
    open_envelope(input, standard.public().framing.header_bytes(), |header| {
        Ok(open(standard, "kem", header)?.try_into().expect("a session key"))
    });
    // Each try is a private operation, so the input's last byte picks one. The seeds need not open.
    let tries = [
        (standard, "oaep"),
        (standard, "oaep+"),
        (standard, "saep+"),
        (standard, "pkcs1"),
        (batch, "oaep"),
        (rabin, "saep+"),
    ];
    let (key, name) = tries[usize::from(*input.last().unwrap_or(&0)) % tries.len()];
    let _ = open(key, name, input);
    assert!(open(standard, "react", input).ok().is_none_or(|message| message == MESSAGE));
}

fn verify(key: &PublicKey, input: &[u8]) {
    for is_pss in [true, false] {
        key.verify(&scheme(is_pss), MESSAGE, input).expect("a bad signature is no error");
    }
}
