//! Walks the player with the keys, freely or one step at a time.
//!
//! Walking is not an edit: the scene keeps the place where the player starts.

use egui::{Align2, Context, Event, Grid, Key, RichText, Ui, vec2};

use super::timeline::LONGEST_FRAME;
use crate::{
    Scene,
    geom::Pixel,
    gui::{theme, widgets},
    mover::{Attempt, Mover, Purpose},
    occluders::Masks,
    scene::{Check, Claim, Heading},
};

/// The steps a second of a walk, and of a run with Shift held.
const SPEEDS: [f32; 2] = [60.0, 240.0];
/// Points of the canvas that the card needs above and below its list.
const AROUND_LIST: f32 = 90.0;

#[derive(Default)]
pub struct PlayerWalk {
    /// The scene's starting place, and where the player has got to from there.
    places: Option<(Pixel, Pixel)>,
    pub paused: bool,
    /// The walking keys that are down.
    held: Vec<Key>,
    heading: Option<Heading>,
    /// Steps that are due, with the fraction left from the last frame.
    owed: f32,
    /// What the last step tried.
    attempts: Vec<Attempt>,
    hovered: Option<Attempt>,
    recording: Option<Recording>,
}

/// A walk from the start, a step a tick, as a check would take it.
struct Recording {
    first_tick: u64,
    steps: Vec<Heading>,
    masks: Masks,
}

impl Recording {
    /// The tick that it has got to.
    fn tick(&self) -> u64 {
        self.first_tick.saturating_add(self.steps.len() as u64)
    }
}

impl PlayerWalk {
    pub fn position(&self) -> Option<Pixel> {
        self.places.map(|(_, at)| at)
    }

    /// What the last step tried, while paused.
    pub fn attempts(&self) -> &[Attempt] {
        if self.paused { &self.attempts } else { &[] }
    }

    /// The attempt whose body is drawn: the one under the pointer, or else a blocked step ahead.
    pub fn focus(&self) -> Option<Attempt> {
        self.hovered.or(self.attempts().first().copied().filter(|ahead| !ahead.allowed))
    }

    pub fn restart(&mut self) {
        self.places = self.places.map(|(start, _)| (start, start));
        self.attempts.clear();
        self.recording.iter_mut().for_each(|it| it.steps.clear());
    }

    /// Goes back to the start at `tick`, and from there keeps every step.
    pub fn record(&mut self, scene: &Scene, tick: u64) {
        self.recording =
            Some(Recording { first_tick: tick, steps: Vec::new(), masks: Masks::at(scene, tick) });
        self.restart();
    }

    pub fn is_recording(&self) -> bool {
        self.recording.is_some()
    }

    /// The tick that a recording has got to.
    pub fn recording_tick(&self) -> Option<u64> {
        self.recording.as_ref().map(Recording::tick)
    }

    /// Ends the recording, if there is one, and gives the check that repeats any steps of it.
    pub fn finish_recording(&mut self) -> Option<Check> {
        let Recording { first_tick, steps, .. } = self.recording.take()?;
        let ends_at = self.position().filter(|_| !steps.is_empty())?;
        let walk = Claim::Walk { moves: steps.into_iter().collect(), ends_at };
        Some(Check { tick: first_tick, ..Check::new(walk) })
    }

    /// Takes `steps` from the start at `tick`, and pauses on the last.
    pub fn replay(
        &mut self,
        scene: &Scene,
        masks: &Masks,
        tick: u64,
        steps: impl Iterator<Item = Heading>,
    ) {
        self.record(scene, tick);
        for heading in steps {
            self.heading = Some(heading);
            self.step(scene, masks);
        }
        (self.recording, self.paused) = (None, true);
    }

    /// Goes back to the start if the scene has moved that.
    pub fn follow(&mut self, scene: &Scene) {
        let start = scene.player.as_ref().map(|player| player.at);
        if start != self.places.map(|(start, _)| start) {
            self.places = start.map(|start| (start, start));
            self.restart();
        }
    }

    /// Takes one step on the last heading.
    pub fn step(&mut self, scene: &Scene, masks: &Masks) {
        if let (Some(player), Some((_, at))) = (&scene.player, &mut self.places) {
            let heading = *self.heading.get_or_insert(Heading::E);
            self.attempts.clear();
            let masks = self.recording.as_mut().map_or(masks, |recording| {
                recording.steps.push(heading);
                recording.masks.update(scene, recording.tick());
                &recording.masks
            });
            *at = Mover::new(player).step_watched(masks, *at, heading, |it| self.attempts.push(it));
        }
    }

    pub fn update(&mut self, context: &Context, scene: &Scene, masks: &Masks, keys_are_free: bool) {
        self.follow(scene);
        // The arrows belong to a slider or list that has the keyboard.
        let listening =
            keys_are_free && self.places.is_some() && context.memory(|it| it.focused().is_none());
        let input = context.input(|input| listening.then(|| input.clone()));
        let Some(input) = input else { return self.held.clear() };
        let mut tapped = false;
        for event in &input.events {
            // The S of Ctrl+S is not a step, even if it is still down when Ctrl comes up.
            if let &Event::Key { key, pressed: true, repeat, modifiers, .. } = event
                && !(modifiers.command || modifiers.alt)
                && direction(key).is_some()
                && (!repeat || self.paused && self.held.contains(&key))
            {
                self.held.retain(|&held| held != key && input.key_down(held));
                self.held.push(key);
                self.advance(1, scene, masks);
                tapped = true;
            }
        }
        self.held.retain(|&key| input.key_down(key));
        if !self.paused && !self.held.is_empty() {
            // A tap is exactly one step, however long its frame took.
            let seconds = if tapped { 0.0 } else { input.stable_dt.min(LONGEST_FRAME) };
            self.owed = self.owed.fract() + seconds * SPEEDS[usize::from(input.modifiers.shift)];
            self.advance(self.owed as usize, scene, masks);
            context.request_repaint();
        }
    }

    /// Takes `steps` the way that the held keys point.
    fn advance(&mut self, steps: usize, scene: &Scene, masks: &Masks) {
        let sum =
            self.held.iter().filter_map(|&key| direction(key)).fold(Pixel::default(), |a, b| a + b);
        if let Some(heading) = Heading::from_offset(Pixel::new(sum.x.signum(), sum.y.signum())) {
            self.heading = Some(heading);
            (0..steps).for_each(|_| self.step(scene, masks));
        }
    }

    /// Lists what the last step tried, in a corner of the canvas.
    pub fn card(&mut self, ui: &Ui, canvas: egui::Rect, scene: &Scene) {
        self.hovered = None;
        let Some(player) = scene.player.as_ref().filter(|_| self.paused) else { return };
        let corner = (Align2::LEFT_BOTTOM, canvas.left_bottom() + vec2(6.0, -6.0));
        widgets::card(ui, "mover", corner, canvas, |ui| {
            ui.set_width(190.0);
            self.last_step(ui, player.tolerance, canvas.height() - AROUND_LIST);
        });
    }

    fn last_step(&mut self, ui: &mut Ui, tolerance: u32, list_height: f32) {
        let step = self.heading.zip(self.position()).filter(|_| !self.attempts.is_empty());
        let Some((heading, Pixel { x, y })) = step else {
            ui.label(theme::title("Paused"));
            let advice = "An arrow key takes one step, and the full stop repeats it.";
            return widgets::remark(ui, advice);
        };
        ui.label(theme::title(format!("Step {heading:?}, now at {x}, {y}")));
        widgets::remark(ui, &format!("Solid pixels, with {tolerance} allowed"));
        ui.spacing_mut().interact_size.y = 14.0;
        let area = widgets::fixed_scroll_area(list_height);
        let grid = Grid::new("attempts").spacing([12.0, 2.0]).min_col_width(16.0);
        area.show(ui, |ui| grid.show(ui, |ui| self.list(ui)));
    }

    fn list(&mut self, ui: &mut Ui) {
        for &attempt in &self.attempts {
            let side = |distance: i32| {
                format!("{} {}", if distance < 0 { "left" } else { "right" }, distance.abs())
            };
            let name = match attempt.purpose {
                Purpose::Ahead => "Ahead".into(),
                Purpose::Axis => "Along one axis".into(),
                Purpose::Aside(distance) => widgets::sentence_case(&side(distance)),
                Purpose::Opening(distance) => format!("Ahead of {}", side(distance)),
            };
            let (verdict, color) =
                if attempt.allowed { ("free", theme::GOOD) } else { ("blocked", theme::BAD) };
            let cells = [
                RichText::new(name),
                RichText::new(attempt.overlap.to_string()),
                RichText::new(verdict).color(color),
            ];
            if cells.map(|cell| ui.label(cell.small()).hovered()).contains(&true) {
                self.hovered = Some(attempt);
            }
            ui.end_row();
        }
    }
}

fn direction(key: Key) -> Option<Pixel> {
    let heading = match key {
        Key::ArrowRight | Key::D => Heading::E,
        Key::ArrowDown | Key::S => Heading::S,
        Key::ArrowLeft | Key::A => Heading::W,
        Key::ArrowUp | Key::W => Heading::N,
        _ => return None,
    };
    Some(heading.offset())
}
