use crate::assert_says;
use crate::samples::{png, repair_png};
use png::{BitDepth, ColorType};
use springald_physics::import::{HeightmapOptions, ImportError, heightmap_from_bytes};
use springald_physics::world::Heightfield;

fn read(file: &[u8]) -> Result<Heightfield, ImportError> {
    heightmap_from_bytes(file, HeightmapOptions::default())
}

#[test]
fn grey_reads_the_same_however_it_is_saved() {
    let greys = [0_u8, 10, 20, 30];
    for (color, depth, data) in [
        (ColorType::Grayscale, BitDepth::Eight, greys.to_vec()),
        (ColorType::GrayscaleAlpha, BitDepth::Eight, greys.map(|grey| [grey, 7]).concat()),
        (ColorType::Rgb, BitDepth::Eight, greys.map(|grey| [grey; 3]).concat()),
        (ColorType::Rgba, BitDepth::Eight, greys.map(|grey| [grey, grey, grey, 255]).concat()),
        (ColorType::Grayscale, BitDepth::Sixteen, greys.map(|grey| [0, grey]).concat()),
        (ColorType::Rgb, BitDepth::Sixteen, greys.map(|grey| [0, grey].repeat(3)).concat()),
        (ColorType::Indexed, BitDepth::Eight, vec![3, 2, 1, 0]),
        (ColorType::Indexed, BitDepth::Two, vec![0b1110_0000, 0b0100_0000]),
    ] {
        let ground = read(&png([2, 2], color, depth, &data)).unwrap();
        assert_eq!(ground.heights(), greys.map(f32::from), "{color:?} {depth:?}");
    }
}

#[test]
fn columns_run_along_x_and_rows_along_z_at_the_chosen_scale() {
    let data = [0_u16, 1, 1076, 256, 4, 65_535].map(u16::to_be_bytes).concat();
    let file = png([3, 2], ColorType::Grayscale, BitDepth::Sixteen, &data);
    assert_eq!(read(&file).unwrap().heights(), [0.0, 1.0, 1076.0, 256.0, 4.0, 65_535.0]);
    let options = HeightmapOptions::default()
        .with_cell([75.0, 93.0])
        .with_height_scale(0.5)
        .with_height_offset(-8.0);
    let ground = heightmap_from_bytes(&file, options).unwrap();
    assert_eq!(
        (ground.height_at(150.0, 0.0), ground.height_at(0.0, 93.0)),
        (Some(530.0), Some(120.0))
    );
}

#[test]
fn errors_name_the_cause() {
    let file = png([2, 2], ColorType::Grayscale, BitDepth::Eight, &[1, 2, 3, 4]);
    // The last 12 bytes are the end marker, which holds no heights.
    (0..file.len() - 12).for_each(|length| assert_says(read(&file[..length]), "truncated"));
    let sized = |side: u32| {
        let mut file = file.clone();
        file[16..24].copy_from_slice(&side.to_be_bytes().repeat(2));
        repair_png(&mut file);
        read(&file)
    };
    assert_says(sized(60_000), "more than 16785409 pixels");
    assert_says(sized(4000), "truncated");
    assert_says(sized(1), "at least 2 × 2");
    assert_says(read(b"\xff\xd8\xff\xe0 JFIF"), "not PNG");
    let coloured = [[5; 3], [5; 3], [5, 5, 6], [5; 3]].concat();
    assert_says(
        read(&png([2, 2], ColorType::Rgb, BitDepth::Eight, &coloured)),
        "coloured pixel at (0, 1)",
    );
    let options = HeightmapOptions::default();
    assert_says(heightmap_from_bytes(&file, options.with_cell([1.0, 0.0])), "cell");
    assert_says(heightmap_from_bytes(&file, options.with_height_scale(f32::NAN)), "height_scale");
}

#[test]
fn a_palette_that_ends_within_a_colour_is_refused() {
    for extra in [1, 2] {
        let mut file = png([2, 2], ColorType::Indexed, BitDepth::Eight, &[0, 1, 2, 3]);
        let name = file.windows(4).position(|name| name == b"PLTE").unwrap();
        file[name - 1] += extra;
        file.splice(name + 4..name + 4, vec![0; extra.into()]);
        repair_png(&mut file);
        assert_says(read(&file), "palette is not a whole number");
    }
}
