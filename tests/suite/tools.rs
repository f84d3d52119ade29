//! The tools and the history, without a window.

use fastrand::Rng;
use rushlight::{
    Scene,
    document::Document,
    edit::{Part, Pointer, Site, TOOLS, ToolState, Turn, actions},
    examples, format, generate,
    geom::{Pixel, Point},
    occluders::Masks,
    scene::{Door, Grid, Material, Shape},
    sight,
};

use crate::fixtures::*;

fn gesture_with(
    keys: Pointer,
    document: &mut Document,
    tools: &mut ToolState,
    tool: &str,
    path: &[(f64, f64)],
) {
    let pointer = |&at: &(f64, f64)| Pointer { at: at.into(), reach: 4.0, ..keys };
    let (tool, masks) =
        (TOOLS.into_iter().find(|it| it.name == tool).unwrap(), Masks::new(document.scene()));
    let site = Site { scene: document.scene(), masks: &masks };
    tool.preview(site, tools, pointer(&path[0]));
    if let Some(mut gesture) = tool.press(site, tools, pointer(&path[0])) {
        path.iter().for_each(|at| {
            gesture.follow(document.edit(gesture.label), tools, &masks, pointer(at))
        });
    }
    document.commit();
}

fn gesture(document: &mut Document, tools: &mut ToolState, tool: &str, path: &[(f64, f64)]) {
    gesture_with(Pointer::default(), document, tools, tool, path);
}

fn start(text: &str) -> (Document, ToolState) {
    (Document::new(parse(text), None), ToolState::default())
}

fn text_of(scene: &Scene) -> String {
    format::to_text(scene, "test.ron".as_ref())
}

#[test]
fn a_fast_thin_stroke_seals_off_what_it_surrounds() {
    let (mut document, mut tools) =
        (Document::new(parse("(size: (100, 100))"), None), ToolState::default());
    tools.set_size(1);
    gesture(
        &mut document,
        &mut tools,
        "Brush",
        &[(50.0, 5.0), (93.0, 60.0), (-20.0, 88.0), (50.0, 5.0)],
    );
    let inside = room(&Masks::new(document.scene()), Pixel::new(50, 50));
    assert!(inside[50 * 100 + 50] && !inside[0] && !inside[9999]);
}

#[test]
fn the_eraser_carves_tiles_and_leaves_open_floor_unpainted() {
    let (mut document, mut tools) = (
        Document::new(parse(r##"(size: (48, 16), tiles: ["#"], pixels: {8: "40#"})"##), None),
        ToolState::default(),
    );
    gesture(&mut document, &mut tools, "Eraser", &[(8.0, 8.0), (30.0, 8.0)]);
    let painted =
        [2, 8, 30, 38].map(|x| document.scene().layer(Grid::Pixels).get(Pixel::new(x, 8)));
    assert_eq!(painted, [Some(Material::Wall), Some(Material::Hole), None, Some(Material::Wall)]);
}

#[test]
fn a_square_brush_sweeps_a_band_and_outlines_are_sealed() {
    let (mut document, mut tools) = start("(size: (7, 5))");
    tools.square = true;
    tools.set_size(2);
    gesture(&mut document, &mut tools, "Line", &[(1.0, 1.0), (6.0, 1.0)]);
    gesture(&mut document, &mut tools, "Brush", &[(2.0, 4.0)]);
    assert_eq!(picture(document.scene()), ["#######", "#######", ".......", ".##....", ".##...."]);

    let mut random = Rng::with_seed(1);
    for tool in ["Ellipse", "Rectangle"].repeat(100) {
        let ((mut document, mut tools), (x, y)) =
            (start("(size: (80, 80))"), (random.i32(4..38), random.i32(4..38)));
        tools.set_size(random.u32(1..4));
        gesture(
            &mut document,
            &mut tools,
            tool,
            &[(f64::from(40 - x), f64::from(40 - y)), (f64::from(40 + x), f64::from(40 + y))],
        );
        let masks = Masks::new(document.scene());
        let inside = room(&masks, Pixel::new(40, 40));
        assert!(
            inside[40 * 80 + 40] && !inside[0] && masks.blocks_light(Pixel::new(40 + x, 40)),
            "{tool} {x} {y}"
        );
    }
}

#[test]
fn a_fill_covers_exactly_the_room() {
    for (seed, terrain) in (0..15).zip(Terrain::ALL.into_iter().cycle()) {
        let (scene, mut tools) = (terrain.scene((200, 90), seed), ToolState::default());
        let (before, mut document) = (Masks::new(&scene), Document::new(scene, None));
        let at = before.bounds().pixels().skip(9000).find(|&it| !before.blocks_light(it)).unwrap();
        tools.material = Some(Material::Window);
        gesture(&mut document, &mut tools, "Fill", &[(at.x.into(), at.y.into())]);
        let filled = |pixel| document.scene().layer(Grid::Pixels).get(pixel) == tools.material;
        assert!(before.bounds().pixels().map(filled).eq(room(&before, at)), "{terrain:?} {seed}");
    }
}

#[test]
fn cells_float_so_that_passing_over_paint_destroys_none() {
    let (mut document, mut tools) = start(r#"(size: (8, 3), pixels: {0: "3#.2~", 1: "=3.2~"})"#);
    gesture(&mut document, &mut tools, "Marquee", &[(0.0, 0.0), (2.0, 1.0)]);
    gesture(&mut document, &mut tools, "Marquee", &[(1.0, 0.0), (5.0, 0.0)]);
    assert_eq!(picture(document.scene()), ["....###.", "....=~..", "........"]);
    gesture(&mut document, &mut tools, "Marquee", &[(5.0, 0.0), (1.0, 0.0)]);
    assert_eq!(picture(document.scene()), ["###.~~..", "=...~~..", "........"]);
    let mut turned = |turn| {
        actions::turn(document.edit("turn"), &mut tools, turn);
        picture(document.scene())
    };
    assert_eq!(turned(Turn::FlipAcross), ["###.~~..", "..=.~~..", "........"]);
    assert_eq!(turned(Turn::FlipDown), ["..=.~~..", "###.~~..", "........"]);
    assert_eq!(turned(Turn::Rotate), ["#...~~..", "#...~~..", "#=......"]);
}

#[test]
fn a_light_keeps_its_disc_clear_of_walls_unless_alt_is_down() {
    let (mut document, mut tools) = start(
        r#######"(size: (96, 96), tiles: ["", "", "######"],
            pixels: {70: "96#", 73: "96#"})"#######,
    );
    tools.new_light.source_radius = 4.0;
    for at in [(10.0, 31.0), (30.0, 34.0), (50.0, 46.0), (70.0, 71.0), (90.0, 10.0)] {
        gesture(&mut document, &mut tools, "Light", &[at]);
    }
    gesture_with(
        Pointer { alt: true, ..Pointer::default() },
        &mut document,
        &mut tools,
        "Light",
        &[(70.0, 40.0)],
    );
    let heights: Vec<_> = document.scene().lights.iter().map(|light| light.at.y).collect();
    assert_eq!(
        heights,
        [27.5, 27.5, 52.5, 71.5, 10.5, 40.5],
        "in a narrow gap it stays on its side of the wall"
    );
}

#[test]
fn moving_one_light_changes_one_line_of_the_file() {
    let (mut document, mut tools) = (Document::new(examples::demo(), None), ToolState::default());
    gesture(&mut document, &mut tools, "Select", &[(285.0, 97.0)]);
    assert_eq!(document.next_undo(), None, "a click alone is no step");
    gesture(&mut document, &mut tools, "Select", &[(285.0, 97.0), (295.2, 92.0)]);
    let [before, after] = [&examples::demo(), document.scene()].map(text_of);
    let changed: Vec<_> =
        before.lines().zip(after.lines()).filter(|(old, new)| old != new).collect();
    assert!(
        changed.len() == 1
            && changed[0].1.contains("at: (294, 91)")
            && before.lines().count() == after.lines().count()
    );
}

#[test]
fn a_locked_layer_is_safe_from_every_tool() {
    let (mut document, mut tools, mut random) =
        (Document::new(examples::demo(), None), ToolState::default(), Rng::with_seed(2));
    Part::ALL.into_iter().for_each(|part| tools.layer_mut(part).locked = true);
    (0..300).for_each(|_| random_edit(&mut document, &mut tools, &mut random));
    let mut scene = document.scene().clone();
    (scene.player, scene.checks) = (examples::demo().world.player, examples::demo().checks);
    assert!(scene == examples::demo());
}

fn random_edit(document: &mut Document, tools: &mut ToolState, random: &mut Rng) {
    let anchors: Vec<Point> = document
        .scene()
        .lights
        .iter()
        .map(|it| it.at)
        .chain(document.scene().shapes.iter().map(|it| it.points[0]))
        .collect();
    let mut point = || match random.choice(&anchors).filter(|_| random.u8(..3) == 0) {
        Some(&Point { x, y }) => (x, y),
        None => (random.f64() * 420.0 - 20.0, random.f64() * 300.0 - 20.0),
    };
    let path = [point(), point(), point()];
    (tools.material, tools.square, tools.filled) =
        (random.choice(Material::ALL).filter(|_| random.bool()), random.bool(), random.bool());
    (tools.grid, tools.snap) =
        (if random.u8(..5) == 0 { Grid::Tiles } else { Grid::Pixels }, random.bool().then_some(8));
    tools.set_size(random.u32(1..6));
    match random.u8(..24) {
        0 => actions::copy(document.scene(), tools),
        1 => actions::paste(document.edit("paste"), tools, path[0].into()),
        2 => actions::duplicate(document.edit("duplicate"), tools),
        3 => actions::delete(document.edit("delete"), tools),
        4 => actions::toggle_mute(document.edit("mute"), tools),
        5 => actions::turn(
            document.edit("turn"),
            tools,
            random.choice([Turn::FlipAcross, Turn::FlipDown, Turn::Rotate]).unwrap(),
        ),
        _ => {
            let keys = Pointer {
                shift: random.u8(..4) == 0,
                alt: random.u8(..4) == 0,
                ..Pointer::default()
            };
            gesture_with(
                keys,
                document,
                tools,
                random.choice(TOOLS).unwrap().name,
                &path[..random.usize(1..4)],
            );
        }
    }
    document.commit();
}

#[test]
fn random_gestures_undo_redo_and_survive_the_file() {
    for seed in 0..6 {
        let (mut document, mut tools, mut random) =
            (Document::new(examples::demo(), None), ToolState::default(), Rng::with_seed(seed));
        let mut history = vec![document.scene().clone()];
        for _ in 0..250 {
            random_edit(&mut document, &mut tools, &mut random);
            if history.last() != Some(document.scene()) {
                history.push(document.scene().clone());
                assert!(parse(&text_of(document.scene())) == *document.scene(), "seed {seed}");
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
}

#[test]
fn resizing_moves_everything_together_and_a_new_tile_size_moves_no_wall() {
    let mut scene = examples::demo();
    scene.resize(384 + 37, 256 + 16, [1, 2]).unwrap();
    let [before, after] = [&examples::demo(), &scene].map(|it| Masks::new(it));
    assert!(
        before
            .bounds()
            .pixels()
            .all(|it| before.material(it) == after.material(it + Pixel::new(16, 16)))
    );
    assert_eq!(scene.lights.iter().next().unwrap().at, Point::new(300.0, 112.0));
    let mut with_art = examples::demo();
    with_art.art = examples::EXAMPLES[3].scene().art.clone();
    with_art.resize(384 + 37, 256 + 16, [1, 2]).unwrap();
    assert_eq!(with_art.art_at, Pixel::new(16, 16));
    scene.resize(384, 256, [1, 2]).unwrap();
    assert!(scene == examples::demo() && scene.resize(0, 5, [0, 0]).is_err());
    for tile_size in [4, 7, 16] {
        scene.set_tile_size(tile_size).unwrap();
        assert_eq!(picture(&scene), picture(&examples::demo()));
    }
}

#[test]
fn generated_rooms_are_all_joined_and_lights_are_never_buried() {
    for seed in 0..30 {
        let mut scene = Scene::with_tile_size(20 + 7 * seed as u32, 120, 4).unwrap();
        generate::rooms(&mut scene, seed);
        generate::lights(&mut scene, 9, 40.0, seed);
        let masks = Masks::new(&scene);
        let places: Vec<_> = scene
            .lights
            .iter()
            .map(|light| sight::settle(&masks, light.at).unwrap().pixel())
            .collect();
        assert!(places.len() == 9 && masks.blocks_light(Pixel::new(0, 0)));
        assert!(
            scene.bounds().pixels().map(|it| !masks.blocks_light(it)).eq(room(&masks, places[0])),
            "seed {seed}"
        );
    }
}

#[test]
fn masks_that_follow_random_edits_equal_new_ones() {
    let (mut document, mut tools, mut random) =
        (Document::new(examples::demo(), None), ToolState::default(), Rng::with_seed(9));
    let mut followed = Masks::new(document.scene());
    for step in 0..400 {
        random_edit(&mut document, &mut tools, &mut random);
        if step % 9 == 0 {
            document.go_to(random.usize(..=document.history().0.len()));
        }
        followed.update(document.scene(), 0);
        let new = Masks::new(document.scene());
        assert!(
            new.bounds().pixels().all(|it| followed.material(it) == new.material(it)),
            "step {step}"
        );
    }
}

/// `scene` with every door in one `state`.
fn with_doors(scene: &Scene, state: Door) -> Scene {
    let mut scene = scene.clone();
    scene.shapes.retain_mut(|shape| {
        shape.door = shape.door.and(Some(state));
        true
    });
    scene
}

/// Whether light can get from one pixel to another, round any corners.
fn are_joined(scene: &Scene, from: impl Into<Pixel>, to: impl Into<Pixel>) -> bool {
    let Pixel { x, y } = to.into();
    room(&Masks::new(scene), from.into())[(y * scene.bounds().right + x) as usize]
}

fn door_of(scene: &Scene) -> &Shape {
    scene.shapes.iter().find(|it| it.door.is_some()).unwrap()
}

#[test]
fn a_door_cuts_through_any_kind_of_wall_in_one_step() {
    let rows: String = (32..48).map(|y| format!(r#"{y}: "96#","#)).collect();
    for wall in [
        r#######"tiles: ["", "", "######"]"#######.to_owned(),
        r#######"tiles: ["", "######", "######", "######"]"#######.into(),
        format!("pixels: {{{rows}}}"),
        "shapes: [(points: [(0, 33.5), (96, 33.5)])]".into(),
        "shapes: [(points: [(0, 40), (40, 40), (96, 40)], width: 16)]".into(),
        "shapes: [(points: [(0, 32), (96, 32), (96, 48), (0, 48)], filled: true)]".into(),
        r#######"tiles: ["", "", "######"], shapes: [(points: [(0, 48), (96, 48)], width: 6)]"#######
            .into(),
    ] {
        let (mut document, mut tools) = start(&format!("(size: (96, 80), {wall})"));
        let before = document.scene().clone();
        gesture(&mut document, &mut tools, "Door", &[(30.0, 33.0), (80.0, 40.0), (60.0, 34.0)]);
        let open = Masks::new(&with_doors(document.scene(), Door::Open));
        let is_clear = |x| (0..80).all(|y| open.material(Pixel::new(x, y)).is_none());
        assert!((0..96).filter(|&x| is_clear(x)).eq(30..60), "{wall}");
        assert!(!are_joined(document.scene(), (45, 2), (45, 77)), "{wall}");
        assert_eq!(door_of(document.scene()).width, 4.0, "{wall}");
        document.undo();
        assert!(*document.scene() == before);
    }
}

#[test]
fn a_cut_line_keeps_its_id_its_ring_and_what_lay_over_it() {
    let (mut document, mut tools) = start(
        "(size: (96, 80), shapes: [(points: [(0, 10), (96, 10)], width: 4),
            (points: [(70, 10), (80, 10)], width: 4, material: Window),
            (points: [(10, 30), (90, 30), (90, 70), (10, 70)], width: 2, closed: true)])",
    );
    let ids: Vec<_> = document.scene().shapes.entries().map(|(id, _)| id).collect();
    gesture(&mut document, &mut tools, "Door", &[(20.0, 10.0), (40.0, 10.0)]);
    gesture(&mut document, &mut tools, "Door", &[(40.0, 70.0), (60.0, 70.0)]);
    let scene = document.scene();
    let corners = |shape: &Shape| shape.points.iter().map(|it| (it.x, it.y)).collect::<Vec<_>>();
    assert_eq!(corners(scene.shapes.get(ids[0]).unwrap()), [(0.0, 10.0), (18.0, 10.0)]);
    assert!(scene.shapes.iter().any(|it| corners(it) == [(42.0, 10.0), (96.0, 10.0)]));
    assert_eq!(
        corners(scene.shapes.get(ids[2]).unwrap()),
        [(39.0, 70.0), (10.0, 70.0), (10.0, 30.0), (90.0, 30.0), (90.0, 70.0), (61.0, 70.0)]
    );
    assert_eq!(Masks::new(scene).material(Pixel::new(75, 10)), Some(Material::Window));
    assert_eq!(scene.shapes.len(), 6);
}

#[test]
fn a_door_spares_jambs_crossed_walls_and_locked_layers_and_alt_cuts_nothing() {
    let doorway = r#######"(size: (96, 80), tiles: ["", "", "##.###"])"#######;
    let (plain, alt) = (Pointer::default(), Pointer { alt: true, ..Pointer::default() });
    for (keys, locked, path) in [
        (plain, false, [(26.0, 36.0), (54.0, 36.0)]),
        (plain, false, [(70.0, 20.0), (70.0, 60.0)]),
        (plain, true, [(60.0, 40.0), (80.0, 40.0)]),
        (alt, false, [(60.0, 36.0), (80.0, 36.0)]),
    ] {
        let (mut document, mut tools) = start(doorway);
        tools.layer_mut(Part::Tiles).locked = locked;
        gesture_with(keys, &mut document, &mut tools, "Door", &path);
        let open = with_doors(document.scene(), Door::Open);
        assert_eq!(picture(&open), picture(&parse(doorway)), "{path:?}");
        assert_eq!(door_of(&open).points, path.map(Point::from));
    }
}

#[test]
fn a_shut_door_leaks_nowhere_at_any_slope_thickness_or_junction() {
    let middle = Point::new(80.0, 80.0);
    for seed in 0..300 {
        let mut random = Rng::with_seed(seed);
        let angle = random.f64() * 360.0;
        let [along, across] = [0.0, 90.0].map(|turn| Point::from_degrees(angle + turn));
        let branch = Point::from_degrees(angle + 60.0 + random.f64() * 60.0);
        let (mut document, mut tools) = start("(size: (160, 160))");
        // A wall right across the scene, and often a branch that parts one side of it in two.
        let has_branch = seed % 3 > 0;
        for from in [middle - along * 130.0].into_iter().chain(has_branch.then_some(middle)) {
            let to = middle + if from == middle { branch } else { along } * 130.0;
            let width = random.u32(1..14);
            if random.bool() {
                let line = Shape { width: width as f32, ..Shape::new([from, to]) };
                document.edit("draw").shapes.push(line);
            } else {
                tools.set_size(width);
                gesture(&mut document, &mut tools, "Brush", &[from, to].map(|it| (it.x, it.y)));
            }
        }
        let first = -60.0 + random.f64() * 70.0;
        let ends = [first, first + 36.0 + random.f64() * 14.0]
            .map(|it| middle + along * it + across * (random.f64() * 4.0 - 2.0));
        gesture(&mut document, &mut tools, "Door", &ends.map(|it| (it.x, it.y)));

        let [front, left, right] =
            [across * -40.0, across * 20.0 - along * 60.0, across * 20.0 + along * 60.0]
                .map(|it| (middle + it).pixel());
        let (shut, open) = (document.scene(), with_doors(document.scene(), Door::Open));
        assert!(!are_joined(shut, front, left) && !are_joined(shut, front, right), "seed {seed}");
        assert_eq!(are_joined(shut, left, right), !has_branch, "seed {seed}");
        assert!(are_joined(&open, front, left) || are_joined(&open, front, right), "seed {seed}");
        assert!(has_branch || door_of(shut).width == 4.0, "seed {seed}");
    }
}

#[test]
fn a_door_is_a_wall_whatever_was_painted_last() {
    for material in [Some(Material::Window), Some(Material::Curtain), None] {
        let (mut document, mut tools) = start("(size: (64, 64))");
        tools.material = material;
        gesture(&mut document, &mut tools, "Door", &[(10.0, 10.0), (40.0, 10.0)]);
        assert_eq!(door_of(document.scene()).material, Material::Wall);
    }
}
