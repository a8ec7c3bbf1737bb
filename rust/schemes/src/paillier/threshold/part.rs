//! A partial decryption c_i, with the proof that log base c^4 of c_i^2 is log base v of v_i.

use trapdoor_math::{Uint, integer};

use super::Trustees;
use crate::Result;
use crate::paillier::PublicKey;
use crate::record::Record;
use crate::transcript::Transcript;

pub(super) struct Part {
    pub trustee: u8,
    pub value: Uint,
    pub a: Uint,
    pub b: Uint,
    pub z: Uint,
}

impl Part {
    pub fn encode(&self, key: &PublicKey, trustees: &Trustees) -> Vec<u8> {
        let [value, a, b] =
            [&self.value, &self.a, &self.b].map(|number| key.ring.cipher.encode(number));
        let z = integer::to_bytes(&self.z, integer::byte_length(trustees.mask_bits(&key.ring) + 1));
        Record::Part.encode(&key.fingerprint, &[vec![self.trustee], value, a, b, z])
    }

    pub fn decode(key: &PublicKey, trustees: &Trustees, bytes: &[u8]) -> Result<Self> {
        let fields = Record::Part.decode(&key.fingerprint, bytes)?;
        let read = || {
            let [&[trustee], value, a, b, z] = fields[..] else { return None };
            trustees.key(trustee)?;
            let [value, a, b] = [value, a, b].map(|bytes| key.ring.cipher.decode(bytes));
            let z_bits = trustees.mask_bits(&key.ring) + 1;
            let z = (z.len() == integer::byte_length(z_bits))
                .then(|| integer::from_bytes(z))
                .filter(|z| z.bit_width() <= z_bits)?;
            Some(Self { trustee, value: value?, a: a?, b: b?, z })
        };
        read().ok_or_else(|| Record::Part.damaged())
    }

    pub fn challenge(
        &self,
        key: &PublicKey,
        trustees: &Trustees,
        c: &Uint,
        context: &[u8],
    ) -> Uint {
        let numbers =
            [&trustees.keys[usize::from(self.trustee) - 1], c, &self.value, &self.a, &self.b];
        let transcript = Transcript::new("trapdoor paillier part").fields(&[
            &key.fingerprint[..],
            context,
            &[self.trustee],
        ]);
        integer::from_bytes(
            &transcript.fields(&numbers.map(|number| key.ring.cipher.encode(number))).finish(),
        )
    }
}

impl PublicKey {
    /// Checks c^(4z) = A c_i^(2e) and v^z = B v_i^e, one in each lane, and returns the trustee.
    pub fn verify_part(&self, c: &Uint, context: &[u8], bytes: &[u8]) -> Result<u8> {
        let (ring, trustees) = (&self.ring, Trustees::of(self)?);
        let part = Part::decode(self, trustees, bytes)?;
        let (lanes, e) = (&ring.cipher.lanes, part.challenge(self, trustees, c, context));
        let exponents = [&integer::shift_left(&part.z, 2), &part.z];
        let left = lanes.leave(&lanes.pow(
            &lanes.enter([c, &trustees.v]),
            exponents,
            trustees.mask_bits(ring) + 3,
        ));
        let bases = lanes.enter([&part.value, &trustees.keys[usize::from(part.trustee) - 1]]);
        let powers = lanes.pow(&bases, [&integer::shift_left(&e, 1), &e], 257);
        let right = lanes.leave(&lanes.mul(&lanes.enter([&part.a, &part.b]), &powers));
        let units =
            ring.base.is_unit(&ring.cipher.product(&[c.clone(), part.value, part.a, part.b]));
        match units && left == right {
            true => Ok(part.trustee),
            false => Err(Record::Part
                .invalid("has a wrong proof: it was changed, or is for another ciphertext")),
        }
    }
}
