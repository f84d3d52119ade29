//! Layers, shapes and merged edges.

use std::collections::HashSet;

use rushlight::{
    geom::{Pixel, Point, Rect},
    occluders::Masks,
    scene::Shape,
};

use crate::fixtures::*;

#[test]
fn the_highest_layer_that_holds_anything_decides() {
    let scene = r###"(size: (7, 3), tile_size: 2, tiles: ["##=~", "...#"], pixels: {0: ".x~", 1: "3.=", 2: "2#"},
        shapes: [
            (points: [(0.5, 2.5), (3.5, 2.5)], material: Curtain),
            (points: [(1.5, 2.5)], material: Hole),
            (points: [(0, 0), (7, 3)], door: Open),
        ])"###;
    assert_eq!(picture(&parse(scene)), ["#.~#==~", "###===~", "~.~~..#"]);
}

#[test]
fn a_shape_covers_the_centres_within_half_its_width_and_ties_go_left_and_up() {
    let shape = |fields: &str| picture(&parse(&format!("(size: (6, 5), shapes: [({fields})])")));
    assert_eq!(
        shape("points: [(3, 1), (3, 4)]"),
        ["......", "..#...", "..#...", "..#...", "......"]
    );
    assert_eq!(
        shape("points: [(1, 2), (5, 2)]"),
        ["......", ".####.", "......", "......", "......"]
    );
    assert_eq!(
        shape("points: [(3, 1), (3, 3)], width: 2"),
        ["..##..", "..##..", "..##..", "..##..", "......"]
    );
    let square = "points: [(1, 1), (5, 1), (5, 4), (1, 4)]";
    assert_eq!(
        shape(&format!("{square}, closed: true")),
        ["#####.", "#...#.", "#...#.", "#####.", "......"]
    );
    assert_eq!(
        shape(&format!("{square}, filled: true, width: 0")),
        ["......", ".####.", ".####.", ".####.", "......"]
    );
}

#[test]
fn a_shape_of_any_slope_and_width_is_one_piece_with_no_diagonal_gap() {
    let mut random = fastrand::Rng::with_seed(1);
    for _ in 0..1500 {
        let grid = [1, 2, 256][random.usize(..3)];
        let mut point = || {
            Point::new(
                random.i32(4 * grid..28 * grid).into(),
                random.i32(4 * grid..28 * grid).into(),
            ) * f64::from(grid).recip()
        };
        let points = [point(), point(), point()];
        let shape = Shape {
            width: [0.0, 0.5, 1.0, 1.2, 1.5, 2.0, 3.0][random.usize(..7)],
            closed: random.bool(),
            ..Shape::new(points)
        };
        let mut scene = parse("(size: (32, 32))");
        scene.shapes.push(shape.clone());
        let masks = Masks::new(&scene);
        let mut left: HashSet<Pixel> =
            scene.bounds().pixels().filter(|&it| masks.blocks_light(it)).collect();
        let near = |at: Point| left.iter().any(|it| (it.centre() - at).length() < 1.5);
        assert!(points.into_iter().all(near), "{shape:?} does not reach its points");
        let mut waiting = vec![scene.bounds().pixels().find(|it| left.contains(it)).unwrap()];
        while let Some(pixel) = waiting.pop() {
            if left.remove(&pixel) {
                waiting.extend([(1, 0), (-1, 0), (0, 1), (0, -1)].map(|step| pixel + step.into()));
            }
        }
        assert!(left.is_empty(), "{shape:?} leaves {left:?} apart");
    }
}

#[test]
fn edges_are_merged_across_tiles_and_chunks() {
    let masks = Masks::new(&parse(
        r#"(size: (200, 200), tiles: ["", "", "", ".#########", ".#########"])"#,
    ));
    let mut edges = Vec::new();
    masks.edges(Rect::new(0..200, 0..200), |_| true, &mut edges);
    let ends: Vec<_> = edges.iter().map(|edge| edge.ends().map(|it| (it.x, it.y))).collect();
    assert_eq!(
        ends,
        [
            [(16, 48), (160, 48)],
            [(160, 80), (16, 80)],
            [(16, 80), (16, 48)],
            [(160, 48), (160, 80)]
        ]
    );
}
