//! The cost of recent frames: a history by stage, with medians, p95s and work counts.

use egui::{Align, Color32, Layout, RichText, Sense, Sides, Ui, vec2};
use egui_plot::{AxisHints, Bar, BarChart, GridMark};

use super::{instrument::Instrument, plot};
use crate::{
    gui::{
        jobs::Host,
        theme,
        widgets::{self, NumberField, Scale},
        workspace::{EditorOptions, FRAMES_KEPT, FrameLog, Workspace},
    },
    profile::{Profile, Spread},
    report::grouped,
};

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

struct TimingsTab;

pub fn new(_: &Host) -> Box<dyn Instrument> {
    Box::new(TimingsTab)
}

impl Instrument for TimingsTab {
    fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let Workspace { frame_log: log, options, .. } = workspace;
        let with_counts = ui.available_width() > 660.0;
        let counts_width = if with_counts { COUNTS_WIDTH + GAP } else { 0.0 };
        let tables = STAGES_WIDTH + REUSE_WIDTH + 2.0 * GAP + counts_width;
        let (plot_width, height) = (ui.available_width() - tables, ui.available_height());
        ui.horizontal_top(|ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, 0.0);
            let mut column = |width, add: &mut dyn FnMut(&mut Ui)| {
                let (size, layout) = (vec2(width, height), Layout::top_down(Align::Min));
                ui.allocate_ui_with_layout(size, layout, |ui| {
                    ui.set_width(width);
                    add(ui);
                });
            };
            column(plot_width, &mut |ui| plot(log, ui));
            column(STAGES_WIDTH, &mut |ui| stages(log, ui));
            column(REUSE_WIDTH, &mut |ui| caches(log, options, ui));
            if with_counts {
                column(COUNTS_WIDTH, &mut |ui| counts(log, ui));
            }
        });
    }

    fn controls(&self, workspace: &mut Workspace, ui: &mut Ui) {
        let switch =
            ui.checkbox(&mut workspace.options.recompute, RichText::new("Recompute").small());
        let help = "Renders every light and pixel again and again, to time the strategy itself";
        if switch.on_hover_text(help).changed() {
            workspace.frame_log.since_switch = 0;
        }
    }

    fn is_compact(&self) -> bool {
        true
    }
}

fn stage_names(log: &FrameLog) -> impl Iterator<Item = (&'static str, Color32)> {
    let newest = log.profiles().next_back().into_iter();
    let names = newest.flat_map(|frame| frame.stages.iter().map(|(name, _)| name));
    names.zip(STAGE_COLORS.into_iter().cycle())
}

/// A chart for each stage, stacked in milliseconds, with the newest frame at the right.
fn charts(log: &FrameLog) -> Vec<BarChart> {
    let (first, mut tops) = (FRAMES_KEPT - log.frames.len(), vec![0.0; log.frames.len()]);
    let mut chart = |(name, color): (&'static str, Color32)| {
        let bar = |(index, (frame, top)): (usize, (&Profile, &mut f64))| {
            let time = frame.stages.get(name).as_secs_f64() * 1000.0;
            let base = std::mem::replace(top, *top + time);
            let bar = Bar::new((first + index) as f64, time).base_offset(base);
            bar.width(1.0).fill(color).stroke(egui::Stroke::NONE)
        };
        BarChart::new(name, log.profiles().zip(&mut tops).enumerate().map(bar).collect())
            .allow_hover(false)
    };
    stage_names(log).map(&mut chart).collect()
}

fn plot(log: &FrameLog, ui: &mut Ui) {
    // One stalled frame should not flatten all the others.
    let ceiling = Spread::of(log.profiles().map(Profile::total)).p95.max(0.05) * 1.25;
    let plot = plot::fixed("frame times").sense(Sense::hover());
    let axis = AxisHints::new_y().formatter(|mark, _| (mark.value as f32).to_string());
    let plot = (plot.show_axes([false, true]).show_grid([false, true]))
        .y_grid_spacer(move |_| marks(ceiling))
        .custom_y_axes(vec![axis.label_spacing(1.0..=2.0).min_thickness(24.0)]);
    plot.height(ui.available_height()).show(ui, |plot| {
        plot.set_plot_bounds_x(-0.5..=FRAMES_KEPT as f64 - 0.5);
        plot.set_plot_bounds_y(-0.05 * ceiling..=ceiling);
        charts(log).into_iter().for_each(|chart| plot.bar_chart(chart));
    });
}

fn stages(log: &FrameLog, ui: &mut Ui) {
    let recent = || log.profiles().rev().take(log.since_switch);
    let figures = |Spread { median, p95, .. }| {
        [median, p95].map(|ms| format!("{ms:.*}", if ms < 100.0 { 2 } else { 0 }))
    };
    let help = format!("Over the last {} frames of {}", recent().count(), log.strategy);
    line(ui, None, "CPU ms", &["median".into(), "p95".into()], theme::FAINT).on_hover_text(help);
    ui.add_space(4.0);
    for (name, color) in stage_names(log) {
        let spread = Spread::of(recent().map(|frame| frame.stages.get(name)));
        line(ui, Some(color), &widgets::sentence_case(name), &figures(spread), theme::TEXT);
    }
    ui.add_space(4.0);
    let whole = Spread::of(recent().map(Profile::total));
    line(ui, None, "Whole frame", &figures(whole), theme::ACCENT);
}

/// A switch for each cache, with how much of the recent frames it saved.
fn caches(log: &mut FrameLog, options: &mut EditorOptions, ui: &mut Ui) {
    let recent = || log.frames.iter().rev().take(log.since_switch);
    let total = |name| recent().map(|(profile, _)| profile.counts.get(name)).sum::<u64>();
    let rate = |missed: u64, all: u64| {
        (all > 0).then(|| format!("{:.0}%", 100.0 - 100.0 * missed.min(all) as f64 / all as f64))
    };
    let lights = rate(total("traced lights"), total("lights"));
    let pixels = rate(total("shaded pixels"), recent().map(|(_, pixels)| pixels).sum());
    let (old, reuse) = (options.reuse, &mut options.reuse);
    line(ui, None, "Cache", &["hits".into()], theme::FAINT);
    ui.add_space(2.0);
    let spacing = ui.spacing_mut();
    spacing.interact_size.y = SWITCH_HEIGHT;
    spacing.icon_width = 12.0;
    spacing.button_padding.y = 0.0;
    if options.recompute {
        ui.disable();
    }
    let help = "The masks and their edges, until a wall or a blocker's cell changes. Without \
                    them, nothing is cached";
    switch(ui, "Mask chunks", help, &mut reuse.chunks, None);
    let help = "What each light reaches, until it moves or a wall within its reach changes";
    switch(ui, "Visibility", help, &mut reuse.visibility, lights);
    let help = "What a flickering light reaches, since flicker changes only its falloff";
    switch(ui, "Flickering lights", help, &mut reuse.flicker, None);
    let help = "The sum of the lights that neither move nor flicker";
    switch(ui, "Static lightmap", help, &mut reuse.steady_sum, None);
    let help = "The last frame, wherever nothing changed. Only the rest is shaded and uploaded";
    switch(ui, "Last frame", help, &mut reuse.pixels, pixels);
    budget_row(ui, log.cached_bytes, &mut reuse.budget);
    if *reuse != old {
        log.since_switch = 0;
    }
}

fn counts(log: &FrameLog, ui: &mut Ui) {
    line(ui, None, "Work in the last frame", &[], theme::FAINT);
    ui.add_space(4.0);
    let counts = log.profiles().next_back().into_iter().flat_map(|frame| frame.counts.iter());
    egui::ScrollArea::vertical().max_height(6.0 * LINE_HEIGHT).show(ui, |ui| {
        for (name, count) in counts.filter(|&(name, count)| count > 0 || name == "lights") {
            line(ui, None, &widgets::sentence_case(name), &[grouped(count)], theme::TEXT);
        }
    });
}

/// Turns one cache on or off, beside the share of `hits` that it had.
fn switch(ui: &mut Ui, name: &str, help: &str, on: &mut bool, hits: Option<String>) {
    let checkbox = |ui: &mut Ui| {
        ui.checkbox(on, RichText::new(name).small())
            .accessible_name(format!("Cache {}", name.to_lowercase()))
            .on_hover_text(help)
    };
    let hits = |ui: &mut Ui| hits.map(|it| ui.label(RichText::new(it).small()));
    Sides::new().height(SWITCH_HEIGHT).show(ui, checkbox, hits);
}

/// Shows the bytes that are `cached`, of a `budget` that can be changed.
fn budget_row(ui: &mut Ui, cached: usize, budget: &mut usize) {
    let cached = format!("{:.1} of", cached as f64 / MEBIBYTE as f64);
    let mut mebibytes = *budget / MEBIBYTE;
    ui.style_mut().drag_value_text_style = egui::TextStyle::Small;
    let field = |ui: &mut Ui| {
        ui.add(NumberField::new(&mut mebibytes, Scale::new(0..=4095, "MiB")))
            .accessible_name("Budget")
            .on_hover_text("The most memory that the caches take")
    };
    Sides::new().height(SWITCH_HEIGHT).show(ui, |ui| widgets::remark(ui, &cached), field);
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
