//! Spheres, joints, ragdolls and cloth, on a floor at y = 0.

use super::{Sample, assert_near};
use springald::math::Aabb;
use springald::particles::cloth::{LinkKind, RenderMesh};
use springald::particles::joints::{BoneFrame, DistanceJoint, Limit};
use springald::particles::ragdoll::{Bone, Pose, Skeleton};
use springald::prelude::*;
use std::sync::LazyLock;

const DT: f32 = 1.0 / 60.0;
const GRAVITY: [f32; 3] = [0.0, -10.0, 0.0];
const LAYERS: Layers = Layers(3);

static FLOOR: LazyLock<StaticWorld<3>> = LazyLock::new(|| {
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid([0.0, -1.0, 0.0], [50.0, 1.0, 50.0])).unwrap();
    world
});

fn room() -> Aabb<f32, 3> {
    Aabb::new([-20.0, -21.0, -22.0], [23.0, 24.0, 25.0])
}

/// Steps a simulation on the floor, untouched; or twice, while something sweeps through the origin.
macro_rules! step {
    ($simulation:expr, $ticks:expr) => {
        for _ in 0..$ticks {
            $simulation.step(&*FLOOR, DT).unwrap();
        }
    };
    ($simulation:expr) => {
        for x in [-1.0, 0.0] {
            let pusher = Pusher::sphere([x, 0.3, 0.0], [x + 1.0, 0.3, 0.0], 0.4);
            $simulation.step_with(&*FLOOR, &[pusher], DT).unwrap();
        }
    };
}

pub(crate) type Ball = BouncingSphere;

fn sphere_options() -> SphereOptions {
    let options =
        SphereOptions::default().with_radius(0.25).with_restitution(0.125).with_friction(0.1);
    options.with_gravity(GRAVITY).with_drag(0.001).with_substeps(4).with_layers(LAYERS)
}

impl Sample for Ball {
    /// It has slid for a second, losing 1 m/s to friction.
    fn new() -> Self {
        let mut ball =
            BouncingSphere::new([0.0, 0.25, 0.0], [3.0, 0.0, 0.0], sphere_options()).unwrap();
        step!(ball, 60);
        ball
    }

    fn verify(self) {
        let mut ball = self;
        assert!(ball.is_supported() && *ball.options() == sphere_options());
        assert_near(ball.position().x, 2.5, 0.02);
        assert_near(ball.velocity().x, 2.0, 0.02);
        step!(ball, 150);
        assert_near(ball.position().x, 4.5, 0.05);
        assert_near(ball.position().y, 0.25, 0.01);
    }

    fn run(&mut self) {
        step!(self);
    }
}

pub(crate) type Pile = SpherePile;

fn pile_options() -> PileOptions {
    let options = PileOptions::default().with_radius(0.25).with_gravity(GRAVITY).with_drag(0.001);
    let options = options.with_restitution(0.125).with_pair_restitution(0.375).with_friction(0.5);
    let options = options.with_rolling_drag(2.0).with_sleep_speed(0.1).with_max_speed(30.0);
    options.with_substeps(6).with_layers(LAYERS).with_interior(room())
}

impl Sample for Pile {
    /// A stack of two that sleeps, and a third sphere that has just been thrown.
    fn new() -> Self {
        let mut pile = SpherePile::new(pile_options()).unwrap();
        for height in [0.25, 0.75] {
            pile.push([0.0, height, 0.0], [0.0; 3]).unwrap();
        }
        step!(pile, 90);
        pile.push([4.0, 5.0, 6.0], [1.0, 2.0, 3.0]).unwrap();
        pile
    }

    fn verify(self) {
        let mut pile = self;
        assert_eq!((pile.len(), *pile.options()), (3, pile_options()));
        assert_eq!(
            (pile.positions()[2], pile.velocities()[2]),
            ([4.0, 5.0, 6.0].into(), [1.0, 2.0, 3.0].into())
        );
        assert_eq!([0, 1, 2].map(|index| pile.is_asleep(index)), [true, true, false]);
        step!(pile, 30);
        assert!(pile.is_asleep(0) && pile.is_asleep(1));
        assert_near(pile.positions()[1].y, 0.75, 0.01);
        assert_near(pile.positions()[2].y, 4.75, 0.02);
    }

    fn run(&mut self) {
        step!(self);
        _ = self.swap_remove(0);
    }
}

pub(crate) type Rig = JointedSpheres;

fn joint_options() -> JointOptions {
    let options = JointOptions::default().with_radius(0.125).with_gravity(GRAVITY).with_drag(3.0);
    let options = options.with_friction(0.25).with_restitution(0.375).with_self_collision(false);
    options.with_max_speed(50.0).with_substeps(6).with_layers(LAYERS).with_interior(room())
}

impl Sample for Rig {
    /// From anchor 0 hang a rod that a cone holds out level, a spring, and a thread that has just snapped.
    /// Anchors 4 and 5 make a frame for a hinge.
    fn new() -> Self {
        let mut rig = JointedSpheres::new(joint_options()).unwrap();
        let places = [
            [0.0, 5.0, 0.0],
            [1.0, 5.0, 0.0],
            [0.0, 4.0, 0.0],
            [0.0, 3.0, 0.0],
            [0.0, 6.0, 0.0],
            [0.0, 5.0, 1.0],
        ];
        for place in places {
            rig.add_particle(place, 2.0).unwrap();
        }
        [0, 4, 5].into_iter().for_each(|anchor| rig.pin(anchor, places[anchor]).unwrap());
        rig.add_joint(DistanceJoint::new(0, 1)).unwrap();
        rig.add_joint(DistanceJoint::new(0, 2).with_length(1.0).with_compliance(0.01)).unwrap();
        rig.add_joint(DistanceJoint::new(0, 3).with_break_force(5.0)).unwrap();
        rig.add_limit([0, 1], [1.0, 0.0, 0.0], Limit::swing(0.25)).unwrap();
        let hinge = Limit::hinge([1.0, 0.0, 0.0], -0.5..=0.75).with_sideways(0.125);
        rig.add_limit([0, 2], [0.0, -1.0, 0.0], hinge.with_frame(BoneFrame::new([0, 4], [0, 5])))
            .unwrap();
        step!(rig, 1);
        rig.pin(5, [0.0, 5.0, 1.5]).unwrap();
        rig
    }

    fn verify(self) {
        let mut rig = self;
        assert_eq!(
            (rig.positions().len(), rig.broken(), *rig.options()),
            (6, &[2][..], joint_options())
        );
        assert!(rig.joints().eq([(0, [0, 1]), (1, [0, 2])]));
        step!(rig, 300);
        let at = rig.positions();
        assert_eq!([at[0], at[5]], [[0.0, 5.0, 0.0], [0.0, 5.0, 1.5]].map(Vector3::from));
        assert_near(at[1].y, 5.0 - math::sin(0.25), 0.02);
        assert_near(at[2].y, 4.0 - 20.0 * 0.01, 0.01);
        assert_near(at[3].y, 0.125, 0.01);
        assert_near(rig.tension(1).unwrap(), 20.0, 0.5);
    }

    fn run(&mut self) {
        step!(self);
        _ = (self.unpin(0), self.cut(0));
        step!(self, 1);
    }
}

pub(crate) type Crowd = (Ragdolls, [RagdollId; 3]);

fn bones() -> [Bone; 4] {
    [
        Bone::root([0.0, 0.125, 0.0]).with_radius(0.125).with_mass(4.0),
        Bone::new(0, [0.0, 0.125, 0.5]).with_radius(0.125),
        Bone::new(1, [0.5, 0.125, 0.5]).with_radius(0.125).with_limit(Limit::swing(0.5)),
        Bone::new(2, [1.0, 0.125, 0.5])
            .with_radius(0.125)
            .with_limit(Limit::hinge([0.0, 1.0, 0.0], -0.25..=1.0)),
    ]
}

fn ragdoll_options() -> RagdollOptions {
    let options =
        RagdollOptions::default().with_gravity(GRAVITY).with_drag(0.001).with_damping(2.0);
    let options = options.with_friction(0.75).with_sleep_speed(0.1).with_max_speed(50.0);
    options.with_substeps(6).with_layers(LAYERS).with_interior(room())
}

fn pose(scale: f32, height: f32) -> Pose {
    Pose::new(bones().map(|bone| bone.position * scale + Vector3::y() * height))
}

impl Sample for Crowd {
    /// One that sleeps, an empty slot, and one of twice the size that has just been thrown.
    fn new() -> Self {
        let skeleton = Skeleton::new(bones(), BoneFrame::new([0, 1], [0, 2])).unwrap();
        let mut crowd = Ragdolls::new(skeleton, ragdoll_options()).unwrap();
        let [asleep, gone] = [(); 2].map(|()| crowd.spawn(pose(1.0, 0.0)).unwrap());
        step!(crowd, 90);
        let thrown = crowd.spawn(pose(2.0, 5.0).with_velocity([1.0, 2.0, 3.0])).unwrap();
        _ = crowd.remove(gone);
        (crowd, [asleep, gone, thrown])
    }

    fn verify(self) {
        let (mut crowd, [asleep, gone, thrown]) = self;
        assert_eq!((crowd.skeleton().bones(), *crowd.options()), (&bones()[..], ragdoll_options()));
        assert_eq!(crowd.get(thrown).unwrap().velocities(), [Vector3::new(1.0, 2.0, 3.0); 4]);
        assert_eq!(crowd.spawn(pose(1.0, 9.0)).unwrap().index(), gone.index());
        assert!(crowd.get(gone).is_none());
        step!(crowd, 30);
        let [asleep, thrown] = [asleep, thrown].map(|id| crowd.get(id).unwrap());
        assert!(asleep.is_asleep() && !thrown.is_asleep());
        assert_near(asleep.positions()[3].x, 1.0, 0.01);
        assert_near(thrown.scale(), 2.0, 1e-5);
        assert_near(thrown.positions()[0].y, 5.0, 0.02);
        assert_near((thrown.positions()[3] - thrown.positions()[2]).norm(), 1.0, 0.01);
    }

    fn run(&mut self) {
        let (crowd, ids) = self;
        let mut transforms = Vec::new();
        _ = crowd.apply_impulse(ids[0], [0.0; 3], [0.0, 9.0, 0.0]);
        step!(crowd);
        for ragdoll in crowd.iter() {
            ragdoll.bone_transforms(&mut transforms);
            assert!(transforms.iter().all(|bone| bone.to_matrix().iter().all(|x| x.is_finite())));
        }
        _ = (crowd.remove(ids[2]), crowd.spawn(pose(1.0, 1.0)));
    }
}

fn cloth_options() -> ClothOptions {
    let options =
        ClothOptions::default().with_radius(0.0625).with_density(0.5).with_stretch_compliance(1e-5);
    let options =
        options.with_shear_compliance(0.01).with_bend_compliance(2.0).with_max_stretch(1.125);
    let options = options.with_strain_passes(64).with_tear_stretch(3.0).with_self_collision(true);
    let options =
        options.with_gravity(GRAVITY).with_drag(1.0).with_air_density(1.25).with_turbulence(0.25);
    options.with_friction(0.75).with_max_speed(50.0).with_substeps(6).with_layers(LAYERS)
}

fn links(cloth: &Cloth, kind: LinkKind) -> Vec<[usize; 2]> {
    let mut links: Vec<_> =
        cloth.links().filter(|link| link.kind == kind).map(|link| link.particles).collect();
    links.sort_unstable();
    links
}

fn rendered(cloth: &Cloth) -> RenderMesh {
    let mut mesh = RenderMesh::default();
    cloth.render_mesh(&mut mesh);
    mesh
}

fn handle(cloth: &mut Cloth) {
    step!(cloth);
    cloth.cut_where(|link| link.particles[0] == 1);
    _ = cloth.unpin(0);
    step!(cloth, 1);
    assert!(rendered(cloth).normals.iter().flatten().all(|x| x.is_finite()));
}

#[derive(serde::Serialize, serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct Curtain(Cloth);

impl Sample for Curtain {
    /// Three by three, pinned along the top, with corner 8 cut off.
    fn new() -> Self {
        let sheet = Sheet::new([0.0, 2.0, 0.0], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0]);
        let mut cloth =
            Cloth::sheet(sheet.with_size(3, 3).with_spacing(0.5), cloth_options()).unwrap();
        cloth.set_wind([0.25, 0.0, 0.5]).unwrap();
        step!(cloth, 2);
        cloth.cut_where(|link| link.particles[1] == 8);
        Self(cloth)
    }

    fn verify(self) {
        let Self(mut cloth) = self;
        assert_eq!((*cloth.options(), cloth.wind()), (cloth_options(), [0.25, 0.0, 0.5].into()));
        assert_eq!(cloth.pieces(), [0, 0, 0, 0, 0, 0, 0, 0, 1]);
        let stretch =
            [[0, 1], [0, 3], [1, 2], [1, 4], [2, 5], [3, 4], [3, 6], [4, 5], [4, 7], [6, 7]];
        assert_eq!(links(&cloth, LinkKind::Stretch), stretch);
        assert_eq!(
            links(&cloth, LinkKind::Shear),
            [[0, 4], [1, 3], [1, 5], [2, 4], [3, 7], [4, 6], [5, 7]]
        );
        assert_eq!(links(&cloth, LinkKind::Bend), [[0, 2], [0, 6], [1, 7], [3, 5]]);
        assert!(cloth.pins().eq(0..3) && rendered(&cloth).triangles.len() == 7);
        step!(cloth, 120);
        assert_eq!(cloth.positions()[2], Vector3::new(1.0, 2.0, 0.0));
        assert_near(cloth.positions()[6].y, 1.0, 0.03);
        assert_near(cloth.positions()[8].y, 0.0625, 0.01);
    }

    fn run(&mut self) {
        handle(&mut self.0);
    }
}

pub(crate) type Patch = Cloth;

const UVS: [[f32; 2]; 5] = [[0.0, 0.0], [0.0, 1.0], [0.5, 0.0], [0.5, 1.0], [1.0, 0.25]];

impl Sample for Patch {
    /// A strip of three triangles, hung by vertex 0, with an edge of the last one cut.
    fn new() -> Self {
        let vertices = UVS.map(|[u, v]| [u, 3.0 - v, 0.0]);
        let mut cloth =
            Cloth::mesh(vertices, &[[0, 1, 2], [2, 1, 3], [2, 3, 4]], cloth_options()).unwrap();
        cloth.set_uvs(&UVS).unwrap();
        cloth.pin(0, vertices[0]).unwrap();
        cloth.cut_where(|link| link.particles == [3, 4]);
        cloth
    }

    fn verify(self) {
        let mut cloth = self;
        assert_eq!(cloth.positions(), UVS.map(|[u, v]| Vector3::new(u, 3.0 - v, 0.0)));
        assert_eq!(
            links(&cloth, LinkKind::Stretch),
            [[0, 1], [0, 2], [1, 2], [1, 3], [2, 3], [2, 4]]
        );
        assert_eq!(links(&cloth, LinkKind::Bend), [[0, 3]]);
        let mesh = rendered(&cloth);
        assert_eq!((&mesh.triangles[..], &mesh.uvs[..]), (&[[0, 1, 2], [2, 1, 3]][..], &UVS[..]));
        step!(cloth, 60);
        assert!(cloth.positions()[4].y < 2.5 && cloth.positions()[0] == Vector3::y() * 3.0);
        cloth.links().for_each(|link| assert_near(link.stretch, 1.0, 0.05));
    }

    fn run(&mut self) {
        handle(self);
    }
}
