//! An empty `from` accepts any sender. An opened box is a list: signature, sender and message.

use std::rc::Rc;

use trapdoor_schemes::signcrypt::joint::Members;
use trapdoor_schemes::signcrypt::{
    self, Draft, Mode, Opened, PrivateKey, PublicKey, Role, signature,
};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::cache::{cached, load};
use crate::random::rng;
use crate::{Result, list};

cached!(PublicKey, PrivateKey);

/// A longer list would only push the keys that are in use out of the cache.
const MAX_CACHED_LIST: usize = 32;

fn role(joint: bool) -> Role {
    if joint { Role::Joint } else { Role::Single }
}

fn with_keys(
    keys: &[u8],
    may_cache: bool,
    task: &dyn Fn(&[&PublicKey]) -> Result<Vec<u8>>,
) -> Result<Vec<u8>> {
    let (encodings, mut keys) = (list::split(keys)?, Vec::new());
    for der in &encodings {
        let is_cached = may_cache && encodings.len() <= MAX_CACHED_LIST;
        keys.push(if is_cached { load(der)? } else { Rc::new(PublicKey::decode(der)?) });
    }
    task(&keys.iter().map(|key| &**key).collect::<Vec<_>>())
}

fn sender(from: &[u8]) -> Result<Option<Rc<PublicKey>>> {
    (!from.is_empty()).then(|| load(from)).transpose()
}

fn join_opened(opened: Opened) -> Vec<u8> {
    // The long item goes last, so that the list does not have to grow again.
    list::join(&[opened.signature, opened.sender, opened.message][..])
}

#[wasm_bindgen]
pub fn signcrypt_generate(suite: &str, joint: bool) -> Result<Vec<u8>> {
    Ok(PrivateKey::generate(suite, role(joint), &mut rng()?)?)
}

#[wasm_bindgen]
pub fn signcrypt_import_public(input: &[u8], joint: bool) -> Result<Vec<u8>> {
    let der = role(joint).public_kind().find(input)?;
    load::<PublicKey>(&der)?;
    Ok(der)
}

#[wasm_bindgen]
pub fn signcrypt_import_private(input: &[u8], joint: bool) -> Result<Vec<u8>> {
    let der = role(joint).private_kind().find(input)?;
    // Not through the cache: nobody could destroy a key that is refused.
    PrivateKey::decode(&der)?.verify()?;
    Ok(der)
}

#[wasm_bindgen]
pub fn signcrypt_public_half(private_key: &[u8]) -> Result<Vec<u8>> {
    Ok(load::<PrivateKey>(private_key)?.public.encode())
}

#[wasm_bindgen]
pub fn signcrypt_suite(public_key: &[u8]) -> Result<String> {
    Ok(load::<PublicKey>(public_key)?.suite_name().into())
}

#[wasm_bindgen]
pub fn signcrypt_sign(private_key: &[u8], message: &[u8], label: &[u8]) -> Result<Vec<u8>> {
    Ok(signature::sign(&*load(private_key)?, message, label, &mut rng()?)?)
}

/// 1 for a valid plain signature, 2 for a valid detached one, and otherwise 0.
#[wasm_bindgen]
pub fn signcrypt_verify(
    public_key: &[u8],
    message: &[u8],
    signed: &[u8],
    label: &[u8],
) -> Result<u8> {
    Ok(signature::verify(&*load(public_key)?, message, signed, label)?
        .map_or(0, |origin| origin as u8))
}

/// A whole box on one thread.
#[wasm_bindgen]
pub fn signcrypt_seal(
    private_key: &[u8],
    recipients: &[u8],
    broadcast: bool,
    message: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    let (key, mode) =
        (load::<PrivateKey>(private_key)?, if broadcast { Mode::Broadcast } else { Mode::Single });
    let Draft { secrets, body } = Draft::new(&key, mode, recipients, message, label, &mut rng()?)?;
    let slots =
        with_keys(recipients, true, &|keys| Ok(signcrypt::slots(&key.public, &secrets, keys)?))?;
    Ok(signcrypt::finish(&key.public, &secrets, &slots, &body))
}

/// Starts a broadcast that workers share. Returns a list: its secrets and its body.
#[wasm_bindgen]
pub fn signcrypt_draft(
    private_key: &[u8],
    recipients: &[u8],
    message: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    let draft =
        Draft::new(&*load(private_key)?, Mode::Broadcast, recipients, message, label, &mut rng()?)?;
    Ok(list::join(&[draft.secrets, draft.body][..]))
}

#[wasm_bindgen]
pub fn signcrypt_slots(sender: &[u8], secrets: &[u8], recipients: &[u8]) -> Result<Vec<u8>> {
    with_keys(recipients, false, &|keys| Ok(signcrypt::slots(&*load(sender)?, secrets, keys)?))
}

#[wasm_bindgen]
pub fn signcrypt_finish(
    sender: &[u8],
    secrets: &[u8],
    slots: &[u8],
    body: &[u8],
) -> Result<Vec<u8>> {
    Ok(signcrypt::finish(&*load(sender)?, secrets, slots, body))
}

#[wasm_bindgen]
pub fn signcrypt_open(
    private_key: &[u8],
    sealed: &[u8],
    from: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    Ok(join_opened(signcrypt::open(&*load(private_key)?, sealed, sender(from)?.as_deref(), label)?))
}

#[wasm_bindgen]
pub fn signcrypt_joint_seal(
    private_key: &[u8],
    members: &[u8],
    message: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    with_keys(members, true, &|keys| {
        Ok(Members::new(keys)?.signcrypt(&*load(private_key)?, message, label, &mut rng()?)?)
    })
}

#[wasm_bindgen]
pub fn signcrypt_joint_share(
    private_key: &[u8],
    members: &[u8],
    sealed: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    with_keys(members, true, &|keys| {
        Ok(Members::new(keys)?.share(&*load(private_key)?, sealed, label, &mut rng()?)?)
    })
}

#[wasm_bindgen]
pub fn signcrypt_joint_open(
    members: &[u8],
    sealed: &[u8],
    shares: &[u8],
    from: &[u8],
    label: &[u8],
) -> Result<Vec<u8>> {
    let (shares, from) = (list::split(shares)?, sender(from)?);
    with_keys(members, true, &|keys| {
        Ok(join_opened(Members::new(keys)?.open(sealed, &shares, from.as_deref(), label)?))
    })
}
