use springald_math::{Digest, Rng};

const GAMMA: u128 = 0x9E37_79B9_7F4A_7C15;
const MODULUS: u128 = 1 << 64;

/// SplitMix64's output function, in wide arithmetic with no wrapping operations.
fn mix(state: u128) -> u128 {
    let z = state % MODULUS;
    let z = (z ^ (z / (1 << 30))) * 0xBF58_476D_1CE4_E5B9 % MODULUS;
    let z = (z ^ (z / (1 << 27))) * 0x94D0_49BB_1331_11EB % MODULUS;
    z ^ (z / (1 << 31))
}

/// Draw number `index`, counted from 0, in closed form.
fn draw(seed: u64, index: u128) -> u128 {
    mix(u128::from(seed) + (index + 2) * GAMMA)
}

#[test]
fn seed_zero_draws_the_known_values() {
    let mut rng = Rng::new(0);
    assert_eq!([rng.next_u64(), rng.next_u64()], [0x6E78_9E6A_A1B9_65F4, 0x06C4_5D18_8009_454F]);
}

#[test]
fn every_method_is_a_function_of_exactly_one_draw() {
    for seed in (0..300).chain([u64::MAX, 1 << 63]) {
        let mut rng = Rng::new(seed);
        let unit = |index| (draw(seed, index) >> 11) as f64 / (1_u64 << 53) as f64;
        assert_eq!(rng.unit::<f64>(), unit(0));
        assert_eq!(rng.unit::<f32>(), (draw(seed, 1) >> 40) as f32 / (1 << 24) as f32);
        assert_eq!(rng.bool(), draw(seed, 2) >= 1 << 63);
        assert_eq!(rng.int(-3, 9), (draw(seed, 3) % 13) as i64 - 3);
        assert_eq!([rng.int(4, 4), rng.int(7, -7)], [4, 7]);
        assert_eq!(i128::from(rng.int(i64::MIN, i64::MAX)), draw(seed, 6) as i128 - (1 << 63));
        assert_eq!(rng.between(2.0, 10.0), 2.0 + 8.0 * unit(7));
        let mut child = rng.split();
        assert_eq!(u128::from(child.next_u64()), mix(mix(draw(seed, 8) + GAMMA) + GAMMA));
        assert_eq!(u128::from(rng.next_u64()), draw(seed, 9));
    }
}

#[test]
fn a_draw_changes_the_checksum_and_a_copy_keeps_it() {
    let mut rng = Rng::new(5);
    let copy = Rng::new(5);
    assert_eq!(rng.checksum(), copy.checksum());
    rng.next_u64();
    assert_ne!(rng.checksum(), copy.checksum());
}

#[test]
fn a_generator_goes_on_from_its_state() {
    let mut rng = Rng::new(7);
    rng.next_u64();
    assert_eq!(u128::from(Rng::from_state(rng.state()).next_u64()), draw(7, 1));
}
