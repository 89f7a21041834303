// Jolt behind a C interface, a section for each kind of row. `mod.rs` declares the same functions and structs.

#include <Jolt/Jolt.h>

#include <Jolt/Core/Factory.h>
#include <Jolt/Core/JobSystemSingleThreaded.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/CapsuleShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/Collision/Shape/SphereShape.h>
#include <Jolt/Physics/Constraints/HingeConstraint.h>
#include <Jolt/Physics/Constraints/SwingTwistConstraint.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/Physics/Ragdoll/Ragdoll.h>
#include <Jolt/Physics/SoftBody/SoftBodyCreationSettings.h>
#include <Jolt/Physics/SoftBody/SoftBodyMotionProperties.h>
#include <Jolt/RegisterTypes.h>

using namespace JPH;

extern "C" void jolt_start() {
    RegisterDefaultAllocator();
    Factory::sInstance = new Factory;
    RegisterTypes();
}

// Levels

enum Layer : ObjectLayer { FIXED, MOVING };

struct TwoLayers final : BroadPhaseLayerInterface {
    uint GetNumBroadPhaseLayers() const override { return 2; }
    BroadPhaseLayer GetBroadPhaseLayer(ObjectLayer layer) const override { return BroadPhaseLayer(layer); }
};

// As with ours, what moves collides only with what is fixed, unless it is a rigged ragdoll.
struct LayerFilter final : ObjectVsBroadPhaseLayerFilter {
    bool has_ragdolls = false;

    bool ShouldCollide(ObjectLayer, BroadPhaseLayer layer) const override {
        return has_ragdolls || layer.GetValue() == FIXED;
    }
};

struct Level {
    static constexpr uint MOST_BODIES = 4096;

    TwoLayers layers;
    LayerFilter layer_filter;
    ObjectLayerPairFilter pair_filter;
    TempAllocatorImpl scratch{32 << 20};
    JobSystemSingleThreaded jobs{cMaxPhysicsJobs};
    PhysicsSystem system;
    // Those that move, in the order of their making.
    Array<Body *> bodies;
    Array<Ref<Ragdoll>> ragdolls;

    Level(const Shape *shape, Vec3 place) {
        system.Init(MOST_BODIES, 0, 4 * MOST_BODIES, 2 * MOST_BODIES, layers, layer_filter, pair_filter);
        BodyCreationSettings body(shape, RVec3(place), Quat::sIdentity(), EMotionType::Static, FIXED);
        body.mFriction = 0.6f;
        system.GetBodyInterface().CreateAndAddBody(body, EActivation::DontActivate);
        system.OptimizeBroadPhase();
    }

    ~Level() {
        for (Ragdoll *ragdoll : ragdolls) {
            ragdoll->RemoveFromPhysicsSystem();
        }
    }

    void add(Body *body) {
        system.GetBodyInterface().AddBody(body->GetID(), EActivation::Activate);
        bodies.push_back(body);
    }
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
    return shape.HasError() ? nullptr : new Level(shape.Get(), Vec3::sZero());
}

extern "C" Level *jolt_ball(float radius) { return new Level(new SphereShape(radius), Vec3::sZero()); }

extern "C" Level *jolt_floor(const Float3 *center, const Float3 *half_extents) {
    return new Level(new BoxShape(Vec3(*half_extents)), Vec3(*center));
}

extern "C" void jolt_level_step(Level *level, float dt) { level->system.Update(dt, 1, &level->scratch, &level->jobs); }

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

// Cloth

struct Fabric {
    float inverse_mass, radius, friction, damping;
    float compliances[3];
    uint32 iterations;
};

struct Link {
    uint32 ends[2], kind;
};

extern "C" void jolt_add_cloth(Level *level, const Fabric *fabric, const Float3 *vertices, size_t vertex_count,
                               const Link *links, size_t link_count) {
    Ref<SoftBodySharedSettings> shared = new SoftBodySharedSettings;
    for (size_t at = 0; at < vertex_count; ++at) {
        shared->mVertices.emplace_back(vertices[at], Float3(0, 0, 0), fabric->inverse_mass);
    }
    for (size_t at = 0; at < link_count; ++at) {
        const Link &link = links[at];
        shared->mEdgeConstraints.emplace_back(link.ends[0], link.ends[1], fabric->compliances[link.kind]);
    }
    shared->CalculateEdgeLengths();
    shared->Optimize();
    SoftBodyCreationSettings cloth(shared, RVec3::sZero(), Quat::sIdentity(), MOVING);
    cloth.mNumIterations = fabric->iterations;
    cloth.mVertexRadius = fabric->radius;
    cloth.mFriction = fabric->friction;
    cloth.mLinearDamping = fabric->damping;
    cloth.mUpdatePosition = false;
    cloth.mAllowSleeping = false;
    level->add(level->system.GetBodyInterface().CreateSoftBody(cloth));
}

// Ragdolls

struct Bone {
    // The capsule's two ends, and where it is joined to its parent.
    Float3 ends[2], joint, velocity;
    // A hinge's axis; zero for a cone.
    Float3 axis;
    float radius, mass, limits[2];
    // Among the level's bodies; negative for none.
    int parent;
};

static Ref<TwoBodyConstraintSettings> joint_of(const Bone &bone, Vec3 along) {
    Vec3 axis(bone.axis);
    if (axis == Vec3::sZero()) {
        SwingTwistConstraintSettings *cone = new SwingTwistConstraintSettings;
        cone->mPosition1 = cone->mPosition2 = RVec3(bone.joint);
        cone->mTwistAxis1 = cone->mTwistAxis2 = along;
        cone->mPlaneAxis1 = cone->mPlaneAxis2 = along.GetNormalizedPerpendicular();
        cone->mNormalHalfConeAngle = cone->mPlaneHalfConeAngle = cone->mTwistMaxAngle = bone.limits[1];
        cone->mTwistMinAngle = bone.limits[0];
        return cone;
    }
    HingeConstraintSettings *hinge = new HingeConstraintSettings;
    hinge->mPoint1 = hinge->mPoint2 = RVec3(bone.joint);
    hinge->mHingeAxis1 = hinge->mHingeAxis2 = axis;
    hinge->mNormalAxis1 = hinge->mNormalAxis2 = axis.GetNormalizedPerpendicular();
    hinge->mLimitsMin = bone.limits[0];
    hinge->mLimitsMax = bone.limits[1];
    return hinge;
}

extern "C" void jolt_add_bone(Level *level, const Bone *bone) {
    Vec3 line = Vec3(bone->ends[0]) - Vec3(bone->ends[1]);
    BodyCreationSettings body(new CapsuleShape(0.5f * line.Length(), bone->radius),
                              RVec3(bone->ends[1]) + 0.5f * line, Quat::sFromTo(Vec3::sAxisY(), line),
                              EMotionType::Dynamic, MOVING);
    body.mLinearVelocity = Vec3(bone->velocity);
    body.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
    body.mMassPropertiesOverride.mMass = bone->mass;
    body.mFriction = 0.6f;
    body.mAngularDamping = 1.0f;
    body.mAllowSleeping = false;
    level->add(level->system.GetBodyInterface().CreateBody(body));
    if (bone->parent >= 0) {
        Body &parent = *level->bodies[bone->parent];
        level->system.AddConstraint(joint_of(*bone, line.Normalized())->Create(parent, *level->bodies.back()));
    }
}

struct Limb {
    Float3 ends[2], joint;
    // Of twisting and of bending, as the parent has them and as the limb does.
    Float3 axes[2][2];
    // Each way: bend, sideways and twist.
    float radius, mass, limits[3];
    int parent;
};

extern "C" void jolt_add_ragdoll(Level *level, const Limb *limbs, size_t count) {
    Ref<RagdollSettings> settings = new RagdollSettings;
    settings->mSkeleton = new Skeleton;
    settings->mParts.resize(count);
    for (size_t at = 0; at < count; ++at) {
        const Limb &limb = limbs[at];
        settings->mSkeleton->AddJoint("", limb.parent);
        Vec3 line = Vec3(limb.ends[0]) - Vec3(limb.ends[1]);
        RagdollSettings::Part &part = settings->mParts[at];
        part.SetShape(new CapsuleShape(0.5f * line.Length(), limb.radius));
        part.mPosition = RVec3(limb.ends[1]) + 0.5f * line;
        part.mRotation = Quat::sFromTo(Vec3::sAxisY(), line);
        part.mObjectLayer = MOVING;
        part.mOverrideMassProperties = EOverrideMassProperties::CalculateInertia;
        part.mMassPropertiesOverride.mMass = limb.mass;
        part.mFriction = 0.6f;
        part.mAllowSleeping = false;
        if (limb.parent >= 0) {
            SwingTwistConstraintSettings *joint = new SwingTwistConstraintSettings;
            joint->mPosition1 = joint->mPosition2 = RVec3(limb.joint);
            joint->mTwistAxis1 = Vec3(limb.axes[0][0]);
            joint->mPlaneAxis1 = Vec3(limb.axes[0][1]);
            joint->mTwistAxis2 = Vec3(limb.axes[1][0]);
            joint->mPlaneAxis2 = Vec3(limb.axes[1][1]);
            joint->mSwingType = ESwingType::Pyramid;
            joint->mNormalHalfConeAngle = limb.limits[0];
            joint->mPlaneHalfConeAngle = limb.limits[1];
            joint->mTwistMinAngle = -limb.limits[2];
            joint->mTwistMaxAngle = limb.limits[2];
            part.mToParent = joint;
        }
    }
    settings->Stabilize();
    settings->DisableParentChildCollisions();
    Ragdoll *ragdoll = settings->CreateRagdoll(level->ragdolls.size(), 0, &level->system);
    ragdoll->AddToPhysicsSystem(EActivation::Activate);
    level->ragdolls.push_back(ragdoll);
    level->layer_filter.has_ragdolls = true;
    for (BodyID id : ragdoll->GetBodyIDs()) {
        level->bodies.push_back(level->system.GetBodyLockInterfaceNoLock().TryGetBody(id));
    }
}

// A vertex of a cloth, or the first end of a bone.
extern "C" void jolt_position(const Level *level, size_t index, size_t vertex, Float3 *position) {
    const Body &body = *level->bodies.at(index);
    Vec3 local =
        body.IsSoftBody()
            ? static_cast<const SoftBodyMotionProperties *>(body.GetMotionProperties())->GetVertex(vertex).mPosition
            : Vec3(0, static_cast<const CapsuleShape *>(body.GetShape())->GetHalfHeightOfCylinder(), 0);
    (body.GetCenterOfMassTransform() * local).StoreFloat3(position);
}
