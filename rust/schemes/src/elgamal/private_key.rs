//! The private key (p, q and the digits of x), key generation and decryption.

use core::ops::Range;

use crypto_bigint::{Choice, CtEq};
use rand_core::CryptoRng;
use trapdoor_math::{ConcatenatingMul, Crt, Pair, Uint, declassify, integer};

use super::{PublicKey, Shape};
use crate::envelope::SessionKey;
use crate::key::Kind;
use crate::{Code, Error, Result};

/// d_ip and d_iq.
type Digit = [Uint; 2];

pub struct PrivateKey {
    pub public: PublicKey,
    crt: Crt,
    digits: Vec<Digit>,
}

impl PrivateKey {
    pub const KIND: Kind<'static> = Kind("elgamal private key");

    /// Makes a key from two safe primes of `shape.prime_bits()` bits, and returns its encoding.
    pub fn generate(shape: Shape, [p, q]: [&Uint; 2], rng: &mut dyn CryptoRng) -> Result<Vec<u8>> {
        let crt = Crt::new(p, q).ok_or_else(|| Self::KIND.invalid("its primes are not coprime"))?;
        let mut draw_digit = |prime: &Uint| match shape.parts() {
            1 => integer::random_below(
                rng,
                &prime.wrapping_shr_vartime(1).into_nz().expect("p is above 1"),
            ),
            _ => integer::random_bits(rng, shape.digit_bits()),
        };
        let digits: Vec<Digit> = (0..shape.parts()).map(|_| [p, q].map(&mut draw_digit)).collect();
        let g = crt.moduli.square(&crt.split(&integer::random_bits(rng, shape.bits() + 128)));
        let u = raise_to_x(&crt, shape, &digits, &g);

        let [g, u] = [g, u].map(|pair| crt.combine(&crt.moduli.leave(&pair)));
        let mut fields = PublicKey::fields_of(shape, [&p.concatenating_mul(q), &g, &u]);
        let encode = |value: &Uint, bits| integer::to_bytes(value, integer::byte_length(bits));
        fields.extend([p, q].map(|prime| encode(prime, shape.prime_bits())));
        fields.extend(digits.iter().flatten().map(|digit| encode(digit, shape.digit_bits())));
        Ok(Self::KIND.encode(&fields))
    }

    /// Checks everything but [`Self::verify`]'s equation, which costs a full power.
    pub fn decode(der: &[u8]) -> Result<Self> {
        let fields = Self::KIND.decode(der)?;
        let (public, secrets) = fields.split_at(fields.len().min(4));
        let public = PublicKey::from_fields(public)?;
        let shape = public.shape;
        let number = |bytes: &[u8], bits| {
            let value =
                (bytes.len() == integer::byte_length(bits)).then(|| integer::from_bytes(bytes));
            // Here and below, only a key that is refused makes a condition false.
            let value =
                value.filter(|value| declassify(value.unbounded_shr_vartime(bits).is_zero()));
            value.ok_or_else(|| Self::KIND.invalid("a prime or a digit has the wrong length"))
        };
        let pair = |[x, y]: [&[u8]; 2], bits| Ok([number(x, bits)?, number(y, bits)?]);
        let ([primes, digits @ ..], []) = secrets.as_chunks() else {
            return Err(Self::KIND.invalid("fields are missing"));
        };
        if digits.len() != shape.parts() as usize {
            return Err(Self::KIND.invalid("it does not have two digits per part"));
        }
        let [p, q] = pair(*primes, shape.prime_bits())?;
        let digits =
            digits.iter().map(|&digit| pair(digit, shape.digit_bits())).collect::<Result<_>>()?;
        let crt = Crt::new(&p, &q)
            .filter(|_| declassify(p.concatenating_mul(&q).ct_eq(public.modulus.value())));
        let crt = crt.ok_or_else(|| {
            Self::KIND.invalid("its primes do not multiply to n, or are not coprime")
        })?;
        Ok(Self { public, crt, digits })
    }

    /// Checks that u = g^x: that this key opens what its public half seals.
    pub fn verify(&self) -> Result<()> {
        let power =
            raise_to_x(&self.crt, self.public.shape, &self.digits, &self.crt.split(&self.public.g));
        // The verdict is the same for every valid key.
        match declassify(self.crt.combine(&self.crt.moduli.leave(&power)).ct_eq(&self.public.u)) {
            true => Ok(()),
            false => Err(Self::KIND.invalid("its digits do not match its public half")),
        }
    }

    pub fn footprint(&self) -> usize {
        self.public.modulus.lanes.footprint() + 2 * self.crt.moduli.footprint()
    }

    pub fn decapsulate(&self, header: &[u8], label: &[u8]) -> Result<SessionKey> {
        self.session_key(header, label, &self.product(header, 0..self.digits.len())?)
    }

    /// One worker's share of a decryption: the factor of w that comes from these parts. It is secret.
    pub fn share(&self, header: &[u8], parts: Range<usize>) -> Result<Vec<u8>> {
        let halves = self.crt.moduli.leave(&self.product(header, parts)?);
        Ok(halves.map(|half| integer::to_bytes(&half, self.prime_bytes())).concat())
    }

    /// Finishes a decryption from shares that cover each part once, laid end to end.
    pub fn combine(&self, header: &[u8], label: &[u8], shares: &[u8]) -> Result<SessionKey> {
        let moduli = &self.crt.moduli;
        let factors = shares.chunks_exact(2 * self.prime_bytes()).map(|share| {
            let (w_p, w_q) = share.split_at(self.prime_bytes());
            moduli.enter([&integer::from_bytes(w_p), &integer::from_bytes(w_q)])
        });
        let w = factors.reduce(|x, y| moduli.mul(&x, &y)).ok_or_else(Error::decryption_failed)?;
        self.session_key(header, label, &w)
    }

    /// The product of (v_i^2)^d_i over some parts, with shared squarings.
    fn product(&self, header: &[u8], parts: Range<usize>) -> Result<Pair> {
        let (modulus, moduli) = (&self.public.modulus, &self.crt.moduli);
        let digits = self
            .digits
            .get(parts.clone())
            .ok_or_else(|| Code::InvalidArgument.error("No such part."))?;
        let encoded = self.public.framing.encapsulation(header)?.chunks(modulus.byte_length());
        let squares = encoded.take(parts.end).skip(parts.start).map(|bytes| {
            // A value out of range is the usual sign of a wrong key, so it gets that error.
            let v = modulus.decode_non_zero(bytes).ok_or_else(Error::decryption_failed)?;
            Ok(moduli.square(&self.crt.split(&v)))
        });
        let squares = squares.collect::<Result<Vec<_>>>()?;
        let terms: Vec<_> =
            squares.iter().zip(digits).map(|(v, digit)| (v, digit.each_ref())).collect();
        Ok(moduli.multi_pow(&terms, self.public.shape.digit_bits()))
    }

    fn session_key(&self, header: &[u8], label: &[u8], w: &Pair) -> Result<SessionKey> {
        let halves = self.crt.moduli.leave(w);
        let non_unit: Choice = halves[0].is_zero() | halves[1].is_zero();
        // w is a unit exactly if every v_i is, which anyone can tell with a gcd.
        if declassify(non_unit) {
            return Err(Error::decryption_failed());
        }
        let w = self.public.modulus.encode(&self.crt.combine(&halves));
        Ok(self.public.framing.session_key(header, label, &w))
    }

    fn prime_bytes(&self) -> usize {
        integer::byte_length(self.public.shape.prime_bits())
    }
}

/// `base^x_p` and `base^x_q`.
fn raise_to_x(crt: &Crt, shape: Shape, digits: &[Digit], base: &Pair) -> Pair {
    let x = [0, 1].map(|lane| {
        let terms = (0..)
            .zip(digits)
            .map(|(part, digit)| integer::shift_left(&digit[lane], part * shape.stride()));
        terms.fold(Uint::zero(), |sum, term| sum.concatenating_add(term))
    });
    crt.moduli.pow(
        base,
        x.each_ref(),
        (shape.parts() - 1) * shape.stride() + shape.digit_bits() + 1,
    )
}
