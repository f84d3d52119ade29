//! The rows that the panels are made of: a label on the left, a control on the right, and a
//! tooltip on both.

use std::ops::Range;

use egui::{
    Align, Align2, Area, Atom, Button, Color32, ComboBox, Context, Frame, Id, IntoAtoms, Label,
    Layout, Margin, Mesh, Painter, Panel, Pos2, ProgressBar, Rangef, Rect, Response, RichText,
    ScrollArea, Slider, SliderClamping, TextEdit, Ui, emath::Numeric, vec2,
};

use super::{
    fields::{self, NumberField, Scale},
    theme,
};
use crate::color::Color;

const LABEL_WIDTH: f32 = 72.0;
const NUMBER_WIDTH: f32 = 62.0;
/// A slider over a longer range than this is logarithmic.
const LONGEST_LINEAR: f64 = 500.0;
/// Points of dragging that take a number's field across a short range.
const DRAG_ACROSS: f64 = 200.0;

/// Starts a section of a panel. `beside` goes at the right end of its title.
pub fn section(ui: &mut Ui, title: &str, beside: impl FnOnce(&mut Ui)) {
    ui.add_space(8.0);
    ui.horizontal(|ui| {
        ui.label(theme::title(title));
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
        let words: f32 = tabs.iter().map(|(_, name)| width_of(ui, name)).sum();
        let padding = (ui.available_width() - words) / tabs.len() as f32;
        for &(tab, name) in tabs {
            let size = [(width_of(ui, name) + padding).floor(), 26.0];
            let (text, line) = if tab == *chosen {
                (theme::TEXT, theme::ACCENT)
            } else {
                (theme::FAINT, theme::LINE)
            };
            let button = Button::new(theme::title(name).color(text)).frame(false);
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

/// A [`remark`] that is cut short at the end of its line.
pub fn short_remark(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).small().weak()).truncate());
}

/// A thin bar, of which a share is `done`.
pub fn progress_bar(ui: &mut Ui, name: &str, width: f32, done: f32) {
    let bar = ProgressBar::new(done).desired_width(width).desired_height(6.0);
    ui.add(bar.fill(theme::ACCENT)).accessible_name(name);
}

/// A list of `count` lines that scrolls in the rest of `ui`. Only those in sight are laid out.
pub fn long_list(ui: &mut Ui, count: usize, line: impl FnMut(&mut Ui, usize)) {
    long_list_in(ScrollArea::vertical(), ui, count, line);
}

/// A [`long_list`] in an `area` with settings of its own.
pub fn long_list_in(
    area: ScrollArea,
    ui: &mut Ui,
    count: usize,
    mut line: impl FnMut(&mut Ui, usize),
) {
    ui.spacing_mut().item_spacing.y = 1.0;
    let height = ui.spacing().interact_size.y;
    let lines = |ui: &mut Ui, shown: Range<usize>| shown.for_each(|index| line(ui, index));
    area.auto_shrink(false).show_rows(ui, height, count, lines);
}

/// A line of a list, which can be chosen. The last of its `contents` is cut short to fit.
pub fn list_line<'a>(ui: &mut Ui, is_chosen: bool, contents: impl IntoAtoms<'a>) -> Response {
    let mut atoms = contents.into_atoms();
    if let Some(words) = atoms.last_mut() {
        words.shrink = true;
    }
    atoms.push_right(Atom::grow());
    let button = Button::selectable(is_chosen, atoms);
    ui.add(button.truncate().min_size(vec2(ui.available_width(), 0.0)))
}

/// Makes `panel` a bare column of a fixed `width`, inside another panel.
pub fn column(panel: Panel, width: f32) -> Panel {
    panel.resizable(false).exact_size(width).show_separator_line(false).frame(theme::panel(0, 0))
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
    pub fn pair<T: Numeric>(self, [a, b]: [&mut T; 2], [a_scale, b_scale]: [Scale<T>; 2]) {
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
            let button = super::color_picker::swatch(ui, color);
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
        for (choice, name) in choices {
            ui.selectable_value(value, choice.clone(), *name);
        }
    };
    ComboBox::from_id_salt(name)
        .width(width)
        .truncate()
        .selected_text(current)
        .show_ui(ui, items)
        .response
}
