//! Titles, tabs, cards, lists and icon buttons.

use std::{ops::Range, sync::Arc};

use egui::{
    Align, Align2, Area, Atom, Button, Color32, ColorImage, Context, Frame, Id, IntoAtoms, Label,
    Layout, Margin, Mesh, Painter, Panel, Pos2, ProgressBar, Rangef, Rect, Response, RichText,
    ScrollArea, TextureFilter, TextureOptions, Ui, vec2,
};

use crate::gui::theme::{self, ACCENT, FAINT, LINE, TEXT};

/// Keeps a picture crisp when it is enlarged, and smooth when it is reduced.
pub const THUMBNAIL: TextureOptions =
    TextureOptions { minification: TextureFilter::Linear, ..TextureOptions::NEAREST };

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
            ui.painter().layout_no_wrap(name.into(), theme::bold(12.5), TEXT).size().x
        };
        let words: f32 = tabs.iter().map(|(_, name)| width_of(ui, name)).sum();
        let padding = (ui.available_width() - words) / tabs.len() as f32;
        for &(tab, name) in tabs {
            let size = [(width_of(ui, name) + padding).floor(), 26.0];
            let (text, line) = if tab == *chosen { (TEXT, ACCENT) } else { (FAINT, LINE) };
            let button = Button::new(theme::title(name).color(text)).frame(false);
            let response = ui.add_sized(size, button).accessible_name(format!("{name} tab"));
            ui.painter().hline(response.rect.x_range(), response.rect.bottom(), (2.0, line));
            if response.clicked() {
                *chosen = tab;
            }
        }
    });
}

/// A corner of a card, and the place of that corner.
type Anchor = (Align2, Pos2);

/// Lays a card on the canvas.
pub fn card(ui: &Context, name: &str, at: Anchor, canvas: Rect, add: impl FnOnce(&mut Ui)) {
    floating(name, at, canvas).show(ui, |ui| popup(ui, 10, 8).show(ui, add));
}

/// A [`card`] of one line.
pub fn chip(ui: &Context, name: &str, at: Anchor, canvas: Rect, add: impl FnOnce(&mut Ui)) {
    floating(name, at, canvas).show(ui, |ui| {
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        popup(ui, 7, 3).show(ui, |ui| ui.horizontal(add))
    });
}

fn floating(name: &str, (pivot, at): Anchor, canvas: Rect) -> Area {
    let area = Area::new(Id::unique(name)).pivot(pivot).fixed_pos(at);
    area.default_size(canvas.size()).constrain_to(canvas)
}

/// The frame of a popup, with these margins.
pub fn popup(ui: &Ui, x: i8, y: i8) -> Frame {
    Frame::popup(ui.style()).inner_margin(Margin::symmetric(x, y))
}

/// A line that starts with a warning sign.
pub fn warning(ui: &mut Ui, color: Color32, text: &str) {
    ui.colored_label(color, format!("{}  {text}", theme::icon::WARNING));
}

/// An area that scrolls, and is `height` points high whatever it holds.
pub fn fixed_scroll_area(height: f32) -> ScrollArea {
    ScrollArea::vertical().max_height(height).min_scrolled_height(height)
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

pub fn image_of(frame: &crate::Frame) -> Arc<ColorImage> {
    let pixels =
        frame.pixels().iter().map(|&[r, g, b, a]| Color32::from_rgba_premultiplied(r, g, b, a));
    Arc::new(ColorImage::new(frame.size(), pixels.collect()))
}

/// Says what to do, in the middle of an instrument that has nothing to show.
pub fn hint(ui: &mut Ui, text: &str) {
    ui.centered_and_justified(|ui| ui.label(RichText::new(text).weak()));
}
