//! Joint broadcast: a box that opens only with a proven share from every member.

use crypto_bigint::CtEq;
use rand_core::CryptoRng;
use trapdoor_math::declassify;
use trapdoor_math::group::{Element, Group, Scalar};

use super::open::Parts;
use super::seal::{HINT_BYTES, Secrets, slot, sorted_vartime};
use super::suite::Suite;
use super::{Draft, Mode, Opened, PrivateKey, PublicKey, Role};
use crate::{Code, Result};

const SHARE_MAGIC: &[u8; 4] = b"TDSH";

pub struct Members<'a> {
    suite: Suite,
    group: &'static dyn Group,
    keys: &'a [&'a PublicKey],
    /// L: a hash of the sorted list.
    digest: Vec<u8>,
}

impl<'a> Members<'a> {
    pub fn new(keys: &'a [&'a PublicKey]) -> Result<Self> {
        let empty = || Code::InvalidArgument.error("A joint box needs at least one joint key.");
        let suite = keys.first().ok_or_else(empty)?.suite;
        keys.iter().try_for_each(|key| key.require(&suite, Role::Joint))?;
        let sorted = sorted_vartime(keys.iter().map(|key| &key.bytes[..]).collect());
        Code::InvalidArgument.require(sorted.len() == keys.len(), "A member is listed twice.")?;
        let digest = suite.digest("members", &[], &sorted);
        Ok(Self { suite, group: suite.group.ok_or_else(empty)?, keys, digest })
    }

    pub fn signcrypt(
        &self,
        sender: &PrivateKey,
        message: &[u8],
        label: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> Result<Vec<u8>> {
        let suite = &self.suite;
        sender.public.require(suite, Role::Single)?;
        let draft = Draft::new(sender, Mode::Joint, &self.digest, message, label, rng)?;
        let Secrets { head, z, r } = Secrets::read(suite, &draft.secrets);
        let joint = self.joint_key();
        let shared = suite.multiple(&joint, &suite.times_cofactor(&r));
        let slot = slot(suite, head, &self.group.encode(&[joint]), &shared, z);
        let mut sealed = [head, &slot[HINT_BYTES..], &draft.body].concat();
        let statement = self.statement(&sealed, label);
        let nonce = sender.nonce("proof nonce", &[&statement], rng);
        sealed.extend_from_slice(&self.prove(
            "sender proof",
            &statement,
            &[self.group.generator()],
            &r,
            &nonce,
        ));
        Ok(sealed)
    }

    /// [k s]R with its proof. Whoever made the box proves that they know r, and so learns nothing.
    pub fn share(
        &self,
        member: &PrivateKey,
        sealed: &[u8],
        label: &[u8],
        rng: &mut dyn CryptoRng,
    ) -> Result<Vec<u8>> {
        let (suite, point) = (&self.suite, &member.public.bytes);
        member.public.require(suite, Role::Joint)?;
        Code::InvalidArgument
            .require(self.position(point).is_some(), "This key is not among the members.")?;
        let (parts, context) = self.read(sealed, label)?;
        let secret = suite.times_cofactor(&member.secret);
        let value = suite.multiple(&parts.commitment, &secret);
        let statement = [&context[..], point, &value].concat();
        let nonce = member.nonce("share nonce", &[&statement], rng);
        let bases = [self.group.generator(), &parts.commitment];
        let proof = self.prove("share proof", &statement, &bases, &secret, &nonce);
        Ok([&suite.prefix(SHARE_MAGIC, 0)[..], point, &value, &proof].concat())
    }

    pub fn open(
        &self,
        sealed: &[u8],
        shares: &[&[u8]],
        from: Option<&PublicKey>,
        label: &[u8],
    ) -> Result<Opened> {
        let (parts, context) = self.read(sealed, label)?;
        let mut values = vec![None; self.keys.len()];
        for (index, share) in shares.iter().enumerate() {
            let (member, value) =
                self.check_share(share, &parts.commitment, &context)?.ok_or_else(|| {
                    Code::InvalidCiphertext.error(format!(
                    "shares[{index}] is not valid: it was changed, or made for another box or by \
                     someone who is not a member."
                ))
                })?;
            values[member] = Some(value);
        }
        if let Some(member) = values.iter().position(Option::is_none) {
            let message = format!("Every member must give a share, and members[{member}] has not.");
            return Err(Code::InvalidArgument.error(message));
        }
        let shared = self.weighted_sum(&mut values.iter().flatten());
        let is_valid = !self.group.is_identity(&shared);
        let points = self.group.encode(&[self.joint_key(), shared]);
        let (joint, shared) = points.split_at(self.suite.width());
        let z = slot(&self.suite, parts.head, joint, shared, parts.slots);
        parts.release(&self.suite, &z[HINT_BYTES..], from, label, is_valid)
    }

    /// A joint box whose sender's proof holds, and the hash of it that shares are bound to.
    fn read<'b>(&self, sealed: &'b [u8], label: &[u8]) -> Result<(Parts<'b>, Vec<u8>)> {
        let parts = Parts::read(&self.suite, sealed)?;
        Code::InvalidCiphertext.require(
            parts.mode == Mode::Joint,
            "This box is not a joint one. Use privateKey.open.",
        )?;
        let statement = self.statement(parts.front, label);
        let pairs = [(self.group.generator(), &parts.commitment)];
        Code::InvalidCiphertext.require(
            self.is_proven("sender proof", &statement, &pairs, parts.tail),
            "The box's proof fails: the box was changed, or made for other members or another label.",
        )?;
        let context = [&statement[..], parts.tail].concat();
        Ok((parts, context))
    }

    /// The member that a share is from, and its value.
    fn check_share(
        &self,
        share: &[u8],
        commitment: &Element,
        context: &[u8],
    ) -> Result<Option<(usize, Element)>> {
        let (suite, width) = (&self.suite, self.suite.width());
        let Some((0, share)) = suite.strip_prefix(SHARE_MAGIC, "share", share)? else {
            return Ok(None);
        };
        let checked = || {
            let (points, proof) = share.split_at_checked(2 * width)?;
            let (member, value) =
                (self.position(&points[..width])?, suite.point(&points[width..])?);
            let key = self.group.multiples(&[(&self.keys[member].point, &suite.cofactor())]);
            let pairs = [(self.group.generator(), &key[0]), (commitment, &value)];
            self.is_proven("share proof", &[context, points].concat(), &pairs, proof)
                .then_some((member, value))
        };
        Ok(checked())
    }

    fn statement(&self, front: &[u8], label: &[u8]) -> Vec<u8> {
        self.suite.digest("joint box", &[], &[&self.digest, label, front])
    }

    fn position(&self, point: &[u8]) -> Option<usize> {
        self.keys.iter().position(|key| key.bytes == point)
    }

    fn joint_key(&self) -> Element {
        self.weighted_sum(&mut self.keys.iter().map(|key| &key.point))
    }

    /// One point per member, times a_i = H(L, V_i). So no member can choose a key to cancel the rest.
    fn weighted_sum(&self, points: &mut dyn Iterator<Item = &Element>) -> Element {
        let weight = |key: &&PublicKey| {
            self.suite.hash_to_scalar("weight", &[], &[&self.digest, &key.bytes])
        };
        let weights: Vec<Scalar> = self.keys.iter().map(weight).collect();
        self.group.sums(&[&points.zip(&weights).collect::<Vec<_>>()]).remove(0)
    }

    /// (e, y): Schnorr's proof of knowledge for one base, and Chaum and Pedersen's for two.
    fn prove(
        &self,
        purpose: &str,
        statement: &[u8],
        bases: &[&Element],
        secret: &Scalar,
        nonce: &Scalar,
    ) -> Vec<u8> {
        let scalars = self.suite.scalars();
        let mut commitments = Vec::new();
        for base in bases {
            commitments.extend_from_slice(&self.suite.multiple(base, nonce));
        }
        let e = self.suite.hash_to_scalar(purpose, &[], &[statement, &commitments]);
        [&scalars.encode(&e)[..], &scalars.encode(&scalars.add_product(nonce, &e, secret))].concat()
    }

    /// Whether the prover knows one secret that takes each base to its partner.
    fn is_proven(
        &self,
        purpose: &str,
        statement: &[u8],
        pairs: &[(&Element, &Element)],
        proof: &[u8],
    ) -> bool {
        let (scalars, mut commitments) = (self.suite.scalars(), Vec::new());
        let (e, y) = proof.split_at(proof.len() / 2);
        let (minus_e, (y, in_range)) =
            (scalars.negate(&scalars.reduce(e)), scalars.decode(y, scalars.bits));
        for &(base, partner) in pairs {
            commitments.extend_from_slice(
                &self.group.encode(&self.group.sums(&[&[(base, &y), (partner, &minus_e)]])),
            );
        }
        let expected = self.suite.hash_to_scalar(purpose, &[], &[statement, &commitments]);
        let matches = scalars.encode(&expected)[..].ct_eq(e);
        // The verdict on a proof is public.
        declassify(in_range & matches)
    }
}
