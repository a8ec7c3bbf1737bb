//! Cramer-Shoup encryption in four variants, over any group: hybrid, and in the papers' form.
//!
//! The variants share their public key and their encryption. Comments use the papers' notation, in
//! which the group's sums are products. docs/cramer-shoup.md has the departures from the papers.

pub mod element;
mod private_key;
mod public_key;
mod variant;

pub use private_key::PrivateKey;
pub use public_key::PublicKey;
