//! What a shared key publishes about its trustees.

use core::cell::OnceCell;

use crypto_bigint::Resize;
use trapdoor_math::{ConcatenatingMul, SplitBase, Uint};

use crate::paillier::{PublicKey, Ring, Variant};
use crate::{Code, Result};

const MAX_TRUSTEES: usize = 100;

pub struct Trustees {
    /// k.
    pub threshold: usize,
    /// What an election's key is for. It is empty for other keys.
    pub purpose: Vec<u8>,
    pub(super) v: Uint,
    /// Each v^(D s_i), from i = 1.
    pub(super) keys: Vec<Uint>,
    pub(super) v_table: OnceCell<SplitBase>,
}

impl Trustees {
    pub fn check(count: usize, threshold: usize) -> Result<()> {
        Code::LimitExceeded
            .require((1..=MAX_TRUSTEES).contains(&count), "There are from 1 to 100 trustees.")?;
        Code::InvalidArgument.require(
            (1..=count).contains(&threshold),
            "The threshold is from 1 to the number of trustees.",
        )
    }

    pub(in crate::paillier) fn decode(
        ring: &Ring,
        variant: Variant,
        fields: &[&[u8]],
    ) -> Result<Self> {
        let invalid =
            || variant.kind(false).invalid("its trustees' keys are not units, or are missing");
        let &[purpose, &[threshold], ref numbers @ ..] = fields else { return Err(invalid()) };
        Self::check(numbers.len().saturating_sub(1), threshold.into())?;
        let mut keys = numbers
            .iter()
            .map(|bytes| ring.cipher.decode(bytes))
            .collect::<Option<Vec<_>>>()
            .ok_or_else(invalid)?;
        // Under a v of order 1 or 2, a part's proof would show nothing.
        let order_test = ring.cipher.mul(&keys[0], &keys[0]).wrapping_sub(Uint::one());
        if !ring.base.is_unit(&ring.cipher.product(&keys).concatenating_mul(order_test))
            || purpose.is_empty() == (variant == Variant::Election)
        {
            return Err(invalid());
        }
        Ok(Self {
            threshold: threshold.into(),
            purpose: purpose.to_vec(),
            v: keys.remove(0),
            keys,
            v_table: OnceCell::new(),
        })
    }

    pub(super) fn of(key: &PublicKey) -> Result<&Self> {
        key.trustees.as_ref().ok_or_else(|| Code::InvalidKey.error("This key has no trustees."))
    }

    /// l.
    pub fn count(&self) -> usize {
        self.keys.len()
    }

    /// v_i, for a trustee counted from 1.
    pub(super) fn key(&self, trustee: u8) -> Option<&Uint> {
        self.keys.get(usize::from(trustee).checked_sub(1)?)
    }

    /// The length of a proof's mask: 128 bits more than e D s_i can have.
    pub(super) fn mask_bits(&self, ring: &Ring) -> u32 {
        ring.cipher.bits() + factorial(self.count()).bit_width() + 384
    }
}

pub(super) fn factorial(count: usize) -> Uint {
    product_vartime(1..=count as u64)
}

pub(super) fn product_vartime(factors: impl Iterator<Item = u64>) -> Uint {
    factors.fold(Uint::one(), |product, factor| {
        let product = product.concatenating_mul(Uint::from(factor));
        let bits = product.bit_width_vartime();
        product.resize_unchecked(bits)
    })
}
