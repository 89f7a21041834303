#![cfg(feature = "tiled")]

use crate::{assert_near, assert_says, solid, world_of};
use springald_physics::import::{ImportError, Layout, LayoutOptions, Unmarked, tiled_from_bytes};
use springald_physics::math::Digest;
use springald_physics::world::{StaticWorld, Tile, World};

/// The tiles 0, 0, 1, 1, 1, 1, as Python's and zstd's own encoders pack them.
const PACKED: [(&str, &str); 4] = [
    ("", "AAAAAAAAAAABAAAAAQAAAAEAAAABAAAA"),
    ("zlib", "eJxjYIAARjQMAABAAAU="),
    ("gzip", "H4sIAAAAAAACA2NggABGNAwAJXAa4hgAAAA="),
    ("zstd", "KLUv/QRYXQAAGAAAAQIAuy4GgAWpp9kP"),
];

const ACROSS: u32 = 1 << 31;
const DOWN: u32 = 1 << 30;
const DIAGONAL: u32 = 1 << 29;

/// Tile 1 is a block of ice, 2 a slope up to the right, 3 a post, and 4 is only drawn.
const TILES: &str = r#"name="set" tilewidth="16" tileheight="16" tilecount="4" columns="4">
 <image source="set.png" width="64" height="16"/>
 <tile id="0" type="ice"><objectgroup><object x="0.1" y="0" width="16" height="15.9"/></objectgroup></tile>
 <tile id="1"><objectgroup><object x="0" y="16"><polygon points="0,0 16,-8 16,0"/></object></objectgroup></tile>
 <tile id="2"><objectgroup><object x="2" y="4" width="4" height="12"/></objectgroup></tile>
 <tile id="3" class="grass"><properties><property name="soft" type="bool" value="true"/></properties></tile>
</tileset>"#;

const OBJECTS: &str = r#"<group name="Things" offsetx="1000"><objectgroup name="Shapes" offsety="100">
 <object name="Box" type="wood" x="0" y="0" width="20" height="10"><properties><property name="hp" type="int" value="3"/></properties></object>
 <object name="Plank" x="100" y="0" width="20" height="10" rotation="90"/>
 <object name="Ball" x="200" y="0" width="20" height="20"><ellipse/></object>
 <object name="Egg" x="300" y="0" width="40" height="20"><ellipse/></object>
 <object name="Cup" x="400" y="0"><polygon points="0,0 10,0 10,20 20,20 20,0 30,0 30,30 0,30"/></object>
 <object name="Wire" x="500" y="0" visible="0"><polyline points="0,0 20,10"/></object>
 <object name="Pill" x="600" y="0" width="40" height="10"><capsule/></object>
 <object name="Post" gid="2147483651" x="700" y="32" width="32" height="32"/>
 <object name="Bush" gid="4" x="800" y="32" width="32" height="32"/>
 <object name="Spawn" x="900" y="5"><point/></object>
</objectgroup></group>"#;

fn map(body: &str) -> String {
    let head = r#"<map version="1.10" orientation="orthogonal" width="3" height="2" tilewidth="16" tileheight="16" infinite="0">"#;
    format!(
        "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{head}\n<tileset firstgid=\"1\" {TILES}\n{body}\n</map>\n"
    )
}

fn layer(data: &str) -> String {
    format!(r#"<layer name="Ground" width="3" height="2">{data}</layer>"#)
}

fn csv(tiles: [u32; 6]) -> String {
    layer(&format!(
        "<data encoding=\"csv\">\n{}\n</data>",
        tiles.map(|tile| tile.to_string()).join(",")
    ))
}

fn infinite(chunks: &str) -> String {
    map(&layer(&format!(r#"<data encoding="csv">{chunks}</data>"#)))
        .replace(r#"infinite="0""#, r#"infinite="1""#)
}

pub(crate) fn rich_map(is_infinite: bool) -> String {
    if is_infinite {
        infinite(r#"<chunk x="-2" y="15" width="3" height="2">1,2,3,4,0,1</chunk>"#)
            .replace(r#" columns="4""#, r#" margin="1""#)
    } else {
        let packed = PACKED.map(|(how, text)| {
            layer(&format!(r#"<data encoding="base64" compression="{how}">{text}</data>"#))
        });
        map(&[&csv([1, 2 | DIAGONAL, 3, 4, 0, 1]), &packed.concat(), OBJECTS].concat())
    }
}

fn load(map: &str, options: LayoutOptions<'_, 2>) -> Result<Layout<2>, ImportError> {
    tiled_from_bytes(map.as_bytes(), &options)
}

fn world(map: &str) -> StaticWorld<2> {
    world_of(&load(map, LayoutOptions::default()).unwrap())
}

/// The top and the bottom of what is at `x`.
fn span(world: &StaticWorld<2>, x: f32) -> Option<[f32; 2]> {
    let from = |y: f32| world.raycast([x, y], [x, -y]).map(|hit| hit.point.y);
    Some([from(-512.0)?, from(512.0)?])
}

#[test]
fn blocks_and_slopes_are_one_tile_map_and_other_shapes_are_objects() {
    let layout = load(&map(&csv([4, 0, 3, 1, 2, 1])), LayoutOptions::default()).unwrap();
    assert_eq!(solid(&layout), ["Ground", "Ground"]);
    let world = world_of(&layout);
    assert_eq!(
        [8.0, 20.0, 35.0, 44.0].map(|x| span(&world, x).unwrap()),
        [[16.0, 32.0], [30.0, 32.0], [4.0, 32.0], [16.0, 32.0]]
    );
    let ice = world.raycast([8.0, 0.0], [8.0, 99.0]).unwrap().surface.material;
    assert_eq!(layout.materials("ice").collect::<Vec<_>>(), [ice]);
}

#[test]
fn a_flipped_tile_collides_as_it_is_drawn_whether_the_file_or_a_legend_shapes_it() {
    for (flips, expected) in [
        (0, [14.0, 16.0]),
        (ACROSS, [10.0, 16.0]),
        (DOWN, [0.0, 2.0]),
        (ACROSS | DOWN, [0.0, 6.0]),
        (DIAGONAL | ACROSS, [8.0, 16.0]),
        (DIAGONAL | ACROSS | DOWN, [0.0, 8.0]),
    ] {
        let slope = |kind: &springald_physics::import::TileKind<'_>| {
            (kind.extras.flag("soft")? && kind.name == "grass").then_some(Tile::floor(0.0, 0.5))
        };
        for tile in [2, 4] {
            let file = map(&csv([tile | flips, 0, 0, 0, 0, 0]));
            let options = || LayoutOptions::default().with_legend(slope);
            assert_near(
                span(&world_of(&load(&file, options()).unwrap()), 4.0).unwrap(),
                expected,
                1e-4,
            );
            let upright = world_of(&load(&file, options().with_y_up().with_scale(0.5)).unwrap());
            assert_near(
                span(&upright, 2.0).unwrap(),
                [expected[1], expected[0]].map(|y| y / -2.0),
                1e-4,
            );
        }
    }
}

#[test]
fn tiles_without_shapes_are_solid_only_where_none_has_any() {
    let grass = map(&csv([0, 0, 0, 4, 4, 4]));
    assert!(world(&grass).is_empty());
    assert_eq!(
        solid(&load(&grass, LayoutOptions::default().with_unmarked(Unmarked::Collide)).unwrap()),
        ["Ground"]
    );
    let bare = grass.replace("objectgroup>", "other>");
    assert_eq!(span(&world(&bare), 8.0), Some([16.0, 32.0]));
    assert!(
        solid(
            &load(&bare, LayoutOptions::default().with_filter(|node| node.name() != "Ground"))
                .unwrap()
        )
        .is_empty()
    );
    assert!(world(&bare.replace("<layer", r#"<layer parallaxx="0.5""#)).is_empty());
    let ledge = world_of(
        &load(&grass, LayoutOptions::default().with_legend(|_| Some(Tile::ONE_WAY))).unwrap(),
    );
    assert!(
        ledge.line_of_sight([8.0, 99.0], [8.0, 0.0])
            && !ledge.line_of_sight([8.0, 0.0], [8.0, 99.0])
    );
}

#[test]
fn objects_are_named_shapes() {
    for (sign, options) in
        [(1.0, LayoutOptions::default()), (-1.0, LayoutOptions::default().with_y_up())]
    {
        let layout = load(&map(OBJECTS), options).unwrap();
        let world = world_of(&layout);
        for (x, expected) in [
            (19.0, [0.0, 10.0]),
            (91.0, [0.0, 20.0]),
            (216.0, [2.0, 18.0]),
            (332.0, [2.0, 18.0]),
            (405.0, [0.0, 30.0]),
            (415.0, [20.0, 30.0]),
            (510.0, [5.0, 5.0]),
            (638.0, [1.0, 9.0]),
            (721.0, [8.0, 32.0]),
        ] {
            let [a, b] = span(&world, 1000.0 + x).unwrap().map(|y| y * sign - 100.0);
            assert_near([a.min(b), a.max(b)], expected, if x == 332.0 { 0.07 } else { 1e-3 });
        }
        assert_eq!([1101.0, 1705.0, 1810.0, 1900.0].map(|x| span(&world, x)), [None; 4]);
        let node = |name| layout.node(name).unwrap();
        assert_eq!(
            node("Spawn").pose().position,
            springald_physics::math::Vector2::new(1900.0, 105.0 * sign)
        );
        assert_eq!(
            (node("Box").extras().number("hp"), node("Box").extras().text("class")),
            (Some(3.0), Some("wood"))
        );
        assert!(
            node("Bush").extras().flag("soft").unwrap()
                && node("Bush").is_within("Things")
                && !node("Wire").is_visible()
        );
    }
}

#[test]
fn a_map_reads_the_same_however_it_is_saved() {
    let plain = map(&csv([0, 0, 1, 1, 1, 1]));
    let expected = world(&plain).checksum();
    for (how, text) in PACKED {
        assert_eq!(
            world(&map(&layer(&format!(
                "<data encoding=\"base64\" compression=\"{how}\">\n  {text}\n </data>"
            ))))
            .checksum(),
            expected
        );
    }
    let wide: Vec<u8> = format!("\u{feff}{}", plain.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        world_of(&tiled_from_bytes(&wide, &LayoutOptions::default()).unwrap()).checksum(),
        expected
    );

    // Older versions of Tiled count no tiles and measure no pictures. A count that is wrong does no harm.
    let old = plain
        .replace(r#" tilecount="4" columns="4""#, r#" margin="99""#)
        .replace(r#" width="64" height="16""#, "");
    assert_eq!(world(&old).checksum(), expected);
    assert_eq!(
        world(&plain.replace(r#"tilecount="4""#, r#"tilecount="4000000000""#)).checksum(),
        expected
    );

    let apart = plain.replace(TILES, r#"source="../sets/set.tsx"/>"#);
    let resolve = |name: &str| {
        Ok(if name == "../sets/set.tsx" { format!("<tileset {TILES}").into() } else { Vec::new() })
    };
    assert_eq!(
        world_of(&load(&apart, LayoutOptions::default().with_resolver(resolve)).unwrap())
            .checksum(),
        expected
    );
    let closed = apart.replace(r#"tsx"/>"#, r#"tsx"></tileset>"#);
    assert_eq!(
        world_of(&load(&closed, LayoutOptions::default().with_resolver(resolve)).unwrap())
            .checksum(),
        expected
    );
    assert_says(load(&apart, LayoutOptions::default()), "`../sets/set.tsx` is another file");
}

#[test]
fn an_infinite_maps_chunks_are_one_tile_map() {
    let world = world(&infinite(
        r#"<chunk x="-17" y="-2" width="2" height="1">1,0</chunk><chunk x="16" y="3" width="1" height="2">0,1</chunk>"#,
    ));
    assert_eq!(
        (world.len(), span(&world, -264.0), span(&world, 264.0)),
        (1, Some([-32.0, -16.0]), Some([64.0, 80.0]))
    );
}

#[test]
fn files_that_would_crash_or_swamp_the_parser_are_refused() {
    let plain = map(&csv([0, 0, 1, 1, 1, 1]));
    let far = r#"<chunk x="0" y="0" width="1" height="1">1</chunk><chunk x="99999" y="99999" width="1" height="1">1</chunk>"#;
    for (file, cause) in [
        (
            plain.replace("1,1,1,1", "1"),
            "line 12 of the map: the layer above has fewer tiles than its 6 cells",
        ),
        (plain.replace("1,1,1,1", "1,1,1,1,1"), "more tiles"),
        (plain.replace("1,1,1,1", "1;1"), "`1;1` in the layer above is no tile"),
        (
            plain
                .replace(r#"Ground" width="3""#, r#"Ground" width="16777216""#)
                .replace(r#"height="2">"#, r#"height="9">"#),
            "more than 33554432 cells",
        ),
        (plain.replace("orthogonal", "isometric"), "isometric is not supported"),
        (plain[..plain.len() - 9].into(), "the map is truncated"),
        (map(&layer("<data><tile/></data>")), "CSV or Base64"),
        (
            map(&["<group>".repeat(99_999), "</group>".repeat(99_999)].concat()),
            "elements within each other",
        ),
        (
            map(&r#"<object gid="1"/>"#.repeat(2000)).replace("soft", &"s".repeat(1 << 20)),
            "copies of templates and tiles",
        ),
        (infinite(far), "more than 33554432 cells"),
        (
            infinite(r#"<chunk x="2147483647" y="0" width="1" height="1">1</chunk>"#),
            "x is `2147483647`",
        ),
        (r#"{ "layers": [] }"#.into(), "save it as TMX"),
    ] {
        assert_says(load(&file, LayoutOptions::default()), cause);
    }
    let own_template = LayoutOptions::default()
        .with_resolver(|_| Ok(br#"<template><object template="a.tx"/></template>"#.into()));
    assert_says(
        load(&map(r#"<objectgroup><object template="a.tx"/></objectgroup>"#), own_template),
        "files that name each other",
    );
}
