//! The switches of a comparison, and the cards that it lays on the canvas.

use egui::{Align2, Button, ComboBox, Context, Label, Rect, Ui, pos2, vec2};

use super::Layout;
use crate::{
    geom::Pixel,
    gui::{Editor, preferences::Instrument, theme::icon, widgets},
    report,
};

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

    pub(in crate::gui) fn comparison_cards(&mut self, ui: &mut Ui, canvas: Rect) {
        if self.comparison.layout == Layout::Wipe {
            self.wipe_titles(ui, canvas);
        }
        let corner = (Align2::RIGHT_BOTTOM, canvas.right_bottom() - vec2(6.0, 6.0));
        if self.comparison.errors {
            match self.spare_cell(canvas) {
                Some(cell) => self.legend_in_cell(ui, cell),
                None => widgets::card(ui, "legend", corner, canvas, |ui| self.whole_legend(ui)),
            }
        } else if self.comparison.worker.has_news() {
            widgets::chip(ui, "refining", corner, canvas, |ui| self.comparison.worker.progress(ui));
        }
    }

    fn wipe_titles(&mut self, context: &Context, canvas: Rect) {
        let top = pos2(self.comparison.line(canvas), canvas.top() + 8.0);
        let left = (Align2::RIGHT_TOP, top - vec2(8.0, 0.0));
        let right = (Align2::LEFT_TOP, top + vec2(8.0, 0.0));
        widgets::chip(context, "wipe left", left, canvas, |ui| {
            ui.add_sized([0.0, ui.spacing().interact_size.y + 1.0], Label::new(self.setup_title()));
        });
        widgets::chip(context, "wipe right", right, canvas, |ui| self.choose_other(ui));
    }

    fn choose_other(&mut self, ui: &mut Ui) {
        let Some(mut other) = self.other_setup() else { return };
        let list = ComboBox::from_id_salt("other")
            .selected_text(report::title_of(&other))
            .height(400.0)
            .show_ui(ui, |ui| {
                let chosen = self.setups().map(|it| {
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

    /// Looks closely at `pixel`, and explains it.
    pub(in crate::gui) fn jump_to(&mut self, pixel: Pixel) {
        if self.comparison.layout == Layout::Grid {
            self.comparison.layout = Layout::Single;
        }
        self.canvas.camera.look_closely_at(pixel.centre());
        self.kit.probe.pixel = Some(pixel);
        self.open_instrument(Instrument::Pixel);
    }
}
