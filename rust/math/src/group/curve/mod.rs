//! What edwards25519 and E-521 share: their fields, their group law and multiplication by scalars.

pub mod field;
pub mod point;
pub mod product;
#[cfg(test)]
mod tests;
mod window;
