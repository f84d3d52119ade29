//! The card of a lesson, with the switch that repairs its fault.

use egui::{Panel, RichText, Sides, Ui};

use super::{
    Editor,
    theme::{self, icon},
    widgets,
};
use crate::examples::Lesson;

/// The lesson that the open scene came from.
#[derive(Clone, Copy)]
pub struct OpenLesson {
    pub lesson: &'static Lesson,
    pub shows_card: bool,
}

impl Editor {
    /// Shows the card above the canvas, where it covers neither the scene nor any control.
    pub(super) fn lesson_card(&mut self, ui: &mut Ui) {
        let Some(OpenLesson { lesson, shows_card: true }) = self.lesson else { return };
        Panel::top("lesson").resizable(false).frame(theme::panel(12, 8)).show(ui, |ui| {
            let mut repaired = lesson.is_repaired(self.document.scene());
            Sides::new().shrink_left().truncate().show(
                ui,
                |ui| ui.label(theme::title(lesson.example.name)),
                |ui| {
                    if widgets::icon_button(ui, icon::STOP, "Close the lesson").clicked() {
                        self.lesson = Some(OpenLesson { lesson, shows_card: false });
                    }
                    let label = RichText::new(lesson.repair).color(theme::ACCENT);
                    if ui.checkbox(&mut repaired, label).changed() {
                        self.act("switch the repair", |scene, _| lesson.set(scene, repaired));
                    }
                },
            );
            ui.label(RichText::new(&self.document.scene().note).small());
        });
    }

    /// Whether the scene is the lesson's own, so that leaving loses nothing. The repair, the
    /// strategy and its settings are there to be tried, and do not count as changes.
    pub(super) fn is_only_a_lesson(&self) -> bool {
        let scene = self.document.scene();
        self.lesson.filter(|_| self.document.path().is_none()).is_some_and(|it| {
            let mut own = it.lesson.example.scene();
            it.lesson.set(&mut own, it.lesson.is_repaired(scene));
            own.without_strategy() == scene.without_strategy()
        })
    }
}
