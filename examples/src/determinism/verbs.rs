//! Bodies that aim, turn, jump and shoot. Any difference in a bit soon changes the play.

use crate::{Log, Outcome, require};
use springald::math::{Digest, Real, Rng};
use springald::physics::dynamics::{Pipeline, UniformGravity};
use springald::verbs::prelude_3d::*;

/// A match between two cars.
pub(crate) fn duel<T: Real + Digest>(log: &mut Log) -> Outcome {
    let of = T::of;
    let mut stick = Rng::new(1);
    let mut shots = 0;
    let dt = of(1.0 / 60.0);
    let gravity = of(9.81);
    let floor = [T::ZERO, T::ONE];
    let engine = Pipeline::new().with(UniformGravity::downward(gravity)?);
    let body = |x: f64, y: f64| {
        RigidBody2::new(of(150.0), of(60.0)).map(|body| body.with_position([x, y].map(of)))
    };
    let mut ball = body(0.0, 6.0)?;
    let mut cars = [(body(-6.0, 0.0)?, Facing::Right), (body(5.0, 0.0)?, Facing::Left)]
        .map(|(car, facing)| (car, facing, JumpTimer::new().with_coyote_ticks(4)));

    for _ in 0..900 {
        for (car, facing, jump) in &mut cars {
            let ground = (car.position.y <= T::ZERO).then_some(floor);
            let to_ball = ball.predict_position(of(0.3), gravity) - car.position;
            if let Some(normal) = ground {
                car.position.y = T::ZERO;
                car.cancel_motion_against(normal);
                car.drive_along(
                    car.contact_frame(normal).toward(to_ball).tangent(),
                    of(12.0),
                    of(30.0),
                    dt,
                );
                car.align_to_surface(normal, of(20.0));
            } else if let Some(angle) =
                car.facing(*facing, T::ONE, of(0.4)).aim_rotation_toward(to_ball)
            {
                car.aim_at(angle, of(12.0), of(7.0), of(60.0), dt);
                let nose = car.facing(*facing, T::ONE, of(0.4)).nose();
                car.push_along(nose, of(9.0) * dt);
                car.apply_drag(of(0.3), dt);
            }
            if jump.step(ground, stick.int(0, 30) == 0).is_some() {
                car.jump_as_aimed(stick.between(of(-0.3), of(0.3)), of(7.0));
            }
            if car.is_within_box(ball.position, of(2.0), of(1.5)) {
                let goal = [stick.between(of(-12.0), of(12.0)), of(3.0)];
                ball.velocity = ball.velocity_to_hit(goal, gravity, of(1.4)).ok_or("no shot")?;
                shots += 1;
            }
            car.clamp_top_speed(of(15.0));
            engine.step(car, T::ZERO, dt)?;
            log.add(car).add(jump).add(&car.up_direction()).add(&car.level_angle());
            log.add(&car.time_to_reach(ball.position, of(20.0), of(15.0)));
        }
        if ball.position.y < T::ZERO && ball.velocity.y < T::ZERO {
            ball.bounce_off(floor, ball.impact_speed_against(floor) * of(0.8), of(0.7));
        }
        engine.step(&mut ball, T::ZERO, dt)?;
        log.add(&ball).end_tick();
    }
    require(shots > 0, "a shot")
}

/// A drone chases a ball in 3D, with an up that is along no axis.
pub(crate) fn chase<T: Real + Digest>(log: &mut Log) -> Outcome {
    let of = T::of;
    let dt = of(1.0 / 60.0);
    let gravity = of(9.81);
    let up = Vector3::from([0.36, 0.48, 0.8].map(of));
    let nose = [0.8, -0.6, 0.0].map(of);
    let engine = Pipeline::new().with(UniformGravity::new(up * -gravity)?);
    let mut drone = RigidBody3::new(T::ONE, [0.2, 0.3, 0.4].map(of))?;
    let mut ball = drone.with_position([9.0, 2.0, 6.0].map(of));
    let mut wind = Rng::new(2);
    let mut catches = 0;

    for _ in 0..600 {
        let ahead = ball.with_up(up).predict_position(of(0.2), gravity) - drone.position;
        let mut steered = drone.with_up_mut(up);
        let view = steered.facing(nose, T::ONE, of(0.2), T::ONE);
        let heading = view.nose();
        match view.aim_rotation_toward(ahead) {
            Some(goal) if ahead.norm() > of(3.0) => {
                steered.aim_at(goal, of(12.0), of(7.0), of(60.0), dt)
            }
            _ => steered.align_to_surface(up, of(5.0)),
        }
        steered.fall_with(gravity, dt, -T::ONE);
        steered.drive_along(heading, of(14.0), of(60.0), dt);
        steered.apply_drag(of(3.0), dt);
        if steered.is_within_box(ball.position, [of(3.0); 3]) {
            steered.flip_half_turn(nose);
            let mark = [(); 3].map(|()| wind.between(of(-9.0), of(9.0)));
            ball.velocity =
                ball.with_up(up).velocity_to_hit(mark, gravity, T::ONE).ok_or("no shot")?;
            catches += 1;
        }
        let landing = ball.with_up(up).predict_landing(gravity, dt, 1, T::ZERO, of(0.7));
        ball.position = landing.position;
        ball.velocity = landing.velocity;
        engine.step(&mut drone, T::ZERO, dt)?;
        log.add(&drone).add(&ball).add(&drone.velocity_at(ball.position)).end_tick();
    }
    require(catches > 0, "a catch")
}
