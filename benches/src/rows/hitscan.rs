//! Instant shots among figures of turning capsules: in our index, in a history, and in a parry `Bvh`.

use crate::meshes::glam;
use crate::{Agreement, Case, Lap, Row, Setup, Side};
use parry3d::partitioning::{Bvh, BvhBuildStrategy, BvhWorkspace};
use parry3d::query::{Ray, RayCast};
use parry3d::shape::Capsule;
use springald::ballistics::hitbox::{History, Hitbox, HitboxIndex};
use springald::ballistics::round::Impact;
use springald::math::{Rng, Vector3, sin_cos};
use springald::physics::world::{Cast, EmptyWorld};
use springald_examples::barrage::DT;
use std::f32::consts::TAU;
use std::time::Duration;

pub(super) const ROWS: &[Row] = &[
    Row {
        name: "hitscan",
        peer: "a parry Bvh, rebuilt or refitted",
        unit: "tick",
        target: 2.0,
        setup: against_parry,
    },
    Row {
        name: "hitscan_rewound",
        peer: "ours in the present",
        unit: "tick's rays",
        target: 0.334,
        setup: rewound,
    },
];

const FIGURES: usize = 64;
const RAYS: usize = 200;
const TICKS: usize = 120;
const RANGE: f32 = 150.0;

/// A figure's capsules: the joint that each hangs from as (height, distance to the right), its length and radius, and
/// how far it swings in radians.
const BONES: [([f32; 2], f32, f32, f32); 16] = [
    ([1.72, 0.0], 0.06, 0.11, 0.1),
    ([1.58, 0.0], 0.08, 0.06, 0.1),
    ([1.38, 0.0], 0.2, 0.17, 0.05),
    ([1.1, 0.0], 0.12, 0.15, 0.05),
    ([1.45, 0.24], 0.28, 0.06, 0.6),
    ([1.17, 0.26], 0.26, 0.05, 1.0),
    ([0.91, 0.27], 0.08, 0.05, 1.2),
    ([1.45, -0.24], 0.28, 0.06, -0.6),
    ([1.17, -0.26], 0.26, 0.05, -1.0),
    ([0.91, -0.27], 0.08, 0.05, -1.2),
    ([0.92, 0.1], 0.42, 0.09, -0.6),
    ([0.5, 0.1], 0.4, 0.07, -0.9),
    ([0.1, 0.1], 0.1, 0.05, -1.2),
    ([0.92, -0.1], 0.42, 0.09, 0.6),
    ([0.5, -0.1], 0.4, 0.07, 0.9),
    ([0.1, -0.1], 0.1, 0.05, 1.2),
];

/// Figures that run in circles at 4 m/s, all over a field 100 m across, and shoot at each other.
struct Match {
    /// Each one's circle: its middle, its radius, and the angle at which the figure starts.
    circles: Vec<(Vector3<f32>, f32, f32)>,
    rng: Rng,
    tick: u32,
}

/// A ray, and the figure that fires it.
type Shot = (Cast<3>, u64);

impl Match {
    fn new() -> Self {
        let mut rng = Rng::new(8);
        let circle = |_| {
            let middle = Vector3::new(rng.between(-40.0, 40.0), 0.0, rng.between(-40.0, 40.0));
            (middle, rng.between(2.0, 10.0), rng.between(0.0, TAU))
        };
        Self { circles: (0..FIGURES).map(circle).collect(), rng, tick: 0 }
    }

    /// The ends of a figure's capsule, `ahead` ticks from now.
    fn ends(&self, figure: usize, bone: usize, ahead: f32) -> [Vector3<f32>; 2] {
        let time = (self.tick as f32 + ahead) * DT;
        let (middle, radius, phase) = self.circles[figure];
        let ([height, across], length, _, swing) = BONES[bone];
        let (sin, cos) = sin_cos(phase + 4.0 * time / radius);
        let joint =
            middle + Vector3::new(cos, 0.0, sin) * (radius + across) + Vector3::y() * height;
        let (forward, down) = sin_cos(swing * sin_cos(phase + 9.0 * time).0);
        [joint, joint + Vector3::new(-sin * forward, -down, cos * forward) * length]
    }

    fn parts() -> impl Iterator<Item = (usize, usize)> {
        (0..FIGURES).flat_map(|figure| (0..BONES.len()).map(move |bone| (figure, bone)))
    }

    fn hitboxes(&self, ahead: f32) -> Vec<Hitbox<3>> {
        let hitbox = |(figure, bone)| {
            let [now, next] = [ahead, ahead + 1.0].map(|ahead| {
                let [start, end] = self.ends(figure, bone, ahead);
                Hitbox::capsule(figure as u64, start, end, BONES[bone].2)
            });
            now.moving_to(&next).with_tag(bone as u32)
        };
        Self::parts().map(hitbox).collect()
    }

    fn capsules(&self) -> Vec<Capsule> {
        let capsule = |(figure, bone)| {
            let [start, end] = self.ends(figure, bone, 0.0);
            Capsule::new(glam(&start), glam(&end), BONES[bone].2)
        };
        Self::parts().map(capsule).collect()
    }

    /// Shots from one figure's head at another's chest as it is `ahead` ticks from now. About half hit something.
    fn shots(&mut self, ahead: f32) -> Vec<Shot> {
        let shot = |number: usize| {
            let shooter = number % FIGURES;
            let target = (shooter + self.rng.between(1.0, FIGURES as f32) as usize) % FIGURES;
            let error = Vector3::from_fn(|_, _| self.rng.between(-0.6, 0.6));
            let [eye, _] = self.ends(shooter, 0, ahead);
            let [chest, _] = self.ends(target, 2, ahead);
            (Cast::ray(eye, eye + (chest + error - eye).normalize() * RANGE), shooter as u64)
        };
        (0..RAYS).map(shot).collect()
    }

    /// Plays [`TICKS`] ticks, and adds up the part of each that `tick` times.
    fn lap(&mut self, mut tick: impl FnMut(&mut Self) -> Lap) -> Lap {
        let mut lap = Lap { elapsed: Duration::ZERO, units: TICKS, work: 0.0 };
        for _ in 0..TICKS {
            let Lap { elapsed, work, .. } = tick(self);
            lap.elapsed += elapsed;
            lap.work += work;
            self.tick += 1;
        }
        lap
    }
}

/// Tells apart sides that hit other capsules, or the same ones elsewhere.
fn score(bone: u32, fraction: f32) -> f64 {
    f64::from(1 + bone) + f64::from(fraction * RANGE)
}

fn shoot(shots: &[Shot], hitscan: impl Fn(&Cast<3>, Option<u64>) -> Option<Impact<f32, 3>>) -> f64 {
    let impacts = shots.iter().filter_map(|(ray, shooter)| hitscan(ray, Some(*shooter)));
    impacts.filter_map(|impact| Some(score(impact.tag()?, impact.fraction))).sum()
}

fn against_parry() -> Setup {
    let mut game = Match::new();
    let mut index = HitboxIndex::new();
    let ours = move || {
        game.lap(|game| {
            let shots = game.shots(0.0);
            let hitboxes = game.hitboxes(0.0);
            Lap::time(1, || {
                index.update(&hitboxes).expect("the figures are valid");
                shoot(&shots, |ray, shooter| index.hitscan(ray, &EmptyWorld, shooter))
            })
        })
    };
    let mut ways = [
        Upkeep::Rebuild(BvhBuildStrategy::Binned),
        Upkeep::Rebuild(BvhBuildStrategy::Ploc),
        Upkeep::Refit,
        Upkeep::RefitAndOptimize,
    ]
    .map(on_parry);
    let peer = move || {
        ways.iter_mut().map(|way| way()).min_by_key(|lap| lap.elapsed).expect("there are four")
    };
    Ok(vec![Case {
        label: "64 figures".into(),
        ours: Box::new(ours),
        peer: Box::new(peer),
        agreement: Agreement::Within(0.002),
    }])
}

/// A way to keep a `Bvh` up to date. The peer's time is that of the quickest.
#[derive(Clone, Copy)]
enum Upkeep {
    Rebuild(BvhBuildStrategy),
    Refit,
    RefitAndOptimize,
}

impl Upkeep {
    fn apply(self, capsules: &[Capsule], bvh: &mut Bvh, workspace: &mut BvhWorkspace) {
        let boxes = capsules.iter().map(Capsule::local_aabb);
        match self {
            Self::Rebuild(strategy) => *bvh = Bvh::from_iter(strategy, boxes.enumerate()),
            _ if bvh.is_empty() => {
                *bvh = Bvh::from_iter(BvhBuildStrategy::Binned, boxes.enumerate())
            }
            _ => {
                for (bounds, index) in boxes.zip(0..) {
                    bvh.insert_or_update_partially(bounds, index, 0.0);
                }
                bvh.refit(workspace);
                if matches!(self, Self::RefitAndOptimize) {
                    bvh.optimize_incremental(workspace);
                }
            }
        }
    }
}

fn on_parry(upkeep: Upkeep) -> Side {
    let mut game = Match::new();
    let mut bvh = Bvh::default();
    let mut workspace = BvhWorkspace::default();
    Box::new(move || {
        game.lap(|game| {
            let shots = game.shots(0.0);
            let capsules = game.capsules();
            Lap::time(1, || {
                upkeep.apply(&capsules, &mut bvh, &mut workspace);
                let hits = shots.iter().filter_map(|(cast, shooter)| {
                    let ray = Ray::new(glam(&cast.start), glam(&(cast.end - cast.start)));
                    bvh.cast_ray(&ray, 1.0, |index, best| {
                        let index = index as usize;
                        let is_other = (index / BONES.len()) as u64 != *shooter;
                        is_other.then(|| capsules[index].cast_local_ray(&ray, best, true))?
                    })
                });
                hits.map(|(index, fraction)| score(index % BONES.len() as u32, fraction)).sum()
            })
        })
    })
}

/// Rays six ticks or so late, against the same rays on an index of the figures as they then stood.
fn rewound() -> Setup {
    let case = |label: &str, lag: f32| {
        let mut game = Match::new();
        let mut history = History::new(60)?;
        while game.tick < 60 {
            history.record(game.tick.into(), &game.hitboxes(0.0))?;
            game.tick += 1;
        }
        let mut present = Match { tick: game.tick, ..Match::new() };
        let ours = move || {
            game.lap(|game| {
                history.record(game.tick.into(), &game.hitboxes(0.0)).expect("no tick is skipped");
                let shots = game.shots(-lag);
                let seen = f64::from(game.tick) - f64::from(lag);
                let hitscan = |ray: &_, shooter| history.hitscan(seen, ray, &EmptyWorld, shooter);
                Lap::time(1, || shoot(&shots, |ray, shooter| hitscan(ray, shooter).ok()?))
            })
        };
        let mut index = HitboxIndex::new();
        let peer = move || {
            present.lap(|game| {
                index.update(&game.hitboxes(-lag)).expect("the figures are valid");
                let shots = game.shots(-lag);
                Lap::time(1, || {
                    shoot(&shots, |ray, shooter| index.hitscan(ray, &EmptyWorld, shooter))
                })
            })
        };
        Ok(Case {
            label: label.into(),
            ours: Box::new(ours),
            peer: Box::new(peer),
            // A blend cuts the corner of a limb's swing.
            agreement: Agreement::Within(0.01),
        })
    };
    [case("whole ticks", 6.0), case("between ticks", 6.5)].into_iter().collect()
}
