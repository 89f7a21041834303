use springald_math::internal::lanes::{
    Kernel, Lanes, Mask, One, Packed, SetBits, Simd, Vector, dispatch, run_baseline,
};
use springald_math::{Digest, Real, Rng, Vector3};

const NUMBERS: usize = 16;
const MASKS: usize = 5;

#[inline(always)]
fn every_operation<L: Lanes>(a: L, b: L) -> ([L; NUMBERS], [L::Mask; MASKS]) {
    let u = Vector([a, b, L::of(0.3)]);
    let v = Vector([b, L::of(-1.7), a]);
    let [x, y, z] = u.cross(v).0;
    let chosen = L::select(a.le(b), a, -b);
    let numbers = [
        a + b,
        a - b,
        a * b,
        a / b,
        -a,
        a.sqrt(),
        a.abs(),
        a.min(b),
        a.max(b),
        chosen,
        u.dot(v),
        x,
        y,
        z,
        u.length(),
        Vector::select(a.lt(b), (u + v).abs().min(-v) * a, (u - v).max(u) / b).0[1],
    ];
    (numbers, [a.lt(b), a.le(b), !a.lt(b), a.le(b) & b.le(a), a.lt(b) | u.all_le(v)])
}

/// The same operations in plain arithmetic, as far as they have a plain form.
fn plainly<T: Real>(a: T, b: T) -> [T; 14] {
    let u = Vector3::new(a, b, T::of(0.3));
    let v = Vector3::new(b, T::of(-1.7), a);
    let min = if a < b { a } else { b };
    let max = if a > b { a } else { b };
    let chosen = if a <= b { a } else { -b };
    let cross = u.cross(&v);
    let [x, y, z] = cross.into();
    [a + b, a - b, a * b, a / b, -a, a.sqrt(), a.abs(), min, max, chosen, u.dot(&v), x, y, z]
}

type Results<T, const N: usize> = ([[T; N]; NUMBERS], [u32; MASKS]);

#[inline(always)]
fn packed<L: Packed<N>, const N: usize>([a, b]: [[L::Scalar; N]; 2]) -> Results<L::Scalar, N> {
    let (numbers, masks) = every_operation(L::load(&a), L::load(&b));
    (numbers.map(L::to_array), masks.map(Mask::bits))
}

#[derive(Clone, Copy)]
struct Both([[f32; 8]; 2], [[f64; 4]; 2]);

impl Kernel for Both {
    type Output = (Results<f32, 8>, Results<f64, 4>);

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        (packed::<S::F32x8, 8>(self.0), packed::<S::F64x4, 4>(self.1))
    }
}

/// Checksums compare bits, so they tell zeros apart, but take all NaNs as one.
fn check<T: Real, const N: usize>([a, b]: [[T; N]; 2], (numbers, masks): Results<T, N>) {
    assert!(masks.iter().all(|mask| mask >> N == 0));
    for lane in 0..N {
        let a = a[lane];
        let b = b[lane];
        let (one, flags) = every_operation(One(a), One(b));
        let one = one.map(|number| number.0);
        assert_eq!(one[..14].checksum(), plainly(a, b)[..].checksum(), "{a} {b}");
        assert_eq!(flags[..4], [a < b, a <= b, !(a < b), a == b]);
        assert_eq!(numbers.map(|number| number[lane]).checksum(), one.checksum(), "{a} {b}");
        assert_eq!(masks.map(|mask| mask >> lane & 1 == 1), flags, "{a} {b}");
    }
}

fn number<T: Real>(rng: &mut Rng) -> T {
    let subnormal = T::MIN_POSITIVE * T::of(0.3);
    let sizes = [T::ZERO, T::ONE, subnormal, T::MAX, T::INFINITY, T::of(f64::NAN)];
    let size = sizes.get(rng.int(0, 8) as usize).copied().unwrap_or(rng.unit::<T>() * T::of(9.0));
    if rng.bool() { size } else { -size }
}

#[test]
fn scalar_baseline_and_dispatched_lanes_give_the_same_bits() {
    let rng = &mut Rng::new(1);
    for _ in 0..3000 {
        let narrow = [[(); 8]; 2].map(|lanes| lanes.map(|()| number(rng)));
        let wide = [[(); 4]; 2].map(|lanes| lanes.map(|()| number(rng)));
        for results in [run_baseline(Both(narrow, wide)), dispatch(Both(narrow, wide))] {
            check(narrow, results.0);
            check(wide, results.1);
        }
    }
}

#[test]
fn set_bits_come_lowest_first() {
    assert!(SetBits(0x8000_0015).eq([0, 2, 4, 31]));
    assert_eq!(SetBits(0).next(), None);
}

#[derive(Clone, Copy)]
struct Words([u32; 8], u32);

impl Kernel for Words {
    type Output = ([u32; 8], u32);

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        (S::F32x8::compress(&self.0, self.1), S::F32x8::top_bits(&self.0))
    }
}

#[test]
fn every_choice_of_words_is_compressed_in_order() {
    for chosen in 0..256 {
        let words = core::array::from_fn(|lane| (chosen >> lane) << 31 | (100 + lane as u32));
        let expected: Vec<_> = words.into_iter().filter(|word| word >> 31 == 1).collect();
        for (kept, top) in [run_baseline(Words(words, chosen)), dispatch(Words(words, chosen))] {
            assert_eq!((&kept[..expected.len()], top), (&expected[..], chosen));
        }
    }
}

#[derive(Clone, Copy)]
struct Rotated([f32; 8], usize);

impl Kernel for Rotated {
    type Output = [f32; 8];

    #[inline(always)]
    fn run<S: Simd>(self) -> [f32; 8] {
        S::F32x8::load(&self.0).rotate(self.1).to_array()
    }
}

#[test]
fn lanes_rotate_as_a_slice_does() {
    for by in 0..=8 {
        let rotated = Rotated(core::array::from_fn(|lane| lane as f32), by);
        let mut expected = rotated.0;
        expected.rotate_left(by);
        assert_eq!([run_baseline(rotated), dispatch(rotated)], [expected; 2]);
    }
}

#[derive(Clone, Copy)]
struct Transposed([[f32; 8]; 8]);

impl Kernel for Transposed {
    type Output = [[f32; 8]; 8];

    #[inline(always)]
    fn run<S: Simd>(self) -> Self::Output {
        S::F32x8::transpose(self.0.map(|row| S::F32x8::load(&row))).map(|row| row.to_array())
    }
}

#[test]
fn rows_of_lanes_are_transposed() {
    let table = |row_step: usize, lane_step: usize| {
        core::array::from_fn(|row| {
            core::array::from_fn(|lane| (row * row_step + lane * lane_step) as f32)
        })
    };
    let rows = Transposed(table(8, 1));
    assert_eq!([run_baseline(rows), dispatch(rows)], [table(1, 8); 2]);
}
