//! Says, in the status bar, each way in which the canvas differs from a render of the scene.

use egui::{Button, RichText, Ui};

use super::{
    Editor,
    theme::{self, icon},
};
use crate::{edit::Part, trace::Overlay};

/// One way in which the canvas differs from a render.
struct Note {
    text: String,
    help: &'static str,
    /// Takes the difference away.
    clear: fn(&mut Editor),
}

impl Editor {
    /// Shows a button for each difference, which takes it away.
    pub(super) fn view_notes(&mut self, ui: &mut Ui) {
        ui.spacing_mut().button_padding = egui::vec2(6.0, 0.0);
        for Note { text, help, clear } in self.notes() {
            let ink = |text| RichText::new(text).small().color(theme::ACCENT);
            let button = Button::new((ink(&*text), ink(icon::STOP).size(10.0)));
            let button = ui.add(button.fill(theme::ACCENT.gamma_multiply(0.12)));
            let button = button.accessible_name(format!("The canvas shows: {text}"));
            if button
                .on_hover_text(format!(
                    "{help}.\nThis is only on the canvas. Click to turn it off."
                ))
                .clicked()
            {
                clear(self);
            }
        }
    }

    fn notes(&self) -> Vec<Note> {
        let (scene, aids, mut notes) = (self.document.scene(), &self.aids, Vec::new());
        let mut note = |applies: bool, text: &str, help, clear| {
            notes.extend(applies.then(|| Note { text: text.into(), help, clear }));
        };
        // An error map takes the picture's place, and has a legend of its own.
        let is_picture = !self.comparison.errors;
        note(
            is_picture && aids.work_light && !aids.lightmap_only,
            "Work light",
            "Unlit walls and art are kept visible (F2)",
            |it| it.aids.work_light = false,
        );
        note(
            is_picture && aids.lightmap_only,
            "Lightmap alone",
            "The light is shown without the art (F3)",
            |it| it.aids.lightmap_only = false,
        );
        note(
            is_picture && aids.overlays.contains(&Overlay::Masks),
            "Masks overlay",
            "Walls, windows and curtains are tinted",
            |it| _ = it.aids.overlays.remove(&Overlay::Masks),
        );
        let hidden: Vec<_> =
            Part::ALL.into_iter().filter(|&it| self.kit.layer(it).hidden).collect();
        let layers = match hidden[..] {
            [part] => format!("{part:?} hidden"),
            _ => format!("{} layers hidden", hidden.len()),
        };
        note(!hidden.is_empty(), &layers, "The Level tab hides and shows layers", |it| {
            Part::ALL.into_iter().for_each(|part| it.kit.layer_mut(part).hidden = false)
        });
        note(self.kit.solo, "Solo", "While lights are selected, only they shine (J)", |it| {
            it.kit.solo = false
        });
        let start = scene.player.as_ref().map(|player| player.at);
        note(
            self.walker.position().zip(start).is_some_and(|(now, start)| now != start),
            "Player moved",
            "The player has walked from its start (comma goes back)",
            |it| it.walker.restart(),
        );
        note(
            self.runner().is_some(),
            "Light moved",
            "The Shimmer instrument is running a light along its path",
            |it| it.preferences.instruments = false,
        );
        notes
    }
}
