use chacha20::ChaCha20Rng;
use curve25519_dalek::constants::RISTRETTO_BASEPOINT_POINT;
use curve25519_dalek::ristretto::CompressedRistretto;
use num_bigint::BigUint;
use rand_core::{Rng, SeedableRng};
use trapdoor_math::group::{self, Element, Group, Points, Scalar};

fn named(name: &str) -> &'static dyn Group {
    group::named(name.as_bytes()).unwrap()
}

fn encode(points: &dyn Points, element: &Element) -> Vec<u8> {
    points.encode(std::slice::from_ref(element))
}

fn times(points: &dyn Points, element: &Element, scalar: &Scalar) -> Element {
    points.multiples(&[(element, scalar)]).remove(0)
}

/// Edge cases, then random scalars of full and half length.
fn scalars(points: &dyn Points, random: u32) -> Vec<Scalar> {
    let (ring, mut rng) = (points.scalars(), ChaCha20Rng::seed_from_u64(1));
    let mut all: Vec<_> = [0, 1, 2, 16, 31, 32].map(|small| ring.reduce(&[small])).into();
    all.push(ring.negate(&all[1]));
    all.push(ring.decode(&[255; 20], 160).0);
    all.extend((0..random).map(|index| ring.random(&mut rng, ring.bits >> (index % 2))));
    all
}

fn p521() -> BigUint {
    (BigUint::from(1u8) << 521) - 1u8
}

fn bytes(value: &BigUint, length: usize) -> Vec<u8> {
    let digits = value.to_bytes_be();
    [vec![0; length - digits.len()], digits].concat()
}

/// u = (1 + y)/(1 - y), and zero for the identity.
fn to_line(edwards: &[u8]) -> Vec<u8> {
    let (p, y) = (p521(), BigUint::from_bytes_be(edwards) & p521());
    bytes(&((&y + 1u8) * (&p + 1u8 - &y).modinv(&p).unwrap_or_default() % &p), 66)
}

#[test]
fn tables_shared_doublings_and_single_multiples_agree() {
    for name in &group::NAMES[..3] {
        let (group, all) = (named(name), scalars(named(name), 4));
        let (ring, g) = (group.scalars(), group.generator());
        let kept = times(group, g, &all[8]);
        let fresh = |element| group.decode_vartime(&encode(group, element)).unwrap();
        for (a, b) in all
            .iter()
            .cycle()
            .zip(all.iter().rev().cycle())
            .take(if *name == "ffdhe2048" { 8 } else { 36 })
        {
            let expected = times(group, &fresh(g), &ring.add_product(a, b, &all[8]));
            let (x, y) = (fresh(g), fresh(&kept));
            let sums =
                group.sums(&[&[(g, a), (&kept, b)], &[(&x, a), (&y, b)], &[(g, a), (&y, b)]]);
            assert_eq!(group.encode(&sums), encode(group, &expected).repeat(3), "{name}");
            assert!(group.equal(&sums[0], &expected).to_bool());
            assert!(!group.equal(&group.add(&sums[0], g), &expected).to_bool());
            assert_eq!(group.is_identity(&times(group, g, a)).to_bool(), a.is_zero().to_bool());
        }
    }
}

#[test]
fn ristretto255_multiplies_and_encodes_as_dalek_does() {
    let group = named("ristretto255");
    let (mut ours, mut theirs) = (group.generator().clone(), RISTRETTO_BASEPOINT_POINT);
    for scalar in scalars(group, 200) {
        let mut bytes: [u8; 32] = group.scalars().encode(&scalar).try_into().unwrap();
        bytes.reverse();
        let factor = curve25519_dalek::Scalar::from_bytes_mod_order(bytes);
        let found = group.multiples(&[(&ours, &scalar), (group.generator(), &scalar)]);
        let expected = [theirs * factor, RISTRETTO_BASEPOINT_POINT * factor];
        assert_eq!(group.encode(&found), expected.map(|point| point.compress().0).concat());
        // Decoding may give another of the four points that stand for an element.
        let decoded = group.decode(&encode(group, &found[0])).unwrap();
        assert!(group.equal(&decoded, &found[0]).to_bool());
        let minus = times(group, &ours, &group.scalars().negate(&scalar));
        let zero = group.add(&decoded, &minus);
        assert!(group.is_identity(&zero).to_bool() && encode(group, &zero) == [0; 32]);
        (ours, theirs) = (group.add(&ours, &decoded), theirs + expected[0]);
    }
}

#[test]
fn ristretto255_accepts_the_encodings_that_dalek_does() {
    let (group, mut rng) = (named("ristretto255"), ChaCha20Rng::seed_from_u64(3));
    let mut accepted = 0;
    for round in 0..4096usize {
        // First the values next to 0, p and 2^256.
        let mut bytes = [if round < 256 { 0 } else { 255 }; 32];
        bytes[0] = round as u8;
        bytes[31] >>= round / 256 % 2;
        if round >= 768 {
            rng.fill_bytes(&mut bytes);
        }
        let found = group.decode(&bytes);
        assert_eq!(found.is_some(), CompressedRistretto(bytes).decompress().is_some());
        accepted += found.map_or(0, |element| usize::from(encode(group, &element) == bytes));
    }
    assert!(accepted > 200);
}

#[test]
fn the_kummer_line_agrees_with_the_edwards_curve() {
    let (curve, line) = (named("e521"), group::kummer());
    let (ring, all) = (curve.scalars(), scalars(curve, 40));
    for (a, b) in all[1..].iter().zip(all[1..].iter().rev().cycle().skip(1)) {
        let (point, u) = (times(curve, curve.generator(), a), times(line, line.generator(), a));
        assert_eq!(encode(line, &u), to_line(&encode(curve, &point)));
        let product = encode(line, &times(line, &u, b));
        assert_eq!(product, to_line(&encode(curve, &times(curve, &point, b))));

        let c = &all[20];
        let terms = [(line.generator(), c), (&u, b)];
        for (factor, holds) in [(b.clone(), true), (ring.negate(b), true), (all[22].clone(), false)]
        {
            let sum = times(line, line.generator(), &ring.add_product(c, a, &factor));
            let expected = holds || ring.encode(b) == ring.encode(&factor);
            assert_eq!(line.is_sum(&sum, terms).to_bool(), expected);
        }
    }
    assert!(line.is_identity(&times(line, line.generator(), &all[0])).to_bool());
}

/// Whether y belongs to a point of order n, by affine arithmetic on the curve's equation.
fn has_order_n(y: &BigUint, n: &BigUint) -> bool {
    let (p, one) = (p521(), BigUint::from(1u8));
    let d = &p - 376_014u32;
    let square = (&p + 1u8 - y * y % &p) * (&p + 1u8 - &d * y * y % &p).modinv(&p).unwrap() % &p;
    let x = square.modpow(&((&p + 1u8) >> 2), &p);
    let add = |[x1, y1, z1]: &[BigUint; 3], [x2, y2, z2]: &[BigUint; 3]| {
        let (a, xx, yy) = (z1 * z2 % &p, x1 * x2 % &p, y1 * y2 % &p);
        let e = &d * &xx * &yy % &p;
        let (f, g) = (&a * &a + &p - &e, &a * &a + e);
        [&a * &f * (x1 * y2 + y1 * x2), &a * &g * (yy + &p - xx), f * g].map(|c| c % &p)
    };
    let (base, mut sum) = ([x.clone(), y.clone(), one.clone()], [BigUint::ZERO, one.clone(), one]);
    for bit in (0..519).rev() {
        sum = add(&sum, &sum);
        if n.bit(bit) {
            sum = add(&sum, &base);
        }
    }
    &x * &x % &p == square && sum[0] == BigUint::ZERO && sum[1] == sum[2]
}

#[test]
fn e521_decodes_exactly_the_points_of_order_n() {
    let (curve, line, p) = (named("e521"), group::kummer(), p521());
    let ring = curve.scalars();
    let n = BigUint::from_bytes_be(&ring.encode(&ring.negate(&ring.reduce(&[1])))) + 1u8;
    let mut accepted = 0;
    for y in (2..100u32).map(BigUint::from).chain([BigUint::ZERO, &p - 1u8]) {
        let (expected, encoding) = (has_order_n(&y, &n), bytes(&y, 66));
        assert_eq!(curve.decode(&encoding).is_some(), expected, "{y}");
        assert_eq!(line.decode(&to_line(&encoding)).is_some(), expected, "{y}");
        assert!(curve.decode(&bytes(&(&y + &p), 66)).is_none());
        assert!(
            line.decode(&bytes(&(BigUint::from_bytes_be(&to_line(&encoding)) + &p), 66)).is_none()
        );
        accepted += usize::from(expected);
    }
    assert!(accepted > 5);
    let mut identity = bytes(&1u8.into(), 66);
    assert!(curve.is_identity(&curve.decode(&identity).unwrap()).to_bool());
    identity[0] = 0x80;
    assert!(curve.decode(&identity).is_none());
    for u in [BigUint::ZERO, 1u8.into(), &p - 1u8, p] {
        assert!(line.decode(&bytes(&u, 66)).is_none());
    }
}

#[test]
fn the_jacobi_symbol_agrees_with_eulers_criterion() {
    let (group, mut rng) = (named("ffdhe2048"), ChaCha20Rng::seed_from_u64(2));
    let mut squares = 0;
    for round in 0..16 {
        let mut value = [0; 256];
        rng.fill_bytes(&mut value[round % 3 * 70..256 - round % 5 * 9]);
        let is_square = group.decode(&value).is_some();
        assert_eq!(group.decode_vartime(&value).is_some(), is_square);
        squares += usize::from(is_square);
    }
    assert!((3..14).contains(&squares));
    assert!(group.decode_vartime(&[0; 256]).is_none());
    assert!(group.decode_vartime(&[255; 256]).is_none());
}

#[test]
fn generators_have_the_stated_order() {
    for group in group::NAMES[..3].iter().map(|name| named(name)) {
        let (ring, g) = (group.scalars(), group.generator());
        let last = times(group, g, &ring.negate(&ring.reduce(&[1])));
        assert!(group.is_identity(&group.add(&last, g)).to_bool());
    }
}
