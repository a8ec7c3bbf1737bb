//! ElGamal and Cramer-Shoup ciphertexts, and signcryption's boxes, shares and signatures.

#![no_main]

use libfuzzer_sys::fuzz_target;
use trapdoor_fuzz::{LABEL, MESSAGE, fixture, open_envelope, private_key, rng};
use trapdoor_schemes::cramer_shoup::element;
use trapdoor_schemes::signcrypt::joint::Members;
use trapdoor_schemes::signcrypt::{Opened, signature};
use trapdoor_schemes::{Result, cramer_shoup, elgamal, signcrypt};

/// A joint box with its members and their shares.
struct Board {
    keys: [signcrypt::PrivateKey; 2],
    sealed: Vec<u8>,
    share: Vec<u8>,
    other_share: Vec<u8>,
}

thread_local! {
    static ELGAMAL: [elgamal::PrivateKey; 2] =
        ["elgamal-1", "elgamal-2"].map(|stem| private_key(stem, elgamal::PrivateKey::decode));
    /// The larger ffdhe groups run the same code, slowly.
    static CRAMER_SHOUP: [cramer_shoup::PrivateKey; 3] = ["ristretto255", "e521", "ffdhe2048"]
        .map(|group| private_key(&format!("cramer-shoup-{group}"), cramer_shoup::PrivateKey::decode));
    static PEOPLE: [signcrypt::PrivateKey; 3] = ["ristretto255", "e521", "e521-kummer"].map(person);
    static BOARDS: [Board; 2] = ["ristretto255", "e521"].map(board);
}

fn person(name: &str) -> signcrypt::PrivateKey {
    private_key(&format!("signcrypt-{name}"), signcrypt::PrivateKey::decode)
}

fn board(suite: &str) -> Board {
    let [sealed, share, other_share] = ["joint", "share-1", "share-2"]
        .map(|name| fixture(&format!("signcrypt-{suite}.{name}.bin")));
    Board {
        keys: [1, 2].map(|at| person(&format!("{suite}-member-{at}"))),
        sealed,
        share,
        other_share,
    }
}

// These formats have no checksum. A box is masked by xor, so a changed byte reaches what is inside.
fuzz_target!(|input: &[u8]| {
    ELGAMAL.with(|keys| keys.iter().for_each(|key| elgamal(key, input)));
    CRAMER_SHOUP.with(|keys| keys.iter().for_each(|key| cramer_shoup(key, input)));
    PEOPLE.with(|keys| keys.iter().for_each(|key| signcrypt(key, input)));
    BOARDS.with(|boards| boards.iter().for_each(|board| joint(board, input)));
});

fn elgamal(key: &elgamal::PrivateKey, input: &[u8]) {
    open_envelope(input, key.public.framing.header_bytes(), |header| {
        let shares = (0..key.public.shape.parts() as usize).map(|at| key.share(header, at..at + 1));
        key.combine(header, LABEL, &shares.collect::<Result<Vec<_>>>()?.concat())
    });
}

fn cramer_shoup(key: &cramer_shoup::PrivateKey, input: &[u8]) {
    let element_bytes = key.public.fields[2].len();
    open_envelope(input, 8 + 3 * element_bytes, |header| key.decapsulate(header, LABEL));
    if let Ok(opened) = element::decrypt(key, input, LABEL) {
        assert_eq!(element::extract(&key.public, &opened).as_deref(), Ok(MESSAGE));
    }
    // Users also pass single elements.
    let _ = (element::extract(&key.public, input), element::embed(&key.public, input));
    if element_bytes < 256 {
        let _ = element::encrypt(&key.public, input, LABEL, &mut rng());
    }
}

fn check(opened: Result<Opened>) {
    assert!(opened.ok().is_none_or(|opened| opened.message == MESSAGE));
}

fn signcrypt(key: &signcrypt::PrivateKey, input: &[u8]) {
    check(signcrypt::open(key, input, None, LABEL));
    let _ = signature::verify(&key.public, MESSAGE, input, LABEL);
}

fn joint(board: &Board, input: &[u8]) {
    // Weighing the members takes two multiplications, so most input should not come this far.
    if input.get(5) != board.sealed.get(5) || input.get(6).is_some_and(|kind| matches!(kind, 1 | 2))
    {
        return;
    }
    let keys = board.keys.each_ref().map(|key| &key.public);
    let members = Members::new(&keys).expect("the fixtures' members differ");
    if input.starts_with(b"TDSH") {
        return check(members.open(&board.sealed, &[input, &board.other_share], None, LABEL));
    }
    let _ = members.share(&board.keys[0], input, LABEL, &mut rng());
    check(members.open(input, &[&board.share, &board.other_share], None, LABEL));
}
