//! The private key: the factors of N, which decrypt, and those of N_S, which sign.

use core::cell::OnceCell;

use crypto_bigint::{Choice, CtEq, NonZero};
use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, Crt, FixedBase, Pair, Uint, declassify, gcd, integer};

use super::{Dataset, Item, PublicKey};
use crate::key::Kind;
use crate::paillier::{Factors, root_exponents, totients};
use crate::{Code, Error, Result};

pub struct PrivateKey {
    pub public: PublicKey,
    pub(super) factors: Factors,
    signing_primes: [Uint; 2],
    signing: Crt,
    /// Powers of g_0 and of g_1, modulo each signing prime.
    tables: OnceCell<[FixedBase; 2]>,
    /// The exponents of N-th roots modulo each signing prime.
    nth_roots: OnceCell<Result<[Uint; 2]>>,
}

impl PrivateKey {
    pub fn kind(printed: bool) -> Kind<'static> {
        Kind(if printed { "forgeable private key" } else { "verifiable private key" })
    }

    /// A key's encoding, from four primes of one length: then none divides another minus one.
    pub fn generate(primes: &[Uint; 4], printed: bool, rng: &mut dyn CryptoRng) -> Vec<u8> {
        let [n, n_s] = [0, 2].map(|at| primes[at].concatenating_mul(&primes[at + 1]));
        let bound = n_s.to_nz().expect("primes are not zero");
        let [g_0, g_1] = [(); 2].map(|()| integer::random_below(rng, &bound));
        let length = integer::byte_length(n.bit_width());
        let public = PublicKey::kind(printed)
            .encode(&[n, n_s, g_0, g_1].map(|value| integer::to_bytes(&value, length)));
        Self::kind(printed).encode(
            &[public]
                .into_iter()
                .chain(primes.iter().map(integer::to_minimal_bytes))
                .collect::<Vec<_>>(),
        )
    }

    pub fn decode(der: &[u8]) -> Result<Self> {
        let printed = Kind::of(der) == Some(Self::kind(true));
        let kind = Self::kind(printed);
        let [public_der, p, q, p_s, q_s] = kind.decode(der)?[..] else {
            return Err(kind.invalid("its fields are not a public key and four primes"));
        };
        let public = PublicKey::decode(public_der)?;
        let length = integer::byte_length(public.signing.bits().div_ceil(2));
        let fits =
            public.printed == printed && [p, q, p_s, q_s].iter().all(|prime| prime.len() == length);
        let key =
            fits.then(|| Self::new(public, [p, q, p_s, q_s].map(integer::from_bytes))).flatten();
        key.ok_or_else(|| kind.invalid("its primes do not multiply to its moduli"))
    }

    pub(super) fn new(public: PublicKey, [p, q, p_s, q_s]: [Uint; 4]) -> Option<Self> {
        let factors = Factors::new(&public.ring, None, [p, q], None)?;
        // The verdict is the same for every valid key.
        let signing = Crt::new(&p_s, &q_s)
            .filter(|_| declassify(p_s.concatenating_mul(&q_s).ct_eq(public.signing.value())))?;
        Some(Self {
            public,
            factors,
            signing_primes: [p_s, q_s],
            signing,
            tables: OnceCell::new(),
            nth_roots: OnceCell::new(),
        })
    }

    pub fn footprint(&self) -> usize {
        self.public.footprint()
            + self.factors.footprint()
            + 2 * FixedBase::footprint(&self.signing.moduli)
    }

    /// Consecutive rows. The caller must never use an index of a dataset twice.
    pub fn encrypt(
        &self,
        dataset: &Dataset,
        first: u32,
        values: &[Uint],
        rng: &mut dyn CryptoRng,
    ) -> Result<Vec<Item>> {
        let find = || self.roots(dataset.exponent.value());
        let roots =
            if self.public.printed { find() } else { self.nth_roots.get_or_init(find).clone() }?;
        (first..)
            .zip(values)
            .map(|(index, m)| {
                self.row(dataset, &roots, m, [dataset.mask(index), dataset.base(index)], rng)
            })
            .collect()
    }

    pub(super) fn roots(&self, exponent: &Uint) -> Result<[Uint; 2]> {
        root_exponents(&self.signing_primes, exponent)
            .ok_or_else(|| Code::InvalidKey.error("The key cannot take the roots that sign."))
    }

    pub(super) fn row(
        &self,
        dataset: &Dataset,
        roots: &[Uint; 2],
        m: &Uint,
        [mask, base]: [Uint; 2],
        rng: &mut dyn CryptoRng,
    ) -> Result<Item> {
        let ring = &self.public.ring;
        let (offset, is_unit) = self.factors.plaintext(&mask);
        let a = ring.base.reduce(&m.concatenating_add(offset));
        let b = ring.random_unit(rng);
        let (hiding, is_power) = self.nth_power(&b);
        let c = ring.cipher.product(&[ring.embed(&a), hiding, ring.invert(&mask)?]);

        let s = integer::random_below(rng, dataset.exponent.non_zero());
        let (moduli, bits) = (&self.signing.moduli, self.signing_bits());
        let tables = self.tables.get_or_init(|| {
            self.public
                .generators
                .each_ref()
                .map(|g| FixedBase::new(moduli, &self.signing.split(g), bits))
        });
        let totients = totients(&self.signing_primes);
        let power =
            |table: &FixedBase, e: &Uint| table.pow(moduli, reduced(e, &totients).each_ref());
        let signed = moduli.mul(
            &moduli.mul(&power(&tables[0], &s), &power(&tables[1], &a)),
            &self.signing.split(&base),
        );
        let (x, is_root) = self.root(&signed, roots, dataset.exponent.value());
        // A fault in one half of b^N or of x would give away a factor. Only a fault fails here.
        declassify(is_unit & is_power & is_root)
            .then_some(Item { c, a, b, s, x })
            .ok_or_else(Error::fault)
    }

    /// See `Ring::release` for `bound`. Requires a result that has been verified.
    pub fn decrypt(&self, item: &Item, bound: Option<&Uint>) -> Result<Vec<u8>> {
        let (m, valid) = self.factors.plaintext(&item.c);
        self.public.ring.release(&m, valid, bound)
    }

    /// What LEPCoV as printed publishes for a dataset's prime e: 1/e mod phi(N_S), which factors N_S.
    pub fn printed_inverse(&self, e: &Uint) -> Result<Uint> {
        Code::InvalidKey.require(self.public.printed, "Only a forgeable key does this.")?;
        let [p, q] = totients(&self.signing_primes);
        gcd::invert_odd(e, &p.concatenating_mul(q.as_ref()))
            .ok_or_else(|| Code::InvalidArgument.error("e divides phi(N_S)."))
    }

    /// b^N mod N^2, which is (b^q mod p)^p modulo p^2, and whether it is b^N modulo p and q.
    fn nth_power(&self, b: &Uint) -> (Uint, Choice) {
        let (crt, exponents) =
            (&self.factors.plain, reduced(self.public.ring.n(), &self.factors.totients()));
        let short = || {
            crt.moduli.leave(&crt.moduli.pow(
                &crt.split(b),
                exponents.each_ref(),
                self.factors.prime_bits(),
            ))
        };
        let power = self.factors.lift(short().each_ref(), [&Uint::one(); 2]);
        let agrees = equal(&crt.moduli.leave(&crt.split(&power)), &short());
        (power, agrees)
    }

    /// The root of `value`, and whether raising it again gives `value`.
    fn root(&self, value: &Pair, roots: &[Uint; 2], exponent: &Uint) -> (Uint, Choice) {
        let (moduli, bits) = (&self.signing.moduli, self.signing_bits());
        let x = self.signing.combine(&moduli.leave(&moduli.pow(value, roots.each_ref(), bits)));
        let again = moduli.pow(
            &self.signing.split(&x),
            reduced(exponent, &totients(&self.signing_primes)).each_ref(),
            bits,
        );
        (x, equal(&moduli.leave(&again), &moduli.leave(value)))
    }

    fn signing_bits(&self) -> u32 {
        self.signing_primes[0].bit_width().max(self.signing_primes[1].bit_width())
    }
}

fn reduced(exponent: &Uint, totients: &[NonZero<Uint>; 2]) -> [Uint; 2] {
    totients.each_ref().map(|totient| exponent.rem(totient))
}

fn equal(x: &[Uint; 2], y: &[Uint; 2]) -> Choice {
    x[0].ct_eq(&y[0]) & x[1].ct_eq(&y[1])
}
