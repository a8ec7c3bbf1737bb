//! DER as a tree, which is written back with the right lengths and checksums.

use der::asn1::AnyRef;
use der::{Decode, Encode, Reader, SliceReader, Tag, Tagged};
use trapdoor_schemes::transcript::Transcript;

const MAX_DEPTH: usize = 12;

#[derive(Clone)]
pub struct Tree {
    pub tag: Tag,
    /// What comes before the children: a whole leaf, or a bit string's first byte.
    pub bytes: Vec<u8>,
    pub children: Vec<Tree>,
}

impl Tree {
    pub fn parse(der: &[u8]) -> Option<Self> {
        AnyRef::from_der(der).ok().map(|element| Self::of(element, 0))
    }

    /// Keys nest inside octet strings and bit strings.
    fn of(element: AnyRef, depth: usize) -> Self {
        let (tag, value) = (element.tag(), element.value());
        let (lead, rest) = value.split_at(usize::from(tag == Tag::BitString).min(value.len()));
        let children = || {
            let (mut reader, mut children) = (SliceReader::new(rest).ok()?, Vec::new());
            while !reader.is_finished() {
                children.push(Self::of(reader.decode().ok()?, depth + 1));
            }
            Some(children)
        };
        let nests = depth < MAX_DEPTH && (tag.is_constructed() || rest.starts_with(&[0x30]));
        match nests.then(children).flatten() {
            Some(children) => Self { tag, bytes: lead.to_vec(), children },
            None => Self { tag, bytes: value.to_vec(), children: Vec::new() },
        }
    }

    pub fn encode(&self) -> Vec<u8> {
        let contents = self.contents();
        AnyRef::new(self.tag, &contents).and_then(|any| any.to_der()).expect("inputs are short")
    }

    fn contents(&self) -> Vec<u8> {
        let mut children = self.children.clone();
        if let [kind, _, fields, checksum] = &mut children[..]
            && let (Tag::Utf8String, Ok(kind)) = (kind.tag, str::from_utf8(&kind.bytes))
        {
            let fields: Vec<_> = fields.children.iter().map(Self::contents).collect();
            checksum.bytes = Transcript::new(kind).fields(&fields).finish().to_vec();
            checksum.children.clear();
        }
        self.bytes.iter().copied().chain(children.iter().flat_map(Self::encode)).collect()
    }

    pub fn leaves(&self) -> Vec<&Self> {
        match self.children.is_empty() {
            true => vec![self],
            false => self.children.iter().flat_map(Self::leaves).collect(),
        }
    }
}
