//! A grid with trips on it: one of the Moving AI benchmarks, or a generated one.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use phalanx_nav::{Grid, IVec2};

/// Shorter trips are left out.
const SHORTEST: f32 = 40.0;

pub struct Workload {
    pub name: String,
    pub size: IVec2,
    /// Only the cells that the trips can reach are open.
    open: Vec<bool>,
    pub trips: Vec<[IVec2; 2]>,
}

impl Workload {
    /// Reads a `.map` file, and an even sample of the trips in the `.map.scen` beside it.
    pub fn read(path: &Path, count: usize) -> Result<Self> {
        let read = |path: &Path| {
            std::fs::read_to_string(path).with_context(|| format!("reading {}", path.display()))
        };
        let (text, listing) = (read(path)?, read(&path.with_extension("map.scen"))?);
        let rows: Vec<_> = text.split_whitespace().skip(7).collect();
        let width = rows.first().map_or(0, |row| row.len());
        let is_rectangle = width > 0 && rows.iter().all(|row| row.len() == width);
        ensure!(is_rectangle, "{} is not a Moving AI map", path.display());
        let open = rows.iter().flat_map(|row| row.bytes()).map(|it| b".GS".contains(&it));
        let trip = |line: &str| {
            let words = line.split_whitespace().skip(4).map(|word| word.parse().ok());
            let [x, y, to_x, to_y, length]: [f32; 5] =
                words.collect::<Option<Vec<_>>>()?.try_into().ok()?;
            let cell = |x: f32, y: f32| IVec2::new(x as i32, y as i32);
            (length > SHORTEST).then(|| [cell(x, y), cell(to_x, to_y)])
        };
        let name = path.file_stem().unwrap_or_default().display().to_string();
        let (size, trips) = (IVec2::new(width as i32, rows.len() as i32), listing.lines());
        Self { name, size, open: open.collect(), trips: trips.filter_map(trip).collect() }
            .narrowed(count)
    }

    /// Round lakes of many sizes, and trips between random cells. `below` draws a number.
    pub fn lakes(side: i32, count: usize, mut below: impl FnMut(i32) -> i32) -> Result<Self> {
        let (size, open) = (IVec2::splat(side), vec![true; (side * side) as usize]);
        let mut workload = Self { name: "lakes".to_owned(), size, open, trips: Vec::new() };
        for _ in 0..side * side / 1200 {
            let (center, radius) = (IVec2::new(below(side), below(side)), 2 + below(20));
            for cell in cells((center - radius).max(IVec2::ZERO), (center + radius).min(size)) {
                let index = workload.index(cell);
                workload.open[index] &= cell.distance_squared(center) >= radius * radius;
            }
        }
        let trips = (0..8 * count).map(|_| [(); 2].map(|()| IVec2::new(below(side), below(side))));
        workload.trips = trips.filter(|&[a, b]| (a - b).as_vec2().length() > SHORTEST).collect();
        workload.narrowed(count)
    }

    /// Keeps the region of the last trip that can be made, and at most `count` trips in it.
    fn narrowed(mut self, count: usize) -> Result<Self> {
        let grid = Grid::from_cells(self.size, |cell| self.is_open(cell));
        let region_of =
            |&[a, b]: &[IVec2; 2]| grid.region(a).filter(|&it| grid.region(b) == Some(it));
        let region = Some(self.trips.iter().rev().find_map(region_of).context("no trips")?);
        self.open = self.cells().map(|cell| grid.region(cell) == region).collect();
        self.trips.retain(|trip| region_of(trip) == region);
        let (all, count) = (self.trips.len(), count.min(self.trips.len()));
        self.trips = (0..count).map(|index| self.trips[index * all / count]).collect();
        Ok(self)
    }

    #[inline]
    pub fn index(&self, cell: IVec2) -> usize {
        (cell.y * self.size.x + cell.x) as usize
    }

    #[inline]
    pub fn is_open(&self, cell: IVec2) -> bool {
        cell.min_element() >= 0 && cell.cmplt(self.size).all() && self.open[self.index(cell)]
    }

    pub fn cells(&self) -> impl Iterator<Item = IVec2> + use<> {
        cells(IVec2::ZERO, self.size)
    }
}

fn cells(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| IVec2::new(x, y)))
}
