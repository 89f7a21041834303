//! The 2D step, the casts and the closed-form aim solvers.

use crate::input::Input;
use crate::slots::Refused;
use springald_ballistics::aim::{self, Landing};
use springald_ballistics::plane::{self, Bullet, Polygon, SegmentHit, Step};
use springald_verbs::math::{Real, Vector2};

/// The start of the path to cast and the round at its end; `None` if the round expired.
///
/// The caller casts, and asks `first_hit` whether its hit counts.
fn flight<T: Real>(input: &Input<T>) -> Option<(Vector2<T>, Bullet<T>)> {
    let bullet = Bullet::new(input.vector(), input.vector(), input.count());
    let miss = |_, _| None::<SegmentHit<T, 2>>;
    let step = match input.optional(Input::real) {
        Some(gravity) => plane::step_with_gravity(bullet, gravity, input.real(), miss),
        None => plane::step(bullet, input.real(), miss),
    };
    match step {
        Step::Flew(moved) => Some((bullet.position, moved)),
        Step::Struck(_) | Step::Expired => None,
    }
}

fn polygon<T: Real>(input: &Input<T>) -> Result<Polygon<T>, Refused> {
    Polygon::new(input.list("vertices", Input::vector)?).map_err(|_| Refused("vertices"))
}

operations! { |i|
    step => flight(i);
    first_hit => plane::first_hit([false, true].map(|second| (second, i.optional(Input::hit))))
        .map(|(second, _)| second);
    raycast_box => plane::raycast_box(i.vector(), i.vector(), &i.zone());
    raycast_sphere => plane::raycast_sphere(i.vector(), i.vector(), i.vector(), i.real());
    raycast_polygon => plane::raycast_polygon(i.vector(), i.vector(), &polygon(i)?);
    swept_intersects => plane::swept_intersects(&i.zone(), i.vector(), &i.zone());

    intercept => aim::intercept(i.vector(), i.real(), i.vector(), i.vector());
    throw_at_speed => i.throw().at_speed(i.real(), i.loft());
    throw_at_elevation => i.throw().at_elevation(i.real());
    throw_at_least_speed => i.throw().least_speed();
    throw_in_time => i.throw().in_time(i.real());
    throw_over_apex => i.throw().over_apex(i.real());
    throw_at_ground_speed => i.throw().at_ground_speed(i.real());
    lead_at_speed => i.lead().at_speed(i.real(), i.loft());
    lead_all_at_speed => i.lead().all_at_speed(i.real()).collect::<Vec<_>>();
    lead_in_time => i.lead().in_time(i.real());
    best_range => {
        let speed = i.real();
        let is_slope = i.flag();
        let ground = i.real();
        let landing = if is_slope { Landing::Slope(ground) } else { Landing::Height(ground) };
        aim::best_range(speed, landing, i.real())
    };
}
