//! Proofs that each of some ciphertexts holds one of a list of values, and perhaps their product too.
//!
//! One list proves a choice. Lists of two, one per bit, prove a range. For a ciphertext c and a value
//! m_j, an equation shows (z_j^(n^s))^2 = (A_j (c / (1+n)^m_j)^e_j)^2. The e_j of a list must add up
//! to the hash, so the prover can choose all but one of them.

mod prove;
mod verify;

use trapdoor_math::{Uint, integer};

use super::{PublicKey, Variant};
use crate::record::Record;
use crate::transcript::Transcript;
use crate::{Code, Result};

const MAX_EQUATIONS: usize = 1024;
const CHALLENGE_BYTES: usize = 32;

pub struct Statement {
    /// What each piece may hold, and then perhaps what their product may hold.
    lists: Vec<Vec<Uint>>,
    pieces: usize,
    /// The hash of the key and the lists.
    transcript: Transcript,
}

/// Pieces, and then an equation for each value of each list.
struct Proof {
    pieces: Vec<Uint>,
    equations: Vec<Equation>,
}

struct Equation {
    a: Uint,
    e: Uint,
    z: Uint,
}

impl Statement {
    /// `lists` has one list per piece, or one more. The values of a list must be distinct.
    pub fn new(key: &PublicKey, lists: Vec<Vec<Uint>>, pieces: usize) -> Result<Self> {
        let supported =
            key.g.is_none() && !matches!(key.variant, Variant::Subgroup | Variant::Signing);
        Code::InvalidKey
            .require(supported, "Proofs need a standard or threshold key with g = n + 1.")?;
        let shaped = pieces > 0
            && (pieces..=pieces + 1).contains(&lists.len())
            && lists.iter().all(|list| !list.is_empty());
        Code::InvalidArgument.require(shaped, "A statement needs a value for each piece.")?;
        Code::LimitExceeded.require(
            lists.iter().map(Vec::len).sum::<usize>() <= MAX_EQUATIONS,
            "A proof has at most 1024 equations.",
        )?;
        let start = Transcript::new("trapdoor paillier proof")
            .field(&key.fingerprint)
            .field(&(pieces as u32).to_be_bytes());
        let encode = |list: &Vec<Uint>| {
            list.iter().flat_map(|m| key.ring.plain.encode(m)).collect::<Vec<u8>>()
        };
        let transcript = start
            .field(&(lists.len() as u32).to_be_bytes())
            .fields(&lists.iter().map(encode).collect::<Vec<_>>());
        Ok(Self { lists, pieces, transcript })
    }

    fn equations(&self) -> usize {
        self.lists.iter().map(Vec::len).sum()
    }

    /// An election's proofs are its ballots.
    fn record(key: &PublicKey) -> Record {
        if key.variant == Variant::Election { Record::Ballot } else { Record::Proof }
    }

    fn challenge(&self, key: &PublicKey, context: &[u8], proof: &Proof) -> Uint {
        let numbers = proof.pieces.iter().chain(proof.equations.iter().map(|equation| &equation.a));
        let transcript = numbers
            .fold(self.transcript.clone().field(context), |transcript, number| {
                transcript.field(&key.ring.cipher.encode(number))
            });
        integer::from_bytes(&transcript.finish())
    }

    fn encode(key: &PublicKey, proof: &Proof) -> Vec<u8> {
        let ring = &key.ring;
        let pieces = proof.pieces.iter().map(|piece| ring.cipher.encode(piece));
        let equations = proof.equations.iter().flat_map(|Equation { a, e, z }| {
            [ring.cipher.encode(a), integer::to_bytes(e, CHALLENGE_BYTES), ring.base.encode(z)]
        });
        Self::record(key).encode(&key.fingerprint, &pieces.chain(equations).collect::<Vec<_>>())
    }

    /// Requires each e_j to be below 2^256 and each z_j below n/2.
    fn decode(&self, key: &PublicKey, bytes: &[u8]) -> Option<Proof> {
        let ring = &key.ring;
        let fields = Self::record(key).decode(&key.fingerprint, bytes).ok()?;
        let (pieces, equations) = (fields.len() == self.pieces + 3 * self.equations())
            .then(|| fields.split_at(self.pieces))?;
        let half = ring.n().wrapping_shr_vartime(1);
        let equation = |&[a, e, z]: &[&[u8]; 3]| {
            let e = (e.len() == CHALLENGE_BYTES).then(|| integer::from_bytes(e))?;
            Some(Equation {
                a: ring.cipher.decode(a)?,
                e,
                z: ring.base.decode(z).filter(|z| *z <= half)?,
            })
        };
        Some(Proof {
            pieces: pieces.iter().map(|piece| ring.cipher.decode(piece)).collect::<Option<_>>()?,
            equations: equations.as_chunks().0.iter().map(equation).collect::<Option<_>>()?,
        })
    }
}

/// The sum of challenges, modulo 2^256.
fn challenge_sum(equations: &[Equation]) -> Uint {
    equations
        .iter()
        .fold(Uint::zero_with_precision(256), |sum, equation| sum.wrapping_add(&equation.e))
}
