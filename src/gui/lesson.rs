//! The card of a lesson, with the switch that repairs its fault.

use egui::{Align2, Context, Rect, RichText, Sides, vec2};

use super::{
    Editor,
    theme::{self, icon},
    widgets,
};

impl Editor {
    pub(super) fn lesson_card(&mut self, context: &Context, canvas: Rect) {
        let Some(lesson) = self.lesson else { return };
        let corner = (Align2::CENTER_TOP, canvas.center_top() + vec2(0.0, 8.0));
        widgets::card(context, "lesson", corner, canvas, |ui| {
            ui.set_width((canvas.width() - 60.0).min(620.0));
            let mut repaired = lesson.is_repaired(self.document.scene());
            let title = theme::title(lesson.example.name);
            Sides::new().show(
                ui,
                |ui| ui.label(title),
                |ui| {
                    self.lesson.take_if(|_| {
                        widgets::icon_button(ui, icon::STOP, "Close the lesson").clicked()
                    });
                    if ui
                        .checkbox(&mut repaired, RichText::new(lesson.repair).color(theme::ACCENT))
                        .changed()
                    {
                        self.act("switch the repair", |scene, _| lesson.set(scene, repaired));
                    }
                },
            );
            ui.label(RichText::new(&self.document.scene().note).small());
        });
    }

    /// Whether the scene is the lesson's own, repaired or not, so that leaving loses nothing.
    pub(super) fn is_only_a_lesson(&self) -> bool {
        self.lesson.is_some_and(|lesson| {
            let mut own = lesson.example.scene();
            lesson.set(&mut own, lesson.is_repaired(self.document.scene()));
            self.document.path().is_none() && own == *self.document.scene()
        })
    }
}
