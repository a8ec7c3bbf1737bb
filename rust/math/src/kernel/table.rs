//! A table of residues that is read and written at a secret index in each lane, by touching all of it.

use core::hint::black_box;

use super::lanes::{Lanes, Mask};

/// Limbs that one pass over the entries gathers in registers. The usual lengths nearly fill such groups.
const GROUP: usize = 7;

pub struct Table {
    entries: usize,
    /// The first group of limbs of every entry, then the second group of every entry, and so on.
    groups: Vec<[Lanes; GROUP]>,
}

impl Table {
    pub const MAX_INDEX_BITS: u32 = 6;

    pub fn new<'a>(entries: impl ExactSizeIterator<Item = &'a [Lanes]>, limb_count: usize) -> Self {
        let count = entries.len();
        assert!(count <= 1 << Self::MAX_INDEX_BITS);
        let mut groups = vec![[Lanes::zero(); GROUP]; count * limb_count.div_ceil(GROUP)];
        for (index, entry) in entries.enumerate() {
            for (group, limbs) in groups[index..].iter_mut().step_by(count).zip(entry.chunks(GROUP))
            {
                group[..limbs.len()].copy_from_slice(limbs);
            }
        }
        Self { entries: count, groups }
    }

    /// Room for what [`Self::select`] writes: an entry, and zeros up to a whole group.
    pub fn buffer(limb_count: usize) -> Vec<Lanes> {
        vec![Lanes::zero(); limb_count.next_multiple_of(GROUP)]
    }

    #[inline(never)]
    pub fn select(&self, indices: [u32; 2], buffer: &mut [Lanes]) {
        let masks: [Mask; 1 << Self::MAX_INDEX_BITS] = Mask::one_hot(indices);
        // The barrier stops the compiler from seeing that one mask is set, and branching to it.
        let masks = black_box(&masks);
        for (out, entries) in
            buffer.as_chunks_mut().0.iter_mut().zip(self.groups.chunks_exact(self.entries))
        {
            let mut chosen = [Lanes::zero(); GROUP];
            for (entry, &mask) in entries.iter().zip(masks) {
                for index in 0..GROUP {
                    chosen[index] = chosen[index].xor_masked(entry[index], mask);
                }
            }
            *out = chosen;
        }
    }

    /// Replaces the entries that `old` was selected from by `new`. Both are whole buffers.
    #[inline(never)]
    pub fn replace(&mut self, indices: [u32; 2], old: &[Lanes], new: &[Lanes]) {
        let masks: [Mask; 1 << Self::MAX_INDEX_BITS] = Mask::one_hot(indices);
        let masks = black_box(&masks);
        let changes = old.as_chunks::<GROUP>().0.iter().zip(new.as_chunks::<GROUP>().0);
        for ((old, new), entries) in changes.zip(self.groups.chunks_exact_mut(self.entries)) {
            let change: [Lanes; GROUP] = core::array::from_fn(|index| old[index].xor(new[index]));
            for (entry, &mask) in entries.iter_mut().zip(masks) {
                for index in 0..GROUP {
                    entry[index] = entry[index].xor_masked(change[index], mask);
                }
            }
        }
    }
}
