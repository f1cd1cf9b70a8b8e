//! The peers that search a grid in eight directions.

use grid_pathfinding::PathingGrid;
use grid_util::grid::ValueGrid;
use grid_util::point::Point;
use hierarchical_pathfinding::prelude::{MooreNeighborhood, PathCache, PathCacheConfig};
use phalanx_nav::IVec2;

use super::{Query, Workload, length};

const STRAIGHT: usize = 70;
const DIAGONAL: usize = 99;

/// The cells that are one step away without cutting a corner, and what the step costs.
fn neighbors(workload: &Workload, at: IVec2) -> impl Iterator<Item = (IVec2, usize)> {
    let steps = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [-1, -1], [1, -1]];
    let step = move |(index, step): (usize, [i32; 2])| {
        let next = at + IVec2::from(step);
        let is_wide = || workload.is_open(at.with_x(next.x)) && workload.is_open(at.with_y(next.y));
        let cost = if index < 4 { STRAIGHT } else { DIAGONAL };
        (workload.is_open(next) && (index < 4 || is_wide())).then_some((next, cost))
    };
    steps.into_iter().enumerate().filter_map(step)
}

/// A*, from `pathfinding`.
pub fn a_star(workload: &Workload) -> Query<'_> {
    Box::new(|from, to| {
        let estimate = |&at: &IVec2| {
            let span = (to - at).abs();
            STRAIGHT * span.max_element() as usize
                + (DIAGONAL - STRAIGHT) * span.min_element() as usize
        };
        let next = |&at: &IVec2| neighbors(workload, at);
        let (path, _) = pathfinding::prelude::astar(&from, next, estimate, |&at| at == to)?;
        Some(length(path.into_iter()))
    })
}

/// Jump point search, from `grid_pathfinding`. It cuts corners.
pub fn jump_points(workload: &Workload) -> Query<'_> {
    let mut grid = PathingGrid::new(workload.size.x as usize, workload.size.y as usize, false);
    workload.cells().filter(|&it| !workload.is_open(it)).for_each(|it| grid.set(it.x, it.y, true));
    grid.generate_components();
    Box::new(move |from, to| {
        let [from, to] = [from, to].map(|cell| Point::new(cell.x, cell.y));
        let path = grid.get_waypoints_single_goal(from, to, false)?;
        Some(length(path.into_iter().map(|it| IVec2::new(it.x, it.y))))
    })
}

/// HPA*, from `hierarchical_pathfinding`, with the settings that it gives for speed. It cuts
/// corners.
pub fn hierarchical(workload: &Workload) -> Query<'_> {
    let cell = |(x, y): (usize, usize)| IVec2::new(x as i32, y as i32);
    let point = |cell: IVec2| (cell.x as usize, cell.y as usize);
    let (size, cost) =
        (point(workload.size), move |at| if workload.is_open(cell(at)) { 1 } else { -1 });
    let config = PathCacheConfig { chunk_size: 32, ..PathCacheConfig::HIGH_PERFORMANCE };
    let cache = PathCache::new(size, cost, MooreNeighborhood::new(size.0, size.1), config);
    Box::new(move |from, to| {
        let path = cache.find_path(point(from), point(to), cost)?;
        Some(length([from].into_iter().chain(path.map(cell))))
    })
}

/// Contraction hierarchies, from `fast_paths`. They cannot follow a change.
pub fn contracted(workload: &Workload) -> Query<'_> {
    let cells: Vec<_> = workload.cells().filter(|&cell| workload.is_open(cell)).collect();
    let mut numbers = vec![0; workload.size.element_product() as usize];
    (0..).zip(&cells).for_each(|(number, &cell)| numbers[workload.index(cell)] = number);
    let number = move |cell| numbers[workload.index(cell)];
    let mut input = fast_paths::InputGraph::new();
    for &cell in &cells {
        for (next, cost) in neighbors(workload, cell) {
            input.add_edge(number(cell), number(next), cost);
        }
    }
    input.freeze();
    let graph = fast_paths::prepare(&input);
    let mut calculator = fast_paths::create_calculator(&graph);
    Box::new(move |from, to| {
        let path = calculator.calc_path(&graph, number(from), number(to))?;
        Some(length(path.get_nodes().iter().map(|&node| cells[node])))
    })
}
