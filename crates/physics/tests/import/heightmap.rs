use crate::samples::{png, repair_png};
use crate::{assert_says, level};
use png::{BitDepth, ColorType};
use springald_physics::import::{
    Channel, HeightmapOptions, ImportError, RawFormat, heightmap_from_bytes, load_heightmap,
};
use springald_physics::world::{Heightfield, StaticWorld, World};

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
    assert_says(sized(60_000), "more than 67125249 pixels");
    assert_says(sized(4000), "truncated");
    assert_says(sized(1), "at least 2 × 2");
    assert_says(read(b"\xff\xd8\xff\xe0 JFIF"), "not PNG");
    let coloured = [[5; 3], [5; 3], [5, 5, 16], [5; 3]].concat();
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

#[test]
fn noise_between_channels_is_forgiven_and_colour_is_not() {
    let options = HeightmapOptions::default();
    assert_eq!(
        load_heightmap(level("off_by_one.png"), options).unwrap().heights(),
        [10.0, 20.0, 30.0, 40.0]
    );
    let with = |pixel: [u8; 3]| {
        read(&png(
            [2, 2],
            ColorType::Rgb,
            BitDepth::Eight,
            &[[0; 3], [200; 3], pixel, [9; 3]].concat(),
        ))
    };
    assert_eq!(with([103, 100, 97]).unwrap().heights()[2], 100.0);
    assert_says(with([100, 100, 108]), "coloured pixel at (0, 1)");

    // Metres in the red of 16 bits are within 3% of black.
    let dim =
        [0_u16, 300, 700, 1076].map(|red| [red.to_be_bytes(), [0; 2], [0; 2]].concat()).concat();
    assert_says(read(&png([2, 2], ColorType::Rgb, BitDepth::Sixteen, &dim)), "with_channel");
    assert_says(load_heightmap(level("red_only.png"), options), "with_channel");
}

#[test]
fn a_named_channel_is_read_alone() {
    let of = |channel| HeightmapOptions::default().with_channel(channel);
    assert_eq!(
        load_heightmap(level("red_only.png"), of(Channel::Red)).unwrap().heights(),
        [10.0, 20.0, 30.0, 40.0]
    );
    let file = png([2, 2], ColorType::Rgba, BitDepth::Eight, &(0..16).collect::<Vec<_>>());
    for (channel, first) in
        [(Channel::Red, 0.0), (Channel::Green, 1.0), (Channel::Blue, 2.0), (Channel::Alpha, 3.0)]
    {
        assert_eq!(
            heightmap_from_bytes(&file, of(channel)).unwrap().heights(),
            [0.0, 4.0, 8.0, 12.0].map(|at| at + first)
        );
    }
    let grey = png([2, 2], ColorType::Grayscale, BitDepth::Eight, &[1, 2, 3, 4]);
    assert_eq!(
        heightmap_from_bytes(&grey, of(Channel::Blue)).unwrap().heights(),
        [1.0, 2.0, 3.0, 4.0]
    );
    assert_says(heightmap_from_bytes(&grey, of(Channel::Alpha)), "no alpha");
}

#[test]
fn raw_heights_are_read_in_each_format() {
    let options = HeightmapOptions::default();
    assert_eq!(
        load_heightmap(level("terrain.r16"), options).unwrap().heights(),
        [0.0, 100.0, 200.0, 300.0]
    );
    let heights = [0_u8, 1, 2, 3, 4, 255];
    for (format, bytes) in [
        (RawFormat::U8, heights.to_vec()),
        (RawFormat::U16, heights.map(|own| [own, 0]).concat()),
        (RawFormat::U16BigEndian, heights.map(|own| [0, own]).concat()),
        (RawFormat::F32, heights.map(|own| f32::from(own).to_le_bytes()).concat()),
    ] {
        let raw = options.with_raw(format);
        let ground = heightmap_from_bytes(&bytes, raw.with_columns(3)).unwrap();
        assert_eq!(
            (ground.rows(), ground.heights()),
            (2, &heights.map(f32::from)[..]),
            "{format:?}"
        );
        assert_says(heightmap_from_bytes(&bytes, raw), "do not make a square");
        assert_says(heightmap_from_bytes(&bytes[1..], raw.with_columns(3)), "cut short");
        assert_says(heightmap_from_bytes(&bytes, raw.with_columns(0)), "columns");
        assert_says(heightmap_from_bytes(&[], raw), "at least 2 × 2");
        assert_says(heightmap_from_bytes(&bytes, options), "with_raw");
    }
}

#[test]
#[ignore = "long"]
fn unreals_largest_landscape_loads_and_is_hit_in_its_last_cell() {
    const SIDE: usize = 8129;
    let bytes: Vec<u8> = (0..SIDE * SIDE)
        .flat_map(|at| ((at % SIDE + 2 * (at / SIDE)) as u16).to_le_bytes())
        .collect();
    let options =
        HeightmapOptions::default().with_raw(RawFormat::U16).with_height_scale(1.0 / 128.0);
    let mut world = StaticWorld::new();
    world.insert(heightmap_from_bytes(&bytes, options).unwrap()).unwrap();
    let hit = world.raycast([8127.75, 500.0, 8127.75], [8127.75, 0.0, 8127.75]).unwrap();
    crate::assert_near([hit.point.y], [3.0 * 8127.75 / 128.0], 1e-4);
    assert_eq!(hit.surface.part as usize, 2 * 8128 * 8128 - 1);
}
