//! The five numbers of a row or of a result.

use trapdoor_math::{Modulo, Uint};

use super::Dataset;

#[derive(Clone)]
pub struct Item {
    pub c: Uint,
    pub a: Uint,
    pub b: Uint,
    pub s: Uint,
    pub x: Uint,
}

impl Dataset<'_> {
    fn ranges(&self) -> [&Modulo; 5] {
        [
            &self.key.ring.cipher,
            &self.exponent,
            &self.key.ring.base,
            &self.exponent,
            &self.key.signing,
        ]
    }

    /// C, a, b, s and x laid end to end, each as long as its bound.
    pub fn encode(&self, item: &Item) -> Vec<u8> {
        self.ranges()
            .iter()
            .zip([&item.c, &item.a, &item.b, &item.s, &item.x])
            .flat_map(|(range, value)| range.encode(value))
            .collect()
    }

    /// `None` unless every number is below its bound.
    pub fn decode(&self, mut bytes: &[u8]) -> Option<Item> {
        let [c, a, b, s, x] =
            self.ranges().map(|range| range.decode(bytes.split_off(..range.byte_length())?));
        bytes.is_empty().then_some(Item { c: c?, a: a?, b: b?, s: s?, x: x? })
    }
}
