//! The tools and the history, without a window.

use rushlight::{
    document::Document,
    edit::{Kit, Pointer, TOOLS},
    examples,
    geom::{Pixel, Point},
    occluders::Masks,
    scene::{Grid, Material},
};

use crate::fixtures::*;

fn gesture(document: &mut Document, kit: &mut Kit, tool: &str, path: &[(f64, f64)]) {
    let pointer = |&at: &(f64, f64)| Pointer { at: at.into(), reach: 4.0 };
    let tool = TOOLS.into_iter().find(|it| it.name == tool).unwrap();
    if let Some(mut gesture) = (tool.press)(document.scene(), kit, pointer(&path[0])) {
        path.iter().for_each(|at| gesture.follow(document.edit(gesture.label), kit, pointer(at)));
    }
    document.commit();
}

#[test]
fn a_fast_thin_stroke_seals_off_what_it_surrounds() {
    let (mut document, mut kit) =
        (Document::new(parse("(size: (100, 100))"), None), Kit::default());
    kit.set_size(1);
    gesture(
        &mut document,
        &mut kit,
        "Brush",
        &[(50.0, 5.0), (93.0, 60.0), (-20.0, 88.0), (50.0, 5.0)],
    );
    let inside = room(&Masks::new(document.scene()), Pixel::new(50, 50));
    assert!(inside[50 * 100 + 50] && !inside[0] && !inside[9999]);
}

#[test]
fn the_eraser_carves_tiles_and_leaves_open_floor_unpainted() {
    let (mut document, mut kit) = (
        Document::new(parse(r##"(size: (48, 16), tiles: ["#"], pixels: {8: "40#"})"##), None),
        Kit::default(),
    );
    gesture(&mut document, &mut kit, "Eraser", &[(8.0, 8.0), (30.0, 8.0)]);
    let painted =
        [2, 8, 30, 38].map(|x| document.scene().layer(Grid::Pixels).get(Pixel::new(x, 8)));
    assert_eq!(painted, [Some(Material::Wall), Some(Material::Hole), None, Some(Material::Wall)]);
}

#[test]
fn a_light_is_dropped_pulled_out_and_moved_by_whole_pixels() {
    let (mut document, mut kit) =
        (Document::new(parse("(size: (100, 100))"), None), Kit::default());
    let light = |document: &Document| {
        document.scene().lights.iter().map(|it| (it.at, it.radius)).collect::<Vec<_>>()
    };
    gesture(&mut document, &mut kit, "Light", &[(20.2, 20.9), (50.5, 60.5)]);
    assert_eq!(light(&document), [(Point::new(20.5, 20.5), 50.0)]);
    gesture(&mut document, &mut kit, "Select", &[(70.0, 20.0), (80.5, 20.5)]);
    gesture(&mut document, &mut kit, "Select", &[(22.0, 21.0), (32.2, -50.0)]);
    assert_eq!(light(&document), [(Point::new(30.5, 0.5), 60.0)]);
    gesture(&mut document, &mut kit, "Select", &[(31.0, 1.0)]);
    assert_eq!(document.next_undo(), Some("move a light"));
    document.undo();
    assert_eq!(light(&document), [(Point::new(20.5, 20.5), 60.0)], "a click alone is no step");
}

#[test]
fn random_gestures_undo_and_redo_one_by_one() {
    let (mut document, mut kit, mut random) =
        (Document::new(examples::demo(), None), Kit::default(), fastrand::Rng::with_seed(1));
    let mut history = vec![document.scene().clone()];
    for _ in 0..200 {
        (kit.grid, kit.material) =
            ([Grid::Tiles, Grid::Pixels][random.usize(..2)], random.choice(Material::ALL).unwrap());
        kit.set_size(random.u32(1..6));
        let path: Vec<_> = (0..random.u8(1..4))
            .map(|_| (random.f64() * 420.0 - 20.0, random.f64() * 300.0 - 20.0))
            .collect();
        gesture(&mut document, &mut kit, random.choice(TOOLS).unwrap().name, &path);
        document.scene().validate().unwrap();
        if history.last() != Some(document.scene()) {
            history.push(document.scene().clone());
        }
    }
    assert!(history.len() > 100 && document.is_modified());
    for earlier in history.iter().rev().skip(1) {
        document.undo();
        assert!(document.scene() == earlier);
    }
    assert!(!document.is_modified() && document.next_undo().is_none());
    for later in &history[1..] {
        document.redo();
        assert!(document.scene() == later);
    }
}
