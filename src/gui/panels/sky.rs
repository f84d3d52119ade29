//! The Sky tab: the clock, the colours of a day, the seasons and the weather.

use egui::{Color32, Mesh, Rect, Sense, StrokeKind, Ui, pos2, vec2};

use crate::{
    color::Color,
    gui::{
        theme::{self, icon},
        widgets::{self, Scale, row},
        workspace::Workspace,
    },
    scene::{Season, Sky, Weather, limits},
};

/// Points to each side of a colour's marker in which a press takes hold of it.
const MARKER_GRIP: f32 = 7.0;
/// Steps across the picture of the ramp.
const RAMP_STEPS: u32 = 96;
/// Hours across the ramp.
const DAY: f32 = 24.0;

/// Which colour of the ramp and which season are being edited.
#[derive(Default)]
pub struct SkyPanel {
    stop: usize,
    season: usize,
}

impl SkyPanel {
    pub fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let scene = workspace.scene();
        let (mut sky, mut weather) = (scene.sky.clone(), scene.weather);
        let help = "A clock, whose light is added to the ambient";
        widgets::optional(ui, "Day and night", help, &mut sky, Sky::default);
        if let Some(sky) = &mut sky {
            row(ui, "Starts at", "The hour at tick 0")
                .number(&mut sky.hour, Scale::new(limits::HOUR, "h"));
            let day = Scale::new(limits::SECONDS, "s").usually(0.0..=480.0).zero_is("stopped");
            row(ui, "Day length", "Seconds from one midnight to the next")
                .number(&mut sky.day, day);
            self.ramp(ui, sky);
            self.seasons(ui, &mut sky.seasons);
        }
        ui.add_space(8.0);
        let help = "Rain, and the lightning in it";
        widgets::optional(ui, "Rain", help, &mut weather, Weather::default);
        weather.iter_mut().for_each(|weather| weather_rows(ui, weather, sky.is_some()));
        if (&sky, weather) != (&scene.sky, scene.weather) {
            let scene = workspace.document.edit("change the sky");
            (scene.sky, scene.weather) = (sky, weather);
        }
    }

    fn ramp(&mut self, ui: &mut Ui, sky: &mut Sky) {
        self.stop = self.stop.min(sky.ramp.len() - 1);
        widgets::section(ui, "Colours of a day", |ui| {
            let button = |ui: &mut Ui| widgets::icon_button(ui, icon::TRASH, "Remove this colour");
            if ui.add_enabled_ui(sky.ramp.len() > 1, button).inner.clicked() {
                sky.ramp.remove(self.stop);
                self.stop = self.stop.saturating_sub(1);
            }
        });
        let dragged_to = self.ramp_bar(ui, sky);
        // A colour stays between its neighbours, so that the hours keep their order.
        let least = self.stop.checked_sub(1).map_or(0.0, |before| sky.ramp[before].0);
        let most = sky.ramp.get(self.stop + 1).map_or(DAY, |after| after.0);
        let (hour, color) = &mut sky.ramp[self.stop];
        *hour = dragged_to.unwrap_or(*hour).clamp(least, most);
        row(ui, "Hour", "When the sky has this colour, on a day of twelve hours")
            .number(hour, Scale::new(least..=most, "h").usually(limits::HOUR));
        *hour = hour.clamp(least, most);
        row(ui, "Colour", "The sky's light at that hour").color(color);
    }

    /// Shows the ramp, where a press chooses or adds a colour. Gives any hour that is dragged to.
    fn ramp_bar(&mut self, ui: &mut Ui, sky: &mut Sky) -> Option<f32> {
        let (area, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), 34.0), Sense::CLICK | Sense::DRAG);
        let bar = Rect::from_min_size(area.min + vec2(5.0, 0.0), vec2(area.width() - 10.0, 22.0));
        let mut dragged_to = None;
        if let Some(pointer) = response.interact_pointer_pos() {
            let hour = hour_at(bar, pointer.x);
            if ui.input(|input| input.pointer.any_pressed()) {
                let distance = |&index: &usize| (x_of(bar, sky.ramp[index].0) - pointer.x).abs();
                let near = (0..sky.ramp.len())
                    .filter(|it| distance(it) <= MARKER_GRIP)
                    .min_by(|a, b| distance(a).total_cmp(&distance(b)));
                self.stop = near.unwrap_or_else(|| add_stop(sky, hour));
            } else if response.dragged() && response.drag_delta().x != 0.0 {
                dragged_to = Some(hour);
            }
        }
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Button, true, "Colour ramp"));
        response.on_hover_text(
            "From midnight to midnight, with the sun up from 6 to 18. Click to add a colour, and \
             drag one to move it",
        );
        paint_ramp(ui, bar, sky, self.stop);
        dragged_to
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
            let has_room = limits::SEASONS.contains(&(seasons.len() + 1));
            if has_room && widgets::icon_button(ui, icon::ADD, verb).clicked() {
                self.season = seasons.len();
                let added =
                    if seasons.is_empty() { Season::usual() } else { vec![Season::default()] };
                seasons.extend(added);
            }
        });
        let Some(last) = seasons.len().checked_sub(1) else {
            return widgets::remark(ui, "None: every day is alike.");
        };
        self.season = self.season.min(last);
        let titles: Vec<_> =
            (1..).zip(&*seasons).map(|(number, it)| format!("{number}. {}", it.name)).collect();
        row(ui, "Season", "The one to edit. The year starts with the first")
            .choice(&mut self.season, titles.iter().map(String::as_str).enumerate());
        let season = &mut seasons[self.season];
        row(ui, "Name", "A label for people").text(&mut season.name);
        row(ui, "Length", "The days in which it turns into the next")
            .number(&mut season.days, Scale::new(limits::SEASON_DAYS, "d").usually(1.0..=30.0));
        row(ui, "Daylight", "The hours from sunrise to sunset")
            .number(&mut season.daylight, Scale::new(limits::DAYLIGHT, "h"));
        row(ui, "Tint", "Multiplies the sky's colour").color(&mut season.tint);
    }
}

fn x_of(bar: Rect, hour: f32) -> f32 {
    bar.left() + bar.width() * hour / DAY
}

/// The hour at `x` on the ramp, to a tenth.
fn hour_at(bar: Rect, x: f32) -> f32 {
    let tenths = (x - bar.left()) / bar.width() * DAY * 10.0;
    (tenths.round() / 10.0).clamp(0.0, DAY)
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
    let mut mesh = Mesh::default();
    for step in 0..=RAMP_STEPS {
        let hour = DAY * step as f32 / RAMP_STEPS as f32;
        let color = theme::opaque(Color::nearest(sky.color_at(hour)).0);
        widgets::gradient_stop(&mut mesh, x_of(bar, hour), bar.y_range(), color);
    }
    ui.painter().add(mesh);
    for (index, &(hour, color)) in sky.ramp.iter().enumerate() {
        let middle = pos2(x_of(bar, hour), bar.bottom() + 2.0);
        let marker = Rect::from_center_size(middle, vec2(7.0, 14.0));
        let edge =
            if index == selected { (2.0, theme::ACCENT) } else { (1.0, Color32::from_gray(120)) };
        ui.painter().rect(marker, 2, theme::opaque(color.0), edge, StrokeKind::Outside);
    }
}

fn weather_rows(ui: &mut Ui, weather: &mut Weather, has_clock: bool) {
    row(ui, "Amount", "How hard it rains").number(&mut weather.rain, Scale::new(limits::RAIN, ""));
    row(ui, "Wind", "Pixels that a drop drifts east for each that it falls")
        .number(&mut weather.wind, Scale::new(limits::WIND, ""));
    row(ui, "Lightning", "Strikes a minute, on average")
        .number(&mut weather.lightning, Scale::new(limits::LIGHTNING, "").zero_is("none"));
    ui.add_enabled_ui(has_clock, |ui| {
        let help = "Rains only between two hours of each day, by the sky's clock";
        widgets::optional(ui, "Only at some hours", help, &mut weather.hours, || (21.0, 3.0));
        if let Some((from, until)) = &mut weather.hours {
            row(ui, "Hours", "From and until").pair([from, until], Scale::new(limits::HOUR, ""));
        }
    });
}
