//! The versions and compressions of a map, and the ground that it gives.

use super::*;

fn parse(bytes: &[u8]) -> MapFile {
    MapFile::parse("a.map", bytes).unwrap_or_else(|error| panic!("{error}"))
}

#[test]
fn every_compression_gives_the_same_map() {
    let plain = TestMap::river(40).object("Dummy", (50.0, 60.0)).bytes();
    let (packed, size) = (refpack(&plain), (plain.len() as u32).to_le_bytes());
    let wide = [&packed[..8], &[0x91, 0xfb, 9, 9, 9, 9, 0], &packed[10..]].concat();
    let zlib =
        [b"ZL5\0", &size[..], &miniz_oxide::deflate::compress_to_vec_zlib(&plain, 5)].concat();
    let content = load("");
    let layout = |bytes: &[u8]| parse(bytes).layout(&content, &mut Diagnostics::default());
    for (bytes, name) in [(&packed, "RefPack"), (&wide, "RefPack"), (&zlib, "zlib")] {
        assert_eq!(parse(bytes).summary().compression, name);
        assert!(layout(bytes) == layout(&plain), "{name}");
    }
}

#[test]
fn heights_are_triangles_that_start_inside_the_border() {
    let steps = Box::new(|x, y| if (x, y) == (5, 7) { 16 } else { 0 });
    let sim = on(&TestMap { steps, ..TestMap::level(20) }, "", NOBODY);
    assert_eq!(sim.map_size(), Vec2::splat(200.0));
    let places = [(50.0, 70.0), (45.0, 65.0), (55.0, 65.0), (55.0, 72.5)];
    assert_eq!(places.map(|at| terrain(&sim).height(at.into())), [10.0, 5.0, 0.0, 5.0]);
}

#[test]
fn water_goes_over_cliffs_and_then_cliffs_grow() {
    let map = TestMap { impassable: vec![(5, 5), (16, 20), (15, 30)], ..TestMap::river(40) };
    let sim = on(&map, "", NOBODY);
    let row = |y| {
        (0..40).map(|x| super::number(ground(&sim, x as f32 * 10.0 + 5.0, y))).collect::<Vec<_>>()
    };
    let row = |y| row(y).iter().map(|&it| ['.', '#', '~'][it]).collect::<String>();
    assert_eq!(row(65.0), "....###.........~~~~~~~~................");
    assert_eq!(row(205.0), "................~~~~~~~~................");
    assert_eq!(row(295.0), "..............##~~~~~~~~................");
}

#[test]
fn the_highest_water_counts_and_only_above_the_ground() {
    let water = vec![[5, 5, 95, 95, 30], [5, 5, 195, 95, 25], [5, 105, 195, 195, 20]];
    let sim = on(&TestMap { water, ..TestMap::level(30) }, "", NOBODY);
    let places = [(50.0, 50.0), (150.0, 50.0), (50.0, 150.0), (250.0, 50.0)];
    let levels = places.map(|at| terrain(&sim).water_level(at.into()));
    assert_eq!(levels, [Some(30.0), Some(25.0), None, None]);
    assert_eq!(
        places.map(|(x, y)| ground(&sim, x, y) == Ground::Water),
        levels.map(|it| it.is_some())
    );
}

#[test]
fn every_version_of_every_chunk_is_read() {
    for versions @ [heights, tiles, _, object, polygons] in
        [[4, 8, 3, 3, 4], [4, 7, 3, 3, 3], [3, 6, 2, 2, 2], [2, 4, 1, 1, 1]]
    {
        // With 26 corners, version 7 has bits for only 24 columns.
        let map = TestMap {
            versions,
            border: if heights == 2 { 0 } else { 3 },
            steps: Box::new(|x, y| {
                32 + [0, 15, 16][usize::from(y == 9 && x == 9) + 2 * usize::from(y == 9 && x == 3)]
            }),
            impassable: vec![(2, 15), (22, 4)],
            water: vec![[5, 5, 45, 45, 30]],
            ..TestMap::level(20)
        };
        let map = map.record(("Dummy", 0), [150.0, 150.0, 4.0, 0.0], Vec::new());
        let file = parse(&map.bytes());
        let (summary, layout) =
            (file.summary(), file.layout(&load(""), &mut Diagnostics::default()));
        assert_eq!(summary.playable, [if heights == 2 { 26 } else { 20 }; 2], "{versions:?}");
        assert_eq!(summary.cliff_cells, [4, 1, 2][usize::from(tiles.max(6) - 6)], "{versions:?}");
        assert_eq!(layout.ground(Vec2::new(25.0, 155.0)) == Ground::Cliff, tiles >= 7);
        assert_eq!(summary.water_levels.len(), usize::from(polygons >= 2), "{versions:?}");
        assert_eq!(layout.objects[0].at.z, if object >= 3 { 24.0 } else { 20.0 }, "{versions:?}");
    }
}

#[test]
fn the_first_boundary_counts_if_it_can() {
    let playable = |boundaries: &[[i32; 2]]| {
        let map = TestMap { boundaries: boundaries.into(), ..TestMap::level(20) };
        parse(&map.waypoint("Player_1_Start", (50.0, 50.0)).bytes()).summary().playable
    };
    assert_eq!(playable(&[[10, 12], [20, 20]]), [10, 12]);
    assert_eq!(playable(&[[0, 0], [0, -1], [18, 19], [9, 9]]), [18, 19]);
    assert_eq!(playable(&[[1, 1], [18, 19]]), [18, 19]);
    assert_eq!(playable(&[[i32::MAX, 10]]), [23, 10]);
    assert_eq!(playable(&[]), [20, 20]);
}

#[test]
fn scripts_draw_a_warning() {
    for has_script in [false, true] {
        let mut problems = Diagnostics::default();
        parse(&TestMap { has_script, ..TestMap::level(8) }.bytes())
            .layout(&load(""), &mut problems);
        assert_eq!(problems.to_string().contains("scripts, which are not run"), has_script);
    }
}

#[test]
fn what_crosses_water_moves_on_its_surface() {
    let map = TestMap { water: vec![[105, 5, 295, 295, 40]], ..TestMap::level(30) };
    let ini = "Locomotor Fins\n Surfaces = GROUND WATER\n Speed = 90\nEnd
        ChildObject Diver Walker\n Locomotor = SET_NORMAL Fins\nEnd";
    let fields = r#"players: [], objects: [(label: "diver", template: "Diver", at: (50, 50))],
        orders: [(who: "diver", order: Move(to: (200, 50)))]"#;
    let mut sim = on(&map, ini, fields);
    run(&mut sim, 80);
    assert!(place(&sim, "diver").distance(Vec3::new(200.0, 50.0, 40.0)) < 1.5);
}
