//! The two-lane Montgomery kernel: numbers as signed limbs held in doubles, one number per lane.
//!
//! Lengths are public and values are secret: no branch or index here depends on a limb.

mod column;
mod convert;
mod lanes;
mod limbs;
mod montgomery;
mod plan;
mod product;
mod table;
#[cfg(test)]
mod tests;

pub use lanes::{Lanes, Mask};
pub use table::Table;

/// The longest modulus: the square of a 16,384-bit key.
pub const MAX_MODULUS_BITS: u32 = 32_768;

// The block sizes are the most columns that stay in sixteen vector registers.
#[cfg(any(not(target_arch = "wasm32"), target_feature = "relaxed-simd"))]
const FUSED_BLOCK: usize = 3;
#[cfg(any(test, all(target_arch = "wasm32", not(target_feature = "relaxed-simd"))))]
const PLAIN_BLOCK: usize = 6;

#[cfg(any(not(target_arch = "wasm32"), target_feature = "relaxed-simd"))]
pub type Kernel = montgomery::Montgomery<column::Fused, FUSED_BLOCK>;
#[cfg(all(target_arch = "wasm32", not(target_feature = "relaxed-simd")))]
pub type Kernel = montgomery::Montgomery<column::Plain, PLAIN_BLOCK>;

/// Whether this build needs a fused multiply-add.
pub const NEEDS_FUSED: bool =
    cfg!(any(not(target_arch = "wasm32"), target_feature = "relaxed-simd"));

/// Whether this engine rounds the build's multiply-add only once. Relaxed SIMD leaves that open,
/// but makes it one global choice, so one test holds for every module, thread and compiler tier.
pub fn multiply_add_is_fused() -> bool {
    // (2^30 + 1)^2 - (2^60 + 2^31) is 1, but 0 if the product is rounded first.
    let x = core::hint::black_box(Lanes::splat((1u64 << 30 | 1) as f64));
    x.mul_add(x, Lanes::splat(-((1u64 << 60 | 1 << 31) as f64))).get() == [1.0; 2]
}
