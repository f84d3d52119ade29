//! Takes keys for commands, tools and strategies, and lists them all on a sheet.

use egui::{Event, Grid, Key, KeyboardShortcut, Modifiers, Ui};

use super::{
    command::{Command, shortcut_text},
    list::{MENUS, OTHER_KEYS},
};
use crate::{
    edit::{Selection, TOOLS},
    gui::{theme, workspace::Workspace},
};

/// Backs out of one thing: a drag or typing, else a shape being drawn, else the selection. Says
/// whether that took back an undo step in the making.
pub fn escape(workspace: &mut Workspace, popup_was_open: bool) -> bool {
    let is_mid_step = workspace.is_dragging() || workspace.document.is_mid_step();
    if is_mid_step {
        if let Some((_, before)) = workspace.gesture.take() {
            workspace.tools = before;
        }
        workspace.document.cancel();
    } else if let Some(id) = workspace.tools.drawing.take_if(|_| !popup_was_open) {
        if workspace.scene().shapes.get(id).is_some_and(|shape| shape.points.len() == 1) {
            workspace.act("drop a shape", |scene, _| _ = scene.shapes.remove(id));
        }
    } else if !popup_was_open {
        workspace.tools.selection = Selection::None;
    }
    is_mid_step
}

/// Runs what a key stands for, and says whether it stands for anything. While a field has the
/// keyboard, `keys_are_free` is off, and only the File menu's keys work.
pub fn take_key(
    workspace: &mut Workspace,

    modifiers: Modifiers,
    key: Key,
    keys_are_free: bool,
) -> bool {
    let menus = &MENUS[..if keys_are_free { MENUS.len() } else { 1 }];
    let listed = menus.iter().flat_map(|(_, groups)| groups.iter().copied().flatten());
    let fits =
        |it: KeyboardShortcut| it.logical_key == key && modifiers.matches_logically(it.modifiers);
    let matches = |command: &&Command| command.shortcut.is_some_and(fits);
    // egui lets Ctrl+Z match with Shift held, so a shortcut that names Shift wins.
    let commands = listed.chain(OTHER_KEYS.iter().filter(|_| keys_are_free)).filter(matches);
    let is_plain = keys_are_free && modifiers.matches_logically(Modifiers::NONE);
    let is_typed = |symbol: String| is_plain && Key::from_name(&symbol) == Some(key);
    let numbered = (1..=9)
        .zip(workspace.host.strategies.iter())
        .find(|(digit, _)| is_typed(digit.to_string()));
    if let Some(command) = commands.max_by_key(|it| it.shortcut.map(|it| it.modifiers.shift)) {
        command.run(workspace);
    } else if let Some(tool) = TOOLS.into_iter().find(|tool| is_typed(tool.key.into())) {
        workspace.pick_tool(tool);
    } else if let Some((_, strategy)) = numbered {
        workspace.switch_to(strategy);
    } else {
        return is_typed("Enter".into()) && workspace.tools.drawing.take().is_some();
    }
    true
}

/// The key that `event` presses. egui turns the clipboard's keys into events of their own.
pub fn key_press(event: &Event) -> Option<(Modifiers, Key)> {
    match *event {
        Event::Key { key, pressed: true, modifiers, .. } => Some((modifiers, key)),
        Event::Cut => Some((Modifiers::COMMAND, Key::X)),
        Event::Copy => Some((Modifiers::COMMAND, Key::C)),
        Event::Paste(_) => Some((Modifiers::COMMAND, Key::V)),
        _ => None,
    }
}

/// Every key, in four columns.
pub fn sheet(ui: &mut Ui) {
    let line =
        |it: &Command| Some((it.name.trim_end_matches('…'), shortcut_text(ui, &it.shortcut?)));
    let of_menus = |titles: &[&str]| -> Vec<(&str, String)> {
        let menus = MENUS.iter().filter(|(title, _)| titles.contains(title));
        menus.flat_map(|(_, groups)| groups.iter().copied().flatten()).filter_map(line).collect()
    };
    let others = [
        ("Walk", "Arrows, WASD"),
        ("Run", "Shift"),
        ("Switch strategy", "1 to 9"),
        ("Cancel", "Escape"),
        ("Pan", "Right drag"),
        ("Do not snap", "Alt"),
    ];
    let others = others.map(|(name, keys)| (name, keys.into())).into();
    let columns = [
        ("Tools", TOOLS.iter().map(|tool| (tool.name, tool.key.into())).collect()),
        ("Editing", of_menus(&["Edit"])),
        ("Files and view", of_menus(&["File", "View"])),
        ("Playing and more", [of_menus(&["Play", "Scene"]), others].concat()),
    ];
    ui.horizontal_top(|ui| {
        (ui.spacing_mut().item_spacing.x, ui.spacing_mut().interact_size.y) = (30.0, 16.0);
        for (title, rows) in columns {
            ui.vertical(|ui| {
                ui.label(theme::title(title));
                Grid::new(title).spacing([12.0, 3.0]).min_col_width(10.0).show(ui, |ui| {
                    for (name, keys) in rows {
                        ui.label(name);
                        ui.colored_label(theme::ACCENT, keys);
                        ui.end_row();
                    }
                });
            });
        }
    });
}
