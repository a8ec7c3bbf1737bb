//! Keys in the formats of other software: PKCS#1, PKCS#8, SPKI, X.509 and JWK.

mod encrypted;
mod export;
mod import;
mod recover;

pub use export::{Export, Structure};
pub use import::{
    ImportOptions, import_private, import_private_jwk, import_public, import_public_jwk,
};

const RSA_ENCRYPTION: &[u8] = crate::key::asn1::oid!("1.2.840.113549.1.1.1");
