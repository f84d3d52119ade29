//! Wrong values, typed a key at a time.

use egui_kittest::{Node, kittest::NodeT};

use super::*;

/// Wrong in any field. Some begin as a number would.
const NONSENSE: [&str; 6] = ["NaN", "inf", "1e999", "-1e30", "2x", ""];

const BUSY: &str = r#"(size: (320, 200), sky: (), weather: (hours: (21, 3)),
    lights: [(at: (60, 100), radius: 30, cone: (facing: 0, width: 90), route: (points: [(9, 9)]))],
    shapes: [(points: [(200, 20), (300, 20)], width: 4)],
    blockers: [(at: (200, 104))],
    player: (at: (150, 170), torch: (radius: 20)),
    checks: [Brightness(at: (280, 150), min: 0.1, max: 0.5)])"#;

impl Window {
    /// Replaces the text of the field that has the keyboard.
    fn retype(&mut self, text: &str) {
        self.0.key_press_modifiers(Modifiers::COMMAND, Key::A);
        self.0.key_press(Key::Backspace);
        text.chars().for_each(|letter| self.0.event(Event::Text(letter.into())));
        self.0.run_steps(2);
    }

    /// The numbers on show that can be typed in.
    fn numbers(&self) -> impl Iterator<Item = Node<'_>> {
        self.0.query_all_by_role(Role::SpinButton).filter(|it| !it.accesskit_node().is_disabled())
    }

    fn enter_field(&mut self, role: Role, label: &str) {
        self.0.get_by_role_and_label(role, label).click();
        self.settle();
    }

    /// Types each wrong text in each number on show, and gives how many of those there are.
    fn type_nonsense_everywhere(&mut self) -> usize {
        let (scene, tick) = (self.scene().clone(), self.0.state().tick());
        let count = self.numbers().count();
        for index in 0..count {
            self.numbers().nth(index).unwrap().focus();
            self.settle();
            for text in NONSENSE {
                self.retype(text);
                assert!(self.shows("Type a"), "{text:?} in field {index} is not explained");
            }
            self.retype("1e999");
            self.key(Key::Enter);
            assert!(*self.scene() == scene && self.0.state().tick() == tick, "field {index}");
            self.key(Key::F12);
            assert!(!self.shows("Type a"));
        }
        count
    }
}

#[test]
fn every_number_refuses_nonsense_and_says_why() {
    let mut window = Window::on(under(&parse(BUSY), ("penumbra-blur", &[])));
    assert!(window.type_nonsense_everywhere() > 8, "the player and the strategy");
    for (tab, at) in [("Sky", (60.0, 100.0)), ("Level", (230.0, 20.0)), ("History", (200.0, 104.0))]
    {
        window.click(&format!("{tab} tab"));
        window.drag(&[at]);
        assert!(window.shows("Name") && window.type_nonsense_everywhere() > 5);
    }
    window.click("Check tool");
    window.drag(&[(280.5, 150.5)]);
    assert!(window.shows("At least") && window.type_nonsense_everywhere() > 5);
    assert_eq!(window.0.state().document().next_undo(), None);
}

#[test]
fn the_arrow_keys_and_the_tiniest_numbers_keep_a_scene_valid() {
    let mut window = Window::on(parse(BUSY));
    window.click("Sky tab");
    for selects in [(150.0, 170.0), (60.0, 100.0)] {
        window.drag(&[selects]);
        for index in 0..window.numbers().count() {
            window.numbers().nth(index).unwrap().focus();
            window.settle();
            for text in ["0", "1"] {
                window.retype(text);
                for _ in 0..5 {
                    window.0.key_press(Key::ArrowDown);
                    window.0.step();
                    window.scene().validate().unwrap();
                }
            }
            window.retype("1e-40");
            window.key(Key::Enter);
        }
    }
    window.set_number("Tick", "9007199254740992");
    assert_eq!(window.color((9, 9))[3], 255);
}

#[test]
fn a_refusal_takes_back_its_own_field_on_every_selected_light() {
    let lights = "(at: (9, 9), radius: 20), (at: (50, 9), radius: 30)";
    let mut window = Window::on(parse(&format!("(size: (99, 99), lights: [{lights}])")));
    window.chord(Modifiers::COMMAND, Key::A);
    window.enter_field(Role::SpinButton, "Intensity");
    window.retype("3");
    window.enter_field(Role::SpinButton, "Radius");
    for text in ["-5", "9000"] {
        window.retype(text);
        assert!(window.shows("Type a number from 0 to 8192."));
    }
    window.click("Only at night");
    let values = window.lights(|it| (it.intensity, it.radius, it.night_only));
    assert_eq!(values, [(3.0, 20.0, true), (3.0, 30.0, true)]);
}

#[test]
fn a_number_may_pass_through_wrong_ones_as_it_is_typed() {
    let mut window = Window::on(parse(BUSY));
    window.enter_field(Role::SpinButton, "Body");
    window.retype("2");
    assert!(window.shows("Type an odd number from 1 to 511."));
    window.enter("1");
    assert!(window.scene().player.as_ref().unwrap().size.0 == 21 && !window.shows("Type a"));

    window.click("Sky tab");
    window.click("Colour ramp");
    window.enter_field(Role::SpinButton, "Hour");
    window.retype("12.5");
    assert!(window.scene().sky.as_ref().unwrap().ramp.iter().any(|stop| stop.0 == 12.5));
}

#[test]
fn a_size_past_the_limit_is_refused() {
    let mut window = Window::on(parse(ROOM));
    window.chord(Modifiers::COMMAND, Key::N);
    window.enter_field(Role::SpinButton, "Width");
    for text in ["0", "1.5", "99999"] {
        window.retype(text);
        assert!(window.shows("Type a whole number from 1 to 16384."));
    }
    window.key(Key::Enter);
    window.click("Create");
    assert_eq!(window.scene().bounds().right, 640);
}

#[test]
fn a_bad_colour_strategy_or_file_name_is_refused() {
    let mut window = Window::on(parse(BUSY));
    window.click("Colour in hex");
    for text in ["", "#12345", "#123zzz", "#ééé"] {
        window.retype(text);
        assert!(window.shows("is not a colour"), "{text:?}");
    }
    window.key(Key::Enter);

    window.click("Check tool");
    window.drag(&[(280.5, 150.5)]);
    window.enter_field(Role::TextInput, "Strategies");
    window.retype("ray-polygon:rays=90x");
    assert!(window.shows("rays must be"));
    window.key(Key::Enter);
    assert!(*window.scene() == parse(BUSY));

    window.chord(Modifiers::COMMAND, Key::O);
    window.key(Key::Enter);
    assert!(window.shows("Type a name"));
}

#[test]
fn a_form_waits_while_a_field_is_refused_and_tells_of_the_checks_that_it_removes() {
    let mut window = Window::on(parse("(size: (256, 128), checks: [Dark(at: (210, 40))])"));
    ["Scene", "Size and tiles…"].into_iter().for_each(|label| window.click(label));
    window.set_number("Height", "160");
    window.enter_field(Role::SpinButton, "Width");
    window.retype("99999");
    window.click("Apply");
    assert!(window.shows("Type a whole number") && window.scene().bounds().bottom == 128);

    window.set_number("Width", "192");
    window.click("Apply");
    window.wait_until(|it| it.shows("A check lay outside"));
    assert_eq!((window.scene().bounds().right, window.scene().bounds().bottom), (192, 160));
}
