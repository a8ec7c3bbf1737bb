//! k-of-l decryption with a trusted dealer, after Shoup and Damgård-Jurik. D stands for l!.

mod combine;
mod dealer;
mod part;
mod share;
mod trustees;

pub use dealer::deal;
pub use share::Share;
pub use trustees::Trustees;
