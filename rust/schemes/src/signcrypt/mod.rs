//! SEG signcryption: a Schnorr or qDSA signature whose nonce also agrees a key with each recipient.
//!
//! docs/signcrypt.md has the departures from the thesis, and docs/formats.md the equations.

pub mod joint;
mod key;
mod open;
mod seal;
pub mod signature;
mod suite;

pub use key::{PrivateKey, PublicKey, Role};
pub use open::{Opened, open};
pub use seal::{Draft, Mode, finish, slots};
