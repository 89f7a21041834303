//! Lobs under other forces than gravity and a plain drag.

use super::usual::{UsualLoop, drag, fly};
use super::{Ours, SAME_HITS, VOLLEY, over, strike};
use crate::meshes::Level;
use crate::{Agreement, Case, Setup, Side};
use springald::ballistics::flight::Ballistics;
use springald::math::Vector3;
use springald::physics::dynamics::{
    Air, Atmosphere, DragLaw, ForceModel, Integrator, Pipeline, Projectile, QuadraticDrag,
    StandardAtmosphere, UniformGravity, Wrench,
};
use springald_examples::barrage::{self, DRAG_A_METRE, Gunnery, Shot};
use std::error::Error;

const TICKS: usize = 300;

/// With the G7 table, in m², this slows a lob about as the usual drag does.
const AREA: f32 = 2.0 * DRAG_A_METRE / (1.225 * 0.12);

type Round = Projectile<f32, 3>;

fn lobs<F: ForceModel<Round> + Sync + 'static>(
    level: &Level,
    forces: Pipeline<F>,
) -> Result<Ours<3, F>, Box<dyn Error>> {
    let barrage = over(level, Gunnery::LOBS, VOLLEY)?;
    let mut ours = Ours { barrage, forces, world: level.world()? };
    ours.run(1200, false);
    Ok(ours)
}

/// `forces`, against a loop in which they give this `acceleration` besides gravity's.
fn race(
    forces: Pipeline<impl ForceModel<Round> + Sync + 'static>,
    acceleration: impl Fn(&Shot<3>) -> Vector3<f32> + 'static,
) -> Setup {
    let level = Level::terrain()?;
    let ours = lobs(&level, forces)?;
    let mesh = level.trimesh()?;
    let mut usual = UsualLoop::from(&ours.barrage);
    let peer = move || {
        usual.lap(TICKS, |usual| {
            usual.step_with(|round, _| {
                let acceleration = acceleration(round);
                let [position, velocity] = round;
                let motion = fly(velocity, acceleration);
                let struck = strike(&mesh, position, &motion);
                *position += motion;
                struck
            })
        })
    };
    super::one_case(level.name, ours.side(TICKS), Box::new(peer), SAME_HITS)
}

fn g7() -> Result<QuadraticDrag<f32, 3>, Box<dyn Error>> {
    Ok(QuadraticDrag::from_law(DragLaw::g7(), AREA)?)
}

#[inline(always)]
fn table_drag(law: &DragLaw<f32>, air: &Air<f32>, velocity: &Vector3<f32>) -> Vector3<f32> {
    let speed = velocity.norm();
    velocity * (-0.5 * AREA * air.density * law.coefficient(speed / air.speed_of_sound) * speed)
}

pub(super) fn drag_table() -> Setup {
    let law = DragLaw::g7();
    let air = Air::sea_level();
    let forces = Ballistics::new().with_drag(g7()?).into_pipeline();
    race(forces, move |[_, velocity]| table_drag(&law, &air, velocity))
}

pub(super) fn atmosphere() -> Setup {
    let law = DragLaw::g7();
    let sky = StandardAtmosphere::earth();
    let forces = Ballistics::new().with_drag(g7()?).with_atmosphere(sky).into_pipeline();
    race(forces, move |[position, velocity]| table_drag(&law, &sky.air(position.y), velocity))
}

/// A whirlwind about the middle of the map.
#[inline(always)]
fn swirl(position: &Vector3<f32>) -> Vector3<f32> {
    Vector3::new(-position.z, 0.0, position.x) * 0.002
}

pub(super) fn closure() -> Setup {
    let forces =
        barrage::forces()?.with(|round: &Round, _| Wrench::from_force(swirl(&round.position)));
    race(forces, |[position, velocity]| drag(velocity) + swirl(position))
}

pub(super) fn integrators() -> Setup {
    let level = &Level::terrain()?;
    let side = |integrator| -> Result<Side, Box<dyn Error>> {
        Ok(lobs(level, barrage::forces()?.with_integrator(integrator))?.side(TICKS))
    };
    let case = |integrator| {
        let (ours, peer) = (side(integrator)?, side(Integrator::Flight)?);
        Ok(Case {
            label: format!("{integrator:?}"),
            ours,
            peer,
            agreement: Agreement::Within(0.05),
        })
    };
    [Integrator::SemiImplicitEuler, Integrator::Verlet, Integrator::Rk4]
        .into_iter()
        .map(case)
        .collect()
}

/// A game's own type round one of our models.
struct Wrapped<M>(M);

impl<M: ForceModel<Round>> ForceModel<Round> for Wrapped<M> {
    fn wrench(&self, body: &Round, time: f32) -> Wrench<f32, 3> {
        self.0.wrench(body, time)
    }
}

pub(super) fn wrapped() -> Setup {
    fn side(
        level: &Level,
        drag: impl ForceModel<Round> + Sync + 'static,
    ) -> Result<Side, Box<dyn Error>> {
        Ok(lobs(level, Pipeline::new().with(UniformGravity::earth()).with(drag))?.side(TICKS))
    }
    let level = &Level::terrain()?;
    let plain = barrage::forces()?.forces().1.clone();
    let mut cases = Vec::new();
    for (name, drag) in [("plain drag", plain), ("G7", g7()?)] {
        let copy = drag.clone();
        let boxed: Box<dyn ForceModel<Round> + Send + Sync> = Box::new(Wrapped(drag.clone()));
        let wrappers = [
            ("in a type", side(level, Wrapped(drag.clone()))?),
            ("in a closure", side(level, move |body: &Round, time| copy.wrench(body, time))?),
            ("in a type in a box", side(level, boxed)?),
        ];
        for (wrapper, ours) in wrappers {
            let label = format!("{name} {wrapper}");
            let peer = side(level, drag.clone())?;
            cases.push(Case { label, ours, peer, agreement: Agreement::Within(0.0) });
        }
    }
    Ok(cases)
}
