//! Keys as bytes and as text: our own container, PEM as people paste it, and naming other keys.

mod container;
mod identify;
mod text;

pub use container::{Kind, fingerprint, to_pem};
