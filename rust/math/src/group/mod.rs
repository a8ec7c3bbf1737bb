//! Groups of prime order, written additively, behind one trait.
//!
//! The trait is used through `dyn`, so that a scheme is compiled once and not once per group.

mod curve;
mod e521;
mod element;
mod ffdhe;
mod jacobi;
mod ristretto;
mod scalar;

use core::cell::OnceCell;

use crypto_bigint::Choice;
pub use e521::Kummer;
pub use element::Element;
pub use ffdhe::Ffdhe;
pub use scalar::{Scalar, Scalars};

use crate::declassify;

/// An element times a scalar.
pub type Term<'a> = (&'a Element, &'a Scalar);

/// What a group has in common with a Kummer line, which has multiples but no sums.
pub trait Points {
    fn scalars(&self) -> &Scalars;

    fn generator(&self) -> &Element;

    /// The length of every encoding.
    fn element_bytes(&self) -> usize {
        self.scalars().bytes
    }

    /// About how much memory an element in repeated use comes to take.
    fn table_bytes(&self) -> usize;

    /// An element, and whether the bytes are the canonical encoding of a member of the group of prime
    /// order. If not, the element is meaningless but safe to compute with. Requires an encoding's length.
    fn decode_secret(&self, bytes: &[u8]) -> (Element, Choice);

    /// [`Self::decode_secret`] for bytes of any length. Leaks the verdict.
    fn decode(&self, bytes: &[u8]) -> Option<Element> {
        let (element, is_member) =
            (bytes.len() == self.element_bytes()).then(|| self.decode_secret(bytes))?;
        // Callers are told whether the bytes are an element.
        declassify(is_member).then_some(element)
    }

    /// [`Self::decode`] for public bytes.
    fn decode_vartime(&self, bytes: &[u8]) -> Option<Element> {
        self.decode(bytes)
    }

    /// The encodings, end to end. Several at once can cost less than each alone.
    fn encode(&self, elements: &[Element]) -> Vec<u8>;

    fn is_identity(&self, element: &Element) -> Choice;

    /// The value of each term.
    fn multiples(&self, terms: &[Term]) -> Vec<Element>;

    /// Whether the two terms add up to `sum`. On a Kummer line, each sign is free.
    fn is_sum(&self, sum: &Element, terms: [Term; 2]) -> Choice;
}

pub trait Group: Points {
    /// The sum of each row's terms. Rows that are asked for together can share work.
    fn sums(&self, rows: &[&[Term]]) -> Vec<Element>;

    fn add(&self, a: &Element, b: &Element) -> Element;

    fn equal(&self, a: &Element, b: &Element) -> Choice;

    /// The group as integers modulo a prime, if it is that.
    fn modular(&self) -> Option<&Ffdhe> {
        None
    }
}

/// The methods of [`Points`] that follow from those of [`Group`].
macro_rules! points_from_sums {
    () => {
        fn multiples(&self, terms: &[Term]) -> Vec<Element> {
            self.sums(&terms.chunks(1).collect::<Vec<_>>())
        }

        fn is_sum(&self, sum: &Element, terms: [Term; 2]) -> Choice {
            self.equal(sum, &self.sums(&[&terms])[0])
        }
    };
}
use points_from_sums;

pub const NAMES: [&str; 5] = ["ristretto255", "e521", "ffdhe2048", "ffdhe3072", "ffdhe4096"];

thread_local! {
    static GROUPS: [OnceCell<&'static dyn Group>; 5] = const { [const { OnceCell::new() }; 5] };
    static KUMMER: OnceCell<&'static Kummer> = const { OnceCell::new() };
}

/// One of [`NAMES`]. A thread makes each group once and keeps it, with its generator's table.
pub fn named(name: &[u8]) -> Option<&'static dyn Group> {
    let index = NAMES.iter().position(|known| known.as_bytes() == name)?;
    let make = || -> Box<dyn Group> {
        match index {
            0 => Box::new(ristretto::Ristretto::new()),
            1 => Box::new(e521::Edwards::new()),
            _ => Box::new(Ffdhe::new(1024 * index as u32)),
        }
    };
    Some(GROUPS.with(|groups| *groups[index].get_or_init(|| Box::leak(make()))))
}

/// The Kummer line of E-521.
pub fn kummer() -> &'static Kummer {
    KUMMER.with(|line| *line.get_or_init(|| Box::leak(Box::new(Kummer::new()))))
}
