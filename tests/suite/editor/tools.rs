//! Every tool, by its key and the pointer.

use rushlight::{
    edit::TOOLS,
    scene::{Door, Light},
};

use super::*;

const TINY: &str = "(size: (9, 5))";

impl Window {
    fn tool(&mut self, name: &str) {
        let tool = TOOLS.into_iter().find(|tool| tool.name == name).unwrap();
        self.key(Key::from_name(&tool.key.to_string()).unwrap());
    }

    /// Drags with a tool through the centres of pixels.
    fn apply(&mut self, name: &str, path: &[(i32, i32)]) {
        self.tool(name);
        self.drag(
            &path
                .iter()
                .map(|&(x, y)| (f64::from(x) + 0.4, f64::from(y) + 0.4))
                .collect::<Vec<_>>(),
        );
    }

    fn thin(text: &str) -> Self {
        let mut window = Self::on(parse(text));
        (0..5).for_each(|_| window.key(Key::OpenBracket));
        window
    }

    fn choose(&mut self, list: &str, item: &str) {
        self.0.get_by_role_and_label(Role::ComboBox, list).click();
        self.settle();
        self.click(item);
    }

    pub(super) fn lights<T>(&self, read: impl Fn(&Light) -> T) -> Vec<T> {
        self.scene().lights.iter().map(read).collect()
    }
}

#[test]
fn the_brush_joins_clicks_with_shift_and_the_eraser_cuts() {
    let mut window = Window::thin(TINY);
    window.apply("Brush", &[(1, 2)]);
    let pos = window.0.state().screen_position(Point::new(7.5, 2.5));
    for pressed in [true, false] {
        window.0.event(Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::SHIFT,
        });
    }
    window.apply("Eraser", &[(4, 0), (4, 4)]);
    assert_eq!(picture(window.scene())[2], ".###.###.");
}

#[test]
fn lines_rectangles_and_ellipses_leave_only_their_last_form() {
    let drawn = |tool| {
        let mut window = Window::thin(TINY);
        window.apply(tool, &[(1, 0), (3, 3), (7, if tool == "Line" { 0 } else { 4 })]);
        assert_eq!(window.0.state().document().history().1, 1);
        picture(window.scene())
    };
    assert_eq!(drawn("Line")[..2], [".#######.", "........."]);
    assert_eq!(
        drawn("Rectangle"),
        [".#######.", ".#.....#.", ".#.....#.", ".#.....#.", ".#######."]
    );
    assert_eq!(drawn("Ellipse"), ["..#####..", ".##...##.", ".#.....#.", ".##...##.", "..#####.."]);
}

#[test]
fn pick_takes_a_material_and_fill_spreads_it() {
    let mut window = Window::on(parse(r#"(size: (5, 2), pixels: {0: "2.#.~", 1: "2.#"})"#));
    window.apply("Pick", &[(4, 0)]);
    window.apply("Fill", &[(0, 1)]);
    window.choose("Material", "Floor (erase)");
    window.apply("Fill", &[(2, 1)]);
    assert_eq!(picture(window.scene()), ["~~..~", "~~..."]);
}

#[test]
fn the_marquee_moves_copies_pastes_and_flips() {
    let mut window = Window::on(parse(r##"(size: (9, 2), pixels: {0: "#=~"})"##));
    window.apply("Marquee", &[(0, 0), (2, 0)]);
    window.apply("Marquee", &[(1, 0), (2, 1)]);
    window.0.event(Event::Copy);
    window.0.hover_at(window.0.state().screen_position(Point::new(6.5, 0.5)));
    window.settle();
    window.0.event(Event::Paste("any text".into()));
    window.key(Key::X);
    assert_eq!(picture(window.scene()), [".....~=#.", ".#=~....."]);
}

#[test]
fn a_shape_is_drawn_closed_reshaped_and_snapped() {
    let mut window = Window::on(parse(ROOM));
    [(100, 20), (200, 20), (200, 120), (100, 20)]
        .into_iter()
        .for_each(|at| window.apply("Shape", &[at]));
    window.apply("Select", &[(150, 20), (150, 5)]);
    window.chord(Modifiers::COMMAND | Modifiers::SHIFT, Key::G);
    window.apply("Select", &[(200, 120), (219, 157)]);
    let shape = window.scene().shapes.iter().next().unwrap();
    assert!(
        shape.closed
            && shape.points
                == [(100.0, 20.0), (150.0, 5.0), (200.0, 20.0), (216.0, 160.0)].map(Point::from),
        "{shape:?}"
    );
}

#[test]
fn a_door_is_hung_and_opens_with_a_click() {
    let mut window = Window::on(parse(ROOM));
    window.apply("Door", &[(120, 60), (120, 140)]);
    assert_eq!(window.color((200, 100))[0], 0);
    window.apply("Select", &[(120, 100)]);
    assert!(
        window.scene().shapes.iter().next().unwrap().door == Some(Door::Open)
            && window.color((200, 100))[0] > 50
    );
}

#[test]
fn a_preset_is_dragged_out_and_its_handles_adjust_it() {
    let mut window = Window::on(parse("(size: (320, 200))"));
    window.tool("Light");
    window.choose("Preset", "Flashlight");
    window.drag(&[(100.5, 50.5), (100.5, 150.5)]);
    let form = |window: &Window| {
        window.lights(|it| (it.radius, it.source_radius, it.cone.map(|it| (it.facing, it.width))))
    };
    assert_eq!(form(&window), [(100.0, 1.0, Some((90.0, 48.0)))]);
    window.tool("Select");
    window.drag(&[(100.5, 100.5), (150.5, 50.5)]);
    window.drag(&[(191.9, 91.2), (150.5, 100.5)]);
    window.drag(&[(200.5, 50.5), (220.5, 50.5)]);
    window.drag(&[(91.6, 50.5), (86.6, 50.5)]);
    assert_eq!(form(&window), [(120.0, 6.0, Some((0.0, 90.0)))]);
}

#[test]
fn many_lights_are_boxed_edited_duplicated_muted_and_soloed() {
    let lights = r##"(at: (40, 40), radius: 20), (at: (80, 40), radius: 30, color: "#f00"),
        (at: (250, 150), radius: 40)"##;
    let mut window = Window::on(parse(&format!("(size: (320, 200), lights: [{lights}])")));
    window.apply("Select", &[(5, 5), (120, 80)]);
    window.set_number("Radius", "25");
    window.apply("Select", &[(80, 40), (90, 60)]);
    assert_eq!(
        window.lights(|it| (it.at.x, it.radius, it.color.0[1])),
        [(50.0, 25.0, 255), (90.0, 25.0, 0), (250.0, 40.0, 255)]
    );
    window.key(Key::J);
    assert!(window.color((250, 150))[0] == 0 && window.color((50, 60))[0] > 50);
    window.chord(Modifiers::COMMAND, Key::D);
    window.key(Key::U);
    assert_eq!(window.lights(|it| it.muted), [false, false, false, true, true]);
    assert_eq!(window.color((62, 72))[0], 0);
}

#[test]
fn the_list_searches_ten_thousand_lights_and_lays_out_few() {
    let mut scene = parse("(size: (2000, 2000))");
    rushlight::generate::lights(&mut scene, 9_999, 2.0, 1);
    scene.lights.push(Light { name: "Needle".into(), ..Light::new((5.0, 5.0), 9.0) });
    let mut window = Window::on(scene);
    window.click("Lights tab");
    assert!((10..60).contains(&window.0.query_all_by_label_contains("Mute Light ").count()));
    window.click("Search lights");
    window.enter("NEED");
    assert!(window.shows("1 of 10000"));
    window.click("Needle");
    window.key(Key::Delete);
    assert!(
        window.scene().lights.iter().all(|it| it.name.is_empty())
            && window.scene().lights.len() == 9_999
    );
}

#[test]
fn a_search_is_left_behind_with_its_scene_and_the_tools_options_are_not() {
    let mut window = Window::thin(ROOM);
    ["Lights tab", "Search lights"].into_iter().for_each(|label| window.click(label));
    window.enter("nothing");
    assert!(window.shows("0 of 1"));
    ["Examples", "Crypt"].into_iter().for_each(|label| window.click(label));
    assert!(window.shows(&format!("{0} of {0}", examples::demo().lights.len())));

    window.chord(Modifiers::COMMAND, Key::N);
    window.click("Create");
    window.apply("Brush", &[(100, 100)]);
    let masks = Masks::new(window.scene());
    assert_eq!([100, 101].map(|x| masks.blocks_light(Pixel::new(x, 100))), [true, false]);
}

#[test]
fn the_level_is_generated_hidden_resized_and_taken_back_through_the_history() {
    let mut window = Window::on(parse(r##"(size: (320, 200), ambient: "#fff")"##));
    let floor = window.color((2, 2));
    ["Level tab", "Rooms"].into_iter().for_each(|label| window.click(label));
    assert_ne!(window.color((2, 2)), floor);
    window.click("Hide the tiles");
    assert_eq!(window.color((2, 2)), floor);

    ["Scene", "Size and tiles…"].into_iter().for_each(|label| window.click(label));
    window.set_number("Width", "400");
    ["Right", "Apply"].into_iter().for_each(|label| window.click(label));
    let masks = Masks::new(window.scene());
    assert_eq!([79, 80, 399].map(|x| masks.blocks_light(Pixel::new(x, 2))), [false, true, true]);

    ["Scene", "Choose art…"].into_iter().for_each(|label| window.click(label));
    window.enter(in_project("tests/data/art.png").to_str().unwrap());
    assert_eq!(window.color((0, 0)), [200, 40, 40, 255]);
    ["History tab", "Generate"].into_iter().for_each(|label| window.click(label));
    assert_eq!(
        window.0.state().document().history(),
        (vec!["generate", "resize", "choose art"], 1)
    );
    window.key(Key::F1);
    assert!(window.shows("Ctrl+Shift+S"));
}

#[test]
fn the_player_is_placed_and_an_idle_window_asks_for_no_frames() {
    let mut window = Window::on(parse(ROOM));
    window.apply("Player", &[(30, 40)]);
    window.color((0, 0));
    assert_eq!(window.scene().player.as_ref().unwrap().at, Pixel::new(30, 40));
    window.0.run_steps(60);
    assert!(window.0.try_run().is_ok());
}

#[test]
fn the_click_that_closes_a_list_or_a_menu_paints_nothing() {
    let mut window = Window::on(parse(ROOM));
    window.tool("Fill");
    window.0.get_by_role_and_label(Role::ComboBox, "Material").click();
    window.settle();
    window.drag(&[(200.0, 150.0)]);
    window.click("Scene");
    window.drag(&[(200.0, 150.0)]);
    assert!(*window.scene() == parse(ROOM));
    window.drag(&[(200.0, 150.0)]);
    assert!(*window.scene() != parse(ROOM));
}

#[test]
fn escape_cancels_a_sliders_drag() {
    let mut window = Window::on(parse(ROOM));
    window.drag(&[(60.5, 100.5)]);
    let rail = window.0.get_by_label("Intensity slider").rect();
    window.0.hover_at(rail.center());
    window.0.drag_at(rail.center());
    window.settle();
    assert_ne!(window.lights(|it| it.intensity), [1.0]);
    window.key(Key::Escape);
    window.0.hover_at(rail.right_center());
    window.0.drop_at(rail.right_center());
    window.settle();
    assert!(*window.scene() == parse(ROOM) && window.0.state().document().next_undo().is_none());
}

#[test]
fn one_value_of_a_cone_changes_alone_on_many_lights() {
    let light = |cone| format!("(at: (9, 9), radius: 5, cone: {cone})");
    let lights = ["(facing: 0, width: 9)", "(facing: 180, width: 9)", "None"].map(light).join(",");
    let mut window = Window::on(parse(&format!("(size: (99, 99), lights: [{lights}])")));
    window.chord(Modifiers::COMMAND, Key::A);
    window.set_number("Width", "60");
    assert_eq!(
        window.lights(|it| it.cone.map(|it| (it.facing, it.width))),
        [Some((0.0, 60.0)), Some((180.0, 60.0)), None]
    );
}

#[test]
fn a_light_is_recoloured_in_the_picker_or_in_hex() {
    let mut window = Window::on(parse(ROOM));
    window.drag(&[(60.5, 100.5)]);
    window.0.get_by_role_and_label(Role::Button, "Colour").click();
    window.settle();
    // The middle of the field is cyan at half saturation.
    window.click("Hue and saturation");
    assert_eq!(window.lights(|it| it.color.0), [[128, 255, 255]]);
    window.key(Key::Escape);
    window.click("Colour in hex");
    window.chord(Modifiers::COMMAND, Key::A);
    window.enter("#F80");
    assert_eq!(window.lights(|it| it.color.0), [[255, 136, 0]]);
    assert_eq!(window.0.state().document().history().1, 2);
}

#[test]
fn a_stored_door_over_a_wall_says_that_it_is_blocked_and_can_be_cut() {
    let mut window = Window::on(parse(
        "(size: (320, 200), shapes: [(points: [(120, 0), (120, 200)], width: 8),
            (points: [(120, 60), (120, 140)], width: 4, door: Shut)])",
    ));
    let is_blocked = |it: &Window| Masks::new(it.scene()).blocks_light(Pixel::new(120, 100));
    window.apply("Select", &[(120, 100)]);
    assert!(is_blocked(&window) && window.shows("a solid blocks it"));
    window.click("Cut the opening");
    assert!(!is_blocked(&window) && !window.shows("a solid blocks it"));
}
