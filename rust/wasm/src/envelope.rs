use trapdoor_schemes::Code;
use trapdoor_schemes::envelope::{Run, Session, SessionKey};
use wasm_bindgen::prelude::wasm_bindgen;

use crate::{Result, list};

#[wasm_bindgen]
pub fn seal_chunks(key: &[u8], first: u32, last: bool, plaintext: &[u8]) -> Result<Vec<u8>> {
    Ok(Run { first, last }.seal(session_key(key)?, plaintext)?)
}

#[wasm_bindgen]
pub fn open_chunks(key: &[u8], first: u32, last: bool, ciphertext: &[u8]) -> Result<Vec<u8>> {
    Ok(Run { first, last }.open(session_key(key)?, ciphertext)?)
}

/// A list of whole ciphertexts, from a list of messages and one from [`join_sessions`].
#[wasm_bindgen]
pub fn seal_messages(sessions: &[u8], messages: &[u8]) -> Result<Vec<u8>> {
    let mut sealed = Vec::new();
    for ([header, key], message) in
        list::split(sessions)?.as_chunks().0.iter().zip(list::split(messages)?)
    {
        sealed.push([*header, &seal_chunks(key, 0, true, message)?].concat());
    }
    Ok(list::join(sealed))
}

/// A list of each session's header and key in turn.
pub fn join_sessions(sessions: &[Session]) -> Vec<u8> {
    list::join(sessions.iter().flat_map(|session| [&session.header[..], &session.key]))
}

fn session_key(bytes: &[u8]) -> Result<&SessionKey> {
    Ok(bytes.try_into().map_err(|_| Code::InvalidArgument.error("A session key has 32 bytes."))?)
}
