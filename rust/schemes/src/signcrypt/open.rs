//! Opening a box. Every check that depends on a secret goes into one verdict.

use crypto_bigint::{Choice, CtEq, CtSelect};
use trapdoor_math::declassify;
use trapdoor_math::group::Element;

use super::key::encode_public;
use super::seal::{HINT_BYTES, MAGIC, Mode, body_mask, slot, tag};
use super::signature::{Claim, Origin};
use super::suite::{DIGEST_BYTES, PREFIX_BYTES, Suite};
use super::{PrivateKey, PublicKey, Role};
use crate::{Code, Error, Result};

pub struct Opened {
    pub message: Vec<u8>,
    pub signature: Vec<u8>,
    /// The sender's public key, unless the caller named it.
    pub sender: Vec<u8>,
}

/// A box, cut into its parts. All that anyone could check of it has been checked.
pub(super) struct Parts<'a> {
    pub mode: Mode,
    /// The prefix and R.
    pub head: &'a [u8],
    pub commitment: Element,
    /// One masked z, or in a broadcast every slot.
    pub slots: &'a [u8],
    pub body: &'a [u8],
    /// What follows the body: a broadcast's tag or a joint box's proof.
    pub tail: &'a [u8],
    /// Everything before the tail.
    pub front: &'a [u8],
}

impl<'a> Parts<'a> {
    pub fn read(suite: &Suite, sealed: &'a [u8]) -> Result<Self> {
        let invalid = |message| Code::InvalidCiphertext.error(message);
        let (mode, rest) = suite.strip_prefix(MAGIC, "box", sealed)?.ok_or_else(|| {
            invalid(match sealed.starts_with(MAGIC) {
                true => "The box is cut off, or was made for a key of another suite.",
                false => {
                    "This is not a signcrypted box. Pass the bytes that signcrypt returned; if \
                          they were stored as base64 or hex, decode them first."
                }
            })
        })?;
        let width = suite.width();
        let parts = || {
            let (commitment, rest) = rest.split_at_checked(width)?;
            let (mode, slots_length, rest, tail_length) = match mode {
                1 => (Mode::Single, width, rest, 0),
                2 => {
                    let (count, rest) = rest.split_first_chunk()?;
                    let length =
                        (u32::from_be_bytes(*count) as usize).checked_mul(HINT_BYTES + width)?;
                    (Mode::Broadcast, length, rest, DIGEST_BYTES)
                }
                3 => (Mode::Joint, width, rest, 2 * width),
                _ => return None,
            };
            let (slots, rest) = rest.split_at_checked(slots_length)?;
            let body = &rest[..rest.len().checked_sub(tail_length + width)? + width];
            let (front, tail) = sealed.split_at(sealed.len() - tail_length);
            let is_sorted = mode != Mode::Broadcast
                || slots
                    .chunks(HINT_BYTES + width)
                    .is_sorted_by(|a, b| a[..HINT_BYTES] < b[..HINT_BYTES]);
            let commitment = suite.point(commitment).filter(|_| is_sorted)?;
            Some(Self {
                mode,
                head: &sealed[..PREFIX_BYTES + width],
                commitment,
                slots,
                body,
                tail,
                front,
            })
        };
        parts().ok_or_else(|| invalid("The box is cut off or damaged."))
    }

    /// Unmasks and verifies the message. `is_valid` carries the caller's checks so far.
    pub fn release(
        &self,
        suite: &Suite,
        z: &[u8],
        from: Option<&PublicKey>,
        label: &[u8],
        mut is_valid: Choice,
    ) -> Result<Opened> {
        let mut message = body_mask(suite, self.head, z).mask(&[self.body]);
        let signer = &message.split_off(message.len() - suite.width());
        let point = match from {
            // That key was validated when it was decoded.
            Some(key) => {
                key.require(suite, Role::Single)?;
                is_valid &= signer[..].ct_eq(&key.bytes);
                key.point.clone()
            }
            // Stopping at a bad point would tell whoever edits the box about the sender's key.
            None => {
                let (point, is_member) = suite.points.decode_secret(signer);
                is_valid &= is_member & !suite.points.is_identity(&point);
                point
            }
        };
        let commitment = &self.head[PREFIX_BYTES..];
        let claim =
            Claim { suite, origin: Origin::Detached, commitment, signer, label, message: &message };
        // The one verdict on the box.
        if !declassify(is_valid & claim.holds(&self.commitment, &point, z)) {
            return Err(Error::decryption_failed());
        }
        let sender =
            if from.is_some() { Vec::new() } else { encode_public(suite, Role::Single, signer) };
        Ok(Opened { signature: claim.encode(z), message, sender })
    }
}

/// Opens a single box or a broadcast. With no `from`, any sender will do.
pub fn open(
    key: &PrivateKey,
    sealed: &[u8],
    from: Option<&PublicKey>,
    label: &[u8],
) -> Result<Opened> {
    let PublicKey { suite, bytes: recipient, .. } = &key.public;
    key.public.require(suite, Role::Single)?;
    let parts = Parts::read(suite, sealed)?;
    Code::InvalidCiphertext.require(
        parts.mode != Mode::Joint,
        "This box is for joint recipients. Pass their shares to signcrypt.openJointly.",
    )?;
    let shared = suite.points.multiples(&[(&parts.commitment, &suite.times_cofactor(&key.secret))]);
    let mut is_valid = !suite.points.is_identity(&shared[0]);
    let unmask = |z| slot(suite, parts.head, recipient, &suite.points.encode(&shared), z);
    let z = if parts.mode == Mode::Single {
        unmask(parts.slots).split_off(HINT_BYTES)
    } else {
        let (z, found) = find_slot(&unmask(&vec![0; suite.width()]), parts.slots);
        is_valid &= found & tag(suite, &z, parts.front)[..].ct_eq(parts.tail);
        z
    };
    parts.release(suite, &z, from, label, is_valid)
}

/// The z in the slot that has this hint and mask. It reads every slot, to hide which that is.
fn find_slot(hint_and_mask: &[u8], slots: &[u8]) -> (Vec<u8>, Choice) {
    let (hint, mask) = hint_and_mask.split_at(HINT_BYTES);
    let (mut z, mut found) = (mask.to_vec(), Choice::FALSE);
    for slot in slots.chunks(hint_and_mask.len()) {
        let is_mine = slot[..HINT_BYTES].ct_eq(hint);
        let keep = 0u8.ct_select(&u8::MAX, is_mine);
        z.iter_mut().zip(&slot[HINT_BYTES..]).for_each(|(z, byte)| *z ^= byte & keep);
        found |= is_mine;
    }
    (z, found)
}
