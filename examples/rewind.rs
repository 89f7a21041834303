//! A laggy client shoots at a runner. The server judges each shot as it arrives, and as it was fired.

use springald::ballistics::aim::{Loft, Throw};
use springald::ballistics::flight::Ballistics;
use springald::ballistics::hitbox::{History, Hitbox, hitscan};
use springald::ballistics::round::{Impact, Round, Scene, Status};
use springald::math::Vector3;
use springald::physics::world::{Cast, EmptyWorld};

const DT: f32 = 1.0 / 60.0;
const EYE: Vector3<f32> = Vector3::new(0.0, 1.7, 0.0);
const RUN: Vector3<f32> = Vector3::new(0.0, 0.0, 6.0);
const PARTS: [&str; 2] = ["head", "body"];
/// The server's tick when the shots arrive.
const NOW: u64 = 100;

type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

fn head_at(tick: f64) -> Vector3<f32> {
    Vector3::new(20.0, 1.7, -10.0) + RUN * DT * tick as f32
}

fn runner(tick: u64) -> [Hitbox<3>; 2] {
    let head = head_at(tick as f64);
    let up = Vector3::y();
    let body = Hitbox::capsule(7, head - up * 1.4, head - up * 0.45, 0.3).with_tag(1);
    [Hitbox::sphere(7, head, 0.14), body].map(|hitbox| hitbox.with_motion(RUN * DT))
}

fn verdict(impact: Option<Impact<f32, 3>>) -> &'static str {
    impact.and_then(|impact| impact.tag()).map_or("miss", |tag| PARTS[tag as usize])
}

/// Flies an arrow on from now, as the server's loop would.
fn fly(mut arrow: Round<f32, 3>, air: &Ballistics<f32, 3>) -> Outcome<Option<Impact<f32, 3>>> {
    let mut impacts = Vec::new();
    for tick in NOW.. {
        let hitboxes = runner(tick);
        let scene = Scene::new(air, &EmptyWorld).with_hitboxes(&hitboxes);
        if arrow.step(&scene, tick as f32 * DT, DT, &mut impacts)? != Status::Flying {
            break;
        }
    }
    Ok(impacts.pop())
}

fn main() -> Outcome<()> {
    let air = Ballistics::new();
    let mut history = History::new(60)?;
    for tick in 0..NOW {
        history.record(tick, &runner(tick))?;
    }

    println!("Every shot is aimed at the head of a runner 20 m off, as the client drew it.\n");
    println!("   lag   rifle  rewound   arrow  caught up");
    for lag in [1.0, 2.5, 6.0, 12.25, 30.0] {
        let seen = NOW as f64 - lag;

        let bullet = Cast::ray(EYE, EYE + (head_at(seen) - EYE) * 5.0);
        let rifle = hitscan(&bullet, &EmptyWorld, runner(NOW), None);
        let rewound = history.hitscan(seen, &bullet, &EmptyWorld, None)?;

        let lead = Throw::new(EYE, head_at(seen), 9.806_65).leading(RUN);
        let launch = lead.at_speed(60.0, Loft::Low).ok_or("the runner is out of range")?;
        let mut arrow = Round::new(EYE, launch.velocity).with_lifetime(120);
        let mut impacts = Vec::new();
        let late = fly(arrow.clone(), &air)?;
        let scene = Scene::new(&air, &EmptyWorld);
        let caught_up = match history.catch_up(&mut arrow, &scene, seen, DT, &mut impacts)? {
            Status::Flying => fly(arrow, &air)?,
            _ => impacts.pop(),
        };

        let [rifle, rewound, late, caught_up] = [rifle, rewound, late, caught_up].map(verdict);
        println!("{:3.0} ms   {rifle:7}{rewound:10}{late:7}{caught_up}", lag as f32 * DT * 1e3);
    }
    Ok(())
}
