//! The switches of a comparison, and the cards that it lays on the canvas.

use egui::{
    Align2, Button, ComboBox, Context, Label, Mesh, Rect, RichText, Sense, Sides, Ui, pos2, vec2,
};

use super::Layout;
use crate::{
    analysis::Errors,
    geom::Pixel,
    gui::{
        Editor,
        theme::{self, icon},
        widgets,
    },
    report::{self, LEGEND_MARKS, figure},
};

const LEGEND_WIDTH: f32 = 238.0;

impl Editor {
    /// From the right, at the end of the menu bar.
    pub(in crate::gui) fn view_switches(&mut self, ui: &mut Ui) {
        let comparison = &mut self.comparison;
        ui.spacing_mut().item_spacing.x = 2.0;
        let help = "The difference from the reference, in place of the picture (F8)";
        comparison.errors ^= ui
            .add(Button::selectable(comparison.errors, (icon::ERROR, "Error")))
            .accessible_name("Error map")
            .on_hover_text(help)
            .clicked();
        ui.separator();
        for (layout, icon, name, help) in [
            (
                Layout::Grid,
                icon::GRID,
                "All",
                "Every strategy side by side; click one to choose it (F7)",
            ),
            (
                Layout::Wipe,
                icon::WIPE,
                "Wipe",
                "Two strategies or settings, with a line to drag between them (F6)",
            ),
            (Layout::Single, icon::SINGLE, "One", "The scene's strategy alone"),
        ] {
            let button = ui.add(Button::selectable(comparison.layout == layout, (icon, name)));
            if button.accessible_name(format!("{name} view")).on_hover_text(help).clicked() {
                comparison.layout = layout;
            }
        }
    }

    pub(in crate::gui) fn comparison_cards(&mut self, context: &Context, canvas: Rect) {
        if self.comparison.layout == Layout::Wipe {
            let top = pos2(self.comparison.line(canvas), canvas.top() + 8.0);
            let title = self.setup().as_ref().map(report::title_of).unwrap_or_default();
            widgets::chip(
                context,
                "wipe left",
                (Align2::RIGHT_TOP, top - vec2(8.0, 0.0)),
                canvas,
                |ui| _ = ui.add_sized([0.0, ui.spacing().interact_size.y + 1.0], Label::new(title)),
            );
            widgets::chip(
                context,
                "wipe right",
                (Align2::LEFT_TOP, top + vec2(8.0, 0.0)),
                canvas,
                |ui| self.choose_other(ui),
            );
        }
        let corner = (Align2::RIGHT_BOTTOM, canvas.right_bottom() - vec2(6.0, 6.0));
        if self.comparison.errors {
            widgets::card(context, "legend", corner, canvas, |ui| self.legend(ui));
        } else if self.comparison.worker.has_news() {
            widgets::chip(context, "refining", corner, canvas, |ui| {
                self.comparison.worker.progress(ui)
            });
        }
    }

    fn choose_other(&mut self, ui: &mut Ui) {
        let (Some(mut other), setups) = (self.other_setup(), self.setups().collect::<Vec<_>>())
        else {
            return;
        };
        let list = ComboBox::from_id_salt("other")
            .selected_text(report::title_of(&other))
            .height(400.0)
            .show_ui(ui, |ui| {
                let chosen = setups.into_iter().map(|it| {
                    ui.selectable_value(&mut other, it.clone(), report::title_of(&it)).clicked()
                });
                chosen.fold(false, |any, it| any | it)
            });
        list.response.accessible_name("Right side").on_hover_text("What the right side shows");
        if list.inner == Some(true) {
            self.comparison.other = Some(other);
        }
        if widgets::icon_button(ui, icon::PIN, "Keep the left side's settings on the right")
            .clicked()
        {
            self.comparison.other = self.setup();
        }
    }

    fn legend(&mut self, ui: &mut Ui) {
        ui.set_width(LEGEND_WIDTH);
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = 16.0;
        let small = |text: String| RichText::new(text).small();
        Sides::new().show(
            ui,
            |ui| widgets::remark(ui, "Too dark"),
            |ui| widgets::remark(ui, "Too bright"),
        );
        ramp(ui);
        let errors = self.setup().and_then(|it| self.comparison.view_of(&it)?.0.errors);
        let Errors { rmse, worst, worst_at, .. } = errors.unwrap_or_default();
        let (_, jump) = Sides::new().height(20.0).show(
            ui,
            |ui| {
                ui.add_visible(
                    errors.is_some(),
                    Label::new(small(format!("RMSE {}", figure(rmse)))),
                )
            },
            |ui| {
                ui.add_visible(
                    worst_at.is_some(),
                    Button::new((small(format!("Worst {}", figure(worst))), icon::AFTER)),
                )
            },
        );
        let jump = jump
            .accessible_name("Show the worst pixel")
            .on_hover_text("Go to the worst pixel in view, and explain it");
        if let Some(pixel) = worst_at.filter(|_| jump.clicked()) {
            self.jump_to(pixel);
        }
        ui.horizontal(|ui| {
            ui.set_min_height(20.0);
            let worker = &mut self.comparison.worker;
            match worker.answer().and_then(|it| it.truth.as_ref()).filter(|_| !worker.has_news()) {
                Some(truth) => widgets::remark(
                    ui,
                    &format!("Against the reference at {} samples", truth.plan().samples),
                ),
                None => worker.progress(ui),
            }
        });
    }

    /// Looks closely at `pixel`, and explains it.
    pub(in crate::gui) fn jump_to(&mut self, pixel: Pixel) {
        self.comparison.layout = if self.comparison.layout == Layout::Grid {
            Layout::Single
        } else {
            self.comparison.layout
        };
        self.canvas.camera.look_closely_at(pixel.centre());
        self.kit.probe.pixel = Some(pixel);
        self.open_instrument(crate::gui::preferences::Instrument::Pixel);
    }
}

/// The colours of errors, over the differences that they stand for.
fn ramp(ui: &mut Ui) {
    let (area, _) = ui.allocate_exact_size(vec2(LEGEND_WIDTH, 25.0), Sense::hover());
    let mut mesh = Mesh::default();
    for place in [0.0, 0.25, 0.5, 0.75, 1.0] {
        let (x, color) =
            (area.left() + place * LEGEND_WIDTH, theme::opaque(report::legend_color(place)));
        widgets::gradient_stop(&mut mesh, x, (area.top()..=area.top() + 9.0).into(), color);
    }
    ui.painter().add(mesh);
    for mark in LEGEND_MARKS.into_iter().filter(|it| it.abs() != 0.04) {
        let at = pos2(area.left() + report::legend_place(mark) * LEGEND_WIDTH, area.bottom());
        let align = match mark {
            ..=-1.0 => Align2::LEFT_BOTTOM,
            1.0.. => Align2::RIGHT_BOTTOM,
            _ => Align2::CENTER_BOTTOM,
        };
        ui.painter().text(
            at,
            align,
            mark.to_string(),
            egui::FontId::proportional(10.5),
            theme::FAINT,
        );
    }
}
