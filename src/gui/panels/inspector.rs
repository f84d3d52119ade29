//! The properties of what is selected, or else of the player.
//!
//! Each part edits a copy, and hands it to the document if it came out different.

use egui::Ui;

use super::{check_form::check_form, title::selection_title, toolbar};
use crate::{
    edit::{Marquee, Part, Preset, Selection, actions, cut_doorway, door_handle},
    gui::{
        commands::{command_button, list},
        theme::{self, icon},
        widgets::{self, Numbers, Scale, row},
        workspace::Workspace,
    },
    scene::{Blocker, Cone, Door, Falloff, Id, Light, Player, Route, Shape, Slide, limits},
};

/// Shows what is selected, or else the player.
pub fn show(workspace: &mut Workspace, ui: &mut Ui) {
    let scene = workspace.scene();
    let light = workspace.tools.lights(scene).next().map(|(id, light)| (id, light.clone()));
    match workspace.tools.selection {
        _ if let Some((id, light)) = light => {
            _ = ui.push_id(id, |ui| lights_form(workspace, ui, &light))
        }
        Selection::Shape(id, _) if let Some(shape) = scene.shapes.get(id).cloned() => {
            ui.push_id(id, |ui| shape_form(workspace, ui, id, &shape));
        }
        Selection::Blocker(id) if let Some(blocker) = scene.blockers.get(id).cloned() => {
            ui.push_id(id, |ui| blocker_form(workspace, ui, id, &blocker));
        }
        Selection::Check(id) if let Some(check) = scene.checks.get(id).cloned() => {
            ui.push_id(id, |ui| check_form(workspace, ui, id, &check));
        }
        Selection::Cells(Marquee { grid, area, .. }) => {
            let size = format!("{} × {} {grid:?}", area.width(), area.height());
            let turns = [
                (icon::ROTATE, &list::ROTATE),
                (icon::FLIP_DOWN, &list::FLIP_DOWN),
                (icon::FLIP_ACROSS, &list::FLIP_ACROSS),
            ];
            selection_title(workspace, ui, &size.to_lowercase(), &turns);
        }
        _ => _ = ui.push_id("player", |ui| player_form(workspace, ui)),
    }
}

/// Shows the first selected light, and gives them all whatever is changed.
fn lights_form(workspace: &mut Workspace, ui: &mut Ui, old: &Light) {
    let title = match workspace.tools.lights(workspace.scene()).count() {
        1 => "Light".into(),
        count => format!("{count} lights"),
    };
    let eye = if old.muted { icon::HIDDEN } else { icon::SHOWN };
    selection_title(workspace, ui, &title, &[(icon::SOLO, &list::SOLO), (eye, &list::MUTE)]);
    if workspace.tools.only_light(workspace.scene()).is_none() {
        widgets::remark(ui, "The first is shown. A change goes to all.");
    }
    if !workspace.tools.can_edit(Part::Lights) {
        ui.disable();
    }
    let mut light = old.clone();
    row(ui, "Name", "A label for people").text(&mut light.name);
    let position = [&mut light.at.x, &mut light.at.y];
    row(ui, "Position", "The centre, x and y, in pixels")
        .pair(position, Scale::new(limits::COORDINATE, ""));
    light_rows(ui, &mut light);
    row(ui, "Flicker", "The share by which the radius wavers while the time runs")
        .number(&mut light.flicker, Scale::new(limits::FLICKER, "").usually(0.0..=0.3));
    ui.checkbox(&mut light.night_only, "Only at night")
        .on_hover_text("Burns from sunset to sunrise. Without a sky it is always night");
    cone_rows(ui, &mut light.cone);
    route_rows(ui, &mut light.route);
    if workspace.is_buried(old) {
        widgets::warning(ui, theme::BAD, "Buried in a solid: it gives no light.");
    }
    if light != *old {
        actions::edit_lights(workspace.document.edit("edit lights"), &workspace.tools, old, &light);
    }
}

fn shape_form(workspace: &mut Workspace, ui: &mut Ui, id: Id, old: &Shape) {
    selection_title(workspace, ui, if old.door.is_some() { "Door" } else { "Shape" }, &[]);
    if !workspace.tools.can_edit(Part::Shapes) {
        ui.disable();
    }
    let mut shape = old.clone();
    row(ui, "Name", "A label for people").text(&mut shape.name);
    row(ui, "Material", toolbar::MATERIAL_HELP).choice(&mut shape.material, toolbar::materials());
    row(ui, "Thickness", "The width of the line, in pixels")
        .number(&mut shape.width, Scale::new(limits::SHAPE_WIDTH, "px").usually(0.0..=32.0));
    let doors = [(None, "No"), (Some(Door::Shut), "Shut"), (Some(Door::Open), "Open")];
    row(ui, "Door", "An open door blocks nothing").segments(&mut shape.door, &doors);
    ui.horizontal(|ui| {
        ui.checkbox(&mut shape.closed, "Closed")
            .on_hover_text("Joins the last corner to the first");
        ui.checkbox(&mut shape.filled, "Filled").on_hover_text("Covers the inside too");
    });
    workspace.store("edit a shape", old, shape, |scene| scene.shapes.get_mut(id));
    blocked_door_warning(workspace, ui, id, old);
}

/// Warns of a wall under an open door, which is left there if the door was moved or imported.
fn blocked_door_warning(workspace: &mut Workspace, ui: &mut Ui, id: Id, door: &Shape) {
    let is_open = door.door == Some(Door::Open) && door.points.len() == 2;
    let middle = door_handle(door).filter(|_| is_open);
    if middle.and_then(|it| workspace.masks.material(it.pixel())).is_none() {
        return;
    }
    widgets::warning(ui, theme::ACCENT, "Open, but a solid blocks it.");
    if ui.button("Cut the opening").clicked() {
        let mut is_cut = false;
        workspace.act("cut a doorway", |scene, tools| is_cut = cut_doorway(scene, tools, id));
        let why_not =
            "Nothing was cut: the solid is too thick, is locked, or is no wall along the door.";
        workspace.notice = (!is_cut).then(|| why_not.into());
    }
}

fn blocker_form(workspace: &mut Workspace, ui: &mut Ui, id: Id, old: &Blocker) {
    selection_title(workspace, ui, "Blocker", &[]);
    if !workspace.tools.can_edit(Part::Blockers) {
        ui.disable();
    }
    let mut blocker = old.clone();
    row(ui, "Name", "A label for people").text(&mut blocker.name);
    row(ui, "Start", "The middle at tick 0, x and y, in pixels")
        .pair([&mut blocker.at.x, &mut blocker.at.y], Scale::new(limits::COORDINATE, ""));
    row(ui, "Tiles", "The width and the height, in tiles")
        .pair([&mut blocker.size.0, &mut blocker.size.1], Scale::new(limits::BLOCKER_SIDE, ""));
    row(ui, "Material", toolbar::MATERIAL_HELP).choice(&mut blocker.material, toolbar::materials());
    route_rows(ui, &mut blocker.route);
    workspace.store("edit a blocker", old, blocker, |scene| scene.blockers.get_mut(id));
}

fn player_form(workspace: &mut Workspace, ui: &mut Ui) {
    let Some(old) = workspace.scene().player.clone() else {
        widgets::section(ui, "Player", |_| {});
        return widgets::remark(ui, "None yet. Press P, and click to place one.");
    };
    let mut removed = false;
    widgets::section(ui, "Player", |ui| {
        ui.spacing_mut().item_spacing.x = 0.0;
        removed = widgets::icon_button(ui, icon::TRASH, "Remove the player").clicked();
        command_button(workspace, ui, icon::RESTART, &list::RESTART);
        command_button(workspace, ui, icon::STEP, &list::STEP);
        let pause = if workspace.walker.paused { icon::PLAY } else { icon::PAUSE };
        command_button(workspace, ui, pause, &list::PAUSE);
    });
    let mut player = old.clone();
    body_rows(ui, &mut player);
    row(ui, "Reveal", "Walls within this many pixels glow, with no tracing")
        .number(&mut player.reveal, Scale::new(limits::RADIUS, "px").usually(0.0..=128.0));
    let torch = || Light { name: String::new(), at: Light::nowhere(), ..Preset::TORCH.light() };
    widgets::optional(ui, "Torch", "A light that the player carries", &mut player.torch, torch);
    if let Some(torch) = &mut player.torch {
        light_rows(ui, torch);
    }
    if removed || player != old {
        workspace.document.edit("edit the player").player = (!removed).then_some(player);
    }
}

/// What a lamp and the torch both have.
fn light_rows(ui: &mut Ui, light: &mut Light) {
    let Light {
        radius,
        color,
        intensity,
        source_radius,
        falloff,
        name: _,
        at: _,
        cone: _,
        flicker: _,
        seed: _,
        route: _,
        night_only: _,
        muted: _,
        note: _,
    } = light;
    row(ui, "Colour", "The light's colour, in sRGB").color(color);
    row(ui, "Intensity", "Multiplies the colour, in linear light")
        .number(intensity, Scale::new(limits::INTENSITY, "×").usually(0.0..=10.0));
    row(ui, "Radius", "How far the light reaches, in pixels")
        .number(radius, Scale::new(limits::RADIUS, "px").usually(8.0..=1024.0));
    row(ui, "Source", "The radius of the disc that shines, in pixels. Larger gives softer shadows")
        .number(source_radius, Scale::new(limits::RADIUS, "px").usually(0.0..=24.0));
    let falloffs = Falloff::ALL.into_iter().zip(["Smooth", "Linear", "Flat", "Inverse square"]);
    row(ui, "Falloff", "How the light fades with distance").choice(falloff, falloffs);
}

fn cone_rows(ui: &mut Ui, cone: &mut Option<Cone>) {
    widgets::optional(ui, "Cone", "Lights some directions only", cone, || Cone {
        facing: 0.0,
        width: 70.0,
        feather: 12.0,
    });
    if let Some(Cone { facing, width, feather }) = cone {
        row(ui, "Facing", "In degrees: 0 is east and 90 is south")
            .number(facing, Scale::new(limits::FACING, "°").usually(0.0..=360.0));
        row(ui, "Width", "The angle from edge to edge, in degrees")
            .number(width, Scale::new(limits::CONE_ANGLE, "°"));
        row(ui, "Feather", "The angle inside each edge over which the light fades, in degrees")
            .number(feather, Scale::new(limits::CONE_ANGLE, "°").usually(0.0..=60.0));
    }
}

fn route_rows(ui: &mut Ui, route: &mut Option<Route>) {
    widgets::section(ui, "Route", |ui| {
        _ = route.take_if(|_| widgets::icon_button(ui, icon::TRASH, "Remove the route").clicked())
    });
    let Some(Route { speed, closed, wait, .. }) = route else {
        return widgets::remark(ui, "None. Press H, and click where it should go.");
    };
    row(ui, "Speed", "In pixels a second")
        .number(speed, Scale::new(limits::SPEED, "px/s").usually(0.0..=200.0));
    row(ui, "Wait", "Seconds of rest at the last point, and again at the start")
        .number(wait, Scale::new(limits::SECONDS, "s").usually(0.0..=10.0));
    row(ui, "Path", "Goes back the way it came, or straight on to the start")
        .segments(closed, &[(false, "Retrace"), (true, "Loop")]);
}

fn body_rows(ui: &mut Ui, player: &mut Player) {
    let (mut width, mut height) = player.size;
    row(ui, "Body", "The width and height of the ellipse, in pixels. Both are odd")
        .pair([&mut width, &mut height], Scale::new(limits::BODY_SIDE, "").only(Numbers::Odd));
    // A drag passes through even numbers, and goes on the way that it was going.
    let odd = |new: u32, old: u32| if new < old { (new - 1) | 1 } else { new | 1 };
    player.size = (odd(width, player.size.0), odd(height, player.size.1));
    row(ui, "Tolerance", "How many solid pixels the body may overlap")
        .number(&mut player.tolerance, Scale::new(0..=u32::MAX, "px").usually(0..=20));
    let look_ahead =
        if let Slide::LookAhead(_) = player.slide { player.slide } else { Slide::default() };
    let rules = [(Slide::Stop, "Stop"), (Slide::SideStep, "Side-step"), (look_ahead, "Look ahead")];
    row(ui, "Slide", "What the body does when a step is blocked").choice(&mut player.slide, rules);
    if let Slide::LookAhead(reach) = &mut player.slide {
        row(ui, "Reach", "How far it looks to each side for an opening, in pixels")
            .number(reach, Scale::new(limits::LOOK_AHEAD, "px").usually(1..=16));
    }
}
