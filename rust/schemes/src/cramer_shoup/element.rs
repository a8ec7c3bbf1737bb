//! The papers' form, whose message is one group element, and bytes as elements modulo a prime.

use crypto_bigint::{Choice, CtEq, CtSelect};
use rand_core::CryptoRng;
use trapdoor_math::declassify;
use trapdoor_math::group::{Element, Ffdhe};

use super::private_key::outside_group;
use super::variant::Mask;
use super::{PrivateKey, PublicKey};
use crate::{Code, Error, Result};

/// Magic and version.
const PREFIX: &[u8; 5] = b"TDCS\x01";

pub fn encrypt(
    key: &PublicKey,
    element: &[u8],
    label: &[u8],
    rng: &mut dyn CryptoRng,
) -> Result<Vec<u8>> {
    let (sent, _) = key.encrypt(Some(&decode(key, element)?), label, rng);
    Ok([&PREFIX[..], &sent].concat())
}

pub fn decrypt(key: &PrivateKey, ciphertext: &[u8], label: &[u8]) -> Result<Vec<u8>> {
    let (group, length) = (key.public.group, key.public.group.element_bytes());
    let Some([version, sent @ ..]) = ciphertext.strip_prefix(&PREFIX[..4]) else {
        return Err(Code::InvalidCiphertext.error(
            "This is not the result of encryptElement. Pass the bytes that it returned; what \
             encrypt returns goes to decrypt.",
        ));
    };
    if *version != PREFIX[4] {
        return Err(Error::unsupported_version("ciphertext", (*version).into()));
    }
    Code::InvalidCiphertext.require(
        sent.len() == 4 * length,
        "The ciphertext is cut off or extended, or was made for a key in another group.",
    )?;
    let e = group.decode_vartime(&sent[2 * length..][..length]).ok_or_else(outside_group)?;
    Ok(group.encode(&[group.add(&e, &key.unmask(sent, label, Mask::Inverse)?)]))
}

pub fn random(key: &PublicKey, rng: &mut dyn CryptoRng) -> Vec<u8> {
    let (group, scalars) = (key.group, key.group.scalars());
    group.encode(&group.multiples(&[(group.generator(), &scalars.random(rng, scalars.bits))]))
}

/// The element for the number whose bytes are 1 and then `data`.
pub fn embed(key: &PublicKey, data: &[u8]) -> Result<Vec<u8>> {
    let (group, most) = (modular(key)?, key.group.element_bytes() - 1);
    let Some(zeros) = most.checked_sub(data.len()) else {
        return Err(Code::LimitExceeded.error(format!(
            "An element of this group holds at most {most} bytes. Use encrypt for more."
        )));
    };
    Ok(key.group.encode(&[group.embed(&[&vec![0; zeros][..], &[1], data].concat())]))
}

pub fn extract(key: &PublicKey, element: &[u8]) -> Result<Vec<u8>> {
    let mut number = modular(key)?.extract(&decode(key, element)?);
    let (mut start, mut is_marked) = (0u32, Choice::FALSE);
    for (index, byte) in number.iter().enumerate().rev() {
        let is_zero = byte.ct_eq(&0);
        start = (index as u32 + 1).ct_select(&start, is_zero);
        is_marked = byte.ct_eq(&1).ct_select(&is_marked, is_zero);
    }
    // The caller has the element, and the result shows its own length.
    Code::InvalidArgument
        .require(declassify(is_marked), "This element was not made by bytesToElement.")?;
    Ok(number.split_off(start as usize))
}

fn decode(key: &PublicKey, element: &[u8]) -> Result<Element> {
    key.group.decode(element).ok_or_else(|| {
        Code::InvalidArgument.error(
            "These bytes are not an element of the key's group. Elements come from randomElement \
             and bytesToElement; for any other data, use encrypt.",
        )
    })
}

fn modular(key: &PublicKey) -> Result<&'static Ffdhe> {
    key.group.modular().ok_or_else(|| {
        Code::InvalidArgument
            .error("Only the ffdhe groups hold bytes in an element. On a curve, use encrypt.")
    })
}
