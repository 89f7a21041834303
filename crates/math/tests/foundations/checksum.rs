use springald_math::{Aabb, Checksum, Digest, Vector3};
use std::collections::BTreeSet;

#[test]
fn flipping_any_bit_changes_about_half_of_the_checksum() {
    let words = [3_u64, 0, u64::MAX];
    let mut changed = 0;
    for bit in 0..192 {
        let mut flipped = words;
        flipped[bit / 64] ^= 1 << (bit % 64);
        let difference = (words.checksum() ^ flipped.checksum()).count_ones();
        assert!(difference >= 12);
        changed += difference;
    }
    assert!((30..34).contains(&(changed / 192)));
}

#[test]
fn order_length_and_grouping_all_count() {
    let lists = [
        vec![],
        vec![vec![]],
        vec![vec![0_u8]],
        vec![vec![0, 0]],
        vec![vec![1, 2]],
        vec![vec![2, 1]],
        vec![vec![1], vec![2]],
        vec![vec![], vec![1, 2]],
    ];
    assert_eq!(lists.iter().map(Digest::checksum).collect::<BTreeSet<_>>().len(), lists.len());
    assert_ne!(None::<u8>.checksum(), Some(0_u8).checksum());
    assert_ne!(("ab", "c").checksum(), ("a", "bc").checksum());
}

#[test]
fn zeros_differ_by_sign_but_all_nans_are_one() {
    assert_ne!(0.0_f32.checksum(), (-0.0_f32).checksum());
    assert_eq!(f32::NAN.checksum(), f32::from_bits(0xFFC0_0123).checksum());
    assert_eq!(f64::NAN.checksum(), (-f64::NAN).checksum());
}

#[test]
fn pointer_width_and_container_do_not_matter() {
    assert_eq!(7_usize.checksum(), 7_u64.checksum());
    assert_eq!((-7_isize).checksum(), (-7_i64).checksum());
    let min = Vector3::new(1.0, 2.0, 3.0);
    let max = [4.0, 5.0, 6.0];
    assert_eq!(Aabb::new(min, max).checksum(), Checksum::new().add(&min).add(&max).finish());
}
