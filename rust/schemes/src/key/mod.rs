//! Keys as bytes and as text: our own container, PEM as people paste it, and naming other keys.

pub(crate) mod asn1;
mod container;
mod identify;
pub(crate) mod text;
mod wrapped;

pub use container::{Kind, field, fingerprint, to_pem};
pub use text::{from_base64url, to_base64url};
pub(crate) use wrapped::Wrapped;
