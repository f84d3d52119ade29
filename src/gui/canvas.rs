//! The middle of the window: the frame, and what the pointer does on it.

use egui::{
    CursorIcon, Event, Key, Modifiers, MouseWheelUnit, PointerButton, Pos2, Response, Sense, Ui,
};

use super::{
    Editor, camera::Camera, chore::Chore, comparison::Layout, gizmos::Gizmos, renderer::Order,
};
use crate::{
    Request, Scene, View,
    edit::{Gesture, Grip, Kit, KitOption, Pointer, Preview, Site},
    geom::Point,
    occluders::Masks,
    scene::{Light, Rank},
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
    area: Option<egui::Rect>,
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
    Tool(Gesture, Box<Kit>),
}

impl Canvas {
    /// Whether a tool is in the middle of a gesture.
    pub fn is_busy(&self) -> bool {
        matches!(self.drag, Some(Drag::Tool(..)))
    }

    /// Ends any gesture, and takes back what it did to `kit`.
    pub fn cancel(&mut self, kit: &mut Kit) {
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
        let preview = pointer
            .filter(|_| self.canvas.drag.is_none() || self.tool.options.contains(&KitOption::Tip))
            .map_or(Preview::None, |it| {
                self.tool.preview(
                    Site { scene: self.document.scene(), masks: &self.masks },
                    &self.kit,
                    it,
                )
            });
        if hover.is_some() {
            ui.set_cursor_icon(if on_wipe {
                CursorIcon::ResizeHorizontal
            } else {
                self.cursor(ui, &preview)
            });
        }
        if !is_grid {
            Gizmos { editor: self, painter: &painter, camera }.draw(&preview);
        }
        self.paint_wipe_line(&painter, response.rect);
        self.walker.card(ui, response.rect, self.document.scene());
        self.comparison_cards(ui, response.rect);
        self.lesson_card(ui, response.rect);
        self.relight_card(ui, response.rect);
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
                if button != PointerButton::Primary || ui.input(|input| input.key_down(Key::Space))
                {
                    self.canvas.drag = Some(Drag::Pan(pos));
                } else if self.comparison.grips(canvas.rect, pos) {
                    self.canvas.drag = Some(Drag::Wipe);
                } else if self.comparison.layout != Layout::Grid {
                    self.press(pos);
                } else if let Some((setup, _)) = self.cell_at(canvas.rect, pos) {
                    self.switch_to(setup.strategy);
                }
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

    fn press(&mut self, position: Pos2) {
        self.document.commit();
        self.update_masks();
        self.notice = None;
        let (before, pointer) = (self.kit.clone(), self.canvas.pointer(position));
        let site = Site { scene: self.document.scene(), masks: &self.masks };
        match self.tool.press(site, &mut self.kit, pointer) {
            Some(gesture) if gesture.is_slow => self.follow_as_chore(gesture, pointer),
            Some(gesture) => {
                self.canvas.drag = Some(Drag::Tool(gesture, before.into()));
                self.drag_to(position);
            }
            None => {}
        }
    }

    fn follow_as_chore(&mut self, mut gesture: Gesture, pointer: Pointer) {
        let (label, tick) = (gesture.label, self.timeline.tick);
        let (mut scene, mut kit) = (self.document.scene().clone(), self.kit.clone());
        let follow = move || {
            let masks = Masks::at(&scene, tick);
            gesture.follow(&mut scene, &mut kit, &masks, pointer);
            (scene, kit)
        };
        self.wait_for(Chore::new(self.tool.name, follow, move |editor, made| {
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
            Some(Drag::Wipe) => self
                .canvas
                .area
                .into_iter()
                .for_each(|area| self.comparison.move_line(area, position)),
            None => {}
        }
    }

    fn cursor(&self, ui: &Ui, preview: &Preview) -> CursorIcon {
        match (&self.canvas.drag, preview) {
            (Some(Drag::Pan(_)), _) => CursorIcon::Grabbing,
            (None, _) if ui.input(|input| input.key_down(Key::Space)) => CursorIcon::Grab,
            _ if self.tool.obstacle(&self.kit).is_some() => CursorIcon::NotAllowed,
            (None, Preview::None) => CursorIcon::Default,
            (_, Preview::Grip(Grip::Door(_))) => CursorIcon::PointingHand,
            (_, Preview::Grip(_) | Preview::Move) => CursorIcon::Move,
            _ => CursorIcon::Crosshair,
        }
    }

    /// The scene with its hidden layers left out, and the player where it has walked to.
    pub(super) fn measured_scene(&self) -> Scene {
        let mut scene = self.kit.shown(self.document.scene());
        if let (Some(player), Some(at)) = (&mut scene.player, self.walker.position()) {
            player.at = at;
        }
        scene
    }

    /// The same, with any light that an instrument is running along a path.
    pub(super) fn shown_scene(&self) -> Scene {
        let mut scene = self.measured_scene();
        if let Some((rank, at)) = self.runner() {
            let light = match rank {
                Rank::Steady(id) | Rank::Lively(id) => scene.lights.get_mut(id),
                Rank::Torch => {
                    let torch = scene.player.as_mut().and_then(|it| it.torch.take());
                    torch
                        .map(|torch| scene.lights.push(torch))
                        .and_then(|id| scene.lights.get_mut(id))
                }
            };
            light.into_iter().for_each(|it| {
                *it = Light { at, flicker: 0.0, route: None, night_only: false, ..it.clone() }
            });
        }
        scene
    }

    /// Tells the renderer what the canvas should show now.
    pub(super) fn request_frame(&mut self, context: &egui::Context) {
        let (scene, tick) = (self.shown_scene(), self.timeline.tick);
        let can_flash = scene.sky.is_some() || scene.weather.is_some();
        if can_flash && !self.flash_guard.admits(scene.conditions(tick).ambient, context.time()) {
            return context.request_repaint();
        }
        let (region, stride) = self.canvas.camera.region();
        let view = if self.aids.lightmap_only { View::Lightmap } else { View::Final };
        let request = Request { region: region.intersect(scene.bounds()), stride, view, tick };
        let follows = self.aids.overlays.iter().any(|overlay| overlay.follows_a_light());
        let watched =
            follows.then(|| self.light_near(&scene, self.canvas.camera.centre())).flatten();
        let watched = watched.map(|(_, light, at)| (light.clone(), at));
        let order =
            Order { scene, request, aids: self.aids.clone(), reuse: self.timings.reuse(), watched };
        self.request_views(&order);
        self.renderer.post(order, self.timings.continuous);
    }

    /// The selected light of `scene`, or else the one that shines nearest to `point`; with its place.
    pub(super) fn light_near<'a>(
        &self,
        scene: &'a Scene,
        point: Point,
    ) -> Option<(Rank, &'a Light, Point)> {
        let key = |&(rank, _, at): &(Rank, &Light, Point)| {
            let is_selected =
                matches!(rank, Rank::Steady(id) | Rank::Lively(id) if self.kit.has_light(id));
            (!is_selected, (at - point).length().to_bits())
        };
        scene.ranked_lights(self.timeline.tick).min_by_key(key)
    }
}
