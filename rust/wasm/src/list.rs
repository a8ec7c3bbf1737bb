//! Lists of byte strings, as they cross to and from JavaScript: each follows its 32-bit length.

use trapdoor_math::{Uint, integer};
use trapdoor_schemes::Code;

use crate::Result;

pub fn join(items: impl IntoIterator<Item = impl AsRef<[u8]>>) -> Vec<u8> {
    let mut list = Vec::new();
    for item in items {
        list.extend((item.as_ref().len() as u32).to_le_bytes());
        list.extend(item.as_ref());
    }
    list
}

pub fn split(mut list: &[u8]) -> Result<Vec<&[u8]>> {
    let mut items = Vec::new();
    while !list.is_empty() {
        let next = list
            .split_first_chunk()
            .and_then(|(length, rest)| rest.split_at_checked(u32::from_le_bytes(*length) as usize));
        let (item, rest) = next.ok_or_else(|| Code::InvalidArgument.error("A list is cut off."))?;
        items.push(item);
        list = rest;
    }
    Ok(items)
}

/// A list of big-endian numbers.
pub fn numbers(list: &[u8]) -> Result<Vec<Uint>> {
    Ok(split(list)?.into_iter().map(integer::from_bytes).collect())
}
