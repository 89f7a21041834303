use springald_math::internal::{check, direction};
use springald_math::nalgebra::{Point3, Vector3};
use springald_math::{IntoVector, Real};

fn coordinates<T: Real, const D: usize>(vector: impl IntoVector<T, D>) -> [T; D] {
    vector.into_vector().into()
}

#[test]
fn vectors_points_units_arrays_and_references_are_accepted() {
    let up = [0.0, 1.0, 0.0];
    assert_eq!(coordinates(Vector3::from(up)), up);
    assert_eq!(coordinates(Point3::from(up)), up);
    assert_eq!(coordinates(Vector3::<f64>::y_axis()), up);
    assert_eq!([[1.0_f32, 2.0]].iter().map(coordinates).next(), Some([1.0, 2.0]));
    assert_eq!([Point3::from(up)].iter().map(coordinates).next(), Some(up));
}

macro_rules! glam_is_accepted {
    ($feature:literal, $glam:ident) => {
        #[cfg(feature = $feature)]
        mod $glam {
            use super::coordinates;

            #[test]
            fn every_vector_is_accepted() {
                assert_eq!(coordinates(::$glam::Vec2::new(1.0, 2.0)), [1.0, 2.0]);
                assert_eq!(coordinates(::$glam::DVec2::new(1.0, 2.0)), [1.0, 2.0]);
                assert_eq!(coordinates(::$glam::Vec3::new(1.0, 2.0, 3.0)), [1.0, 2.0, 3.0]);
                assert_eq!(coordinates(::$glam::Vec3A::new(1.0, 2.0, 3.0)), [1.0, 2.0, 3.0]);
                assert_eq!(coordinates(::$glam::DVec3::new(1.0, 2.0, 3.0)), [1.0, 2.0, 3.0]);
            }
        }
    };
}

glam_is_accepted!("glam-032", glam032);
glam_is_accepted!("glam-033", glam033);
glam_is_accepted!("glam-034", glam034);

#[test]
fn a_direction_is_found_at_any_length() {
    for scale in [f32::from_bits(1), 1e-30, 1.0, 1e30, 8e37] {
        let found = direction(Vector3::new(3.0, 0.0, -4.0) * scale).unwrap();
        assert!((found - Vector3::new(0.6, 0.0, -0.8)).norm() < 1e-6, "{scale}");
    }
    for bad in [0.0, f32::NAN, f32::INFINITY] {
        assert_eq!(direction(Vector3::new(0.0, bad, 0.0)), None);
    }
}

#[test]
fn a_refusal_names_the_value_and_the_rule() {
    let messages = [
        check::positive("mass", 0.0).unwrap_err(),
        check::within("restitution", 1.5, 0.0..=1.0).unwrap_err(),
        check::vector("position", [0.0, f32::INFINITY]).unwrap_err(),
    ];
    assert_eq!(
        messages.map(|error| error.to_string()),
        [
            "`mass` must be finite and above zero, but is 0",
            "`restitution` must be from 0 to 1, but is 1.5",
            "`position` must be finite, but is inf",
        ]
    );
}
