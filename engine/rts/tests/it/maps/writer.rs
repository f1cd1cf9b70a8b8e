//! Writes maps and archives for tests. Those of the command use it too.
#![allow(dead_code, reason = "each of the two test programs uses a part")]

pub(crate) enum Property {
    Flag(bool),
    Integer(i32),
    Real(f32),
    Text(&'static str),
    Wide(&'static str),
}

pub(crate) struct Record {
    place: [f32; 4],
    flags: i32,
    text: &'static str,
    properties: Vec<(&'static str, Property)>,
}

/// Corners and cells are counted from the world's origin.
pub(crate) struct TestMap {
    pub(crate) corners: i32,
    pub(crate) border: i32,
    pub(crate) boundaries: Vec<[i32; 2]>,
    pub(crate) steps: Box<dyn Fn(i32, i32) -> u8>,
    pub(crate) impassable: Vec<(i32, i32)>,
    /// Of the heights, the tiles, the sides, each object and the polygons.
    pub(crate) versions: [u16; 5],
    /// The two corners of a rectangle, and its level.
    pub(crate) water: Vec<[i32; 5]>,
    pub(crate) has_script: bool,
    pub(crate) records: Vec<Record>,
}

impl TestMap {
    /// A square of so many cells at a height of 20, with a border of 3.
    pub(crate) fn level(cells: i32) -> Self {
        Self {
            corners: cells + 6,
            border: 3,
            boundaries: vec![[cells; 2]],
            steps: Box::new(|_, _| 32),
            impassable: Vec::new(),
            versions: [4, 8, 3, 3, 4],
            water: Vec::new(),
            has_script: false,
            records: Vec::new(),
        }
    }

    /// The same, parted along y by a river of 8 cells, whose bed is at 5 and whose level is 15.
    pub(crate) fn river(cells: i32) -> Self {
        let steps = Box::new(move |x: i32, _| if (x - cells / 2).abs() < 4 { 8 } else { 32 });
        Self { steps, water: vec![[-50, -50, 9000, 9000, 15]], ..Self::level(cells) }
    }

    pub(crate) fn record(
        mut self,
        (text, flags): (&'static str, i32),
        place: [f32; 4],
        properties: Vec<(&'static str, Property)>,
    ) -> Self {
        self.records.push(Record { place, flags, text, properties });
        self
    }

    pub(crate) fn object(self, template: &'static str, (x, y): (f32, f32)) -> Self {
        self.record(
            (template, 0),
            [x, y, 0.0, 0.0],
            vec![("originalOwner", Property::Text("team"))],
        )
    }

    pub(crate) fn waypoint(self, name: &'static str, (x, y): (f32, f32)) -> Self {
        let properties =
            [("waypointID", Property::Integer(1)), ("waypointName", Property::Text(name))];
        self.record(("*Waypoints/Waypoint", 0), [x, y, 0.0, 0.0], properties.into())
    }

    pub(crate) fn bridge(self, kind: &'static str, from: (f32, f32), to: (f32, f32)) -> Self {
        let begun = self.record((kind, 0x10), [from.0, from.1, 0.0, 0.0], Vec::new());
        begun.record((kind, 0x20), [to.0, to.1, 0.0, 0.0], Vec::new())
    }

    /// The file, not compressed.
    pub(crate) fn bytes(&self) -> Vec<u8> {
        let ([heights, tiles, sides, object, polygons], mut out) = (self.versions, Out::default());
        out.chunk("HeightMapData", heights, |out| self.write_heights(out));
        out.chunk("BlendTileData", tiles, |out| self.write_tiles(out));
        out.chunk("WorldInfo", 1, |out| out.properties(&[("weather", Property::Integer(0))]));
        out.chunk("SidesList", sides, |out| self.write_sides(out));
        out.chunk("ObjectsList", 3, |out| {
            for Record { place, flags, text, properties } in &self.records {
                out.chunk("Object", object, |out| {
                    out.ints(&place.map(|it| it.to_bits() as i32)).ints(&[*flags]).text(text);
                    if object >= 2 {
                        out.properties(properties);
                    }
                });
            }
        });
        out.chunk("PolygonTriggers", polygons, |out| self.write_polygons(out));

        let mut file = Out::default();
        file.raw(b"CkMp").ints(&[out.names.len() as i32]);
        for (id, name) in (1..).zip(&out.names) {
            file.raw(&[name.len() as u8]).raw(name.as_bytes()).ints(&[id]);
        }
        [file.bytes, out.bytes].concat()
    }

    fn write_heights(&self, out: &mut Out) {
        out.ints(&[self.corners; 2]);
        if self.versions[0] >= 3 {
            out.ints(&[self.border]);
        }
        if self.versions[0] >= 4 {
            out.count(self.boundaries.len()).ints(self.boundaries.as_flattened());
        }
        out.ints(&[self.corners.pow(2)]);
        let side = -self.border..self.corners - self.border;
        side.clone().for_each(|y| out.bytes.extend(side.clone().map(|x| (self.steps)(x, y))));
    }

    fn write_tiles(&self, out: &mut Out) {
        let (version, side) = (self.versions[1], self.corners as usize);
        let arrays = 2 + usize::from(version >= 5) + usize::from(version >= 6);
        out.ints(&[self.corners.pow(2)]).raw(&vec![0xff; 2 * arrays * side * side]);
        if version >= 7 {
            let stride = (side + if version == 7 { 1 } else { 7 }) / 8;
            let mut bits = vec![0; stride * side];
            for (x, y) in &self.impassable {
                let [x, y] = [x, y].map(|it| (it + self.border) as usize);
                if x / 8 < stride {
                    bits[y * stride + x / 8] |= 1 << (x % 8);
                }
            }
            out.raw(&bits);
        }
        out.ints(&[0, 1, 1, 0, 0, 0]);
    }

    fn write_sides(&self, out: &mut Out) {
        out.count(1).properties(&[("playerDisplayName", Property::Wide("Nobody"))]);
        out.count(1).text("base").text("Keep").raw(&[0; 21]);
        if self.versions[2] >= 3 {
            out.text("script").raw(&[0; 7]);
        }
        if self.versions[2] >= 2 {
            out.count(0);
        }
        out.chunk("PlayerScriptsList", 5, |out| {
            out.chunk("ScriptList", 1, |out| {
                if self.has_script {
                    out.chunk("Script", 2, |out| _ = out.text("Intro"));
                }
            });
        });
    }

    fn write_polygons(&self, out: &mut Out) {
        let version = self.versions[4];
        let dry = ([0, 0, 9000, 9000, 99], 0);
        let areas: Vec<_> = self.water.iter().map(|&area| (area, 1)).chain([dry]).collect();
        out.count(areas.len());
        for ([x0, y0, x1, y1, z], is_water) in areas {
            out.text("Area");
            if version >= 4 {
                out.text("Layer");
            }
            out.ints(&[7]).raw(&[is_water, 0, 0, 0, 0, 0][..[0, 0, 1, 6, 6][usize::from(version)]]);
            out.count(4).ints(&[x0, y0, z, x1, y0, 0, x1, y1, 0, x0, y1, 0]);
        }
    }
}

#[derive(Default)]
struct Out {
    names: Vec<&'static str>,
    bytes: Vec<u8>,
}

impl Out {
    fn raw(&mut self, bytes: &[u8]) -> &mut Self {
        self.bytes.extend(bytes);
        self
    }

    fn ints(&mut self, numbers: &[i32]) -> &mut Self {
        numbers.iter().fold(self, |out, number| out.raw(&number.to_le_bytes()))
    }

    /// None is written as -1, as some editors do.
    fn count(&mut self, count: usize) -> &mut Self {
        self.ints(&[if count == 0 { -1 } else { count as i32 }])
    }

    fn text(&mut self, text: &str) -> &mut Self {
        self.raw(&(text.len() as u16).to_le_bytes()).raw(text.as_bytes())
    }

    fn id(&mut self, name: &'static str) -> i32 {
        if !self.names.contains(&name) {
            self.names.push(name);
        }
        1 + self.names.iter().position(|&known| known == name).unwrap() as i32
    }

    fn properties(&mut self, properties: &[(&'static str, Property)]) {
        self.raw(&(properties.len() as u16).to_le_bytes());
        for (name, value) in properties {
            let key = self.id(name) << 8;
            match *value {
                Property::Flag(flag) => self.ints(&[key]).raw(&[flag.into()]),
                Property::Integer(number) => self.ints(&[key | 1, number]),
                Property::Real(number) => self.ints(&[key | 2]).raw(&number.to_le_bytes()),
                Property::Text(text) => self.ints(&[key | 3]).text(text),
                Property::Wide(text) => self.ints(&[key | 4]).text(text).raw(text.as_bytes()),
            };
        }
    }

    fn chunk(&mut self, name: &'static str, version: u16, write: impl FnOnce(&mut Self)) {
        let id = self.id(name);
        let start = self.ints(&[id]).raw(&version.to_le_bytes()).ints(&[0]).bytes.len();
        write(self);
        let size = (self.bytes.len() - start) as i32;
        self.bytes[start - 4..start].copy_from_slice(&size.to_le_bytes());
    }
}

/// Compresses a map with RefPack. Only runs of one byte get any shorter.
pub(crate) fn refpack(plain: &[u8]) -> Vec<u8> {
    let size = plain.len() as u32;
    let mut out =
        [b"EAR\0", &size.to_le_bytes()[..], &[0x10, 0xfb], &size.to_be_bytes()[1..]].concat();
    let mut rest = plain;
    while rest.len() >= 4 {
        let repeats = rest[1..].iter().take(1028).take_while(|&&byte| byte == rest[0]).count();
        let more = repeats.wrapping_sub(5);
        let (command, plain, copied) = match repeats {
            0..=2 => (vec![0xe0], 4, 0),
            3..=10 => (vec![(repeats as u8 - 3) << 2 | 1, 0], 1, repeats),
            11..=67 => (vec![0x80 | (repeats as u8 - 4), 1 << 6, 0], 1, repeats),
            _ => (vec![0xc1 | ((more >> 8) as u8) << 2, 0, 0, more as u8], 1, repeats),
        };
        out.extend(command.iter().chain(&rest[..plain]));
        rest = &rest[plain + copied..];
    }
    [&out[..], &[0xfc | rest.len() as u8], rest].concat()
}

/// A `.big` archive of these files.
pub(crate) fn archive(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut offset = 16 + files.iter().map(|(path, _)| 9 + path.len()).sum::<usize>();
    let word = |number: usize| (number as u32).to_be_bytes();
    let mut out = [*b"BIGF", [0; 4], word(files.len()), word(offset)].concat();
    for (path, bytes) in files {
        out.extend([&word(offset), &word(bytes.len()), path.as_bytes(), &[0]].concat());
        offset += bytes.len();
    }
    files.iter().for_each(|(_, bytes)| out.extend(*bytes));
    out
}
