//! The cost of recent frames: a history by stage, with medians, p95s and work counts.

use std::collections::VecDeque;

use egui::{Align, Color32, Layout, RichText, Sense, Sides, Ui, vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridMark, Plot};

use super::{
    fields::{NumberField, Scale},
    order::Shot,
    theme, widgets,
};
use crate::{
    engine::Reuse,
    profile::{Profile, Spread},
    report::grouped,
};

const FRAMES_KEPT: usize = 120;
const STAGE_COLORS: [Color32; 5] = [
    Color32::from_rgb(150, 156, 172),
    Color32::from_rgb(255, 184, 92),
    Color32::from_rgb(92, 178, 255),
    Color32::from_rgb(196, 142, 255),
    Color32::from_rgb(96, 208, 160),
];
const MEBIBYTE: usize = 1 << 20;
const LINE_HEIGHT: f32 = 15.0;
const SWITCH_HEIGHT: f32 = 16.0;
const STAGES_WIDTH: f32 = 184.0;
const COUNTS_WIDTH: f32 = 140.0;
const REUSE_WIDTH: f32 = 142.0;
const GAP: f32 = 16.0;

pub struct Timings {
    /// Renders again and again, and keeps nothing but the masks.
    pub continuous: bool,
    reuse: Reuse,
    /// Oldest first, each with the pixels in its frame.
    frames: VecDeque<(Profile, u64)>,
    kept_bytes: usize,
    strategy: String,
    /// How many of the newest frames were made by `strategy`, with the same things kept.
    since_switch: usize,
}

impl Default for Timings {
    fn default() -> Self {
        Self {
            continuous: false,
            reuse: Reuse::ALL,
            frames: VecDeque::new(),
            kept_bytes: 0,
            strategy: String::new(),
            since_switch: 0,
        }
    }
}

impl Timings {
    pub fn record(&mut self, shot: &Shot) {
        if self.strategy != shot.strategy {
            (self.strategy, self.since_switch) = (shot.strategy.clone(), 0);
        }
        self.frames.drain(..self.frames.len().saturating_sub(FRAMES_KEPT - 1));
        self.frames.push_back((shot.profile.clone(), (shot.size[0] * shot.size[1]) as u64));
        self.kept_bytes = shot.kept_bytes;
        self.since_switch += 1;
    }

    /// What the engine may keep.
    pub fn reuse(&self) -> Reuse {
        if self.continuous { Reuse::MASKS } else { self.reuse }
    }

    /// A count of the newest frame that has any of it.
    pub fn last_count(&self, name: &str) -> u64 {
        self.profiles().rev().map(|it| it.counts.get(name)).find(|&it| it > 0).unwrap_or(0)
    }

    fn profiles(&self) -> impl DoubleEndedIterator<Item = &Profile> {
        self.frames.iter().map(|(profile, _)| profile)
    }

    pub fn clear(&mut self) {
        self.frames.clear();
        self.since_switch = 0;
    }

    /// From the right, beside the tabs.
    pub fn switches(&mut self, ui: &mut Ui) {
        let switch = ui.checkbox(&mut self.continuous, RichText::new("Recompute").small());
        let help = "Renders every light and pixel again and again, to time the strategy itself";
        if switch.on_hover_text(help).changed() {
            self.since_switch = 0;
        }
    }

    pub fn show(&mut self, ui: &mut Ui) {
        let with_counts = ui.available_width() > 660.0;
        let tables = STAGES_WIDTH
            + REUSE_WIDTH
            + 2.0 * GAP
            + if with_counts { COUNTS_WIDTH + GAP } else { 0.0 };
        let (plot_width, height) = (ui.available_width() - tables, ui.available_height());
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
            let mut column = |width, add: &mut dyn FnMut(&mut Ui)| {
                ui.allocate_ui_with_layout(
                    vec2(width, height),
                    Layout::top_down(Align::Min),
                    |ui| {
                        ui.set_width(width);
                        add(ui);
                    },
                );
            };
            column(plot_width, &mut |ui| self.plot(ui));
            column(STAGES_WIDTH, &mut |ui| self.stages(ui));
            column(REUSE_WIDTH, &mut |ui| self.savings(ui));
            if with_counts {
                column(COUNTS_WIDTH, &mut |ui| self.counts(ui));
            }
        });
    }

    fn stage_names(&self) -> impl Iterator<Item = (&'static str, Color32)> {
        let names = self
            .profiles()
            .next_back()
            .into_iter()
            .flat_map(|frame| frame.stages.iter().map(|(name, _)| name));
        names.zip(STAGE_COLORS.into_iter().cycle())
    }

    /// A chart for each stage, stacked in milliseconds, with the newest frame at the right.
    fn charts(&self) -> Vec<BarChart> {
        let (first, mut tops) = (FRAMES_KEPT - self.frames.len(), vec![0.0; self.frames.len()]);
        let mut chart = |(name, color): (&'static str, Color32)| {
            let bar = |(index, (frame, top)): (usize, (&Profile, &mut f64))| {
                let time = frame.stages.get(name).as_secs_f64() * 1000.0;
                let base = std::mem::replace(top, *top + time);
                Bar::new((first + index) as f64, time)
                    .base_offset(base)
                    .width(1.0)
                    .fill(color)
                    .stroke(egui::Stroke::NONE)
            };
            BarChart::new(name, self.profiles().zip(&mut tops).enumerate().map(bar).collect())
                .allow_hover(false)
        };
        self.stage_names().map(&mut chart).collect()
    }

    fn plot(&self, ui: &mut Ui) {
        // One stalled frame should not flatten all the others.
        let ceiling = Spread::of(self.profiles().map(Profile::total)).p95.max(0.05) * 1.25;
        let plot = Plot::new("frame times")
            .sense(Sense::hover())
            .show_x(false)
            .show_y(false)
            .allow_scroll(false)
            .allow_zoom(false);
        let plot = plot
            .show_axes([false, true])
            .show_grid([false, true])
            .y_grid_spacer(move |_| marks(ceiling))
            .grid_color(theme::LINE)
            .grid_spacing(1.0..=2.0)
            .custom_y_axes(vec![
                AxisHints::new_y()
                    .formatter(|mark, _| (mark.value as f32).to_string())
                    .label_spacing(1.0..=2.0)
                    .min_thickness(24.0),
            ]);
        plot.height(ui.available_height()).show(ui, |plot| {
            plot.set_plot_bounds_x(-0.5..=FRAMES_KEPT as f64 - 0.5);
            plot.set_plot_bounds_y(-0.05 * ceiling..=ceiling);
            self.charts().into_iter().for_each(|chart| plot.bar_chart(chart));
        });
    }

    fn stages(&self, ui: &mut Ui) {
        let recent = || self.profiles().rev().take(self.since_switch);
        let figures = |Spread { median, p95, .. }| {
            [median, p95].map(|ms| format!("{ms:.*}", if ms < 100.0 { 2 } else { 0 }))
        };
        let help = format!("Over the last {} frames of {}", recent().count(), self.strategy);
        line(ui, None, "CPU ms", &["median".into(), "p95".into()], theme::FAINT)
            .on_hover_text(help);
        ui.add_space(4.0);
        for (name, color) in self.stage_names() {
            let spread = Spread::of(recent().map(|frame| frame.stages.get(name)));
            line(ui, Some(color), &widgets::sentence_case(name), &figures(spread), theme::TEXT);
        }
        ui.add_space(4.0);
        line(
            ui,
            None,
            "Whole frame",
            &figures(Spread::of(recent().map(Profile::total))),
            theme::ACCENT,
        );
    }

    /// A switch for each thing that is kept, with how much of the recent frames it saved.
    fn savings(&mut self, ui: &mut Ui) {
        let recent = || self.frames.iter().rev().take(self.since_switch);
        let total = |name| recent().map(|(profile, _)| profile.counts.get(name)).sum::<u64>();
        let rate = |missed: u64, all: u64| {
            (all > 0)
                .then(|| format!("{:.0}%", 100.0 - 100.0 * missed.min(all) as f64 / all as f64))
        };
        let lights = rate(total("traced lights"), total("lights"));
        let pixels = rate(total("shaded pixels"), recent().map(|(_, pixels)| pixels).sum());
        let (old, reuse) = (self.reuse, &mut self.reuse);
        line(ui, None, "Kept", &["hits".into()], theme::FAINT);
        ui.add_space(2.0);
        let spacing = ui.spacing_mut();
        spacing.interact_size.y = SWITCH_HEIGHT;
        spacing.icon_width = 12.0;
        spacing.button_padding.y = 0.0;
        if self.continuous {
            ui.disable();
        }
        let help = "The masks and their edges, until a wall or a blocker's cell changes. Without \
                    them, nothing is kept";
        switch(ui, "Chunks", help, &mut reuse.chunks, None);
        let help = "What each light reaches, until it moves or a wall within its reach changes";
        switch(ui, "Visibility", help, &mut reuse.visibility, lights);
        let help = "The same for lights that flicker, which changes only their falloff";
        switch(ui, "Under flicker", help, &mut reuse.flicker, None);
        let help = "The steady lights, already summed, for the others to be added to";
        switch(ui, "Steady sum", help, &mut reuse.steady_sum, None);
        let help = "The last frame, wherever nothing changed. Only the rest is shaded and uploaded";
        switch(ui, "Pixels", help, &mut reuse.pixels, pixels);
        budget_row(ui, self.kept_bytes, &mut reuse.budget);
        if *reuse != old {
            self.since_switch = 0;
        }
    }

    fn counts(&self, ui: &mut Ui) {
        line(ui, None, "Work in the last frame", &[], theme::FAINT);
        ui.add_space(4.0);
        let counts = self.profiles().next_back().into_iter().flat_map(|frame| frame.counts.iter());
        egui::ScrollArea::vertical().max_height(6.0 * LINE_HEIGHT).show(ui, |ui| {
            for (name, count) in counts.filter(|&(name, count)| count > 0 || name == "lights") {
                line(ui, None, &widgets::sentence_case(name), &[grouped(count)], theme::TEXT);
            }
        });
    }
}

/// Turns the keeping of one thing on or off, beside the share of `hits` that it had.
fn switch(ui: &mut Ui, name: &str, help: &str, on: &mut bool, hits: Option<String>) {
    let checkbox = |ui: &mut Ui| {
        ui.checkbox(on, RichText::new(name).small())
            .accessible_name(format!("Keep {}", name.to_lowercase()))
            .on_hover_text(help)
    };
    let hits = |ui: &mut Ui| hits.map(|it| ui.label(RichText::new(it).small()));
    Sides::new().height(SWITCH_HEIGHT).show(ui, checkbox, hits);
}

/// The bytes that are `kept`, of a `budget` that can be changed.
fn budget_row(ui: &mut Ui, kept: usize, budget: &mut usize) {
    let kept = format!("{:.1} of", kept as f64 / MEBIBYTE as f64);
    let mut mebibytes = *budget / MEBIBYTE;
    ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
    let field = |ui: &mut Ui| {
        ui.add(NumberField::new(&mut mebibytes, Scale::new(0..=4095, "MiB")))
            .accessible_name("Budget")
            .on_hover_text("The most memory that is kept")
    };
    Sides::new().height(SWITCH_HEIGHT).show(ui, |ui| widgets::remark(ui, &kept), field);
    *budget = mebibytes * MEBIBYTE;
}

/// Two to four round figures from 0 to `ceiling`.
fn marks(ceiling: f64) -> Vec<GridMark> {
    let mut round =
        (-2..9).flat_map(|power| [1.0, 2.0, 5.0].map(|digit| digit * 10f64.powi(power)));
    let step_size = round.find(|step| 4.0 * step > ceiling).unwrap_or(ceiling);
    let values = (0..4).map(|index| f64::from(index) * step_size).filter(|&it| it < ceiling);
    values.map(|value| GridMark { value, step_size }).collect()
}

/// A line of a table: a swatch, a name, and figures that line up on the right.
fn line(
    ui: &mut Ui,
    swatch: Option<Color32>,
    name: &str,
    figures: &[String],
    color: Color32,
) -> egui::Response {
    let (rect, response) =
        ui.allocate_exact_size(vec2(ui.available_width(), LINE_HEIGHT), Sense::hover());
    let painter = ui.painter();
    let font = egui::TextStyle::Small.resolve(ui.style());
    let mut left = rect.left_center();
    if let Some(swatch) = swatch {
        painter.circle_filled(left + vec2(4.0, 0.0), 3.5, swatch);
        left.x += 14.0;
    }
    painter.text(left, egui::Align2::LEFT_CENTER, name, font.clone(), color);
    for (column, figure) in figures.iter().rev().enumerate() {
        let right = rect.right_center() - vec2(48.0 * column as f32, 0.0);
        painter.text(right, egui::Align2::RIGHT_CENTER, figure, font.clone(), color);
    }
    response.widget_info(|| {
        egui::WidgetInfo::labeled(egui::Role::Label, true, format!("{name} {}", figures.join(" ")))
    });
    response
}
