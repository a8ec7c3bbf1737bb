//! Keys as bytes and as text: our own container, PEM as people paste it, and naming other keys.

mod container;
mod identify;
mod text;

pub use container::{Kind, field, fingerprint, to_pem};
pub use text::{from_base64url, to_base64url};
