use super::*;
use springald::math::{Aabb, Vector3};

fn pixel(image: &Image, x: usize, y: usize) -> Vector3<f32> {
    image.pixels[y * image.width + x]
}

fn is_red(light: Vector3<f32>) -> bool {
    light.x > 4.0 * light.z
}

/// The area that black ink covers on a white canvas, in pixels.
fn inked_area(draw: impl Fn(&mut Canvas2)) -> f32 {
    let mut canvas = Canvas2::new(Aabb::new([0.0, 0.0], [10.0, 10.0]), 100, 100);
    canvas.clear(Color::WHITE);
    draw(&mut canvas);
    canvas.into_image().pixels.iter().map(|light| 1.0 - light.x.sqrt()).sum()
}

#[test]
fn shapes_in_the_plane_cover_their_areas() {
    let disc = inked_area(|canvas| canvas.disc([5.0, 5.0], 3.0, Color::BLACK));
    assert!((disc - 900.0 * std::f32::consts::PI).abs() < 3.0, "{disc}");
    let dart = [[1.0, 1.0], [5.0, 3.0], [9.0, 1.0], [5.0, 9.0]];
    assert!((inked_area(|canvas| canvas.polygon(dart, Color::BLACK)) - 2400.0).abs() < 3.0);
}

#[test]
fn a_translucent_line_is_no_darker_at_its_joints() {
    let stroke = Stroke::new(Color::BLACK.with_alpha(0.5), 6.0);
    let whole = inked_area(|canvas| canvas.line([[1.0, 5.0], [9.0, 5.0]], stroke));
    let jointed = inked_area(|canvas| canvas.line((1..=9).map(|x| [x as f32, 5.0]), stroke));
    assert!((whole - jointed).abs() < 0.1, "{whole} and {jointed}");
}

#[test]
fn nearer_things_hide_further_ones_also_far_from_the_origin() {
    for x in [0.0, 5000.0] {
        let mut canvas = Canvas3::new();
        canvas.sphere([x, 0.0, 0.0], 1.0, Color::RED);
        canvas.cuboid([x, 0.0, -3.0], [9.0, 9.0, 0.1], Color::BLUE);
        canvas.line([[x - 9.0, 0.0, -2.0], [x + 9.0, 0.0, -2.0]], Stroke::new(Color::BLACK, 4.0));
        let image = canvas.render(&Camera::new([x, 0.0, 10.0], [x, 0.0, 0.0]), 64, 64);
        assert!(is_red(pixel(&image, 32, 32)) && !is_red(pixel(&image, 32, 8)));
        assert_eq!(pixel(&image, 4, 32), Vector3::zeros());
    }
}

#[test]
fn a_roof_casts_a_shadow_until_it_is_cut_away() {
    let mut canvas = Canvas3::new().with_sun([0.0, 1.0, 0.0]);
    canvas.cuboid([0.0, -0.1, 0.0], [9.0, 0.1, 9.0], Color::GREY);
    canvas.cuboid([0.0, 5.0, 0.0], [2.0, 0.1, 2.0], Color::GREY);
    let camera = Camera::new([0.0, 4.0, 8.0], [0.0; 3]);
    let shaded = pixel(&canvas.render(&camera, 32, 32), 16, 16);
    let lit = pixel(&canvas.with_cut_away(CutAway::Above(3.0)).render(&camera, 32, 32), 16, 16);
    assert!(lit.x > 2.0 * shaded.x);
}

#[test]
fn framing_shows_every_corner_and_wastes_little() {
    let bounds = Aabb::new([5000.0, 0.0, -20.0], [5100.0, 30.0, 20.0]);
    let view = Camera::framing(bounds, [1.0, 0.7, 2.0]).view(200, 100);
    let corners = (0..8).map(|corner| {
        let pick = |axis: usize, _| [bounds.min, bounds.max][corner >> axis & 1][axis];
        view.project(&(Vector3::from_fn(pick) - view.eye)).xy()
    });
    let shown = Aabb::from_points(corners);
    assert!(shown.min.min() > 0.0 && shown.max.x < 200.0 && shown.max.y < 100.0, "{shown:?}");
    assert!(shown.size().x > 190.0 || shown.size().y > 95.0, "{shown:?}");
}

#[test]
fn bad_geometry_is_left_out() {
    let camera = Camera::framing(Canvas3::new().bounds(), [0.0; 3]);
    let mut canvas = Canvas3::new();
    canvas.mesh(&[[f32::NAN; 3], [0.0; 3]], &[[0, 1, 1], [0, 1, 7]], Color::RED, Finish::Smooth);
    canvas.line([[f32::NAN; 3], [f32::INFINITY; 3]], Stroke::new(Color::RED, 2.0));
    let blank = Canvas3::new().render(&camera, 8, 8);
    assert_eq!(canvas.render(&camera, 8, 8).to_bytes(), blank.to_bytes());
}
