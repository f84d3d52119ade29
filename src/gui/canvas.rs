//! The middle of the window: the frame, and what the pointer does on it.

use egui::{
    CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Rect, Response, Sense,
    Ui,
};

use super::{Editor, camera::Camera, chore::Chore, comparison::Layout, gizmos::Gizmos};
use crate::{
    edit::{Gesture, Grip, Pointer, Preview, Site, ToolOption, ToolState},
    geom::Point,
    occluders::Masks,
};

/// Points of the screen within which the pointer grips a handle.
const GRIP_REACH: f32 = 9.0;
/// Points at each side of the canvas in which a press resizes the panel there.
const PANEL_GRIP: f32 = 3.0;
/// Points of smooth scrolling that count as one notch of a wheel.
const POINTS_PER_NOTCH: f32 = 50.0;
/// Notches for a pinch that doubles its width.
const NOTCHES_PER_PINCH: f32 = 3.0;

#[derive(Default)]
pub struct Canvas {
    pub camera: Camera,
    /// The whole canvas. In a grid, the camera has only the first cell.
    area: Option<Rect>,
    drag: Option<Drag>,
    modifiers: Modifiers,
    /// Scrolling that has not yet added up to a step of zoom.
    notches: f32,
    /// Where the pointer is, if it is over the canvas.
    pub hover: Option<Point>,
}

enum Drag {
    Pan(Pos2),
    /// The line between the two sides of a wipe.
    Wipe,
    /// With the kit as it was before, for Escape.
    Tool(Gesture, Box<ToolState>),
}

impl Canvas {
    /// Whether a tool is in the middle of a gesture.
    pub fn is_busy(&self) -> bool {
        matches!(self.drag, Some(Drag::Tool(..)))
    }

    /// Ends any gesture, and takes back what it did to `kit`.
    pub fn cancel(&mut self, kit: &mut ToolState) {
        if let Some(Drag::Tool(_, before)) = self.drag.take() {
            *kit = *before;
        }
    }

    fn pointer(&self, position: Pos2) -> Pointer {
        let Modifiers { shift, alt, .. } = self.modifiers;
        Pointer { at: self.camera.to_scene(position), reach: self.reach(), shift, alt }
    }

    /// How near the pointer must be to grip a handle, in pixels of the scene.
    pub fn reach(&self) -> f64 {
        (GRIP_REACH / self.camera.scale()).into()
    }

    fn scroll(&mut self, notches: f32, anchor: Pos2) {
        self.notches += notches;
        while self.notches.abs() >= 1.0 {
            self.camera.step_zoom(self.notches > 0.0, Some(self.camera.to_scene(anchor)));
            self.notches -= self.notches.signum();
        }
    }
}

impl Editor {
    /// `covered` says that a menu or dialog was open, so a press is meant to close that.
    pub(super) fn canvas(&mut self, ui: &mut Ui, covered: bool) {
        let (response, painter) =
            ui.allocate_painter(ui.available_size(), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| egui::WidgetInfo::labeled(egui::Role::Canvas, true, "Canvas"));
        let bounds = self.document.scene().bounds();
        let viewport = self.viewport(response.rect);
        self.canvas.area = Some(response.rect);
        if self.comparison.layout == Layout::Grid {
            self.canvas.camera.release();
        }
        self.canvas.camera.update(viewport, ui.pixels_per_point(), bounds);
        self.canvas.modifiers = ui.input(|input| input.modifiers);
        // Events are read one by one, so that a stroke follows the pointer between frames too.
        for event in ui.input(|input| input.events.clone()) {
            self.take_event(ui, &response, covered, &event);
        }
        self.canvas.camera.update(viewport, ui.pixels_per_point(), bounds);
        self.update_masks();
        self.walker.follow(self.document.scene());

        let (camera, is_grid) = (self.canvas.camera, self.comparison.layout == Layout::Grid);
        self.paint_panes(&painter, response.rect, camera);
        let hover = response.hover_pos().filter(|_| !covered);
        self.canvas.hover = hover.map(|it| camera.to_scene(self.in_viewport(it)));
        let on_wipe = matches!(self.canvas.drag, Some(Drag::Wipe))
            || self.canvas.drag.is_none()
                && hover.is_some_and(|it| self.comparison.grips(response.rect, it));
        let pointer = hover.filter(|_| !is_grid && !on_wipe).map(|it| self.canvas.pointer(it));
        let preview = pointer.map_or(Preview::None, |it| self.preview(it));
        if hover.is_some() {
            let cursor =
                if on_wipe { CursorIcon::ResizeHorizontal } else { self.cursor(ui, &preview) };
            ui.set_cursor_icon(cursor);
        }
        if !is_grid {
            Gizmos { editor: self, painter: &painter, camera }.draw(&preview);
        }
        self.paint_wipe_line(&painter, response.rect);
        self.walker.card(ui, response.rect, self.document.scene());
        self.comparison_cards(ui, response.rect);
        // A comparison has its own titles where this card goes.
        if self.comparison.layout == Layout::Single {
            self.relight_card(ui, response.rect);
        }
    }

    /// During a drag, only a brush goes on showing where it is.
    fn preview(&self, pointer: Pointer) -> Preview {
        if self.canvas.drag.is_some() && !self.tool.options.contains(&ToolOption::Tip) {
            return Preview::None;
        }
        let site = Site { scene: self.document.scene(), masks: &self.masks };
        self.tool.preview(site, &self.kit, pointer)
    }

    /// The place in the camera's own viewport that shows the same as `position` does.
    fn in_viewport(&self, position: Pos2) -> Pos2 {
        let cell =
            self.canvas.area.and_then(|area| Some(self.cell_at(area, position)?.1.min - area.min));
        position - cell.unwrap_or_default()
    }

    fn take_event(&mut self, ui: &Ui, canvas: &Response, covered: bool, event: &Event) {
        let is_ours = |at: Pos2| {
            !covered
                && canvas.rect.shrink2(egui::vec2(PANEL_GRIP, 0.0)).contains(at)
                && ui.layer_id_at(at).is_none_or(|it| it == ui.layer_id())
        };
        if let Event::PointerButton { modifiers, .. } = *event {
            self.canvas.modifiers = modifiers;
        }
        match (event, canvas.hover_pos().map(|it| self.in_viewport(it))) {
            (&Event::PointerButton { pos, button, pressed: true, .. }, _)
                if is_ours(pos) && self.canvas.drag.is_none() && self.dialog.is_none() =>
            {
                let pans =
                    button != PointerButton::Primary || ui.input(|it| it.key_down(Key::Space));
                self.start_drag(canvas.rect, pos, pans);
            }
            (&Event::PointerButton { button, pressed: false, .. }, _)
                if button == PointerButton::Primary || !self.canvas.is_busy() =>
            {
                if let Some(Drag::Tool(..)) = self.canvas.drag.take() {
                    self.kit.band = None;
                    self.document.commit();
                }
            }
            (&Event::PointerMoved(position), _) => self.drag_to(position),
            (&Event::MouseWheel { unit, delta, .. }, Some(anchor)) => {
                let notches = if unit == MouseWheelUnit::Point {
                    delta.y / POINTS_PER_NOTCH
                } else {
                    delta.y
                };
                self.canvas.scroll(notches.clamp(-1.0, 1.0), anchor);
            }
            (&Event::Zoom(factor), Some(anchor)) => {
                self.canvas.scroll((factor - 1.0) * NOTCHES_PER_PINCH, anchor)
            }
            _ => {}
        }
    }

    fn start_drag(&mut self, canvas: Rect, position: Pos2, pans: bool) {
        if pans {
            self.canvas.drag = Some(Drag::Pan(position));
        } else if self.comparison.grips(canvas, position) {
            self.canvas.drag = Some(Drag::Wipe);
        } else if self.comparison.layout != Layout::Grid {
            self.press(position);
        } else if let Some((setup, _)) = self.cell_at(canvas, position) {
            self.switch_to(setup.strategy);
        }
    }

    fn press(&mut self, position: Pos2) {
        self.document.commit();
        self.update_masks();
        self.notice = None;
        let (before, pointer) = (self.kit.clone(), self.canvas.pointer(position));
        let site = Site { scene: self.document.scene(), masks: &self.masks };
        match self.tool.press(site, &mut self.kit, pointer) {
            Some(gesture) if let Some(title) = gesture.slow_title => {
                self.follow_as_chore(title, gesture, pointer)
            }
            Some(gesture) => {
                self.canvas.drag = Some(Drag::Tool(gesture, before.into()));
                self.drag_to(position);
            }
            None => {}
        }
    }

    fn follow_as_chore(&mut self, title: &str, mut gesture: Gesture, pointer: Pointer) {
        let (label, tick) = (gesture.label, self.timeline.tick);
        let (mut scene, mut kit) = (self.document.scene().clone(), self.kit.clone());
        let follow = move || {
            let masks = Masks::at(&scene, tick);
            gesture.follow(&mut scene, &mut kit, &masks, pointer);
            (scene, kit)
        };
        self.wait_for(Chore::new(title, follow, move |editor, made| {
            editor.act(label, |scene, kit| (*scene, *kit) = made)
        }));
    }

    fn drag_to(&mut self, position: Pos2) {
        let pointer = self.canvas.pointer(position);
        match &mut self.canvas.drag {
            Some(Drag::Tool(gesture, _)) => gesture.follow(
                self.document.edit(gesture.label),
                &mut self.kit,
                &self.masks,
                pointer,
            ),
            Some(Drag::Pan(last)) => {
                self.canvas.camera.pan(position - std::mem::replace(last, position))
            }
            Some(Drag::Wipe) => {
                if let Some(area) = self.canvas.area {
                    self.comparison.move_line(area, position);
                }
            }
            None => {}
        }
    }

    fn cursor(&self, ui: &Ui, preview: &Preview) -> CursorIcon {
        match (&self.canvas.drag, preview) {
            (Some(Drag::Pan(_)), _) => CursorIcon::Grabbing,
            (None, _) if ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            _ if self.tool.blocked_layer(&self.kit).is_some() => CursorIcon::NotAllowed,
            (None, Preview::None) => CursorIcon::Default,
            (_, Preview::Grip(Grip::Door(_))) => CursorIcon::PointingHand,
            (_, Preview::Grip(_) | Preview::Move) => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }
}
