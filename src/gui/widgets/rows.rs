//! The rows that the panels are made of: a label on the left, a control on the right, and a
//! tooltip on both.

use egui::{
    Align, Button, ComboBox, Label, Layout, Response, RichText, Slider, SliderClamping, TextEdit,
    Ui, emath::Numeric, vec2,
};

use super::{
    color_picker,
    fields::{self, NumberField, Scale},
};
use crate::color::Color;

const LABEL_WIDTH: f32 = 72.0;
const NUMBER_WIDTH: f32 = 62.0;
/// A slider over a longer range than this is logarithmic.
const LONGEST_LINEAR: f64 = 500.0;
/// Points of dragging that take a number's field across a short range.
const DRAG_ACROSS: f64 = 200.0;

/// A labelled line of a panel.
pub struct Row<'a> {
    ui: &'a mut Ui,
    label: &'a str,
    help: &'a str,
}

pub fn row<'a>(ui: &'a mut Ui, label: &'a str, help: &'a str) -> Row<'a> {
    Row { ui, label, help }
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

    pub fn number<T: Numeric>(self, value: &mut T, scale: Scale<T>) {
        let (name, help) = (format!("{} slider", self.label), self.help);
        let span = scale.usual.end().to_f64() - scale.usual.start().to_f64();
        self.with(|ui| {
            ui.spacing_mut().slider_width =
                ui.available_width() - NUMBER_WIDTH - ui.spacing().item_spacing.x;
            // Showing a value that is outside the slider's range must not change it.
            let slider = Slider::new(value, scale.usual.clone())
                .show_value(false)
                .clamping(SliderClamping::Edits)
                .logarithmic(span > LONGEST_LINEAR)
                .smallest_positive(1.0);
            ui.add(slider).accessible_name(name).on_hover_text(help);
            // So that five digits and a unit do not widen the row.
            ui.spacing_mut().button_padding.x = 2.0;
            let field = NumberField::new(value, scale).speed((span / DRAG_ACROSS).min(1.0));
            ui.add_sized([NUMBER_WIDTH, ui.spacing().interact_size.y], field)
        });
    }

    /// Two numbers, such as x and y.
    pub fn pair<T: Numeric>(self, [a, b]: [&mut T; 2], scale: Scale<T>) {
        self.uneven_pair([a, b], [scale.clone(), scale]);
    }

    /// Two numbers with limits of their own.
    pub fn uneven_pair<T: Numeric>(self, [a, b]: [&mut T; 2], [a_scale, b_scale]: [Scale<T>; 2]) {
        let (second_name, help) = (format!("{}, second", self.label), self.help);
        self.with(|ui| {
            let width = (ui.available_width() - ui.spacing().item_spacing.x) / 2.0;
            let size = [width, ui.spacing().interact_size.y];
            let first = ui.add_sized(size, NumberField::new(a, a_scale));
            let second = ui.add_sized(size, NumberField::new(b, b_scale));
            second.accessible_name(second_name).on_hover_text(help);
            first
        });
    }

    pub fn color(self, color: &mut Color) {
        let name = format!("{} in hex", self.label);
        self.with(|ui| {
            let button = color_picker::swatch(ui, color);
            let (field, typed) = fields::parsed_text(ui, color.to_string(), "", str::parse);
            field.accessible_name(name).on_hover_text("sRGB hex, such as #ffc880");
            *color = typed.unwrap_or(*color);
            button
        });
    }

    pub fn text(self, text: &mut String) {
        self.with(|ui| ui.add(TextEdit::singleline(text).desired_width(ui.available_width())));
    }

    /// A drop-down list.
    pub fn choice<'c, T: PartialEq + Clone>(
        self,
        value: &mut T,
        choices: impl IntoIterator<Item = (T, &'c str)>,
    ) {
        let (label, choices) = (self.label, Vec::from_iter(choices));
        self.with(|ui| list(ui, label, ui.available_width(), value, &choices));
    }

    /// Buttons side by side, one of them down.
    pub fn segments<T: PartialEq + Clone>(self, value: &mut T, choices: &[(T, &str)]) {
        let help = self.help;
        self.with(|ui| {
            ui.spacing_mut().item_spacing.x = 2.0;
            let width = (ui.available_width() + 2.0) / choices.len() as f32 - 2.0;
            for (choice, name) in choices {
                let button = Button::new(*name).selected(choice == value);
                let response = ui.add_sized([width, ui.spacing().interact_size.y], button);
                if response.on_hover_text(help).clicked() {
                    *value = choice.clone();
                }
            }
            ui.response()
        });
    }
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
        for (choice, name) in choices {
            ui.selectable_value(value, choice.clone(), *name);
        }
    };
    let list = ComboBox::from_id_salt(name).width(width).truncate();
    list.selected_text(current).show_ui(ui, items).response
}
