//! Encryption under each padding.

use crypto_bigint::{Choice, CtEq};
use rand_core::CryptoRng;
use trapdoor_math::{Uint, declassify, integer};

use super::engine::{Job, SquareRoots};
use super::hash::{Hash, SHA256};
use super::padding::oaep::Oaep;
use super::padding::plus::{CHECK_BYTES, Oracles, Plus};
use super::padding::{Opened, equal, pkcs1};
use super::{PrivateKey, PublicKey};
use crate::envelope::Session;
use crate::{Code, Error, Result};

const REACT_VERSION: u8 = 1;
const REACT_CAPACITY: usize = 16 << 20;

#[derive(Clone, Copy)]
pub enum Padding {
    Oaep(Oaep),
    Plus(Plus),
    Pkcs1,
    React,
    /// Simple RSA. Its ciphertext here is the envelope's header, and its message the session key.
    Kem,
}

impl Padding {
    /// An empty name of a hash stands for the default.
    pub fn named(name: &str, hash: &str, mgf1: &str) -> Result<Self> {
        let hash = Hash::named(hash, SHA256)?;
        Ok(match name {
            "oaep" => Self::Oaep(Oaep { hash, mgf1: Hash::named(mgf1, hash)? }),
            "oaep+" => Self::Plus(Plus::Oaep),
            "saep+" => Self::Plus(Plus::Saep),
            "pkcs1" => Self::Pkcs1,
            "react" => Self::React,
            "kem" => Self::Kem,
            _ => return Err(Code::InvalidArgument.error("There is no padding of that name.")),
        })
    }
}

impl PublicKey {
    /// The longest message, if the key takes this padding at all.
    pub fn capacity(&self, padding: Padding) -> Result<usize> {
        let require = |condition, message| Code::InvalidArgument.require(condition, message);
        let is_saep = matches!(padding, Padding::Plus(Plus::Saep));
        require(is_saep || !self.is_rabin(), "A Rabin key takes only padding \"saep+\".")?;
        require(self.pss.is_empty(), "An RSASSA-PSS key only signs. Encrypt with another key.")?;
        let k = self.modulus.byte_length();
        let capacity = match padding {
            Padding::Oaep(oaep) => oaep.capacity(k),
            Padding::Plus(plus) => plus.capacity(k),
            Padding::Pkcs1 => Some(k - pkcs1::OVERHEAD),
            Padding::React => Some(REACT_CAPACITY),
            Padding::Kem => Some(0),
        };
        capacity.ok_or_else(|| {
            Code::LimitExceeded.error("The key is too short for this padding and hash.")
        })
    }

    /// For every padding but [`Padding::Kem`], which takes [`Self::encapsulate`].
    pub fn encrypt(
        &self,
        padding: Padding,
        label: &[u8],
        messages: &[&[u8]],
        rng: &mut dyn CryptoRng,
    ) -> Result<Vec<Vec<u8>>> {
        let (capacity, k) = (self.capacity(padding)?, self.modulus.byte_length());
        let mut blocks = Vec::new();
        for message in messages {
            Code::LimitExceeded.require(message.len() <= capacity, "The message is too long.")?;
            blocks.push(match padding {
                Padding::Oaep(oaep) => oaep.encode(k, label, message, rng),
                Padding::Plus(plus) => {
                    plus.encode(k, &self.framing.fingerprint, label, message, rng)
                }
                Padding::Pkcs1 => pkcs1::encode(k, message, rng),
                Padding::React => self.random_block(rng),
                Padding::Kem => return Err(Code::InvalidArgument.error("Use the envelope.")),
            });
        }
        let mut ciphertexts = self.raise(&blocks);
        if let Padding::React = padding {
            let oracles = self.react_oracles();
            for ((c_1, r), m) in ciphertexts.iter_mut().zip(&blocks).zip(messages) {
                let mut c_2 = m.to_vec();
                oracles.mask("mask", r, &mut c_2);
                let check = oracles.hash("check", &[label, r, m, c_1, &c_2]);
                *c_1 = [&[REACT_VERSION][..], c_1, &c_2, &check].concat();
            }
        }
        Ok(ciphertexts)
    }

    pub fn encapsulate(
        &self,
        count: usize,
        label: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> Result<Vec<Session>> {
        self.capacity(Padding::Kem)?;
        let secrets: Vec<_> = (0..count).map(|_| self.random_block(rng)).collect();
        let powers = self.raise(&secrets);
        Ok(powers.iter().zip(&secrets).map(|(c, r)| self.framing.session(c, label, r)).collect())
    }

    fn random_block(&self, rng: &mut dyn CryptoRng) -> Vec<u8> {
        self.modulus.encode(&integer::random_below(rng, self.modulus.non_zero()))
    }

    fn react_oracles(&self) -> Oracles {
        Oracles::new("trapdoor react 1", &self.framing.fingerprint)
    }

    /// The number in a ciphertext, after the checks that anyone could make.
    fn number_vartime(&self, padding: Padding, ciphertext: &[u8]) -> Result<Uint> {
        let k = self.modulus.byte_length();
        let number = match (padding, ciphertext) {
            (Padding::Kem, _) => self.framing.encapsulation(ciphertext)?,
            (Padding::React, [REACT_VERSION, rest @ ..]) if rest.len() >= k + CHECK_BYTES => {
                &rest[..k]
            }
            (Padding::Oaep(_) | Padding::Plus(_) | Padding::Pkcs1, _) if ciphertext.len() == k => {
                ciphertext
            }
            (_, [b'T', b'D', b'O', b'R', ..]) => {
                return Err(Code::InvalidCiphertext
                    .error("This is a hybrid ciphertext: decrypt it with { padding: \"kem\" }."));
            }
            (Padding::React, _) => {
                return Err(Code::InvalidCiphertext.error(
                    "This is not a REACT ciphertext of version 1 for this key, or it is cut off.",
                ));
            }
            _ => {
                return Err(Code::InvalidCiphertext.error(format!(
                    "With this key and padding a ciphertext has exactly {k} bytes. If it was stored \
                     as base64 or hex, decode it first."
                )));
            }
        };
        // A value out of range is the usual sign of a wrong key, so it gets that error.
        self.modulus.decode_non_zero(number).ok_or_else(Error::decryption_failed)
    }
}

impl PrivateKey {
    pub(super) fn public_at(&self, slot: usize) -> Result<&PublicKey> {
        self.publics.get(slot).ok_or_else(|| Code::InvalidArgument.error("No such public key."))
    }

    /// Decrypts ciphertexts together, each for the public key in its slot. Requires distinct slots.
    /// A bad one fails alone; a fault fails them all.
    pub fn decrypt(
        &self,
        padding: Padding,
        label: &[u8],
        items: &[(usize, &[u8])],
        rng: &mut dyn CryptoRng,
    ) -> Result<Vec<Result<Vec<u8>>>> {
        self.public().capacity(padding)?;
        Code::InvalidArgument.require(
            self.publics.len() == 1 || !matches!(padding, Padding::Pkcs1),
            "A batch key does not take padding \"pkcs1\".",
        )?;
        let mut numbers = Vec::new();
        for (index, &(slot, ciphertext)) in items.iter().enumerate() {
            let is_new = items[..index].iter().all(|item| item.0 != slot);
            Code::InvalidArgument.require(is_new, "A batch repeats a public key.")?;
            numbers.push(self.public_at(slot)?.number_vartime(padding, ciphertext));
        }
        self.with_engine(rng, |engine, rng| {
            let mut jobs: Vec<Job> = Vec::new();
            for (number, item) in numbers.iter().zip(items) {
                // One value that is not a unit would ruin the whole batch.
                jobs.extend(number.iter().filter(|c| engine.is_unit(c)).map(|c| (item.0, c)));
            }
            let roots =
                if jobs.is_empty() { Vec::new() } else { engine.roots(self, &jobs, rng)? };
            // A Rabin key has one public key, and so at most one job.
            let rabin = match jobs.first().filter(|_| self.public().is_rabin()) {
                Some(&(_, c)) => Some(engine.square_roots(&roots[0], c)?),
                None => None,
            };
            let open = |(number, &(slot, ciphertext)): (&Result<Uint>, &(usize, &[u8]))| {
                number.as_ref().map_err(Error::clone)?;
                let job = jobs.iter().position(|job| job.0 == slot);
                let root = &roots[job.ok_or_else(Error::decryption_failed)?];
                let opened = match (padding, &rabin) {
                    (Padding::Plus(plus), Some(roots)) => self.open_rabin(plus, label, roots),
                    _ => self.open(slot, padding, label, root, ciphertext),
                };
                // The one verdict of the padding, which is all that a failure reveals.
                match declassify(opened.valid) {
                    true => Ok(opened.bytes[opened.start as usize..opened.end as usize].to_vec()),
                    false => Err(Error::decryption_failed()),
                }
            };
            Some(numbers.iter().zip(items).map(open).collect())
        })
    }

    fn open(&self, slot: usize, padding: Padding, label: &[u8], root: &Uint, c: &[u8]) -> Opened {
        let public = &self.publics[slot];
        let block = public.modulus.encode(root);
        let (valid, bytes) = match padding {
            Padding::Oaep(oaep) => return oaep.decode(label, block),
            Padding::Plus(plus) => return plus.decode(&public.framing.fingerprint, label, block),
            Padding::Pkcs1 => return pkcs1::decode(&public.modulus.encode(&self.d), c, block),
            Padding::Kem => (Choice::TRUE, public.framing.session_key(c, label, &block).to_vec()),
            Padding::React => {
                let (c_1, rest) = c[1..].split_at(block.len());
                let (c_2, check) = rest.split_at(rest.len() - CHECK_BYTES);
                let (oracles, mut m) = (public.react_oracles(), c_2.to_vec());
                oracles.mask("mask", &block, &mut m);
                (equal(check, &oracles.hash("check", &[label, &block, &m, c_1, c_2])), m)
            }
        };
        Opened { valid, start: 0, end: bytes.len() as u32, bytes }
    }

    /// Unpads all four square roots, and accepts exactly one. Any other would reveal p.
    fn open_rabin(&self, plus: Plus, label: &[u8], roots: &SquareRoots) -> Opened {
        let PublicKey { modulus, framing, .. } = self.public();
        let bytes = vec![0; modulus.byte_length()];
        let (mut chosen, mut count) =
            (Opened { valid: Choice::FALSE, bytes, start: 0, end: 0 }, 0u8);
        for root in &roots.values {
            let opened = plus.decode(&framing.fingerprint, label, modulus.encode(root));
            let valid = opened.valid & roots.are_roots;
            chosen.assign(&opened, valid);
            count += valid.to_u8();
        }
        Opened { valid: count.ct_eq(&1), ..chosen }
    }
}
