//! Every record: ciphertexts, vectors, signatures, parts, proofs, ballots, rows and results.

#![no_main]

use libfuzzer_sys::{fuzz_mutator, fuzz_target};
use trapdoor_fuzz::{LABEL, MESSAGE, fixture, mutate, private_key, record_fields, rng};
use trapdoor_math::{Uint, integer};
use trapdoor_schemes::Result;
use trapdoor_schemes::paillier::proof::Statement;
use trapdoor_schemes::paillier::threshold::Share;
use trapdoor_schemes::paillier::{PrivateKey, PublicKey};
use trapdoor_schemes::record::Record;
use trapdoor_schemes::transcript::{Digest, Transcript};
use trapdoor_schemes::verifiable::{self, Dataset, Weight};

/// The lists of the fixtures' proofs and ballots, and how many of them are for pieces.
const STATEMENTS: [(&[&[u64]], usize); 4] = [
    (&[&[0, 1, 5]], 1),
    (&[&[0, 1], &[0, 2]], 2),
    (&[&[1, 1 << 20, 1 << 40]], 1),
    (&[&[0, 1], &[0, 1], &[0, 1], &[0, 1, 2]], 3),
];

struct Keys {
    owners: [PrivateKey; 5],
    shares: [Share; 3],
    verifiable: [verifiable::PrivateKey; 2],
    /// The threshold key's ciphertext, and one good part of it.
    sealed: Vec<u8>,
    part: Vec<u8>,
    signature: Vec<u8>,
}

thread_local! {
    static KEYS: Keys = Keys {
        owners: ["", "-s2", "-subgroup", "-other-g", "-signing"]
            .map(|name| private_key(&format!("paillier{name}"), PrivateKey::decode)),
        shares: ["paillier-threshold", "election", "election-up-to"]
            .map(|stem| private_key(stem, Share::decode)),
        verifiable: ["verifiable", "forgeable"]
            .map(|stem| private_key(stem, verifiable::PrivateKey::decode)),
        sealed: fixture("paillier-threshold.ciphertext.bin"),
        part: fixture("paillier-threshold.part-3.bin"),
        signature: fixture("paillier-signing.signature.bin"),
    };
}

impl Keys {
    fn public(&self, owner: &Digest) -> Option<&PublicKey> {
        let shared = self.shares.iter().map(|share| &share.public);
        self.owners
            .iter()
            .map(|key| &key.public)
            .chain(shared)
            .find(|key| key.fingerprint == *owner)
    }
}

fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    match seed % 2 {
        0 => mutate(data, size, most, seed, |record| record),
        _ => mutate(data, size, most, seed, |record| with_challenges(&record).unwrap_or(record)),
    }
});

fuzz_target!(init: check_repair(), |input: &[u8]| {
    let _ = Record::Vector.decode(&[0; 32], input);
    let Some((record, owner, fields)) = record_fields(input) else { return };
    assert_eq!(record.encode(owner, &fields), input);
    KEYS.with(|keys| {
        if let Some(key) = keys.verifiable.iter().find(|key| key.public.fingerprint == *owner) {
            rows(key, &fields);
        }
        let Some(key) = keys.public(owner) else { return };
        assert_eq!(key.verify(MESSAGE, LABEL, input), input == keys.signature);
        let _ = match record {
            Record::Part => part(keys, key, input),
            Record::Proof | Record::Ballot => proof(key, input),
            _ => ciphertexts(keys, key, &fields),
        };
    });
});

/// TypeScript reads the other fields, and hands Rust the bound and the numbers.
fn ciphertexts(keys: &Keys, key: &PublicKey, fields: &[&[u8]]) -> Result<()> {
    let [_, bound, .., number] = fields else { return Ok(()) };
    let (bound, c) = (integer::from_bytes(bound), key.ring.ciphertext(number)?);
    let _ = (key.ring.invert(&c), key.ring.checked_sum(&[c.clone(), c.clone()]));
    let _ = (key.ring.dot(core::slice::from_ref(&c), &[Uint::one()], 2), key.permute(&c));
    for owner in keys.owners.iter().filter(|owner| owner.public.fingerprint == key.fingerprint) {
        let _ = (owner.decrypt(&c, Some(&bound)), owner.invert(&c));
    }
    for share in keys.shares.iter().filter(|share| share.public.fingerprint == key.fingerprint) {
        let part = share.decrypt(&c, LABEL, &mut rng())?;
        assert!(key.verify_part(&c, LABEL, &part).is_ok());
    }
    Ok(())
}

fn part(keys: &Keys, key: &PublicKey, input: &[u8]) -> Result<()> {
    let c = key.ring.ciphertext(Record::Ciphertext.decode(&key.fingerprint, &keys.sealed)?[2])?;
    let bound = Uint::from(1999u16);
    // Unverified too, as if a dishonest dealer's key had let it pass.
    let combined = key.combine(&[input, &keys.part], Some(&bound));
    if key.verify_part(&c, b"", input)? == 1 {
        assert!(combined.expect("two good parts").iter().all(|&byte| byte == 0));
    }
    Ok(())
}

fn encoded(key: &PublicKey, list: &[u64]) -> Vec<u8> {
    list.iter().flat_map(|&m| key.ring.plain.encode(&m.into())).collect()
}

fn proof(key: &PublicKey, input: &[u8]) -> Result<()> {
    for (lists, pieces) in STATEMENTS {
        let lists = lists.iter().map(|list| key.ring.plaintexts(&encoded(key, list)));
        let statement = Statement::new(key, lists.collect::<Result<_>>()?, pieces)?;
        statement.verify(key, &[(input, LABEL)], &mut rng());
    }
    Ok(())
}

/// Makes a changed proof's challenges add up again, as a cheating prover would.
fn with_challenges(input: &[u8]) -> Option<Vec<u8>> {
    let (record, owner, fields) = record_fields(input)?;
    let (lists, pieces) = STATEMENTS.into_iter().find(|(lists, pieces)| {
        fields.len() == pieces + 3 * lists.concat().len()
            && (record == Record::Ballot) == (lists.concat().len() > 4 || lists[0][0] == 1)
    })?;
    let values: Vec<_> = KEYS.with(|keys| {
        keys.public(owner).map(|key| lists.iter().map(|m| encoded(key, m)).collect())
    })?;
    let challenge = Transcript::new("trapdoor paillier proof")
        .field(owner)
        .fields(&[pieces, lists.len()].map(|count| (count as u32).to_be_bytes()))
        .fields(&values)
        .field(LABEL)
        .fields(&fields[..pieces])
        .fields(&fields[pieces..].iter().step_by(3).collect::<Vec<_>>())
        .finish();
    let mut fields: Vec<_> = fields.iter().map(|field| field.to_vec()).collect();
    let mut first = pieces + 1;
    for list in lists {
        let others = (1..list.len()).map(|at| integer::from_bytes(&fields[first + 3 * at]));
        let e = others.fold(integer::from_bytes(&challenge), |e, other| e.wrapping_sub(other));
        fields[first] = integer::to_bytes(&e, 32);
        first += 3 * list.len();
    }
    Some(record.encode(owner, &fields))
}

/// If the proofs' hash changed, the repair would otherwise go on, and reach nothing.
fn check_repair() {
    for name in ["paillier.one-of-proof", "paillier.range-proof", "election-up-to.ballot"] {
        let proof = fixture(&format!("{name}.bin"));
        assert_eq!(with_challenges(&proof), Some(proof));
    }
}

/// A row's id ends in the printed schemes' numbers.
fn rows(key: &verifiable::PrivateKey, fields: &[&[u8]]) -> Option<()> {
    let (id, item) = (fields.first()?, fields.last()?);
    let mut parts = vec![*id];
    let numbers: Vec<_> = id.split(|&byte| byte == b'-').skip(4).map(from_hex).collect();
    parts.extend(numbers.iter().map(Vec::as_slice));
    let dataset = Dataset::new(&key.public, &parts).or(Dataset::new(&key.public, &[LABEL])).ok()?;
    let item = dataset.decode(item)?;
    assert_eq!(dataset.encode(&item), *fields.last()?);
    let weights = [Weight::decode(&[0, 2])?, Weight::decode(&[1, 3])?];
    let _ = dataset.evaluate_vartime(&[item.clone(), item.clone()], &weights);
    dataset.verify_vartime(&item, &dataset.commitments_vartime(0, &weights)?);
    key.decrypt(&item, Some(&Uint::one())).ok().map(drop)
}

fn from_hex(text: &[u8]) -> Vec<u8> {
    let byte = |pair| u8::from_str_radix(str::from_utf8(pair).ok()?, 16).ok();
    text.chunks(2).filter_map(byte).collect()
}
