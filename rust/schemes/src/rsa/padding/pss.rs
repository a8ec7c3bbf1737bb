//! PSS, from RFC 8017 section 9.1. Everything here is public.

use rand_core::CryptoRng;
use trapdoor_math::integer::byte_length;

use super::random_bytes;
use crate::rsa::hash::Hash;

pub struct Pss {
    pub hash: &'static Hash,
    pub mgf1: &'static Hash,
    /// The modulus's length. A block has one bit fewer.
    pub bits: u32,
}

impl Pss {
    pub fn longest_salt(&self) -> Option<usize> {
        byte_length(self.bits - 1).checked_sub(self.hash.length + 2)
    }

    fn digest(&self, data: &[u8], salt: &[u8]) -> Vec<u8> {
        self.hash.of(&[&[0; 8], &self.hash.of(&[data]), salt])
    }

    /// The bits of a block's first byte that are in use.
    fn top_bits(&self) -> u8 {
        0xff >> (7 - (self.bits - 2) % 8)
    }

    pub fn encode(
        &self,
        data: &[u8],
        salt_length: usize,
        rng: &mut dyn CryptoRng,
    ) -> Option<Vec<u8>> {
        let zeros = self.longest_salt()?.checked_sub(salt_length)?;
        let salt = random_bytes(rng, salt_length);
        let (digest, mut body) =
            (self.digest(data, &salt), [&vec![0; zeros][..], &[1], &salt].concat());
        self.mgf1.mask(&digest, &mut body);
        body[0] &= self.top_bits();
        Some([&body[..], &digest, &[0xbc]].concat())
    }

    /// The length of the salt, if these k bytes sign `data`.
    pub fn verify_vartime(&self, data: &[u8], block: &[u8]) -> Option<usize> {
        let (spare, block) = block.split_at(block.len() - byte_length(self.bits - 1));
        let (body, rest) = block.split_at(self.longest_salt()? + 1);
        let (digest, trailer) = rest.split_at(self.hash.length);
        let framed = matches!(spare, [] | [0]) && body[0] <= self.top_bits() && trailer == [0xbc];
        let mut body = body.to_vec();
        self.mgf1.mask(digest, &mut body);
        body[0] &= self.top_bits();
        let salt = body[body.iter().position(|&byte| byte != 0)?..].strip_prefix(&[1])?;
        (framed && self.digest(data, salt) == digest).then_some(salt.len())
    }
}
