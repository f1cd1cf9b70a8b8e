//! The grid against plain searches over its cells, on random maps.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use phalanx_nav::{Grid, IVec2, Searcher, TILE};

/// Three blocks by two, with neither side a whole number of tiles.
const SIZE: IVec2 = IVec2::new(300, 141);

struct Land {
    is_open: Vec<bool>,
    random: u64,
}

fn index(cell: IVec2) -> usize {
    (cell.y * SIZE.x + cell.x) as usize
}

fn cells(low: IVec2, high: IVec2) -> impl Iterator<Item = IVec2> {
    (low.y..high.y).flat_map(move |y| (low.x..high.x).map(move |x| IVec2::new(x, y)))
}

impl Land {
    /// From nearly empty, through long walls, to noise that falls apart into islands.
    fn new(seed: u64) -> Self {
        let mut land = Self { is_open: vec![true; index(SIZE - 1) + 1], random: seed };
        let (walls, specks) =
            [(4, 0), (120, 0), (500, 0), (30, 4_000), (0, 19_000)][seed as usize % 5];
        (0..walls).for_each(|_| _ = land.paint(false));
        for _ in 0..specks {
            let cell = land.cell();
            land.is_open[index(cell)] = false;
        }
        land
    }

    fn below(&mut self, bound: i32) -> i32 {
        self.random = self.random.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
        (self.random >> 33) as i32 % bound
    }

    fn cell(&mut self) -> IVec2 {
        IVec2::new(self.below(SIZE.x), self.below(SIZE.y))
    }

    fn open_cell(&mut self) -> IVec2 {
        loop {
            let cell = self.cell();
            if self.has(cell) {
                return cell;
            }
        }
    }

    fn has(&self, cell: IVec2) -> bool {
        cell.clamp(IVec2::ZERO, SIZE - 1) == cell && self.is_open[index(cell)]
    }

    /// Paints a rectangle that is often a long wall, and gives the tiles that it is in.
    fn paint(&mut self, is_open: bool) -> impl Iterator<Item = IVec2> + use<> {
        let (low, long, short) = (self.cell(), 1 + self.below(40), 1 + self.below(4));
        let size = IVec2::from(if self.below(2) == 0 { [long, short] } else { [short, long] });
        let high = (low + size).min(SIZE);
        cells(low, high).for_each(|cell| self.is_open[index(cell)] = is_open);
        cells(low / TILE, (high - 1) / TILE + 1)
    }

    fn grid(&self) -> Grid {
        Grid::from_cells(SIZE, |cell| self.has(cell))
    }

    /// The length of the shortest way in eight directions to each cell that has one.
    fn lengths(&self, from: IVec2) -> Vec<Option<f32>> {
        let mut lengths = vec![None; self.is_open.len()];
        let mut open = BinaryHeap::from([Reverse((0, from.to_array()))]);
        while let Some(Reverse((bits, at))) = open.pop() {
            let (length, at) = (f32::from_bits(bits), IVec2::from(at));
            if lengths[index(at)].is_some() {
                continue;
            }
            lengths[index(at)] = Some(length);
            for next in cells(at - 1, at + 2) {
                let is_free = [next, at.with_x(next.x), at.with_y(next.y)].map(|it| self.has(it));
                if is_free == [true; 3] && lengths[index(next)].is_none() {
                    let length = length + (next - at).as_vec2().length();
                    open.push(Reverse((length.to_bits(), next.to_array())));
                }
            }
        }
        lengths
    }
}

#[test]
fn a_line_is_clear_if_it_touches_no_closed_cell() {
    for seed in [0, 1, 3, 5] {
        let mut land = Land::new(seed);
        let (grid, mut clear) = (land.grid(), 0);
        for round in 0..3000 {
            let (a, far) = (land.cell(), land.cell());
            let b = a + (far - a) / [1, 8, 30][round % 3];
            let line = b - a;
            let touches =
                |cell: &IVec2| 2 * line.perp_dot(cell - a).abs() <= line.abs().element_sum();
            let is_clear = cells(a.min(b), a.max(b) + 1).filter(touches).all(|it| land.has(it));
            assert_eq!([grid.sees(a, b), grid.sees(b, a)], [is_clear; 2], "{a} to {b}");
            clear += usize::from(is_clear);
        }
        assert!(clear > 300);
    }
}

#[test]
fn connected_cells_have_a_short_path_and_others_have_none() {
    let (mut searcher, mut ratios) = (Searcher::default(), Vec::new());
    for seed in 0..20 {
        let mut land = Land::new(seed);
        let (grid, from) = (land.grid(), land.open_cell());
        let lengths = land.lengths(from);
        for round in 0..400 {
            let to = from + (land.cell() - from) / [1, 1, 4, 12][round % 4];
            let shortest = lengths[index(to)];
            assert_eq!(grid.region(from) == grid.region(to), shortest.is_some());
            let path = searcher.find(&grid, from, to);
            assert_eq!(path.is_some(), shortest.is_some(), "{from} to {to} on map {seed}");
            let Some((path, shortest)) = path.zip(shortest) else { continue };
            assert_eq!([path[0], path[path.len() - 1]], [from, to]);
            assert!(path.array_windows().all(|&[a, b]| grid.sees(a, b)));
            let length: f32 = path.array_windows().map(|&[a, b]| (a - b).as_vec2().length()).sum();
            assert!(length <= 1.15 * shortest, "{length} for {shortest}: {path:?} on map {seed}");
            ratios.extend((shortest > 40.0).then_some(length / shortest));
        }
    }
    assert!(ratios.len() > 2000 && ratios.iter().sum::<f32>() < 0.97 * ratios.len() as f32);
}

#[test]
fn a_grid_that_has_been_changed_answers_as_a_new_one_does() {
    let (mut used, mut fresh) = (Searcher::default(), Searcher::default());
    for seed in 0..4 {
        let mut land = Land::new(seed);
        let mut grid = land.grid();
        for round in 0..12 {
            (0..grid.pieces()).for_each(|piece| grid.prepare(piece));
            let tiles = land.paint(round % 3 == 0);
            let row = |first: IVec2| {
                (0..TILE).map(|x| u32::from(land.has(first + IVec2::X * x)) << x).sum()
            };
            let plane = |tile| std::array::from_fn(|y| row(tile * TILE + IVec2::Y * y as i32));
            grid.update(&mut tiles.map(|tile| (tile, plane(tile))));
            let new = land.grid();
            for _ in 0..40 {
                let (from, to) = (land.open_cell(), land.open_cell());
                assert_eq!(used.find(&grid, from, to), fresh.find(&new, from, to));
                assert_eq!(used.work(), fresh.work());
            }
        }
    }
}

#[test]
fn the_nearest_cell_of_a_region_is_found() {
    for seed in [2, 4, 7, 9] {
        let mut land = Land::new(seed);
        let grid = land.grid();
        for _ in 0..20 {
            let (region, to) = (grid.region(land.open_cell()), land.cell());
            let own = cells(IVec2::ZERO, SIZE).filter(|&cell| grid.region(cell) == region);
            let found = grid.nearest_in(region.unwrap(), to).map(|it| it.distance_squared(to));
            assert_eq!(found, own.map(|cell| cell.distance_squared(to)).min());
        }
    }
}

#[test]
fn what_is_off_the_grid_is_closed() {
    let mut grid = Grid::from_cells(IVec2::new(40, -3), |_| true);
    let tiles = [IVec2::MIN, IVec2::MAX, IVec2::X, IVec2::Y];
    grid.update(&mut tiles.into_iter().map(|tile| (tile, [u32::MAX; _])));
    let region = grid.region(IVec2::ZERO).unwrap();
    for cell in [IVec2::MIN, IVec2::MAX, IVec2::new(40, 0), IVec2::Y] {
        assert!(!grid.is_open(cell) && !grid.sees(IVec2::ZERO, cell));
        assert_eq!(Searcher::default().find(&grid, cell, IVec2::ZERO), None);
        assert_eq!(grid.nearest_in(region, cell), Some(cell.clamp(IVec2::ZERO, IVec2::X * 39)));
    }
}

#[test]
fn open_ground_of_the_largest_size_shares_its_tables() {
    let size = IVec2::splat(Grid::MOST_CELLS);
    let mut grid = Grid::new(IVec2::MAX);
    let is_wall = |tile: IVec2| tile.x == 128 && tile.y > 0;
    let plane = |tile| (tile, [if is_wall(tile) { 0 } else { u32::MAX }; _]);
    grid.update(&mut cells(IVec2::ZERO, size / TILE).map(plane));
    let path = Searcher::default().find(&grid, size.with_x(1) - 1, size - 1).unwrap().to_vec();
    let length: f32 = path.array_windows().map(|&[a, b]| (a - b).as_vec2().length()).sum();
    assert!(length < 18_500.0, "{length}");
    assert!(grid.memory() < 30 << 20, "{}", grid.memory());
}

#[test]
fn stretches_of_a_winding_path_lead_to_its_end() {
    let is_open = |cell: IVec2| cell.x % 2 == 0 || cell.y % 4 == cell.x % 4 - 1;
    let zigzag = |cell: IVec2| {
        if cell.y % 4 == 3 {
            cell.x == [SIZE.x - 2, 0][cell.y as usize / 4 % 2]
        } else {
            is_open(cell)
        }
    };
    let (grid, mut searcher) = (Grid::from_cells(SIZE, zigzag), Searcher::default());
    let (mut at, to) = (IVec2::ZERO, IVec2::new(100, 100));
    let whole = searcher.find(&grid, at, to).unwrap().len();
    let (work, mut turns) = (searcher.work(), 0);
    while at != to {
        let path = searcher.find_start(&grid, at, to).unwrap();
        assert!(path[0] == at && path.array_windows().all(|&[a, b]| grid.sees(a, b)));
        (at, turns) = (path[path.len() - 1], turns + path.len() - 1);
        assert!(turns < whole + whole / 20, "{turns} turns for {whole}");
        assert!(searcher.work() < work / 2, "{} against {work}", searcher.work());
    }
}

#[test]
fn a_path_turns_at_the_end_of_a_wall_that_lies_along_the_edge_of_a_tile() {
    let grid = Grid::from_cells(SIZE, |cell| cell.x >= 64 || !(94..96).contains(&cell.y));
    let way = [[44, 128], [64, 96], [64, 93], [1, 87]].map(IVec2::from);
    assert_eq!(Searcher::default().find(&grid, way[0], way[3]), Some(&way[..]));
}
