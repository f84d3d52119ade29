//! The panels to the left and the right of the canvas.

use egui::{Panel, ScrollArea, Ui};

use super::{history, inspector, lab, level, light_list::LightList, sky::SkyPanel, toolbar};
use crate::gui::{
    theme, widgets,
    workspace::{Tab, Workspace},
};

#[derive(Default)]
pub struct SidePanels {
    light_list: LightList,
    sky: SkyPanel,
}

impl SidePanels {
    pub fn show(&mut self, workspace: &mut Workspace, ui: &mut Ui) {
        let side = |panel: Panel, width| {
            panel.size_range(252.0..=420.0).default_size(width).frame(theme::panel(12, 8))
        };
        let scrolling = |id| ScrollArea::vertical().id_salt(id).auto_shrink(false);
        let left = side(Panel::left("inspector"), workspace.preferences.panels[0]).show(ui, |ui| {
            toolbar::show(workspace, ui);
            scrolling("inspector").show(ui, |ui| inspector::show(workspace, ui));
        });
        let right = side(Panel::right("tabs"), workspace.preferences.panels[1]).show(ui, |ui| {
            let tabs = [
                (Tab::Lab, "Lab"),
                (Tab::Lights, "Lights"),
                (Tab::Level, "Level"),
                (Tab::Sky, "Sky"),
                (Tab::History, "History"),
            ];
            widgets::tabs(ui, &mut workspace.preferences.tab, &tabs);
            ui.add_space(6.0);
            match workspace.preferences.tab {
                Tab::Lab => _ = scrolling("lab").show(ui, |ui| lab::show(workspace, ui)),
                Tab::Lights => self.light_list.show(workspace, ui),
                Tab::Level => _ = scrolling("level").show(ui, |ui| level::show(workspace, ui)),
                Tab::Sky => _ = scrolling("sky").show(ui, |ui| self.sky.show(workspace, ui)),
                Tab::History => history::show(workspace, ui),
            }
        });
        workspace.preferences.panels = [left.response.rect.width(), right.response.rect.width()];
    }
}
