//! Decoded keys and their tables, found by their encoding. The least recently used go first.

use std::any::Any;
use std::cell::RefCell;
use std::hint::black_box;
use std::rc::Rc;

use wasm_bindgen::prelude::wasm_bindgen;
use zeroize::Zeroize;

use crate::Result;

const MAX_KEYS: usize = 256;
const MAX_BYTES: usize = 32 << 20;

pub trait Cached: Any + Sized {
    fn decode(der: &[u8]) -> trapdoor_schemes::Result<Self>;
    /// About how much memory the key can come to take.
    fn footprint(&self) -> usize;
}

/// Implements [`Cached`] for types with inherent methods of the same names.
macro_rules! cached {
    ($($key:ty),*) => {$(
        impl crate::cache::Cached for $key {
            fn decode(der: &[u8]) -> trapdoor_schemes::Result<Self> {
                Self::decode(der)
            }
            fn footprint(&self) -> usize {
                self.footprint()
            }
        }
    )*};
}
pub(crate) use cached;

struct Entry {
    der: Vec<u8>,
    key: Rc<dyn Any>,
    bytes: usize,
}

thread_local! {
    /// The most recently used entry is the last.
    static ENTRIES: RefCell<Vec<Entry>> = const { RefCell::new(Vec::new()) };
}

pub fn load<K: Cached>(der: &[u8]) -> Result<Rc<K>> {
    if let Some(key) = touch(der, |key| key.is::<K>()).and_then(|key| key.downcast().ok()) {
        return Ok(key);
    }
    let key = Rc::new(K::decode(der)?);
    insert(Entry { der: der.to_vec(), key: key.clone(), bytes: der.len() + key.footprint() });
    Ok(key)
}

fn touch(der: &[u8], has_type: fn(&dyn Any) -> bool) -> Option<Rc<dyn Any>> {
    ENTRIES.with_borrow_mut(|entries| {
        let index =
            entries.iter().rposition(|entry| has_type(&*entry.key) && equal(&entry.der, der))?;
        entries[index..].rotate_left(1);
        entries.last().map(|entry| entry.key.clone())
    })
}

fn insert(entry: Entry) {
    ENTRIES.with_borrow_mut(|entries| {
        entries.push(entry);
        let mut bytes: usize = entries.iter().map(|entry| entry.bytes).sum();
        while entries.len() > MAX_KEYS || (bytes > MAX_BYTES && entries.len() > 1) {
            bytes -= entries.remove(0).bytes;
        }
    });
}

/// Reads every byte, so that it reveals only whether two keys are the same.
fn equal(a: &[u8], b: &[u8]) -> bool {
    a.len() == b.len()
        && black_box(a.iter().zip(b).fold(0, |difference, (x, y)| difference | (x ^ y))) == 0
}

/// Drops a key, which wipes it, and wipes the stack that earlier calls used.
#[wasm_bindgen]
pub fn forget_key(der: &[u8]) {
    ENTRIES.with_borrow_mut(|entries| entries.retain(|entry| !equal(&entry.der, der)));
    black_box(&mut [0u64; 8192]).zeroize();
}

#[cfg(test)]
mod tests {
    use super::*;

    /// A key whose footprint in MiB is its first byte.
    struct Fake(usize);

    impl Cached for Fake {
        fn decode(der: &[u8]) -> trapdoor_schemes::Result<Self> {
            Ok(Self(usize::from(der[0]) << 20))
        }
        fn footprint(&self) -> usize {
            self.0
        }
    }

    fn fake(der: &[u8]) -> Rc<Fake> {
        load(der).ok().unwrap()
    }

    #[test]
    fn keeps_the_key_in_use_and_stays_within_both_caps() {
        let kept = fake(&[0]);
        for (size, cap) in [(0, MAX_KEYS), (3, 11)] {
            for serial in 0..1000u16 {
                fake(&[size, serial as u8, (serial >> 8) as u8]);
                assert!(Rc::ptr_eq(&kept, &fake(&[0])));
            }
            assert_eq!(ENTRIES.with_borrow(Vec::len), cap);
        }
        forget_key(&[0]);
        assert_eq!(Rc::strong_count(&kept), 1);
    }
}
