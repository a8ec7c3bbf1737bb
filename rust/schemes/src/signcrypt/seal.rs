//! Signcryption in three steps, so that workers can share the recipients: draft, slots and finish.

use std::collections::BinaryHeap;

use rand_core::CryptoRng;
use trapdoor_aead::kmac::Output;
use trapdoor_math::group::Scalar;

use super::signature::{Claim, Origin};
use super::suite::{PREFIX_BYTES, Suite};
use super::{PrivateKey, PublicKey, Role};
use crate::Result;

pub(super) const MAGIC: &[u8; 4] = b"TDSC";
pub(super) const HINT_BYTES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Single = 1,
    Broadcast = 2,
    Joint = 3,
}

/// A signed and masked message that has no recipients yet.
pub struct Draft {
    /// The box's head (its prefix and R), z and r. It gives away the sender's private key.
    pub secrets: Vec<u8>,
    /// mu: the message and the sender, masked.
    pub body: Vec<u8>,
}

/// [`Draft::secrets`], read.
pub(super) struct Secrets<'a> {
    pub head: &'a [u8],
    pub z: &'a [u8],
    pub r: Scalar,
}

impl<'a> Secrets<'a> {
    pub fn read(suite: &Suite, secrets: &'a [u8]) -> Self {
        let (head, rest) = secrets.split_at(PREFIX_BYTES + suite.width());
        let (z, r) = rest.split_at(suite.width());
        Self { head, z, r: suite.scalars().reduce(r) }
    }
}

impl Draft {
    /// `recipients` is any encoding of them. Only the nonce depends on it.
    pub fn new(
        key: &PrivateKey,
        mode: Mode,
        recipients: &[u8],
        message: &[u8],
        label: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> Result<Self> {
        let PublicKey { suite, bytes: signer, .. } = &key.public;
        key.public.require(suite, Role::Single)?;
        let r = key.nonce("signcrypt nonce", &[&[mode as u8], recipients, label, message], rng);
        let commitment = &suite.multiple(suite.points.generator(), &r);
        let claim = Claim { suite, origin: Origin::Detached, commitment, signer, label, message };
        let z = claim.respond(key, &r);
        let head = [&suite.prefix(MAGIC, mode as u8)[..], commitment].concat();
        let body = body_mask(suite, &head, &z).mask(&[message, signer]);
        Ok(Self { secrets: [&head[..], &z, &suite.scalars().encode(&r)].concat(), body })
    }
}

/// F. The head holds the version and the mode, so no part of a box serves in another mode.
pub(super) fn body_mask(suite: &Suite, head: &[u8], z: &[u8]) -> Output {
    suite.hash("body", z, &[head])
}

/// G: a slot's hint, and then `z` with its mask put on or taken off.
pub(super) fn slot(
    suite: &Suite,
    head: &[u8],
    recipient: &[u8],
    shared: &[u8],
    z: &[u8],
) -> Vec<u8> {
    suite.hash("slot", shared, &[head, recipient]).mask(&[&[0; HINT_BYTES], z])
}

pub(super) fn tag(suite: &Suite, z: &[u8], before: &[u8]) -> Vec<u8> {
    suite.digest("tag", z, &[before])
}

/// The slots of some of a draft's recipients, end to end, for one multiplication each.
pub fn slots(sender: &PublicKey, secrets: &[u8], recipients: &[&PublicKey]) -> Result<Vec<u8>> {
    let suite = &sender.suite;
    let Secrets { head, z, r } = Secrets::read(suite, secrets);
    let (multiplier, mut terms) = (suite.times_cofactor(&r), Vec::new());
    for recipient in recipients {
        recipient.require(suite, Role::Single)?;
        terms.push((&recipient.point, &multiplier));
    }
    let (shared, mut slots) = (suite.points.encode(&suite.points.multiples(&terms)), Vec::new());
    for (recipient, shared) in recipients.iter().zip(shared.chunks(suite.width())) {
        slots.extend_from_slice(&slot(suite, head, &recipient.bytes, shared, z));
    }
    Ok(slots)
}

/// The box, from every recipient's slot in any order.
pub fn finish(sender: &PublicKey, secrets: &[u8], slots: &[u8], body: &[u8]) -> Vec<u8> {
    let suite = &sender.suite;
    let Secrets { head, z, .. } = Secrets::read(suite, secrets);
    if head[PREFIX_BYTES - 1] == Mode::Single as u8 {
        return [head, &slots[HINT_BYTES..], body].concat();
    }
    let slots = sorted_vartime(slots.chunks(HINT_BYTES + suite.width()).collect());
    let count = (slots.len() as u32).to_be_bytes();
    let mut sealed = [head, &count, &slots.concat(), body].concat();
    sealed.extend_from_slice(&tag(suite, z, &sealed));
    sealed
}

/// Without repeats. Heapsort takes the least code.
pub(super) fn sorted_vartime(items: Vec<&[u8]>) -> Vec<&[u8]> {
    let mut items = BinaryHeap::from(items).into_sorted_vec();
    items.dedup();
    items
}
