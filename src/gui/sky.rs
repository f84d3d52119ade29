//! The Sky tab: the clock, the colours of a day, the seasons and the weather.

use egui::{Color32, Mesh, Rect, Sense, StrokeKind, Ui, pos2, vec2};

use super::{
    Editor,
    theme::{self, icon},
    widgets::{self, Scale, row},
};
use crate::{
    color::Color,
    scene::{Season, Sky, Weather, limits},
};

/// Points to each side of a colour's marker in which a press takes hold of it.
const MARKER_GRIP: f32 = 7.0;
/// Steps across the picture of the ramp.
const RAMP_STEPS: u32 = 96;

/// Which colour of the ramp and which season are being edited.
#[derive(Default)]
pub struct SkyPanel {
    stop: usize,
    season: usize,
}

impl Editor {
    pub(super) fn sky(&mut self, ui: &mut Ui) {
        let scene = self.document.scene();
        let (mut sky, mut weather) = (scene.sky.clone(), scene.weather);
        widgets::optional(
            ui,
            "Day and night",
            "A clock, whose light is added to the ambient",
            &mut sky,
            Sky::default,
        );
        if let Some(sky) = &mut sky {
            row(ui, "Starts at", "The hour at tick 0")
                .number(&mut sky.hour, Scale::new(limits::HOUR, "h"));
            let day = Scale {
                zero: Some("stopped"),
                ..Scale::new(limits::SECONDS, "s").usually(0.0..=480.0)
            };
            row(ui, "A day", "Seconds from one midnight to the next").number(&mut sky.day, day);
            self.sky_panel.ramp(ui, sky);
            self.sky_panel.seasons(ui, &mut sky.seasons);
        }
        ui.add_space(8.0);
        widgets::optional(
            ui,
            "Rain",
            "Rain, and the lightning in it",
            &mut weather,
            Weather::default,
        );
        weather.iter_mut().for_each(|weather| weather_rows(ui, weather, sky.is_some()));
        if (&sky, weather) != (&scene.sky, scene.weather) {
            let scene = self.document.edit("change the sky");
            (scene.sky, scene.weather) = (sky, weather);
        }
    }
}

impl SkyPanel {
    fn ramp(&mut self, ui: &mut Ui, sky: &mut Sky) {
        self.stop = self.stop.min(sky.ramp.len() - 1);
        widgets::section(ui, "Colours of a day", |ui| {
            if ui
                .add_enabled_ui(sky.ramp.len() > 1, |ui| {
                    widgets::icon_button(ui, icon::TRASH, "Remove this colour")
                })
                .inner
                .clicked()
            {
                sky.ramp.remove(self.stop);
                self.stop = self.stop.saturating_sub(1);
            }
        });
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::CLICK | Sense::DRAG);
        let bar = Rect::from_min_size(area.min + vec2(5.0, 0.0), vec2(area.width() - 10.0, 22.0));
        let (x_of, hour_at) = (
            |hour: f32| bar.left() + bar.width() * hour / 24.0,
            |x: f32| ((x - bar.left()) / bar.width() * 240.0).round() / 10.0,
        );
        let (mut hour, mut color) = sky.ramp[self.stop];
        if let Some(pointer) = response.interact_pointer_pos() {
            if ui.input(|input| input.pointer.any_pressed()) {
                let distance = |&index: &usize| (x_of(sky.ramp[index].0) - pointer.x).abs();
                let near = (0..sky.ramp.len())
                    .filter(|it| distance(it) <= MARKER_GRIP)
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)));
                self.stop =
                    near.unwrap_or_else(|| add_stop(sky, hour_at(pointer.x).clamp(0.0, 24.0)));
                (hour, color) = sky.ramp[self.stop];
            } else if response.dragged() && response.drag_delta().x != 0.0 {
                hour = hour_at(pointer.x);
            }
        }
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "Colour ramp"));
        response.on_hover_text("From midnight to midnight, with the sun up from 6 to 18. Click to add a colour, and drag one to move it");
        paint_ramp(ui, bar, sky, self.stop);
        row(ui, "Hour", "When the sky has this colour, on a day of twelve hours")
            .number(&mut hour, Scale::new(limits::HOUR, "h"));
        row(ui, "Colour", "The sky's light at that hour").color(&mut color);
        // It stays between its neighbours, so that the hours keep their order.
        let least = self.stop.checked_sub(1).map_or(0.0, |before| sky.ramp[before].0);
        sky.ramp[self.stop] =
            (hour.clamp(least, sky.ramp.get(self.stop + 1).map_or(24.0, |after| after.0)), color);
    }

    fn seasons(&mut self, ui: &mut Ui, seasons: &mut Vec<Season>) {
        widgets::section(ui, "Seasons", |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            if self.season < seasons.len()
                && widgets::icon_button(ui, icon::TRASH, "Remove this season").clicked()
            {
                seasons.remove(self.season);
            }
            let verb = if seasons.is_empty() { "Add the four seasons" } else { "Add a season" };
            if limits::SEASONS.contains(&(seasons.len() + 1))
                && widgets::icon_button(ui, icon::ADD, verb).clicked()
            {
                self.season = seasons.len();
                seasons.extend(if seasons.is_empty() {
                    Season::usual()
                } else {
                    vec![Season::default()]
                });
            }
        });
        let Some(last) = seasons.len().checked_sub(1) else {
            return widgets::remark(ui, "None: every day is alike.");
        };
        self.season = self.season.min(last);
        let titles: Vec<_> =
            (1..).zip(&*seasons).map(|(number, it)| format!("{number}. {}", it.name)).collect();
        let choices: Vec<_> = titles.iter().map(String::as_str).enumerate().collect();
        row(ui, "Season", "The one to edit. The year starts with the first")
            .choice(&mut self.season, &choices);
        let season = &mut seasons[self.season];
        row(ui, "Called", "A label for people").text(&mut season.name);
        row(ui, "Lasts", "The days in which it turns into the next")
            .number(&mut season.days, Scale::new(limits::SEASON_DAYS, "d").usually(1.0..=30.0));
        row(ui, "Daylight", "The hours from sunrise to sunset")
            .number(&mut season.daylight, Scale::new(limits::DAYLIGHT, "h"));
        row(ui, "Tint", "Multiplies the sky's colour").color(&mut season.tint);
    }
}

/// Adds the colour that the ramp has at `hour` already, if there is room, and gives its place.
fn add_stop(sky: &mut Sky, hour: f32) -> usize {
    let index = sky.ramp.partition_point(|&(at, _)| at <= hour);
    if limits::RAMP_STOPS.contains(&(sky.ramp.len() + 1)) {
        sky.ramp.insert(index, (hour, Color::nearest(sky.color_at(hour))));
    }
    index.min(sky.ramp.len() - 1)
}

fn paint_ramp(ui: &Ui, bar: Rect, sky: &Sky, selected: usize) {
    let (mut mesh, x_of) = (Mesh::default(), |hour: f32| bar.left() + bar.width() * hour / 24.0);
    for step in 0..=RAMP_STEPS {
        let hour = 24.0 * step as f32 / RAMP_STEPS as f32;
        widgets::gradient_stop(
            &mut mesh,
            x_of(hour),
            bar.y_range(),
            theme::opaque(Color::nearest(sky.color_at(hour)).0),
        );
    }
    ui.painter().add(mesh);
    for (index, &(hour, color)) in sky.ramp.iter().enumerate() {
        let marker = Rect::from_center_size(pos2(x_of(hour), bar.bottom() + 2.0), vec2(7.0, 14.0));
        let edge =
            if index == selected { (2.0, theme::ACCENT) } else { (1.0, Color32::from_gray(120)) };
        ui.painter().rect(marker, 2, theme::opaque(color.0), edge, StrokeKind::Outside);
    }
}

fn weather_rows(ui: &mut Ui, weather: &mut Weather, has_clock: bool) {
    row(ui, "Amount", "How hard it rains").number(&mut weather.rain, Scale::new(limits::RAIN, ""));
    row(ui, "Wind", "Pixels that a drop drifts east for each that it falls")
        .number(&mut weather.wind, Scale::new(limits::WIND, ""));
    row(ui, "Lightning", "Strikes a minute, on average").number(
        &mut weather.lightning,
        Scale { zero: Some("none"), ..Scale::new(limits::LIGHTNING, "") },
    );
    ui.add_enabled_ui(has_clock, |ui| {
        widgets::optional(
            ui,
            "Only at some hours",
            "Of each day, by the sky's clock",
            &mut weather.hours,
            || (21.0, 3.0),
        );
        if let Some((from, until)) = &mut weather.hours {
            row(ui, "Hours", "From and until").pair([from, until], [limits::HOUR; 2]);
        }
    });
}
