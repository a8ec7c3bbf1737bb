//! The paper's Table 1, whose 16-bit key is too small for the public interface.

use chacha20::ChaCha8Rng;
use rand_core::SeedableRng;
use trapdoor_math::{Modulo, Uint};

use super::{Dataset, PrivateKey, PublicKey, Weight};
use crate::paillier::{Factors, Ring};

const G: u64 = 457_224_679;
/// m, beta and R.
const TABLE: [[u64; 3]; 4] = [
    [17, 14_296, 64_489_750],
    [4, 17_791, 18_170_490],
    [19, 1576, 157_182_719],
    [92, 6190, 365_721_887],
];
const MASKED: [u64; 4] = [21_311, 18_916, 11_683, 2353];

fn ring() -> Ring {
    Ring::new(&Uint::from(22_499u64), 1).unwrap()
}

#[test]
fn table_1_gives_the_masked_values() {
    let (ring, g) = (ring(), Uint::from(G));
    let factors = Factors::new(&ring, Some(&g), [151u64, 149].map(Uint::from), None).unwrap();
    for ([m, beta, mask], a) in TABLE.map(|row| row.map(Uint::from)).into_iter().zip(MASKED) {
        let masked =
            ring.cipher.product(&[ring.cipher.pow(&g, &m, 8), ring.masks(&[beta]).remove(0), mask]);
        assert_eq!(factors.plaintext(&masked).0, Uint::from(a));
    }
}

/// The sums of two or more of the table's rows that verify, as sets of bits.
fn accepted_sums(lepcov: bool) -> Vec<usize> {
    let rng = &mut ChaCha8Rng::seed_from_u64(1);
    // The table has no signing key. This one has safe primes.
    let (p_s, q_s, e) = (1019u64, 2027u64, 5u64);
    let inverse = (1..).find(|x| x * e % ((p_s - 1) * (q_s - 1)) == 1).unwrap();
    let signing = Modulo::new(&Uint::from(p_s * q_s)).unwrap();
    let public = PublicKey {
        ring: ring(),
        signing,
        generators: [4u64, 9].map(Uint::from),
        fingerprint: [0; 32],
        printed: true,
    };
    let key = PrivateKey::new(public, [151, 149, p_s, q_s].map(Uint::from)).unwrap();
    let (e, inverse) = ([e as u8], (inverse as u32).to_be_bytes());
    let dataset =
        Dataset::new(&key.public, &[&b"tau"[..], &e, &inverse[1..]][..2 + usize::from(lepcov)])
            .unwrap();
    let (ring, roots) = (&key.public.ring, key.roots(dataset.exponent.value()).unwrap());

    // Our g is 1 + N, so each R is replaced by the power of 1 + N that gives the table's a.
    let masks: Vec<Uint> =
        TABLE.iter().zip(MASKED).map(|(row, a)| ring.embed(&Uint::from(a - row[0]))).collect();
    let bases = [2u64, 3, 5, 7].map(Uint::from);
    let row = |i: usize| {
        key.row(
            &dataset,
            &roots,
            &Uint::from(TABLE[i][0]),
            [masks[i].clone(), bases[i].clone()],
            rng,
        )
        .unwrap()
    };
    let rows: Vec<_> = (0..4).map(row).collect();
    assert!(rows.iter().zip(MASKED).all(|(row, a)| row.a == Uint::from(a)));

    let verifies = |&set: &usize| {
        let chosen = |values: &[Uint]| {
            (0..4).filter(|i| set >> i & 1 == 1).map(|i| values[i].clone()).collect::<Vec<_>>()
        };
        let weights = [0, 1, 2, 3]
            .map(|i| Weight { negative: false, size: Uint::from((set >> i & 1) as u64) });
        let commitments =
            [ring.cipher.product(&chosen(&masks)), key.public.signing.product(&chosen(&bases))];
        dataset.verify_vartime(&dataset.evaluate_vartime(&rows, &weights).unwrap(), &commitments)
    };
    (0..16).filter(|set: &usize| set.count_ones() > 1).filter(verifies).collect()
}

#[test]
fn cmp14_accepts_only_two_sums_of_table_1_and_lepcov_accepts_all() {
    assert_eq!(accepted_sums(false), [0b1010, 0b1100]);
    assert_eq!(accepted_sums(true).len(), 11);
}
