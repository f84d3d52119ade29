//! The timeline, routes, blockers and the sky.

use super::*;

impl Window {
    fn tick(&self) -> u64 {
        self.0.state().tick()
    }
}

#[test]
fn a_blocker_is_placed_routed_and_played_and_the_canvas_keeps_up() {
    let mut window = Window::on(parse(ROOM));
    window.key(Key::Slash);
    window.drag(&[(100.0, 40.0), (100.0, 56.0)]);
    window.key(Key::H);
    window.drag(&[(104.0, 110.0)]);
    window.drag(&[(200.0, 110.0)]);
    let route = |window: &Window| {
        window.scene().blockers.iter().next().unwrap().route.clone().unwrap().points
    };
    assert_eq!(route(&window), [(104.0, 112.0), (200.0, 112.0)].map(Point::from));
    window.key(Key::Delete);
    assert_eq!(route(&window).len(), 1);

    let lit = window.color((200, 100));
    window.set_number("Tick", "120");
    assert!(window.color((200, 100))[0] < lit[0] / 2);
    window.key(Key::F9);
    window.wait_until(|it| it.tick() > 200);
    window.key(Key::PageDown);
    let (tick, scene) = (window.tick(), window.scene().clone());
    let frame: Frame = Engine::default().frame(&scene, Request::whole(&scene).tick(tick)).unwrap();
    window.color((0, 0));
    assert!(
        window.tick() == tick
            && scene.bounds().pixels().all(|it| window.0.state().shown_color(it) == frame.get(it))
    );
}

#[test]
fn a_light_keeps_its_route_when_it_is_duplicated() {
    let mut window = Window::on(parse(ROOM));
    window.key(Key::H);
    for at in [(60.5, 100.5), (150.5, 50.5), (150.5, 150.5), (60.5, 100.5)] {
        window.drag(&[at]);
    }
    window.chord(Modifiers::COMMAND, Key::D);
    let routes: Vec<_> = window.scene().lights.iter().map(|it| it.route.clone().unwrap()).collect();
    assert!(
        routes.iter().all(|it| it.closed)
            && routes[1].points == [(162.5, 62.5), (162.5, 162.5)].map(Point::from)
    );
}

#[test]
fn a_sky_is_added_and_lights_the_canvas() {
    let mut window = Window::on(parse("(size: (320, 200), lights: [(at: (9, 9), radius: 5)])"));
    window.click("Sky tab");
    window.click("Day and night");
    window.click("Add the four seasons");
    window.click("Colour ramp");
    let sky = window.scene().sky.clone().unwrap();
    assert!(sky.ramp.len() == 9 && sky.seasons.len() == 4 && window.shows("Spring, 12:00"));
    assert_eq!(window.color((200, 100)), rendered(window.scene(), (200, 100)));
}
