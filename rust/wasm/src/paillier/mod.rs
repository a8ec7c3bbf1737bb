//! Plaintexts and ciphertexts cross as fixed-length numbers, laid end to end where there are many.

mod arithmetic;
mod keys;
mod proof;
mod signature;
mod threshold;

use trapdoor_schemes::paillier::threshold::Share;
use trapdoor_schemes::paillier::{PrivateKey, PublicKey};

crate::cache::cached!(PublicKey, PrivateKey, Share);
