//! Encrypted PKCS#8 (PBES2, RFC 8018), with bounds on the work that a file can demand.

use aes::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
use aes::{Aes128Dec, Aes192Dec, Aes256Dec, Aes256Enc};
use crypto_bigint::CtEq;
use des::TdesEde3;
use pbkdf2::pbkdf2_hmac;
use rand_core::CryptoRng;
use sha1::Sha1;
use sha2::{Sha256, Sha512};
use trapdoor_math::declassify;

use crate::key::asn1::{
    self, Element, NULL, Tag, contents, count, identifier, items, oid, sequence,
};
use crate::rsa::padding::at_most;
use crate::rsa::padding::random_bytes;
use crate::{Code, Error, Result};

const ITERATIONS: u32 = 600_000;
const MAX_ITERATIONS: u32 = 10_000_000;
/// scrypt takes 128 N r bytes, and works through them p times.
const MAX_SCRYPT_BYTES: u64 = 256 << 20;
const MAX_SCRYPT_WORK: u64 = 1 << 30;

const PBES2: &[u8] = oid!("1.2.840.113549.1.5.13");
const PBKDF2: &[u8] = oid!("1.2.840.113549.1.5.12");
const SCRYPT: &[u8] = oid!("1.3.6.1.4.1.11591.4.11");
const HMAC_SHA1: &[u8] = oid!("1.2.840.113549.2.7");
const HMAC_SHA256: &[u8] = oid!("1.2.840.113549.2.9");
const HMAC_SHA512: &[u8] = oid!("1.2.840.113549.2.11");
const AES_128_CBC: &[u8] = oid!("2.16.840.1.101.3.4.1.2");
const AES_192_CBC: &[u8] = oid!("2.16.840.1.101.3.4.1.22");
const AES_256_CBC: &[u8] = oid!("2.16.840.1.101.3.4.1.42");
/// What `openssl req` still writes.
const TRIPLE_DES_CBC: &[u8] = oid!("1.2.840.113549.3.7");

type Pbkdf2 = fn(&[u8], &[u8], u32, &mut [u8]);
/// Decrypts whole blocks, each on its own.
type Decrypt = fn(&[u8], &mut [u8]);

pub struct Encrypted<'a> {
    scheme: (&'a [u8], Option<Element<'a>>),
    data: &'a [u8],
}

enum Kdf {
    Pbkdf2(Pbkdf2, u32),
    /// N, r and p.
    Scrypt([u32; 3]),
}

struct Parameters<'a> {
    kdf: Kdf,
    salt: &'a [u8],
    decrypt: Decrypt,
    key_length: usize,
    /// As long as a block.
    iv: &'a [u8],
}

pub fn wrong_passphrase() -> Error {
    Code::InvalidPassphrase.error("The passphrase is wrong, or the encrypted key is damaged.")
}

fn unsupported() -> Error {
    Code::InvalidKey.error(
        "The key is damaged, or is encrypted in a way that is not supported. Convert it with \
         `openssl pkcs8 -topk8 -v2 aes-256-cbc`.",
    )
}

impl<'a> Encrypted<'a> {
    pub fn parse(der: &'a [u8]) -> Option<Self> {
        let [scheme, data] = items(asn1::parse(der)?)?[..] else { return None };
        Some(Self { scheme: asn1::algorithm(scheme)?, data: contents(data, Tag::OctetString)? })
    }

    fn parameters(&self) -> Option<Parameters<'a>> {
        let (PBES2, Some(parameters)) = self.scheme else { return None };
        let [kdf, cipher] = items(parameters)?[..] else { return None };
        let ((kdf, costs), (cipher, iv)) = (asn1::algorithm(kdf)?, asn1::algorithm(cipher)?);
        let (decrypt, key_length, block): (Decrypt, _, _) = match cipher {
            AES_128_CBC => (decrypt_blocks::<Aes128Dec>, 16, 16),
            AES_192_CBC => (decrypt_blocks::<Aes192Dec>, 24, 16),
            AES_256_CBC => (decrypt_blocks::<Aes256Dec>, 32, 16),
            TRIPLE_DES_CBC => (decrypt_blocks::<TdesEde3>, 24, 8),
            _ => return None,
        };
        let costs = items(costs?)?;
        let kdf = match (kdf, &costs[..]) {
            (SCRYPT, &[_, n, r, p, ..]) => Kdf::Scrypt([count(n)?, count(r)?, count(p)?]),
            (PBKDF2, &[_, iterations, ..]) => {
                let function = match asn1::algorithm(*costs.last()?).map_or(HMAC_SHA1, |prf| prf.0)
                {
                    HMAC_SHA1 => pbkdf2_hmac::<Sha1>,
                    HMAC_SHA256 => pbkdf2_hmac::<Sha256>,
                    HMAC_SHA512 => pbkdf2_hmac::<Sha512>,
                    _ => return None,
                };
                Kdf::Pbkdf2(function, count(iterations)?)
            }
            _ => return None,
        };
        let salt = contents(costs[0], Tag::OctetString).filter(|salt| salt.len() <= 1024)?;
        let iv = contents(iv?, Tag::OctetString).filter(|iv| iv.len() == block)?;
        let is_whole = !self.data.is_empty() && self.data.len().is_multiple_of(block);
        is_whole.then_some(Parameters { kdf, salt, decrypt, key_length, iv })
    }

    /// The format has no checksum, so a wrong passphrase now and then gives random bytes instead.
    pub fn decrypt(&self, passphrase: Option<&[u8]>) -> Result<Vec<u8>> {
        let Parameters { kdf, salt, decrypt, key_length, iv } =
            self.parameters().ok_or_else(unsupported)?;
        Code::LimitExceeded.require(
            kdf.is_affordable(),
            "The key's encryption demands too much work. The most is 10,000,000 PBKDF2 iterations, \
             or for scrypt 256 MiB and N r p = 2^23.",
        )?;
        let passphrase = passphrase.ok_or_else(|| {
            Code::InvalidPassphrase.error("The key is encrypted: import it with { passphrase }.")
        })?;
        let (mut key, mut plain) = (vec![0; key_length], self.data.to_vec());
        kdf.derive(passphrase, salt, &mut key).ok_or_else(unsupported)?;
        decrypt(&key, &mut plain);
        add(&mut plain, &[iv, self.data].concat());
        let padding = plain[plain.len() - 1];
        let mut padded = at_most(padding.wrapping_sub(1).into(), iv.len() as u32 - 1);
        for (index, byte) in (0..iv.len() as u32).zip(plain.iter().rev()) {
            padded &= at_most(padding.into(), index) | byte.ct_eq(&padding);
        }
        // Whether the passphrase is right. If so, the padding tells only the key's length.
        if !declassify(padded) {
            return Err(wrong_passphrase());
        }
        plain.truncate(plain.len() - usize::from(padding));
        Ok(plain)
    }
}

impl Kdf {
    fn is_affordable(&self) -> bool {
        match *self {
            Self::Pbkdf2(_, iterations) => iterations <= MAX_ITERATIONS,
            Self::Scrypt([n, r, p]) => {
                // Each of the p blocks is also stored and hashed, which a tiny N must not hide.
                let bytes = u64::from(n.max(1024)).saturating_mul(128 * u64::from(r));
                bytes <= MAX_SCRYPT_BYTES && bytes * u64::from(p) <= MAX_SCRYPT_WORK
            }
        }
    }

    fn derive(&self, passphrase: &[u8], salt: &[u8], key: &mut [u8]) -> Option<()> {
        match *self {
            Self::Pbkdf2(function, iterations) => function(passphrase, salt, iterations, key),
            Self::Scrypt([n, r, p]) => {
                let log_n = (n > 1 && n.is_power_of_two()).then(|| n.ilog2() as u8)?;
                scrypt::scrypt(passphrase, salt, &scrypt::Params::new(log_n, r, p).ok()?, key)
                    .ok()?;
            }
        }
        Some(())
    }
}

fn decrypt_blocks<Cipher: BlockCipherDecrypt + KeyInit>(key: &[u8], data: &mut [u8]) {
    let cipher = Cipher::new_from_slice(key).expect("the key has the cipher's length");
    for block in aes::cipher::Block::<Cipher>::slice_as_chunks_mut(data).0 {
        cipher.decrypt_block(block);
    }
}

fn add(data: &mut [u8], previous: &[u8]) {
    data.iter_mut().zip(previous).for_each(|(byte, other)| *byte ^= other);
}

/// PBKDF2 with SHA-256, and AES-256-CBC: what most software reads.
pub fn encrypt(der: &[u8], passphrase: &[u8], rng: &mut dyn CryptoRng) -> Vec<u8> {
    let (salt, iv, mut key) = (random_bytes(rng, 16), random_bytes(rng, 16), [0; 32]);
    pbkdf2_hmac::<Sha256>(passphrase, &salt, ITERATIONS, &mut key);
    let (cipher, padding) = (Aes256Enc::new(&key.into()), 16 - der.len() % 16);
    let mut data = [der, &vec![padding as u8; padding]].concat();
    let mut previous = &iv[..];
    for block in aes::Block::slice_as_chunks_mut(&mut data).0 {
        add(block, previous);
        cipher.encrypt_block(block);
        previous = block;
    }
    let octets = |bytes| asn1::encode(Tag::OctetString, &[bytes]);
    let iterations = asn1::unsigned(&ITERATIONS.to_be_bytes()[1..]);
    let kdf = identifier(
        PBKDF2,
        &sequence(&[&octets(&salt), &iterations, &identifier(HMAC_SHA256, NULL)]),
    );
    let scheme = identifier(PBES2, &sequence(&[&kdf, &identifier(AES_256_CBC, &octets(&iv))]));
    sequence(&[&scheme, &octets(&data)])
}
