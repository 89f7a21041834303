//! Two globs may share a name, and it is an error only to use it. So the compiler is the check.

#![expect(unused_imports, dead_code, reason = "naming them is the test")]

/// A game's own names, which the preludes and the roots must leave to it.
mod game {
    pub(super) struct Hit;
    pub(super) struct ObjectId;
    pub(super) struct Surface;
    pub(super) struct Frame;
}

mod beside_a_game {
    use super::game::*;
    use springald::{ballistics::*, particles::*, physics::*, prelude::*, verbs::*, *};

    type Own = (Hit, ObjectId, Surface, Frame);
}

mod from_each_layer {
    use springald::ballistics::answers::{Hit as _, ObjectId as _, RoundHit as _};
    use springald::particles::answers::{Hit as _, ObjectId as _, Ragdoll as _};
    use springald::physics::answers::{Hit as _, ObjectId as _};
    use springald::verbs::answers::{Hit as _, ObjectId as _, Touchdown as _};
}

mod beside_the_prelude {
    use springald::{answers::*, prelude::*};

    type Shared = (Hit<3>, ObjectId, Aabb<f32, 3>, RoundId, RagdollId, BoxSide, OrbitState, Status);
}
