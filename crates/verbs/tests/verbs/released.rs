//! Code that was written for 2D alone still compiles, and means what it did, beside the 3D verbs.

use springald_verbs::math::{IntoVector, Vector2, Vector3};
use springald_verbs::physics::dynamics::*;
use springald_verbs::*;

/// A game's own vector, which is a 2D one when it is asked to be.
#[derive(Clone, Copy)]
struct Either([f32; 3]);

impl IntoVector<f32, 2> for Either {
    fn into_vector(self) -> Vector2<f32> {
        Vector3::from(self.0).xy()
    }
}

impl IntoVector<f32, 3> for Either {
    fn into_vector(self) -> Vector3<f32> {
        self.0.into()
    }
}

#[test]
fn the_dimension_of_a_timer_or_a_model_needs_no_inferring() {
    let up = Either([0.0, 1.0, 0.0]);
    assert_eq!(JumpTimer::new().step(Some(up), true).unwrap().y, 1.0);
    assert_eq!(JumpTimer::default().step(Some(up), true).unwrap().y, 1.0);
    let model = StepModel::new(Scheme::Parabolic, 2.0, up).unwrap();
    assert_eq!(model.fly(FlightState::new(up, up), 1).position.y, 5.0);
    assert_eq!(StepModel::<f32>::MAX_SUBSTEPS, 256);
}

#[test]
fn position_is_not_ambiguous_where_motion_is_in_scope() {
    let flat = Projectile::new([1.0, 2.0], [0.0; 2], 1.0).unwrap();
    let deep = Projectile::new([1.0, 2.0, 3.0], [0.0; 3], 1.0).unwrap();
    let rigid = RigidBody3::new(1.0, [1.0; 3]).unwrap().with_position([1.0, 2.0, 3.0]);
    assert_eq!((flat.position(), deep.position()), (rigid.position().xy(), rigid.position()));
}

#[test]
fn a_verb_trait_as_a_bound_brings_its_body_with_it() {
    fn hop<B: LaunchVerbs<Real = f32> + Predictions>(body: &mut B) -> f32 {
        body.jump_off([0.0, 1.0], 10.0);
        body.rise_left(10.0) + body.angle()
    }
    assert_eq!(hop(&mut RigidBody2::new(1.0, 1.0).unwrap()), 5.0);
}
