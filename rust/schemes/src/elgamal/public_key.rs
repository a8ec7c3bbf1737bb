//! The public key (n, g, u, t), and encryption.

use core::cell::OnceCell;

use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, FixedBase, Modulo, Uint, integer};

use super::Shape;
use crate::Result;
use crate::envelope::{Framing, Scheme, Session};
use crate::key::Kind;
use crate::modulus;

pub struct PublicKey {
    pub shape: Shape,
    pub framing: Framing,
    pub(super) modulus: Modulo,
    pub(super) g: Uint,
    pub(super) u: Uint,
    /// Powers of g in one lane, and of u^2 in the other.
    table: OnceCell<FixedBase>,
}

impl PublicKey {
    pub const KIND: Kind<'static> = Kind("elgamal public key");

    pub fn decode(der: &[u8]) -> Result<Self> {
        Self::from_fields(&Self::KIND.decode(der)?)
    }

    pub fn encode(&self) -> Vec<u8> {
        Self::KIND.encode(&self.fields())
    }

    pub(super) fn fields(&self) -> Vec<Vec<u8>> {
        Self::fields_of(self.shape, [self.modulus.value(), &self.g, &self.u])
    }

    pub(super) fn fields_of(shape: Shape, numbers: [&Uint; 3]) -> Vec<Vec<u8>> {
        let [n, g, u] =
            numbers.map(|number| integer::to_bytes(number, integer::byte_length(shape.bits())));
        vec![n, g, u, vec![shape.parts() as u8]]
    }

    pub(super) fn from_fields(fields: &[&[u8]]) -> Result<Self> {
        let &[n @ [1..=255, ..], g, u, &[parts]] = fields else {
            return Err(Self::KIND.invalid("its fields are not n, g, u and t"));
        };
        let modulus = modulus::checked(&integer::from_bytes(n))?;
        let shape = Shape::new(modulus.bits(), Some(parts.into()), true)?;
        let [Some(g), Some(u)] = [g, u].map(|bytes| modulus.decode_non_zero(bytes)) else {
            return Err(Self::KIND.invalid("g or u is out of range"));
        };
        // Modulo a safe prime, every unit but 1 and -1 has a large order.
        let moduli = &modulus.lanes;
        let squares = moduli.leave(&moduli.square(&moduli.enter([&g, &u])));
        let [x, y] = [(&g, &squares[0]), (&u, &squares[1])]
            .map(|(value, square)| value.concatenating_mul(square.wrapping_sub(Uint::one())));
        let [product, _] = moduli.leave(&moduli.enter([&x.concatenating_mul(y); 2]));
        if !modulus.is_unit(&product) {
            return Err(Self::KIND.invalid("g or u is 0, 1 or -1 modulo a factor of n"));
        }
        let framing = Framing {
            scheme: Scheme::ElGamal,
            fingerprint: Self::KIND.digest(fields),
            encapsulation_bytes: usize::from(parts) * modulus.byte_length(),
        };
        Ok(Self { shape, framing, modulus, g, u, table: OnceCell::new() })
    }

    /// About how much memory the key takes once it has encrypted.
    pub fn footprint(&self) -> usize {
        self.modulus.lanes.footprint() + FixedBase::footprint(&self.modulus.lanes)
    }

    /// Starts `count` ciphertexts. Two at a time share the lanes while v_0 is squared.
    pub fn encapsulate(&self, count: usize, label: &[u8], rng: &mut dyn CryptoRng) -> Vec<Session> {
        let moduli = &self.modulus.lanes;
        let drawn: Vec<[Uint; 2]> = (0..count).map(|_| self.draw(rng)).collect();
        let mut sessions = Vec::with_capacity(count);
        for pair in drawn.chunks(2) {
            let mut v = moduli.enter([&pair[0][0], &pair[pair.len() - 1][0]]);
            let mut encapsulations = [Vec::new(), Vec::new()];
            for part in 0..self.shape.parts() {
                if part > 0 {
                    moduli.square_assign(&mut v, self.shape.stride());
                }
                for (bytes, value) in encapsulations.iter_mut().zip(moduli.leave(&v)) {
                    bytes.extend(self.modulus.encode(&value));
                }
            }
            for ([_, w], encapsulation) in pair.iter().zip(encapsulations) {
                sessions.push(self.framing.session(&encapsulation, label, &self.modulus.encode(w)));
            }
        }
        sessions
    }

    /// v_0 = g^y and w = u^(2y), for a random y below n/4.
    fn draw(&self, rng: &mut dyn CryptoRng) -> [Uint; 2] {
        let moduli = &self.modulus.lanes;
        let table = self.table.get_or_init(|| {
            let bases = moduli
                .mul(&moduli.enter([&self.g, &self.u]), &moduli.enter([&Uint::one(), &self.u]));
            FixedBase::new(moduli, &bases, self.modulus.bits() - 2)
        });
        let quarter = self.modulus.value().wrapping_shr_vartime(2).into_nz().expect("n is large");
        let y = integer::random_below(rng, &quarter);
        moduli.leave(&table.pow(moduli, [&y; 2]))
    }
}
