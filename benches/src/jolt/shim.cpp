// Jolt behind a C interface, a section for each kind of row. `mod.rs` declares the same functions and structs.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

using namespace JPH;

extern "C" void jolt_start() {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
}

// Levels

struct OneLayer final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 1; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer) const override { return BroadPhaseLayer(0); }
};

struct Level {
    OneLayer layers;
    ObjectVsBroadPhaseLayerFilter layer_filter;
    ObjectLayerPairFilter pair_filter;
    TempAllocatorImpl scratch{1 << 20};
    PhysicsSystem system;
};

// One fixed mesh; null if Jolt refuses it.
extern "C" Level *jolt_level(const Float3 *vertices, size_t vertex_count, const uint32 (*corners)[3],
                             size_t triangle_count) {
    IndexedTriangleList triangles;
    for (size_t at = 0; at < triangle_count; ++at) {
        triangles.emplace_back(corners[at][0], corners[at][1], corners[at][2], 0);
    }
    MeshShapeSettings mesh(VertexList(vertices, vertices + vertex_count), std::move(triangles));
    mesh.mMaxTrianglesPerLeaf = 2;
    Shape::ShapeResult shape = mesh.Create();
    if (shape.HasError()) {
        return nullptr;
    }
    Level *level = new Level;
    level->system.Init(1, 0, 1, 1, level->layers, level->layer_filter, level->pair_filter);
    BodyCreationSettings body(shape.Get(), RVec3::sZero(), Quat::sIdentity(), EMotionType::Static, 0);
    level->system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
    level->system.OptimizeBroadPhase();
    return level;
}

extern "C" void jolt_level_free(Level *level) { delete level; }

// Characters

struct Build {
    float radius, half_axis, step_height, snap, max_slope, gravity;
};

struct Walker {
    Level *level;
    Vec3 gravity;
    CharacterVirtual::ExtendedUpdateSettings stairs;
    Ref<CharacterVirtual> character;
};

extern "C" Walker *jolt_walker(Level *level, const Build *build, const Float3 *feet) {
    CharacterVirtualSettings settings;
    // An offset costs less than wrapping the capsule in a RotatedTranslatedShape.
    settings.mShape = new CapsuleShape(build->half_axis, build->radius);
    settings.mShapeOffset = Vec3(0, build->half_axis + build->radius, 0);
    settings.mSupportingVolume = Plane(Vec3::sAxisY(), -build->radius);
    settings.mMaxSlopeAngle = build->max_slope;
    // Together these save a seventh of the time, for the same walk. The levels face their walkers.
    settings.mBackFaceMode = EBackFaceMode::IgnoreBackFaces;
    settings.mPredictiveContactDistance = 0.05f;

    Walker *walker = new Walker{level, Vec3(0, -build->gravity, 0), {}, nullptr};
    walker->stairs.mWalkStairsStepUp = Vec3(0, build->step_height, 0);
    walker->stairs.mStickToFloorStepDown = Vec3(0, -build->snap, 0);
    walker->character = new CharacterVirtual(&settings, RVec3(*feet), Quat::sIdentity(), &level->system);
    return walker;
}

extern "C" void jolt_walker_free(Walker *walker) { delete walker; }

extern "C" void jolt_walker_step(Walker *walker, const Float3 *walk, float dt) {
    CharacterVirtual &character = *walker->character;
    bool is_on_ground = character.GetGroundState() == CharacterBase::EGroundState::OnGround;
    float rise = is_on_ground ? 0 : character.GetLinearVelocity().GetY();
    character.SetLinearVelocity(Vec3(walk->x, rise, walk->z) + walker->gravity * dt);
    character.ExtendedUpdate(dt, walker->gravity, walker->stairs, {}, {}, {}, {}, walker->level->scratch);
}

// Returns whether it is on the ground.
extern "C" bool jolt_walker_feet(const Walker *walker, Float3 *feet) {
    walker->character->GetPosition().StoreFloat3(feet);
    return walker->character->GetGroundState() == CharacterBase::EGroundState::OnGround;
}
