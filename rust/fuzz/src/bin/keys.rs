//! Keys and key shares of every family but RSA, as text and as DER.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use trapdoor_fuzz::{LABEL, MESSAGE, mutate, rng};
use trapdoor_math::{Uint, integer};
use trapdoor_schemes::key::{self, Kind};
use trapdoor_schemes::paillier::Variant;
use trapdoor_schemes::paillier::threshold::Share;
use trapdoor_schemes::signcrypt::{Role, signature};
use trapdoor_schemes::{Result, cramer_shoup, elgamal, paillier, signcrypt, verifiable};

/// A key with a longer ciphertext modulus is only decoded: using it would take most of the time.
const MAX_USED_BITS: u32 = 2048;

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    mutate(data, size, most, seed, |key| key)
});

fuzz_target!(|input: &[u8]| {
    let _ = str::from_utf8(input).map(key::from_base64url);
    let _ = (Variant::Standard.find(input, true), Kind("other key").find(input));
    let Some(der) = trapdoor_fuzz::der_of(input) else { return };
    let _ = (key::to_pem(&der), key::fingerprint(&der));
    for family in [elgamal, cramer_shoup, signcrypt, paillier, share, numbers, verifiable] {
        let _ = family(&der);
    }
});

fn elgamal(der: &[u8]) -> Result<()> {
    if let Ok(key) = elgamal::PublicKey::decode(der) {
        assert_eq!(key.encode(), der);
        if key.shape.bits() <= MAX_USED_BITS {
            key.encapsulate(1, LABEL, &mut rng());
        }
    }
    let key = elgamal::PrivateKey::decode(der)?;
    key.verify()?;
    let session = key.public.encapsulate(1, LABEL, &mut rng()).remove(0);
    assert_eq!(key.decapsulate(&session.header, LABEL), Ok(session.key));
    Ok(())
}

fn cramer_shoup(der: &[u8]) -> Result<()> {
    if let Ok(key) = cramer_shoup::PublicKey::decode(der) {
        assert_eq!(key.encode(), der);
        if der.len() < 1000 {
            key.encapsulate(LABEL, &mut rng());
        }
    }
    let key = cramer_shoup::PrivateKey::decode(der)?;
    key.verify()?;
    let session = key.public.encapsulate(LABEL, &mut rng());
    assert_eq!(key.decapsulate(&session.header, LABEL), Ok(session.key));
    Ok(())
}

fn signcrypt(der: &[u8]) -> Result<()> {
    if let Ok(key) = signcrypt::PublicKey::decode(der) {
        assert_eq!(key.encode(), der);
    }
    let key = signcrypt::PrivateKey::decode(der)?;
    key.verify()?;
    Role::Single.private_kind().decode(der)?;
    let signed = signature::sign(&key, MESSAGE, LABEL, &mut rng())?;
    assert!(signature::verify(&key.public, MESSAGE, &signed, LABEL)?.is_some());
    Ok(())
}

fn encrypt_two(key: &paillier::PublicKey) -> Result<Uint> {
    let two = integer::to_bytes(&2u8.into(), key.ring.plain.byte_length());
    Ok(key.encrypt(&key.ring.plaintexts(&two)?, &mut rng())?.remove(0))
}

fn paillier(der: &[u8]) -> Result<()> {
    if let Ok(key) = paillier::PublicKey::decode(der)
        && key.ring.cipher.bits() <= MAX_USED_BITS
    {
        key.ring.invert(&encrypt_two(&key)?)?;
    }
    let key = paillier::PrivateKey::decode(der)?;
    if key.public.ring.cipher.bits() > MAX_USED_BITS {
        return Ok(());
    }
    key.verify(&mut rng())?;
    key.numbers();
    if let Ok(signed) = key.sign(MESSAGE, LABEL) {
        assert!(key.public.verify(MESSAGE, LABEL, &signed));
    }
    let plaintext = key.decrypt(&encrypt_two(&key.public)?, None).expect("a checked key decrypts");
    assert_eq!(integer::from_bytes(&plaintext), Uint::from(2u8));
    Ok(())
}

fn share(der: &[u8]) -> Result<()> {
    let share = Share::decode(der)?;
    share.verify()?;
    let c = encrypt_two(&share.public)?;
    let part = share.decrypt(&c, LABEL, &mut rng())?;
    share.public.verify_part(&c, LABEL, &part)?;
    share.public.combine(&[&part], None).map(drop)
}

/// Other libraries' Paillier keys arrive as bare numbers, so a private key's fields stand in for them.
fn numbers(der: &[u8]) -> Result<()> {
    let (public, number) = (key::field(der, 0)?, |der, at| key::field(der, at));
    let fields = [number(&public[..], 0)?, number(&public, 2)?, number(der, 1)?, number(der, 2)?];
    let [n, g, p, q] = fields.map(|field| integer::from_bytes(&field));
    Variant::Standard.kind(true).decode(der)?;
    Variant::Standard.check(n.bit_width(), 1, true)?;
    for primes in [paillier::recover_primes(&n, &p), [p, q]] {
        let g = Some(&g).filter(|g| g.bit_width() > 0);
        let _ = paillier::PrivateKey::decode(&paillier::from_numbers(&n, g, Some(primes))?);
    }
    Ok(())
}

fn verifiable(der: &[u8]) -> Result<()> {
    let _ = verifiable::PublicKey::decode(der);
    let key = verifiable::PrivateKey::decode(der)?;
    let dataset = verifiable::Dataset::new(&key.public, &[LABEL])?;
    let rows = key.encrypt(&dataset, 0, &[Uint::one()], &mut rng())?;
    key.decrypt(&rows[0], None).map(drop)
}
