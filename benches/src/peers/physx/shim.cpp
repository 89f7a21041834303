// PhysX's mesh sweeps behind a C interface. `mod.rs` declares the same functions and structs.

#include <GuCooking.h>
#include <foundation/PxErrorCallback.h>
#include <foundation/PxFoundation.h>
#include <foundation/PxPhysicsVersion.h>
#include <geometry/PxCapsuleGeometry.h>
#include <geometry/PxGeometryQuery.h>
#include <geometry/PxSphereGeometry.h>
#include <geometry/PxTriangleMesh.h>
#include <geometry/PxTriangleMeshGeometry.h>

#include <cstdio>
#include <cstdlib>

#define EXPORT extern "C" __attribute__((visibility("default")))

using namespace physx;

struct Host final : PxAllocatorCallback, PxErrorCallback {
    void *allocate(size_t size, const char *, const char *, int) override {
        return std::aligned_alloc(16, (size + 15) / 16 * 16);
    }
    void deallocate(void *memory) override { std::free(memory); }
    void reportError(PxErrorCode::Enum, const char *message, const char *, int) override {
        std::fprintf(stderr, "PhysX: %s\n", message);
    }
};

EXPORT void physx_start() {
    static Host host;
    PxCreateFoundation(PX_PHYSICS_VERSION, host, host);
}

// Null if PhysX refuses the mesh.
EXPORT PxTriangleMeshGeometry *physx_mesh(const PxVec3 *vertices, size_t vertex_count, const PxU32 (*corners)[3],
                                          size_t triangle_count) {
    PxCookingParams params{PxTolerancesScale()};
    params.midphaseDesc = PxMeshMidPhase::eBVH34;
    params.midphaseDesc.mBVH34Desc.numPrimsPerLeaf = 2;
    params.midphaseDesc.mBVH34Desc.buildStrategy = PxBVH34BuildStrategy::eSAH;
    PxTriangleMeshDesc description;
    description.points.data = vertices;
    description.points.count = vertex_count;
    description.points.stride = sizeof *vertices;
    description.triangles.data = corners;
    description.triangles.count = triangle_count;
    description.triangles.stride = sizeof *corners;
    PxTriangleMesh *mesh = immediateCooking::createTriangleMesh(params, description);
    return mesh ? new PxTriangleMeshGeometry(mesh) : nullptr;
}

EXPORT void physx_mesh_free(PxTriangleMeshGeometry *mesh) {
    mesh->triangleMesh->release();
    delete mesh;
}

struct Mover {
    float radius, half_height;
    bool starts_clear;
};

// Returns whether an upright mover hits the mesh.
EXPORT bool physx_sweep(const PxTriangleMeshGeometry *mesh, const Mover *mover, const PxVec3 *start,
                        const PxVec3 *end) {
    PxVec3 direction = *end - *start;
    float distance = direction.normalize();
    PxHitFlags flags = PxHitFlag::eDEFAULT | PxHitFlag::eMESH_BOTH_SIDES;
    flags |= mover->starts_clear ? PxHitFlag::eASSUME_NO_INITIAL_OVERLAP : PxHitFlag::Enum(0);
    PxGeomSweepHit hit;
    auto sweep = [&](const PxGeometry &shape, const PxQuat &rotation) {
        // With no query flags, it does not save and restore the floating-point mode.
        return PxGeometryQuery::sweep(direction, distance, shape, PxTransform(*start, rotation), *mesh,
                                      PxTransform(PxIdentity), hit, flags, 0, PxGeometryQueryFlags(0));
    };
    // A capsule lies along X until it is turned.
    return mover->half_height > 0
               ? sweep(PxCapsuleGeometry(mover->radius, mover->half_height), PxQuat(0, 0, PxInvSqrt2, PxInvSqrt2))
               : sweep(PxSphereGeometry(mover->radius), PxQuat(PxIdentity));
}
