//! ChaCha20's block function on SIMD128, four blocks at a time. RustCrypto has none for WebAssembly.

use core::arch::wasm32::*;
use core::array::from_fn;

use chacha20::cipher::consts::{U1, U12, U32, U64};
use chacha20::cipher::{
    Block, BlockSizeUser, InOutBuf, Iv, IvSizeUser, Key, KeyIvInit, KeySizeUser, ParBlocksSizeUser,
    StreamCipherBackend, StreamCipherClosure, StreamCipherCore, StreamCipherCoreWrapper,
    StreamCipherSeekCore,
};

pub type ChaCha20 = StreamCipherCoreWrapper<State>;

/// Constants, key, block counter and nonce.
pub struct State([u32; 16]);

const COUNTER: usize = 12;

impl State {
    /// XORs the next four blocks into `blocks`. Vector i holds word i of each of them.
    #[inline(never)]
    fn four_blocks(&self, blocks: &mut [Block<Self>; 4]) {
        let start = |word: usize| match word {
            COUNTER => u32x4_add(u32x4_splat(self.0[word]), u32x4(0, 1, 2, 3)),
            _ => u32x4_splat(self.0[word]),
        };
        let mut x: [v128; 16] = from_fn(start);
        for _ in 0..10 {
            for column in 0..4 {
                quarter_round(&mut x, [column, 4 + column, 8 + column, 12 + column]);
            }
            for first in 0..4 {
                quarter_round(
                    &mut x,
                    [first, 4 + (first + 1) % 4, 8 + (first + 2) % 4, 12 + (first + 3) % 4],
                );
            }
        }
        for row in 0..4 {
            let words = from_fn(|index| u32x4_add(x[4 * row + index], start(4 * row + index)));
            for (block, vector) in blocks.iter_mut().zip(transpose(words)) {
                let halves = block[16 * row..][..16].as_chunks_mut().0;
                let data = u64x2(u64::from_le_bytes(halves[0]), u64::from_le_bytes(halves[1]));
                let mixed = v128_xor(data, vector);
                halves[0] = u64x2_extract_lane::<0>(mixed).to_le_bytes();
                halves[1] = u64x2_extract_lane::<1>(mixed).to_le_bytes();
            }
        }
    }
}

#[inline(always)]
fn quarter_round(x: &mut [v128; 16], [a, b, c, d]: [usize; 4]) {
    let mut mix = |sum: usize, addend: usize, target: usize, bits: u32| {
        x[sum] = u32x4_add(x[sum], x[addend]);
        let mixed = v128_xor(x[target], x[sum]);
        x[target] = v128_or(u32x4_shl(mixed, bits), u32x4_shr(mixed, 32 - bits));
    };
    mix(a, b, d, 16);
    mix(c, d, b, 12);
    mix(a, b, d, 8);
    mix(c, d, b, 7);
}

#[inline(always)]
fn transpose([a, b, c, d]: [v128; 4]) -> [v128; 4] {
    let (ab_low, ab_high) = (u32x4_shuffle::<0, 4, 1, 5>(a, b), u32x4_shuffle::<2, 6, 3, 7>(a, b));
    let (cd_low, cd_high) = (u32x4_shuffle::<0, 4, 1, 5>(c, d), u32x4_shuffle::<2, 6, 3, 7>(c, d));
    [
        u64x2_shuffle::<0, 2>(ab_low, cd_low),
        u64x2_shuffle::<1, 3>(ab_low, cd_low),
        u64x2_shuffle::<0, 2>(ab_high, cd_high),
        u64x2_shuffle::<1, 3>(ab_high, cd_high),
    ]
}

impl KeySizeUser for State {
    type KeySize = U32;
}

impl IvSizeUser for State {
    type IvSize = U12;
}

impl BlockSizeUser for State {
    type BlockSize = U64;
}

impl ParBlocksSizeUser for State {
    type ParBlocksSize = U1;
}

impl KeyIvInit for State {
    fn new(key: &Key<Self>, nonce: &Iv<Self>) -> Self {
        let bytes = [&b"expand 32-byte k"[..], key, &[0; 4], nonce].concat();
        Self(from_fn(|word| u32::from_le_bytes(bytes.as_chunks().0[word])))
    }
}

impl StreamCipherBackend for State {
    fn gen_ks_block(&mut self, block: &mut Block<Self>) {
        let mut four = Default::default();
        self.four_blocks(&mut four);
        *block = four[0];
        self.0[COUNTER] += 1;
    }
}

impl StreamCipherCore for State {
    fn remaining_blocks(&self) -> Option<usize> {
        Some((u32::MAX - self.0[COUNTER]) as usize)
    }

    fn process_with_backend(&mut self, closure: impl StreamCipherClosure<BlockSize = U64>) {
        closure.call(self);
    }

    /// The bulk of a message. The provided method would XOR it a byte at a time.
    fn apply_keystream_blocks_inout(&mut self, blocks: InOutBuf<'_, '_, Block<Self>>) {
        let (fours, rest) = blocks.into_out_with_copied_in().as_chunks_mut();
        for four in fours {
            self.four_blocks(four);
            self.0[COUNTER] += 4;
        }
        self.apply_keystream_blocks(rest);
    }
}

impl StreamCipherSeekCore for State {
    type Counter = u32;

    fn get_block_pos(&self) -> u32 {
        self.0[COUNTER]
    }

    fn set_block_pos(&mut self, position: u32) {
        self.0[COUNTER] = position;
    }
}
