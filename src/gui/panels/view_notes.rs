//! Says, in the status bar, each way in which the canvas differs from a render of the scene.

use egui::{Button, RichText, Ui};

use crate::{
    edit::Part,
    gui::{
        theme::{self, icon},
        workspace::{Aids, Workspace},
    },
    trace::Overlay,
};

/// Shows a button for each difference, which takes it away.
pub fn view_notes(workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().button_padding = egui::vec2(6.0, 0.0);
    let Workspace { options, tools, walker, document, .. } = workspace;
    // An error map takes the picture's place, and has a legend of its own.
    if !options.error_map {
        let Aids { work_light, lightmap_only, overlays, .. } = &mut options.aids;
        let help = "Unlit walls and art are kept visible (F2)";
        *work_light ^= *work_light && !*lightmap_only && note(ui, "Work light", help);
        let help = "The light is shown without the art (F3)";
        *lightmap_only ^= *lightmap_only && note(ui, "Lightmap alone", help);
        let help = "Walls, windows and curtains are tinted";
        overlays.retain(|&it| it != Overlay::Masks || !note(ui, "Masks overlay", help));
    }
    let hidden: Vec<_> = Part::ALL.into_iter().filter(|&it| tools.layer(it).hidden).collect();
    let layers = match hidden[..] {
        [part] => format!("{part:?} hidden"),
        _ => format!("{} layers hidden", hidden.len()),
    };
    if !hidden.is_empty() && note(ui, &layers, "The Level tab hides and shows layers") {
        hidden.into_iter().for_each(|part| tools.layer_mut(part).hidden = false);
    }
    tools.solo ^= tools.solo && note(ui, "Solo", "While lights are selected, only they shine (J)");
    let start = document.scene().player.as_ref().map(|player| player.at);
    let has_walked = walker.position().zip(start).is_some_and(|(now, start)| now != start);
    if has_walked && note(ui, "Player moved", "The player has left its start (comma goes back)") {
        walker.restart();
    }
    let help = "The Shimmer instrument is running a light along its path";
    if workspace.moved_light.is_some() && note(ui, "Light moved", help) {
        workspace.preferences.instruments = false;
    }
}

/// Shows one difference, and says whether it was clicked.
fn note(ui: &mut Ui, text: &str, help: &str) -> bool {
    let ink = |text| RichText::new(text).small().color(theme::ACCENT);
    let button = Button::new((ink(text), ink(icon::STOP).size(10.0)));
    let button = ui.add(button.fill(theme::ACCENT.gamma_multiply(0.12)));
    let help = format!("{help}.\nThis is only on the canvas. Click to turn it off.");
    button.accessible_name(format!("The canvas shows: {text}")).on_hover_text(help).clicked()
}
