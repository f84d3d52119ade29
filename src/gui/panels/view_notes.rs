//! Says, in the status bar, each way in which the canvas differs from a render of the scene.

use egui::{Button, RichText, Ui};

use crate::{
    edit::Part,
    gui::{
        theme::{self, icon},
        workspace::Workspace,
    },
    trace::Overlay,
};

/// One way in which the canvas differs from a render.
struct ViewNote {
    text: String,
    help: &'static str,
    /// Takes the difference away.
    clear: fn(&mut Workspace),
}

/// Shows a button for each difference, which takes it away.
pub fn view_notes(workspace: &mut Workspace, ui: &mut Ui) {
    ui.spacing_mut().button_padding = egui::vec2(6.0, 0.0);
    for ViewNote { text, help, clear } in notes(workspace) {
        let ink = |text| RichText::new(text).small().color(theme::ACCENT);
        let button = Button::new((ink(&*text), ink(icon::STOP).size(10.0)));
        let button = ui.add(button.fill(theme::ACCENT.gamma_multiply(0.12)));
        let button = button.accessible_name(format!("The canvas shows: {text}"));
        if button
            .on_hover_text(format!("{help}.\nThis is only on the canvas. Click to turn it off."))
            .clicked()
        {
            clear(workspace);
        }
    }
}

fn notes(workspace: &Workspace) -> Vec<ViewNote> {
    let (scene, aids, mut notes) = (workspace.scene(), &workspace.options.aids, Vec::new());
    let mut note = |applies: bool, text: &str, help, clear| {
        notes.extend(applies.then(|| ViewNote { text: text.into(), help, clear }));
    };
    // An error map takes the picture's place, and has a legend of its own.
    let is_picture = !workspace.options.error_map;
    note(
        is_picture && aids.work_light && !aids.lightmap_only,
        "Work light",
        "Unlit walls and art are kept visible (F2)",
        |it| it.options.aids.work_light = false,
    );
    note(
        is_picture && aids.lightmap_only,
        "Lightmap alone",
        "The light is shown without the art (F3)",
        |it| it.options.aids.lightmap_only = false,
    );
    note(
        is_picture && aids.overlays.contains(&Overlay::Masks),
        "Masks overlay",
        "Walls, windows and curtains are tinted",
        |it| _ = it.options.aids.overlays.remove(&Overlay::Masks),
    );
    let hidden: Vec<_> =
        Part::ALL.into_iter().filter(|&it| workspace.tools.layer(it).hidden).collect();
    let layers = match hidden[..] {
        [part] => format!("{part:?} hidden"),
        _ => format!("{} layers hidden", hidden.len()),
    };
    note(!hidden.is_empty(), &layers, "The Level tab hides and shows layers", |it| {
        Part::ALL.into_iter().for_each(|part| it.tools.layer_mut(part).hidden = false)
    });
    note(workspace.tools.solo, "Solo", "While lights are selected, only they shine (J)", |it| {
        it.tools.solo = false
    });
    let start = scene.player.as_ref().map(|player| player.at);
    note(
        workspace.walker.position().zip(start).is_some_and(|(now, start)| now != start),
        "Player moved",
        "The player has walked from its start (comma goes back)",
        |it| it.walker.restart(),
    );
    note(
        workspace.moved_light.is_some(),
        "Light moved",
        "The Shimmer instrument is running a light along its path",
        |it| it.preferences.instruments = false,
    );
    notes
}
