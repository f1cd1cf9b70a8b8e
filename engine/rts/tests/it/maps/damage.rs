//! Damaged maps and archives are errors, and never panics.

use phalanx_core::Random;

use super::*;

fn busy() -> TestMap {
    let map = TestMap { impassable: vec![(2, 2)], has_script: true, ..TestMap::river(10) };
    let map = map.bridge("Plank", (5.0, 50.0), (95.0, 60.0)).waypoint("Player_1_Start", (9.0, 9.0));
    let health = vec![("objectInitialHealth", Property::Integer(50))];
    map.object("Arch", (50.0, 20.0)).record(("Truck", 0), [9.0, 80.0, 0.0, 1.0], health)
}

fn mutate(bytes: &[u8], seed: u64) -> Vec<u8> {
    let (mut bytes, mut random) = (bytes.to_vec(), Random::keyed(&[seed]));
    for _ in 0..=random.below(3) {
        let at = random.below(bytes.len() as u64) as usize;
        match random.below(8) {
            0 => drop(bytes.remove(at)),
            1..=3 => bytes[at] = random.bits() as u8,
            _ => {
                let words = [0, 1, u32::MAX, 1 << 31, i32::MAX as u32, 0x7f7f_ffff, 0x4b00_0000];
                let word = random.pick(&words).unwrap().to_le_bytes();
                bytes[at..].iter_mut().zip(word).for_each(|(byte, new)| *byte = new);
            }
        }
    }
    bytes
}

fn error(bytes: &[u8]) -> String {
    let error = MapFile::parse("a.map", bytes).unwrap_err();
    assert_eq!(error.location().unwrap().file(), "a.map");
    error.message().to_owned()
}

#[test]
fn mutated_maps_are_refused_or_can_be_played() {
    let content = load("ChildObject Arch Dummy\nIsBridge = Yes\nEnd");
    let (folder, plain) = (TempDir::new().unwrap(), busy().bytes());
    let text = format!(r#"(map: (file: "a.map"), {NOBODY})"#);
    let file = Scenario::open(write(folder.path(), "s.ron", text)).unwrap();
    let (packed, mut played) = (refpack(&plain), 0);
    for seed in 0..3000 {
        write(folder.path(), "a.map", mutate(if seed % 2 == 0 { &plain } else { &packed }, seed));
        match stage(&file, &content) {
            Ok(mut sim) => played += sim.step().map(|()| 1).unwrap(),
            Err(problems) => assert!(problems.to_string().contains("a.map"), "{problems}"),
        }
    }
    assert!((500..2500).contains(&played), "{played}");
}

#[test]
fn a_packed_map_that_is_cut_short_anywhere_is_an_error() {
    let packed = refpack(&busy().bytes());
    (0..packed.len()).for_each(|length| drop(error(&packed[..length])));
}

#[test]
fn an_error_gives_the_cause() {
    let plain = busy().bytes();
    let later = TestMap { versions: [5, 8, 3, 3, 4], ..busy() }.bytes();
    for (bytes, cause) in [
        (&b"PK\x03\x04"[..], "does not start as a map"),
        (b"NOX\0\0\0\0\0", "its compression is NOX"),
        (b"EAR\0\xff\xff\xff\xff\x10\xfb", "the limit is 128 MiB"),
        (b"EAR\0\x05\0\0\0\x10\xfb\0\0\x05\0\0", "repeats bytes before its start"),
        (b"ZL1\0\x05\0\0\0junk", "its zlib data is damaged"),
        (b"CkMp\xff\xff\xff\x7f", "at byte 8, in the table of names: 2147483647 items cannot fit"),
        (b"CkMp\0\0\0\0", "it has no HeightMapData"),
        (&later, "version 5, which is a later game's"),
        (&plain[..plain.len() - 1], "the chunk `PolygonTriggers` has"),
    ] {
        assert!(error(bytes).contains(cause), "{}", error(bytes));
    }
}

#[test]
fn damaged_archives_are_errors_that_name_them() {
    let (folder, registry) = (TempDir::new().unwrap(), registry());
    let whole =
        archive(&[("Data\\INI\\a.ini", b"Object A\nEnd"), ("Data\\INI\\b.ini", b"Object B\nEnd")]);
    let problems = |bytes: &[u8]| {
        let (path, mut all) = (write(folder.path(), "a.big", bytes), Diagnostics::default());
        phalanx_content::Library::load(&[Layer::folder(path)], registry.dialect(), &mut all);
        assert!(all.iter().all(|it| it.location().unwrap().file().contains("a.big")), "{all}");
        all
    };
    assert!((0..whole.len()).all(|length| problems(&whole[..length]).errors() == 1));
    let refused = (0..2000).filter(|&seed| problems(&mutate(&whole, seed)).errors() > 0).count();
    assert!((500..1900).contains(&refused), "{refused}");

    let later = [b"BIG4", &whole[4..]].concat();
    let countless = [&whole[..8], &[0xff; 4], &whole[12..]].concat();
    assert!(problems(&later).to_string().contains("a BIG4 archive"));
    assert!(problems(&countless).to_string().contains("cannot hold the 4294967295 entries"));
}
