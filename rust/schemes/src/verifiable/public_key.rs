//! The public key (N, N_S, g_0, g_1).

use trapdoor_math::{ConcatenatingMul, Modulo, Uint, integer};

use crate::key::Kind;
use crate::paillier::Ring;
use crate::transcript::Digest;
use crate::{Result, modulus};

pub struct PublicKey {
    pub ring: Ring,
    /// Modulo N_S.
    pub signing: Modulo,
    /// g_0 and g_1.
    pub(super) generators: [Uint; 2],
    pub fingerprint: Digest,
    /// Whether the key is for the printed schemes, which give away its factors.
    pub(super) printed: bool,
}

impl PublicKey {
    pub fn kind(printed: bool) -> Kind<'static> {
        Kind(if printed { "forgeable public key" } else { "verifiable public key" })
    }

    pub fn decode(der: &[u8]) -> Result<Self> {
        let printed = Kind::of(der) == Some(Self::kind(true));
        let kind = Self::kind(printed);
        let fields = kind.decode(der)?;
        let [n @ [1..=255, ..], n_s @ [1..=255, ..], g_0, g_1] = fields[..] else {
            return Err(kind.invalid("its fields are not N, N_S, g_0 and g_1"));
        };
        let [n, n_s] = [n, n_s].map(integer::from_bytes);
        modulus::check_bits(n.bit_width(), true)?;
        let build = || {
            let signing = Modulo::new(&n_s)
                .filter(|signing| signing.bits() == n.bit_width() && signing.is_unit(&n))?;
            let usable = |g: &Uint| {
                signing
                    .is_unit(&g.concatenating_mul(g.concatenating_mul(g).wrapping_sub(Uint::one())))
            };
            let generators =
                [signing.decode(g_0).filter(usable)?, signing.decode(g_1).filter(usable)?];
            Some(Self {
                ring: Ring::new(&n, 1)?,
                signing,
                generators,
                fingerprint: kind.digest(&fields),
                printed,
            })
        };
        build().ok_or_else(|| {
            kind.invalid(
                "its moduli are not odd, coprime and equally long, or g_0 or g_1 has a small order",
            )
        })
    }

    pub fn footprint(&self) -> usize {
        self.ring.footprint() + self.signing.lanes.footprint()
    }
}
