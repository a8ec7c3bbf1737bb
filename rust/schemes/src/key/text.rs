//! DER from a key as people save it: PEM with any wrapping, quoting or escaping, or bare base64.
//!
//! Every test on a character has the same outcome for all base64 digits, and base64ct decodes them,
//! so only the layout of a secret key leaks.

use base64ct::{Base64, Base64Unpadded, Base64UrlUnpadded, Encoding};

use super::asn1;
use super::identify::{CUT_OFF, describe, describe_label, describe_text};

const BEGIN: &str = "-----BEGIN";

pub fn pem(label: &str, der: &[u8]) -> String {
    let lines: String = der.chunks(48).map(|line| Base64::encode_string(line) + "\n").collect();
    format!("-----BEGIN {label}-----\n{lines}-----END {label}-----\n")
}

pub fn to_base64url(bytes: &[u8]) -> String {
    Base64UrlUnpadded::encode_string(bytes)
}

/// Padding and the other base64 alphabet are common slips, with only one reading.
pub fn from_base64url(text: &str) -> Option<Vec<u8>> {
    Base64UrlUnpadded::decode_vec(text.trim_end_matches('=')).ok().or_else(|| base64(text))
}

/// The one DER document in `input` that is `wanted`, or else words for what is there.
pub fn find(input: &[u8], wanted: impl Fn(&[u8]) -> bool) -> Result<Vec<u8>, String> {
    let (mut matches, others): (Vec<_>, Vec<_>) =
        documents(input).into_iter().partition(|document| document.as_deref().is_ok_and(&wanted));
    if matches.iter().any(|other| *other != matches[0]) {
        return Err("several different ones; pass one at a time".into());
    }
    matches.pop().unwrap_or_else(|| {
        others
            .into_iter()
            .next_back()
            .expect("one document at least")
            .and_then(|der| Err(describe(&der)))
    })
}

/// At least one entry: each document's DER, or words for what stands in its place.
fn documents(input: &[u8]) -> Vec<Result<Vec<u8>, String>> {
    // The length of a long DER sequence starts with a byte that no text has there.
    if matches!(input, [0x30, 0x81..=0x83, ..])
        || asn1::parse(input).is_some_and(|_| input[0] == 0x30)
    {
        return vec![Ok(input.to_vec())];
    }
    let text = String::from_utf8_lossy(input);
    let starts: Vec<_> = positions(&text, BEGIN).chain([text.len()]).collect();
    let blocks: Vec<_> =
        starts.windows(2).map(|pair| pem_block(&text[pair[0] + BEGIN.len()..pair[1]])).collect();
    if !blocks.is_empty() {
        return blocks;
    }
    let der = base64(&text).filter(|der| der.first() == Some(&0x30));
    vec![der.ok_or_else(|| describe_text(&text).into())]
}

/// Where a mark that starts with a dash occurs. The standard library's search for a string would
/// branch on the characters that it skips.
fn positions(text: &str, mark: &str) -> impl Iterator<Item = usize> {
    text.match_indices('-').map(|(at, _)| at).filter(move |&at| text[at..].starts_with(mark))
}

fn split_once<'a>(text: &'a str, mark: &str) -> Option<(&'a str, &'a str)> {
    positions(text, mark).next().map(|at| (&text[..at], &text[at + mark.len()..]))
}

/// Reads what follows `-----BEGIN`.
fn pem_block(block: &str) -> Result<Vec<u8>, String> {
    let (label, rest) = split_once(block, "-----").ok_or(CUT_OFF)?;
    let (body, _) = split_once(rest, "-----END").ok_or(CUT_OFF)?;
    match describe_label(label, body) {
        Some(found) => Err(found.into()),
        None => Ok(base64(body).ok_or(CUT_OFF)?),
    }
}

/// Ignores white space, byte order marks, quotes, padding and escapes such as a literal `\n`.
pub fn base64(text: &str) -> Option<Vec<u8>> {
    let mut escaped = false;
    let is_digit = |&c: &char| {
        let is_escape = core::mem::replace(&mut escaped, c == '\\') && matches!(c, 'n' | 'r' | 't');
        let is_noise = ['\\', '"', '\'', '`', '=', '\u{feff}']
            .iter()
            .fold(false, |found, &noise| found | (c == noise));
        !(is_escape | is_noise | c.is_whitespace())
    };
    Base64Unpadded::decode_vec(&text.chars().filter(is_digit).collect::<String>()).ok()
}
