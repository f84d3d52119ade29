//! A swatch that opens a colour picker. A light's hue matters most, so that gets the large field.

use egui::{
    Button, Color32, Mesh, Popup, PopupCloseBehavior, Response, Sense, Ui, Vec2, ecolor, vec2,
};

use crate::{color::Color, gui::theme};

const WIDTH: f32 = 216.0;
/// Cells across a gradient. Hues bend at every sixth, so this is a multiple of six.
const CELLS: u32 = 24;

/// Hue, saturation and value of the sRGB bytes, each from 0 to 1.
type Hsv = (f32, f32, f32);

fn to_color(hsv: Hsv) -> Color {
    Color(ecolor::rgb_from_hsv(hsv).map(|channel| (channel * 255.0).round() as u8))
}

pub fn swatch(ui: &mut Ui, color: &mut Color) -> Response {
    let button = Button::new("").fill(theme::opaque(color.0)).stroke((1.0, theme::LINE));
    let response = ui.add(button.min_size(ui.spacing().interact_size));
    let popup = Popup::menu(&response).close_behavior(PopupCloseBehavior::CloseOnClickOutside);
    popup.show(|ui| {
        // Grey has no hue and black no saturation, so the last ones chosen are remembered.
        let remembered =
            ui.data(|data| data.get_temp(response.id)).filter(|&it| to_color(it) == *color);
        let old: Hsv =
            remembered.unwrap_or(ecolor::hsv_from_rgb(color.0.map(|it| f32::from(it) / 255.0)));
        let field = gradient(ui, "Hue and saturation", 120.0, vec2(old.0, 1.0 - old.1), |at| {
            (at.x, 1.0 - at.y, 1.0)
        });
        let (hue, saturation) = field.map_or((old.0, old.1), |at| (at.x, 1.0 - at.y));
        ui.add_space(4.0);
        let bar = gradient(ui, "Brightness", 18.0, vec2(old.2, 0.5), |at| (hue, saturation, at.x));
        let new = (hue, saturation, bar.map_or(old.2, |at| at.x));
        if new != old {
            *color = to_color(new);
            ui.data_mut(|data| data.insert_temp(response.id, new));
        }
    });
    response
}

/// Shows `shade` over a unit square with a ring at `marked`, and gives the place that is pressed.
fn gradient(
    ui: &mut Ui,
    name: &str,
    height: f32,
    marked: Vec2,
    shade: impl Fn(Vec2) -> Hsv,
) -> Option<Vec2> {
    let (rect, response) = ui.allocate_exact_size(vec2(WIDTH, height), Sense::click_and_drag());
    let mut mesh = Mesh::default();
    for (row, column) in (0..=CELLS).flat_map(|row| (0..=CELLS).map(move |column| (row, column))) {
        let (at, index) =
            (vec2(column as f32, row as f32) / CELLS as f32, row * (CELLS + 1) + column);
        mesh.colored_vertex(rect.lerp_inside(at), theme::opaque(to_color(shade(at)).0));
        if row < CELLS && column < CELLS {
            mesh.add_triangle(index, index + 1, index + CELLS + 1);
            mesh.add_triangle(index + 1, index + CELLS + 1, index + CELLS + 2);
        }
    }
    ui.painter().add(mesh);
    for stroke in [(3.0, Color32::BLACK), (1.5, Color32::WHITE)] {
        ui.painter().circle_stroke(rect.lerp_inside(marked), 5.0 - stroke.0 / 2.0, stroke);
    }
    let pressed = response.accessible_name(name).interact_pointer_pos()?;
    Some((rect.clamp(pressed) - rect.min) / rect.size())
}
