//! Mutations that get past lengths and checksums, to the code behind them.

use chacha20::ChaCha20Rng;
use der::Tag;
use libfuzzer_sys::fuzzer_mutate;
use rand_core::{Rng, SeedableRng};
use trapdoor_schemes::record::Record;
use trapdoor_schemes::transcript::Digest;

use crate::{Tree, der_of};

/// Three times in four, changes one field of a key or a record, and passes the result through
/// `repair`. Otherwise, and for other input, it is libFuzzer's own mutation.
pub fn mutate(
    data: &mut [u8],
    size: usize,
    max_size: usize,
    seed: u32,
    repair: fn(Vec<u8>) -> Vec<u8>,
) -> usize {
    let (mut dice, input) = (Dice(ChaCha20Rng::seed_from_u64(seed.into())), &data[..size]);
    let changed = match dice.below(4) {
        0 => None,
        _ => dice.record(input).or_else(|| dice.key(input)),
    };
    match changed.map(repair).filter(|changed| changed.len() <= max_size) {
        Some(changed) => {
            data[..changed.len()].copy_from_slice(&changed);
            changed.len()
        }
        None => fuzzer_mutate(data, size, max_size),
    }
}

/// The type, the fingerprint and the fields of a well-formed record.
pub fn record_fields(input: &[u8]) -> Option<(Record, &Digest, Vec<&[u8]>)> {
    let (record, owner) = (Record::from_number(*input.get(5)?)?, input[6..].first_chunk()?);
    Some((record, owner, record.decode(owner, input).ok()?))
}

struct Dice(ChaCha20Rng);

impl Dice {
    fn below(&mut self, bound: usize) -> usize {
        self.0.next_u32() as usize % bound
    }

    fn record(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        let (record, owner, fields) = record_fields(input).filter(|found| !found.2.is_empty())?;
        let leaf = |field: &&[u8]| Tree { tag: Tag::Null, bytes: field.to_vec(), children: vec![] };
        let mut list = Tree { children: fields.iter().map(leaf).collect(), ..leaf(&&[][..]) };
        self.change(&mut list, &fields);
        let fields: Vec<_> = list.children.into_iter().map(|field| field.bytes).collect();
        Some(record.encode(owner, &fields))
    }

    fn key(&mut self, input: &[u8]) -> Option<Vec<u8>> {
        let original = Tree::parse(&der_of(input)?)?;
        let others: Vec<_> = original.leaves().iter().map(|leaf| &leaf.bytes[..]).collect();
        let mut tree = original.clone();
        for _ in 0..=self.below(4) / 3 {
            self.change(&mut tree, &others);
        }
        Some(tree.encode())
    }

    /// Drops or repeats a child, or goes down to a leaf. Every leaf is as likely as any other.
    fn change(&mut self, tree: &mut Tree, others: &[&[u8]]) {
        let children = &mut tree.children;
        if children.is_empty() {
            return self.change_bytes(&mut tree.bytes, others);
        }
        let owners: Vec<_> =
            (0..children.len()).flat_map(|at| vec![at; children[at].leaves().len()]).collect();
        let at = owners[self.below(owners.len())];
        match self.below(24) {
            0 => drop(children.remove(at)),
            1 => children.insert(at, children[at].clone()),
            _ => self.change(&mut children[at], others),
        }
    }

    /// Numbers fail at 0, at 1 and at each other's values, such as p = n.
    fn change_bytes(&mut self, bytes: &mut Vec<u8>, others: &[&[u8]]) {
        let (length, other) = (bytes.len(), others[self.below(others.len())]);
        let padded = |value: &[u8]| [&vec![0; length.saturating_sub(value.len())], value].concat();
        let small = [self.below(4) as u8];
        match self.below(12) {
            0 => *bytes = other.to_vec(),
            1 => *bytes = padded(other),
            2 => *bytes = small[..self.below(2)].to_vec(),
            3 => *bytes = padded(&small),
            4 => bytes.fill(255),
            choice => {
                let room = (length + if choice < 8 { 80 } else { 0 }).max(1);
                bytes.resize(room, 0);
                let length = fuzzer_mutate(bytes, length.max(1), room);
                bytes.truncate(length);
            }
        }
    }
}
