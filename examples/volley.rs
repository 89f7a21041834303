//! A volley of arrows, checked against their parabolas. `cargo xtask package` builds it outside the checkout.

use springald::prelude::*;

const ARROWS: usize = 1000;
const DT: f32 = 1.0 / 60.0;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let forces = Pipeline::new().with(UniformGravity::downward(10.0)?);
    let mut world = StaticWorld::new();
    world.insert(Shape::cuboid([0.0, -1.0, 0.0], [500.0, 1.0, 500.0]))?;

    let mut swarm = Swarm::new();
    let mut events = Events::new();
    let mut rng = Rng::new(1);
    for _ in 0..ARROWS {
        let rise: f32 = rng.between(5.0, 25.0);
        let range = 30.0 * (rise + (rise * rise + 40.0).sqrt()) / 10.0;
        swarm.spawn(Round::new([0.0, 2.0, 0.0], [30.0, rise, 0.0]).with_data(range))?;
    }
    let mut landed = 0;
    let mut record = Checksum::new();
    for _ in 0..600 {
        swarm.step(&Scene::new(&forces, &world), 0.0, DT, &mut events)?;
        landed += events.hits().filter(|hit| (hit.impact.point.x - hit.data).abs() < 0.01).count();
        record.add(&events);
    }
    assert_eq!(landed, ARROWS, "every arrow should land on its parabola");
    println!("{landed} arrows landed on their parabolas; checksum {:016x}", record.finish());
    Ok(())
}
