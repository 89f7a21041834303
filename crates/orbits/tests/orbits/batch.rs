use crate::random_state;
use springald_orbits::math::{Digest, Rng};
use springald_orbits::{Kernel, OrbitBatch, OrbitError, OrbitState, propagate};

fn batch(len: usize) -> OrbitBatch {
    let mut rng = Rng::new(len as u64);
    let body = |index| if index % 7 == 2 { OrbitState::default() } else { random_state(&mut rng) };
    OrbitBatch::new(1.0, (0..len).map(body)).unwrap()
}

#[test]
fn both_kernels_and_the_one_off_form_give_the_same_bits_for_any_count() {
    for len in (0..=13).chain([255, 256, 257, 1001]) {
        let alone = batch(len)
            .states()
            .map(|state| propagate(1.0, state, 1.005, 0.01).unwrap())
            .collect::<Vec<_>>();
        let expected = OrbitBatch::new(1.0, alone).unwrap().checksum();
        for kernel in [Kernel::Scalar, Kernel::Simd] {
            let mut batch = batch(len).with_kernel(kernel);
            batch.advance(1.005, 0.01).unwrap();
            assert_eq!(batch.checksum(), expected, "{len} bodies, {kernel:?}");
        }
    }
}

#[test]
fn advancing_by_whole_steps_equals_stepping() {
    for steps in 1..40 {
        let mut stepped = batch(6);
        let mut advanced = batch(6);
        (0..steps).for_each(|_| stepped.step(0.1).unwrap());
        advanced.advance(f64::from(steps) * 0.1, 0.1).unwrap();
        assert_eq!(stepped.checksum(), advanced.checksum(), "{steps}");
    }
}

#[test]
fn propagating_one_slot_leaves_the_others_alone() {
    let mut batch = batch(9);
    let state = random_state(&mut Rng::new(0));
    let mut expected: Vec<_> = batch.states().collect();
    expected[5] = propagate(1.0, state, 2.5, 0.01).unwrap();
    assert_eq!(batch.propagate(5, state, 2.5, 0.01), Ok(expected[5]));
    assert!(batch.states().eq(expected));
}

#[test]
fn edits_between_steps_match_a_plain_list() {
    let mut rng = Rng::new(1);
    let mut batch = batch(0);
    let mut list = Vec::new();
    for _ in 0..2000 {
        let state = random_state(&mut rng);
        let index = rng.int(0, list.len() as i64 - 1) as usize;
        match rng.int(0, 100) {
            0 => (batch.clear(), list.clear()).0,
            1..30 if !list.is_empty() => {
                assert_eq!(batch.swap_remove(index), Ok(list.swap_remove(index)))
            }
            30..50 if !list.is_empty() => {
                list[index] = state;
                batch.set(index, state).unwrap();
            }
            _ => {
                assert_eq!(batch.push(state), Ok(list.len()));
                list.push(state);
            }
        }
        batch.step(0.01).unwrap();
        list.iter_mut().for_each(|state| *state = propagate(1.0, *state, 0.01, 0.01).unwrap());
        assert!(batch.states().eq(list.iter().copied()));
    }
}

#[test]
fn a_warm_batch_never_allocates() {
    let mut saved = batch(100);
    let mut batch = batch(100);
    let state = random_state(&mut Rng::new(0));
    let count = allocation_counter::measure(|| {
        batch.step(0.01).unwrap();
        batch.advance(0.5, 0.01).unwrap();
        batch.propagate(3, state, 1.0, 0.01).unwrap();
        saved.clone_from(&batch);
        batch.clear();
        saved.states().for_each(|state| _ = batch.push(state));
    });
    assert_eq!((count.count_total, batch.checksum()), (0, saved.checksum()));
}

#[test]
fn a_refused_call_says_why_and_changes_nothing() {
    let mut batch = batch(5000);
    let before = batch.checksum();
    let good = OrbitState::default();
    let bad = OrbitState::new([1.0; 3], [0.0, f64::NAN, 0.0]);
    let errors = [
        batch.step(0.0).unwrap_err(),
        batch.advance(f64::INFINITY, 1.0).unwrap_err(),
        batch.advance(5e7, 1.0).unwrap_err(),
        batch.set(0, bad).unwrap_err(),
        batch.push(bad).unwrap_err(),
        batch.swap_remove(5000).unwrap_err(),
        batch.propagate(0, good, 1.0, -1.0).unwrap_err(),
        OrbitBatch::new(-1.0, [good]).unwrap_err(),
        OrbitBatch::new(1.0, std::iter::repeat(good)).unwrap_err(),
    ];
    insta::assert_snapshot!(errors.map(|error| error.to_string()).join("\n"), @r"
    `dt` must be finite and above zero, but is 0
    `duration` must be finite, but is inf
    that is 5e7 steps, but the limit is 2e7: lengthen `dt`, or use `Orbit::after`
    `velocity` must be finite, but is NaN
    `velocity` must be finite, but is NaN
    there is no body 5000 in a batch of 5000
    `dt` must be finite and above zero, but is -1
    `gm` must be finite and above zero, but is -1
    a batch holds at most 16777216 bodies
    ");
    assert_eq!(batch.get(5000), None);
    assert_eq!(batch.swap_remove(5001), Err(OrbitError::NoSuchBody { index: 5001, len: 5000 }));
    assert_eq!(batch.checksum(), before);
}

#[cfg(feature = "parallel")]
#[test]
fn threads_give_the_same_bits_for_any_count() {
    for len in [0, 1, 7, 9, 1001, 17_001] {
        let [mut alone, mut shared] = [batch(len), batch(len)];
        let duration = if len > 1001 { -0.025 } else { 1.005 };
        alone.step(0.01).and(alone.advance(duration, 0.01)).unwrap();
        shared.par_step(0.01).and(shared.par_advance(duration, 0.01)).unwrap();
        assert_eq!(shared.par_advance(1e9, 1e-3).is_err(), alone.advance(1e9, 1e-3).is_err());
        assert_eq!(shared.checksum(), alone.checksum(), "{len} bodies");
    }
}
