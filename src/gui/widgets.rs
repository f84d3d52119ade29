//! The rows that the panels are made of: a label on the left, a control on the right, and a
//! tooltip on both.

use std::ops::RangeInclusive;

use egui::{
    Align, Align2, Area, Button, Color32, ComboBox, Context, DragValue, Frame, Id, Label, Layout,
    Margin, Mesh, Painter, Pos2, Rangef, Rect, Response, RichText, Slider, SliderClamping,
    TextEdit, Ui, emath::Numeric, vec2,
};

use super::theme;
use crate::color::Color;

const LABEL_WIDTH: f32 = 72.0;
const NUMBER_WIDTH: f32 = 62.0;

/// Starts a section of a panel. `beside` goes at the right end of its title.
pub fn section(ui: &mut Ui, title: &str, beside: impl FnOnce(&mut Ui)) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label(RichText::new(title).font(theme::bold(12.5)));
        ui.with_layout(Layout::right_to_left(Align::Center), beside);
    });
}

/// A line of tabs, with the chosen one underlined.
pub fn tabs<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, tabs: &[(T, &str)]) {
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        let width_of = |ui: &Ui, name: &str| {
            ui.painter().layout_no_wrap(name.into(), theme::bold(12.5), theme::TEXT).size().x
        };
        let padding = (ui.available_width()
            - tabs.iter().map(|it| width_of(ui, it.1)).sum::<f32>())
            / tabs.len() as f32;
        for &(tab, name) in tabs {
            let size = [(width_of(ui, name) + padding).floor(), 26.0];
            let (text, line) = if tab == *chosen {
                (theme::TEXT, theme::ACCENT)
            } else {
                (theme::FAINT, theme::LINE)
            };
            let button =
                Button::new(RichText::new(name).font(theme::bold(12.5)).color(text)).frame(false);
            let response = ui.add_sized(size, button).accessible_name(format!("{name} tab"));
            ui.painter().hline(response.rect.x_range(), response.rect.bottom(), (2.0, line));
            if response.clicked() {
                *chosen = tab;
            }
        }
    });
}

/// Lays a card on the canvas, with a `corner` of it at a place.
pub fn card(
    context: &Context,
    name: &str,
    corner: (Align2, Pos2),
    canvas: Rect,
    add: impl FnOnce(&mut Ui),
) {
    floating(context, name, corner, canvas, Margin::symmetric(10, 8), add);
}

/// A [`card`] of one line.
pub fn chip(
    context: &Context,
    name: &str,
    corner: (Align2, Pos2),
    canvas: Rect,
    add: impl FnOnce(&mut Ui),
) {
    floating(context, name, corner, canvas, Margin::symmetric(7, 3), |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.horizontal(add);
    });
}

fn floating(
    context: &Context,
    name: &str,
    (pivot, at): (Align2, Pos2),
    canvas: Rect,
    margin: Margin,
    add: impl FnOnce(&mut Ui),
) {
    let area = Area::new(Id::unique(name))
        .pivot(pivot)
        .fixed_pos(at)
        .default_size(canvas.size())
        .constrain_to(canvas);
    area.show(context, |ui| Frame::popup(ui.style()).inner_margin(margin).show(ui, add));
}

pub fn remark(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text).small().weak());
}

/// A button that shows only an icon, and has `name` for its tooltip and for screen readers.
pub fn icon_button(ui: &mut Ui, icon: &str, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

/// An [`icon_button`] that stands out while it is `on`.
pub fn icon_toggle(ui: &mut Ui, icon: &str, name: &str, on: bool) -> Response {
    let icon = RichText::new(icon).size(14.0);
    let button =
        Button::new(if on { icon.color(theme::ACCENT) } else { icon }).frame_when_inactive(false);
    ui.add(button).accessible_name(name).on_hover_text(name)
}

/// `a_name` or `a-name` as "A name".
pub fn sentence_case(name: &str) -> String {
    capitalised(&name.replace(['_', '-'], " "))
}

pub fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A labelled line of a panel.
pub struct Row<'a> {
    ui: &'a mut Ui,
    label: &'a str,
    help: &'a str,
}

pub fn row<'a>(ui: &'a mut Ui, label: &'a str, help: &'a str) -> Row<'a> {
    Row { ui, label, help }
}

/// The values that a number may take.
pub struct Scale<T> {
    /// What the slider covers. A long range is logarithmic.
    pub usual: RangeInclusive<T>,
    /// What may be typed.
    pub limits: RangeInclusive<T>,
    pub unit: &'static str,
    /// The word that stands for 0, where that is not just a number.
    pub zero: Option<&'static str>,
}

impl<T: Copy> Scale<T> {
    pub fn new(limits: RangeInclusive<T>, unit: &'static str) -> Self {
        Self { usual: limits.clone(), limits, unit, zero: None }
    }

    pub fn usually(self, usual: RangeInclusive<T>) -> Self {
        Self { usual, ..self }
    }
}

impl Row<'_> {
    pub fn with(self, control: impl FnOnce(&mut Ui) -> Response) {
        self.ui.horizontal(|ui| {
            let size = vec2(LABEL_WIDTH, ui.spacing().interact_size.y);
            let label =
                ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| {
                    ui.set_min_size(size);
                    ui.add(Label::new(RichText::new(self.label).weak()).truncate())
                });
            control(ui)
                .labelled_by(label.inner.on_hover_text(self.help).id)
                .on_hover_text(self.help);
        });
    }

    pub fn number<T: Numeric>(self, value: &mut T, Scale { usual, limits, unit, zero }: Scale<T>) {
        let (name, help) = (format!("{} slider", self.label), self.help);
        let span = usual.end().to_f64() - usual.start().to_f64();
        self.with(|ui| {
            ui.spacing_mut().slider_width =
                ui.available_width() - NUMBER_WIDTH - ui.spacing().item_spacing.x;
            // Showing a value that is outside the slider's range must not change it.
            let slider =
                Slider::new(value, usual).show_value(false).clamping(SliderClamping::Edits);
            ui.add(slider.logarithmic(span > 500.0).smallest_positive(1.0))
                .accessible_name(name)
                .on_hover_text(help);
            let field = number_field(value, limits, unit, zero).speed((span / 200.0).min(1.0));
            ui.add_sized([NUMBER_WIDTH, ui.spacing().interact_size.y], field)
        });
    }

    /// Two numbers, such as x and y.
    pub fn pair<T: Numeric>(self, values: [&mut T; 2], limits: [RangeInclusive<T>; 2]) {
        let (second_name, help) = (format!("{}, second", self.label), self.help);
        self.with(|ui| {
            let size = [
                (ui.available_width() - ui.spacing().item_spacing.x) / 2.0,
                ui.spacing().interact_size.y,
            ];
            let ([a, b], [a_limits, b_limits]) = (values, limits);
            let field = |value, limits| number_field(value, limits, "", None);
            let first = ui.add_sized(size, field(a, a_limits));
            ui.add_sized(size, field(b, b_limits)).accessible_name(second_name).on_hover_text(help);
            first
        });
    }

    pub fn color(self, color: &mut Color) {
        let name = format!("{} in hex", self.label);
        self.with(|ui| {
            let button = super::color_picker::swatch(ui, color);
            // Half-typed text is kept apart, or it would be overwritten before it made a colour.
            let id = ui.next_auto_id().with("hex");
            let draft =
                ui.data(|data| data.get_temp(id)).filter(|_| ui.memory(|it| it.has_focus(id)));
            let mut hex: String = draft.unwrap_or(color.to_string());
            let field = TextEdit::singleline(&mut hex).id(id).desired_width(ui.available_width());
            if ui
                .add(field)
                .accessible_name(name)
                .on_hover_text("sRGB hex, such as #ffc880")
                .changed()
            {
                *color = hex.parse().unwrap_or(*color);
            }
            ui.data_mut(|data| data.insert_temp(id, hex));
            button
        });
    }

    pub fn text(self, text: &mut String) {
        self.with(|ui| ui.add(TextEdit::singleline(text).desired_width(ui.available_width())));
    }

    /// A drop-down list.
    pub fn choice<T: PartialEq + Clone>(self, value: &mut T, choices: &[(T, &str)]) {
        let label = self.label;
        self.with(|ui| list(ui, label, ui.available_width(), value, choices));
    }

    /// Buttons side by side, one of them down.
    pub fn segments<T: PartialEq + Clone>(self, value: &mut T, choices: &[(T, &str)]) {
        let help = self.help;
        self.with(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let width = (ui.available_width() + 2.0) / choices.len() as f32 - 2.0;
            for (choice, name) in choices {
                let button = Button::new(*name).selected(choice == value);
                if ui
                    .add_sized([width, ui.spacing().interact_size.y], button)
                    .on_hover_text(help)
                    .clicked()
                {
                    *value = choice.clone();
                }
            }
            ui.response()
        });
    }
}

/// Takes each keystroke at once, so that nothing typed is lost to a shortcut or a click elsewhere.
fn number_field<'a, T: Numeric>(
    value: &'a mut T,
    limits: RangeInclusive<T>,
    unit: &'static str,
    zero: Option<&'static str>,
) -> DragValue<'a> {
    let text = move |value: f64| match zero {
        Some(word) if value == 0.0 => word.into(),
        _ if value.abs() < 0.1 => ((value * 1e6).round() / 1e6).to_string(),
        _ => ((value * 1000.0).round() / 1000.0).to_string(),
    };
    let old = value.to_f64();
    let parse = move |typed: &str| match typed.trim().trim_end_matches(unit).trim() {
        // What is shown is rounded. Only visiting the field must not round the value too.
        number if number == text(old) => Some(old),
        word if Some(word) == zero => Some(0.0),
        number => number.parse().ok().filter(|it: &f64| it.is_finite()),
    };
    let suffix =
        if unit.starts_with(char::is_alphabetic) { format!(" {unit}") } else { unit.into() };
    DragValue::new(value)
        .range(limits)
        .suffix(suffix)
        .custom_formatter(move |it, _| text(it))
        .custom_parser(parse)
}

/// A check box that turns `value` off, and on again as it was, or at first as `default`.
pub fn optional<T: Clone + Send + Sync + 'static>(
    ui: &mut Ui,
    label: &str,
    help: &str,
    value: &mut Option<T>,
    default: impl FnOnce() -> T,
) {
    let mut on = value.is_some();
    if ui.checkbox(&mut on, label).on_hover_text(help).changed() {
        let id = ui.scope_id().with(label);
        ui.data_mut(|data| match value.take() {
            Some(old) => _ = data.insert_temp(id, old),
            None => *value = Some(data.get_temp(id).unwrap_or_else(default)),
        });
    }
}

/// A few words on a dark ground, with a corner `at` a place.
pub fn tag(painter: &Painter, at: Pos2, corner: Align2, text: &str, ink: Color32) {
    let galley = painter.layout_no_wrap(text.into(), egui::FontId::proportional(11.5), ink);
    let ground = corner.anchor_size(at, galley.size() + vec2(10.0, 4.0));
    painter.rect_filled(ground, 3, theme::VOID.gamma_multiply(0.85));
    painter.galley(ground.min + vec2(5.0, 2.0), galley, ink);
}

/// Carries a level gradient on to `x`, where it has `color`.
pub fn gradient_stop(mesh: &mut Mesh, x: f32, rows: Rangef, color: Color32) {
    let first = mesh.vertices.len() as u32;
    [rows.min, rows.max].into_iter().for_each(|y| mesh.colored_vertex(Pos2::new(x, y), color));
    if first > 0 {
        mesh.add_triangle(first - 2, first - 1, first);
        mesh.add_triangle(first - 1, first, first + 1);
    }
}

/// A list that drops down.
pub fn list<T: PartialEq + Clone>(
    ui: &mut Ui,
    name: &str,
    width: f32,
    value: &mut T,
    choices: &[(T, &str)],
) -> Response {
    let current = choices.iter().find(|(choice, _)| choice == value).map_or("", |it| it.1);
    let items = |ui: &mut Ui| {
        choices
            .iter()
            .for_each(|(choice, name)| _ = ui.selectable_value(value, choice.clone(), *name))
    };
    ComboBox::from_id_salt(name)
        .width(width)
        .truncate()
        .selected_text(current)
        .show_ui(ui, items)
        .response
}
