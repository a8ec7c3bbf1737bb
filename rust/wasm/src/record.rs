//! Records and transcript hashes, for the formats whose bookkeeping is in TypeScript.

use trapdoor_schemes::Code;
use trapdoor_schemes::record::Record;
use trapdoor_schemes::transcript::{Digest, Transcript};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, list};

#[wasm_bindgen]
pub fn record_encode(number: u8, fingerprint: &[u8], fields: &[u8]) -> Result<Vec<u8>> {
    let (record, fingerprint) = header(number, fingerprint)?;
    Ok(record.encode(fingerprint, &list::split(fields)?))
}

#[wasm_bindgen]
pub fn record_decode(number: u8, fingerprint: &[u8], bytes: &[u8]) -> Result<Vec<u8>> {
    let (record, fingerprint) = header(number, fingerprint)?;
    Ok(list::join(record.decode(fingerprint, bytes)?))
}

#[wasm_bindgen]
pub fn transcript_hash(purpose: &str, fields: &[u8]) -> Result<Vec<u8>> {
    Ok(Transcript::new(purpose).fields(&list::split(fields)?).finish().into())
}

fn header(number: u8, fingerprint: &[u8]) -> Result<(Record, &Digest)> {
    let header = Record::from_number(number).zip(fingerprint.try_into().ok());
    Ok(header.ok_or_else(|| Code::InvalidArgument.error("No such record."))?)
}
