//! A range table for a 23 mm autocannon in the standard atmosphere, and a plot of its trajectories.

use clap::Parser;
use plotters::prelude::*;
use springald::ballistics::aim::{AimError, Gun, Loft, Shot, Solver, Target};
use springald::ballistics::flight::Ballistics;
use springald::math::InvalidValue;
use springald::physics::dynamics::{DragLaw, QuadraticDrag, StandardAtmosphere};
use std::error::Error;
use std::path::{Path, PathBuf};

#[derive(Parser)]
#[command(about = "Prints a range table and plots the trajectories", allow_negative_numbers = true)]
struct Options {
    /// Where to write the plot.
    #[arg(long, default_value = "target/pictures")]
    out: PathBuf,
    /// Muzzle speed, in m/s.
    #[arg(long, default_value_t = 930.0)]
    speed: f64,
    /// G1 ballistic coefficient, in lb/in².
    #[arg(long, default_value_t = 0.759)]
    coefficient: f64,
    /// Metres between rows; at most 100 are printed.
    #[arg(long, default_value_t = 500, value_parser = clap::value_parser!(u32).range(1..))]
    every: u32,
}

const DT: f64 = 1.0 / 60.0;

/// The points of one trajectory, in kilometres.
type Trail = Vec<(f64, f64)>;

fn main() -> Result<(), Box<dyn Error>> {
    let options = Options::parse();
    let drag = QuadraticDrag::from_ballistic_coefficient(DragLaw::g1(), options.coefficient)?;
    let air = Ballistics::new().with_drag(drag).with_atmosphere(StandardAtmosphere::earth());
    let solver = Solver::new(&air, DT)?;
    let gun = Gun::new([0.0, 0.0], options.speed)?;

    println!("{:7}   {:^27}   {:^27}", "", "low arc", "high arc");
    println!("{0:>7}   {1}   {1}", "range", "elevation    time    impact");
    let mut trails = Vec::new();
    for range in (1..=100).map(|row| f64::from(row) * f64::from(options.every)) {
        let aim = |loft| solver.with_loft(loft).solve(&gun, Target::at([range, 0.0]));
        let (low, high) = match aim(Loft::Low) {
            Err(AimError::OutOfRange) => {
                println!("{range:5} m   out of range");
                break;
            }
            low => (low?, aim(Loft::High)?),
        };
        println!("{range:5} m   {}   {}", columns(&low), columns(&high));
        trails.push([fly(&air, &low)?, fly(&air, &high)?]);
    }

    std::fs::create_dir_all(&options.out)?;
    let path = options.out.join("range_table.svg");
    let title = format!("{} m/s, G1 coefficient {}", options.speed, options.coefficient);
    plot(&path, &title, &trails)?;
    println!("wrote {}", path.display());
    Ok(())
}

fn columns(shot: &Shot<f64, 2>) -> String {
    let degrees = shot.elevation.to_degrees();
    let speed = shot.impact_velocity.norm();
    format!("{degrees:8.3}° {:5.1} s {speed:5.0} m/s", shot.time)
}

fn fly(air: &Ballistics<f64, 2>, shot: &Shot<f64, 2>) -> Result<Trail, InvalidValue> {
    let mut shell = shot.body;
    let mut points = Vec::new();
    while shell.time < shot.time {
        points.push(shell.position);
        air.step(&mut shell, DT)?;
    }
    Ok(points.iter().step_by(6).chain([&shot.point]).map(|at| (at.x / 1e3, at.y / 1e3)).collect())
}

fn plot(path: &Path, title: &str, trails: &[[Trail; 2]]) -> Result<(), Box<dyn Error>> {
    let points = trails.iter().flatten().flatten();
    let (right, top) = points.fold((1e-3, 1e-3), |most, at| (at.0.max(most.0), at.1.max(most.1)));
    let page = SVGBackend::new(path, (960, 720)).into_drawing_area();
    page.fill(&WHITE)?;
    let mut chart = ChartBuilder::on(&page)
        .caption(title, ("sans-serif", 26))
        .margin(20)
        .x_label_area_size(50)
        .y_label_area_size(60)
        .build_cartesian_2d(0.0..1.05 * right, 0.0..1.05 * top)?;
    let mut grid = chart.configure_mesh();
    grid.max_light_lines(0).label_style(("sans-serif", 18));
    grid.x_desc("range (km)").y_desc("height (km)").draw()?;

    let arcs = [(1, "high arc", RGBColor(230, 130, 30)), (0, "low arc", RGBColor(30, 100, 190))];
    for (arc, name, color) in arcs {
        let style = color.stroke_width(2);
        chart
            .draw_series(trails.iter().map(|pair| PathElement::new(pair[arc].clone(), style)))?
            .label(name)
            .legend(move |(x, y)| PathElement::new([(x, y), (x + 20, y)], style));
    }
    let mut legend = chart.configure_series_labels();
    legend.position(SeriesLabelPosition::UpperRight).label_font(("sans-serif", 18));
    legend.background_style(WHITE).draw()?;
    Ok(page.present()?)
}
