//! What the pointer does on the canvas.

use egui::{
    CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Ui,
};

use super::panes::{cell_at, grips_wipe};
use crate::{
    edit::{Grip, Pointer, Preview, Site, ToolOption},
    geom::Point,
    gui::workspace::{Action, SlowEdit, ViewMode, Workspace},
    occluders::Masks,
};

/// Points at each side of the canvas in which a press resizes the panel there.
const PANEL_GRIP: f32 = 3.0;
/// Points of smooth scrolling that count as one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 50.0;
/// Notches for a pinch that doubles its width.
const NOTCHES_PER_PINCH: f32 = 3.0;

#[derive(Default)]
pub struct CanvasInput {
    drag: Option<ViewDrag>,
    modifiers: Modifiers,
    /// Scrolling that has not yet added up to a step of zoom.
    notches: f32,
}

/// A drag that changes the view, and not the scene.
enum ViewDrag {
    Pan(Pos2),
    /// The line between the two sides of a wipe.
    Wipe,
}

impl CanvasInput {
    /// Takes this frame's events. `covered` says that a press is meant for a menu or a dialog.
    pub fn take(&mut self, workspace: &mut Workspace, ui: &Ui, canvas: &Response, covered: bool) {
        self.modifiers = ui.input(|input| input.modifiers);
        let is_ours = |at: Pos2| {
            !covered
                && canvas.rect.shrink2(egui::vec2(PANEL_GRIP, 0.0)).contains(at)
                && ui.layer_id_at(at).is_none_or(|it| it == ui.layer_id())
        };
        // Events are read one by one, so that a stroke follows the pointer between frames too.
        for event in ui.input(|input| input.events.clone()) {
            match event {
                Event::PointerButton { pos, button, pressed, modifiers } => {
                    self.modifiers = modifiers;
                    let is_primary = button == PointerButton::Primary;
                    if pressed && is_ours(pos) && self.is_idle(workspace) {
                        let pans = !is_primary || ui.input(|it| it.key_down(Key::Space));
                        self.start_drag(workspace, canvas.rect, pos, pans);
                    } else if !pressed && (is_primary || !workspace.is_dragging()) {
                        self.end_drag(workspace);
                    }
                }
                Event::PointerMoved(position) => self.drag_to(workspace, canvas.rect, position),
                Event::MouseWheel { unit, delta, .. } => {
                    let per_notch =
                        if unit == MouseWheelUnit::Point { POINTS_PER_NOTCH } else { 1.0 };
                    self.scroll(workspace, canvas, (delta.y / per_notch).clamp(-1.0, 1.0));
                }
                Event::Zoom(factor) => {
                    self.scroll(workspace, canvas, (factor - 1.0) * NOTCHES_PER_PINCH)
                }
                _ => {}
            }
        }
    }

    /// Notes where the pointer is, sets its cursor, and gives what a press there would do.
    pub fn hover(&self, workspace: &mut Workspace, ui: &Ui, canvas: Rect, at: Pos2) -> Preview {
        workspace.hover = Some(scene_point(workspace, canvas, at));
        if matches!(self.drag, Some(ViewDrag::Wipe))
            || self.is_idle(workspace) && grips_wipe(workspace, canvas, at)
        {
            ui.set_cursor_icon(CursorIcon::ResizeHorizontal);
            return Preview::None;
        }
        // During a drag, only a brush goes on showing where it is.
        let has_preview = workspace.options.mode != ViewMode::Grid
            && (self.is_idle(workspace) || workspace.tool.options.contains(&ToolOption::Tip));
        let site = Site { scene: workspace.scene(), masks: &workspace.masks };
        let tool = has_preview.then_some(workspace.tool);
        let pointer = self.pointer(workspace, at);
        let preview = tool.map_or(Preview::None, |it| it.preview(site, &workspace.tools, pointer));
        ui.set_cursor_icon(self.cursor(workspace, ui, &preview));
        preview
    }

    /// Whether nothing is being dragged, and no slow edit is about to start.
    fn is_idle(&self, workspace: &Workspace) -> bool {
        self.drag.is_none() && !workspace.is_dragging() && workspace.actions.is_empty()
    }

    fn pointer(&self, Workspace { camera, .. }: &Workspace, position: Pos2) -> Pointer {
        let Modifiers { shift, alt, .. } = self.modifiers;
        Pointer { at: camera.to_scene(position), reach: camera.reach(), shift, alt }
    }

    fn scroll(&mut self, workspace: &mut Workspace, canvas: &Response, notches: f32) {
        let Some(position) = canvas.hover_pos() else { return };
        self.notches += notches;
        while self.notches.abs() >= 1.0 {
            let anchor = scene_point(workspace, canvas.rect, position);
            workspace.camera.step_zoom(self.notches > 0.0, Some(anchor));
            self.notches -= self.notches.signum();
        }
    }

    fn start_drag(&mut self, workspace: &mut Workspace, canvas: Rect, position: Pos2, pans: bool) {
        if pans {
            self.drag = Some(ViewDrag::Pan(position));
        } else if grips_wipe(workspace, canvas, position) {
            self.drag = Some(ViewDrag::Wipe);
        } else if workspace.options.mode != ViewMode::Grid {
            press(workspace, self.pointer(workspace, position));
            self.drag_to(workspace, canvas, position);
        } else if let Some((setup, _)) = cell_at(workspace, canvas, position) {
            workspace.switch_to(setup.strategy);
        }
    }

    fn drag_to(&mut self, workspace: &mut Workspace, canvas: Rect, position: Pos2) {
        let pointer = self.pointer(workspace, position);
        let Workspace { gesture, document, tools, masks, camera, options, .. } = workspace;
        match (&mut self.drag, gesture) {
            (Some(ViewDrag::Pan(last)), _) => {
                camera.pan(position - std::mem::replace(last, position))
            }
            (Some(ViewDrag::Wipe), _) => {
                options.wipe_split =
                    ((position.x - canvas.left()) / canvas.width()).clamp(0.02, 0.98)
            }
            (None, Some((gesture, _))) => {
                gesture.follow(document.edit(gesture.label), tools, masks, pointer)
            }
            (None, None) => {}
        }
    }

    fn end_drag(&mut self, workspace: &mut Workspace) {
        self.drag = None;
        if workspace.gesture.take().is_some() {
            workspace.tools.band = None;
            workspace.document.commit();
        }
    }

    fn cursor(&self, workspace: &Workspace, ui: &Ui, preview: &Preview) -> CursorIcon {
        let is_idle = self.is_idle(workspace);
        match preview {
            _ if matches!(self.drag, Some(ViewDrag::Pan(_))) => CursorIcon::Grabbing,
            _ if is_idle && ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            _ if workspace.tool.blocked_layer(&workspace.tools).is_some() => CursorIcon::NotAllowed,
            Preview::None if is_idle => CursorIcon::Default,
            Preview::Grip(Grip::Door(_)) => CursorIcon::PointingHand,
            Preview::Grip(_) | Preview::Move => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }
}

/// The point of the scene that is shown at `position`, in whichever cell of a grid that is.
fn scene_point(workspace: &Workspace, canvas: Rect, position: Pos2) -> Point {
    let shift = cell_at(workspace, canvas, position).map(|(_, cell)| cell.min - canvas.min);
    workspace.camera.to_scene(position - shift.unwrap_or_default())
}

/// Starts a gesture of the tool in hand, or has a slow one made in the background.
fn press(workspace: &mut Workspace, pointer: Pointer) {
    workspace.document.commit();
    workspace.update_masks();
    workspace.notice = None;
    let Workspace { tool, tools, document, masks, .. } = workspace;
    let (before, site) = (tools.clone(), Site { scene: document.scene(), masks });
    let Some(mut gesture) = tool.press(site, tools, pointer) else { return };
    let Some(title) = gesture.slow_title else {
        workspace.gesture = Some((gesture, before));
        return;
    };
    let (label, tick) = (gesture.label, workspace.timeline.tick);
    let edit: SlowEdit = Box::new(move |scene, tools| {
        let masks = Masks::at(scene, tick);
        gesture.follow(scene, tools, &masks, pointer);
    });
    workspace.request(Action::Edit { title, label, edit });
}
