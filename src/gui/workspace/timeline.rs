//! The scene's time, which is never saved: play, pause, step and scrub.

use egui::{Context, Slider, Ui};

use crate::{
    gui::widgets::{self, LARGEST_WHOLE, NumberField, Scale},
    scene::{Clock, Scene, TICKS_PER_SECOND},
};

const SPEEDS: [f32; 7] = [0.1, 0.25, 0.5, 1.0, 2.0, 4.0, 16.0];
/// The most seconds that one frame advances. A longer stall is not made up for.
pub const LONGEST_FRAME: f32 = 0.1;
/// Seconds that the scrubber covers where no day sets its length.
const USUAL_SPAN: f32 = 60.0;
/// Points that the bar needs beside its scrubber, without the clock and with it.
const BESIDE_SCRUBBER: [f32; 2] = [76.0, 190.0];

pub struct Timeline {
    pub tick: u64,
    pub playing: bool,
    speed: f32,
    /// The fraction of a tick that is left from the last frame.
    owed: f32,
    /// Whether the scrubber or the tick's field is being used, which holds the time still.
    held: bool,
}

impl Default for Timeline {
    fn default() -> Self {
        Self { tick: 0, playing: false, speed: 1.0, owed: 0.0, held: false }
    }
}

impl Timeline {
    /// Pauses, and moves by some ticks.
    pub fn step(&mut self, ticks: i64) {
        self.go_to(self.tick.saturating_add_signed(ticks));
    }

    /// Pauses at `tick`.
    pub fn go_to(&mut self, tick: u64) {
        (self.playing, self.tick) = (false, tick.min(LARGEST_WHOLE));
    }

    pub fn update(&mut self, context: &Context) {
        if self.playing && !self.held {
            let seconds = context.input(|input| input.stable_dt).min(LONGEST_FRAME);
            self.owed = self.owed.fract() + seconds * self.speed * TICKS_PER_SECOND as f32;
            self.tick = (self.tick + self.owed as u64).min(LARGEST_WHOLE);
            context.request_repaint();
        }
    }

    /// Shows the speed, a scrubber for the day or the minute, the tick and the time of day.
    pub fn scrubber(&mut self, ui: &mut Ui, scene: &Scene) {
        speed_list(ui, &mut self.speed);
        let Self { tick, held, .. } = self;
        let seconds =
            scene.sky.as_ref().map(|sky| sky.day).filter(|&day| day >= 1.0).unwrap_or(USUAL_SPAN);
        let span = (seconds * TICKS_PER_SECOND as f32) as u64;
        let (first, mut within) = (*tick - *tick % span, *tick % span);
        let has_room = ui.available_width() > BESIDE_SCRUBBER[1] + 120.0;
        let clock = scene.conditions(*tick).clock.filter(|_| has_room);
        ui.spacing_mut().slider_width =
            (ui.available_width() - BESIDE_SCRUBBER[usize::from(clock.is_some())]).max(24.0);
        let scrubber =
            ui.add(Slider::new(&mut within, 0..=span - 1).show_value(false).smart_aim(false));
        *held = scrubber.is_pointer_button_down_on();
        scrubber.accessible_name("Time").on_hover_text("Scrubs through the day, or the minute");
        *tick = (first + within).min(LARGEST_WHOLE);
        let field = NumberField::new(tick, Scale::new(0..=LARGEST_WHOLE, ""));
        let field = ui.add_sized([58.0, ui.spacing().interact_size.y], field);
        *held |= field.has_focus() || field.dragged();
        field
            .accessible_name("Tick")
            .on_hover_text("The tick, at 60 a second. Type one to go to it");
        if let Some(clock) = clock {
            widgets::short_remark(ui, &time_of_day(scene, clock));
        }
    }
}

fn speed_list(ui: &mut Ui, speed: &mut f32) {
    let names = SPEEDS.map(|it| format!("{it}×"));
    let choices: Vec<_> = SPEEDS.into_iter().zip(names.iter().map(String::as_str)).collect();
    let list = widgets::list(ui, "speed", 56.0, speed, &choices);
    list.accessible_name("Speed").on_hover_text("How fast the time runs");
}

fn time_of_day(scene: &Scene, Clock { day, hour, season, .. }: Clock) -> String {
    let season = season
        .and_then(|index| scene.sky.as_ref()?.seasons.get(index))
        .filter(|it| !it.name.is_empty());
    let date = season.map_or(format!("Day {}", day.saturating_add(1)), |it| it.name.clone());
    format!("{date}, {:02}:{:02}", hour as u32 % 24, (hour.fract() * 60.0) as u32)
}
