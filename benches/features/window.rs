//! The editor at 1920 × 1080 with the whole level in view, driven with no display.

use std::time::{Duration, Instant};

use egui::{Event, Key, Modifiers};
use egui_kittest::{Harness, kittest::Queryable};
use rushlight::{convert, geom::Point, gui::Editor, strategy::Strategies};

use crate::level::Level;

pub struct Window<'a> {
    pub level: &'a Level,
    harness: Harness<'static, Editor>,
    started: Instant,
    longest: Duration,
}

impl<'a> Window<'a> {
    /// How long it is from the start of `act` until the canvas has caught up, and the longest frame
    /// of the window's in that time.
    pub fn time(level: &'a Level, act: fn(&mut Window)) -> (Duration, Duration) {
        let mut window = Self {
            level,
            harness: Self::start(level),
            started: Instant::now(),
            longest: Duration::ZERO,
        };
        window.catch_up();
        window.start_clock();
        act(&mut window);
        window.catch_up();
        (window.started.elapsed(), window.longest)
    }

    fn start(level: &Level) -> Harness<'static, Editor> {
        let (path, strategies) = (level.path("level.ron"), Strategies::default());
        let opened = convert::open(&path, &Default::default(), &strategies).unwrap();
        let editor = |it: &mut eframe::CreationContext| {
            Editor::new(&it.egui_ctx, opened, Some(path), strategies, None)
        };
        Harness::builder().with_size([1920.0, 1080.0]).build_eframe(editor)
    }

    pub fn zoom_to_actual_size(&mut self) {
        let across = |it: &Self, x: f64| it.harness.state().screen_position(Point::new(x, 0.0)).x;
        while across(self, 1.0) - across(self, 0.0) < 0.99 {
            self.key(Key::Plus);
        }
        self.start_clock();
    }

    pub fn restart(&mut self) {
        self.harness = Self::start(self.level);
    }

    /// Leaves all before this out of the times.
    pub fn start_clock(&mut self) {
        self.catch_up();
        (self.started, self.longest) = (Instant::now(), Duration::ZERO);
    }

    fn step(&mut self) {
        let started = Instant::now();
        self.harness.step();
        self.longest = self.longest.max(started.elapsed());
    }

    fn send(&mut self, event: Event) {
        self.harness.event(event);
        self.step();
    }

    fn wait_until(&mut self, is_done: impl Fn(&Harness<Editor>) -> bool) {
        self.step();
        while !is_done(&self.harness) {
            assert!(self.started.elapsed().as_secs() < 300, "the editor never finished");
            std::thread::sleep(
                Duration::from_millis(4)
                    .max(self.started.elapsed() / 50)
                    .min(Duration::from_millis(16)),
            );
            self.step();
        }
    }

    fn catch_up(&mut self) {
        let bounds = self.level.scene.bounds();
        let middle = (bounds.right / 2, bounds.bottom / 2).into();
        self.wait_until(|it| !it.state().is_waiting() && it.state().shown_color(middle).is_some());
    }

    pub fn wait_for(&mut self, text: &str) {
        self.wait_until(|it| it.query_all_by_label_contains(text).next().is_some());
    }

    pub fn chord(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.send(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
    }

    pub fn key(&mut self, key: Key) {
        self.chord(Modifiers::NONE, key);
    }

    /// Types the path of a file in the level's folder into a dialog.
    pub fn enter(&mut self, name: &str) {
        self.step();
        self.send(Event::Text(self.level.path(name).to_string_lossy().into()));
        self.key(Key::Enter);
    }

    pub fn click(&mut self, label: &str) {
        self.step();
        self.drag_on_screen(&[self
            .harness
            .get_all_by_label(label)
            .last()
            .unwrap()
            .rect()
            .center()]);
    }

    pub fn drag(&mut self, path: &[Point]) {
        self.drag_on_screen(
            &path.iter().map(|&it| self.harness.state().screen_position(it)).collect::<Vec<_>>(),
        );
    }

    fn drag_on_screen(&mut self, path: &[egui::Pos2]) {
        let button = |pos, pressed| Event::PointerButton {
            pos,
            button: egui::PointerButton::Primary,
            pressed,
            modifiers: Modifiers::NONE,
        };
        self.send(Event::PointerMoved(path[0]));
        self.send(button(path[0], true));
        path[1..].iter().for_each(|&it| self.send(Event::PointerMoved(it)));
        self.send(button(path[path.len() - 1], false));
    }
}
