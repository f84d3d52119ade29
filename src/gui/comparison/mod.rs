//! Shows several strategies at once, in a wipe or a grid, as pictures or as error maps.

mod controls;
mod legend;
mod views;

use egui::{
    Align2, Color32, Context, Painter, Pos2, Rect, TextureHandle, TextureOptions, Vec2, pos2, vec2,
};

use self::views::{Question, View, Views};
use super::{Editor, camera::Camera, order::Order, theme, widgets::tag, worker::Worker};
use crate::{analysis::Setup, report};

/// Points between the cells of the grid.
const GAP: f32 = 2.0;
/// Points to each side of the wipe's line in which a press grips it.
const WIPE_GRIP: f32 = 7.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Single,
    Wipe,
    Grid,
}

pub struct Comparison {
    pub layout: Layout,
    /// Shows the difference from the reference in place of the picture.
    pub errors: bool,
    /// What the wipe shows on its right.
    other: Option<Setup>,
    /// Where the wipe's line is, from 0 at the left of the canvas to 1.
    split: f32,
    worker: Worker<Question, Views>,
    /// The newest view of each setup on show.
    shown: Vec<(View, TextureHandle)>,
}

impl Default for Comparison {
    fn default() -> Self {
        Self {
            layout: Layout::Single,
            errors: false,
            other: None,
            split: 0.5,
            worker: Worker::new(views::make),
            shown: Vec::new(),
        }
    }
}

impl Comparison {
    /// Goes to `layout`, or back to a single view if that is where it is.
    pub fn toggle(&mut self, layout: Layout) {
        self.layout = if self.layout == layout { Layout::Single } else { layout };
    }

    /// Drops the views of a scene that is no longer open.
    pub fn forget(&mut self) {
        self.worker.reset();
        self.shown.clear();
    }

    /// Whether a press `at` a place on `canvas` takes hold of the wipe's line.
    pub fn grips(&self, canvas: Rect, at: Pos2) -> bool {
        self.layout == Layout::Wipe && (at.x - self.line(canvas)).abs() <= WIPE_GRIP
    }

    pub fn move_line(&mut self, canvas: Rect, to: Pos2) {
        self.split = ((to.x - canvas.left()) / canvas.width()).clamp(0.02, 0.98);
    }

    fn line(&self, canvas: Rect) -> f32 {
        (canvas.left() + self.split * canvas.width()).round()
    }

    /// Uploads the views that are new.
    fn receive(&mut self, context: &Context) {
        if !self.worker.receive() {
            return;
        }
        for view in self.worker.answer().into_iter().flat_map(|it| &it.views) {
            if !self.shown.iter().any(|(old, _)| old.is(view)) {
                let texture =
                    context.load_texture("view", view.image.clone(), TextureOptions::NEAREST);
                self.shown.retain(|(old, _)| old.setup != view.setup);
                self.shown.push((view.clone(), texture));
            }
        }
    }

    fn view_of(&self, setup: &Setup) -> Option<&(View, TextureHandle)> {
        self.shown
            .iter()
            .find(|(view, _)| view.setup == *setup && view.errors.is_some() == self.errors)
    }
}

impl Editor {
    /// The scene's own strategy and settings.
    pub(super) fn setup(&self) -> Option<Setup> {
        let scene = self.document.scene();
        Some(Setup::of(self.host.strategies.find(&scene.strategy).ok()?, scene))
    }

    pub(super) fn setup_title(&self) -> String {
        self.setup().as_ref().map(report::title_of).unwrap_or_default()
    }

    /// Every strategy with the scene's settings for it.
    fn setups(&self) -> impl Iterator<Item = Setup> {
        self.host.strategies.iter().map(|it| Setup::of(it, self.document.scene()))
    }

    /// The right side of the wipe: the reference, until something else is chosen.
    fn other_setup(&self) -> Option<Setup> {
        self.comparison.other.clone().or_else(|| self.setups().find(Setup::is_reference))
    }

    /// The setups on show, each with its part of `canvas`.
    pub(super) fn panes(&self, canvas: Rect) -> Vec<(Setup, Rect)> {
        match self.comparison.layout {
            Layout::Single => self.setup().into_iter().zip([canvas]).collect(),
            Layout::Wipe => {
                let (left, right) = canvas.split_left_right_at_x(self.comparison.line(canvas));
                self.setup().into_iter().chain(self.other_setup()).zip([left, right]).collect()
            }
            Layout::Grid => {
                // The reference has no error, and the legend takes its place.
                let setups =
                    self.setups().filter(|it| !(self.comparison.errors && it.is_reference()));
                setups.zip(self.cells(canvas)).collect()
            }
        }
    }

    /// A cell of `canvas` for each strategy, in a grid that is as square as can be.
    fn cells(&self, canvas: Rect) -> impl Iterator<Item = Rect> + use<> {
        let count = self.host.strategies.iter().count();
        let columns = count.isqrt() + usize::from(count.isqrt().pow(2) < count);
        let shape = vec2(columns as f32, count.div_ceil(columns) as f32);
        let step = ((canvas.size() + Vec2::splat(GAP)) / shape).floor();
        (0..count).map(move |index| {
            let place = vec2((index % columns) as f32, (index / columns) as f32);
            Rect::from_min_size(canvas.min + step * place, step - Vec2::splat(GAP))
        })
    }

    /// The cell that a grid of error maps leaves free.
    fn spare_cell(&self, canvas: Rect) -> Option<Rect> {
        let is_grid = self.comparison.layout == Layout::Grid;
        is_grid.then(|| self.cells(canvas).nth(self.panes(canvas).len()))?
    }

    /// The part of `canvas` that the camera is about: in a grid, its first cell.
    pub(super) fn viewport(&self, canvas: Rect) -> Rect {
        let first =
            (self.comparison.layout == Layout::Grid).then(|| self.panes(canvas).into_iter().next());
        first.flatten().map_or(canvas, |(_, cell)| cell)
    }

    /// The setup and the cell of the grid that lie `at` a place on `canvas`.
    pub(super) fn cell_at(&self, canvas: Rect, at: Pos2) -> Option<(Setup, Rect)> {
        (self.comparison.layout == Layout::Grid)
            .then(|| self.panes(canvas).into_iter().find(|(_, cell)| cell.contains(at)))?
    }

    /// Whether the pane at `index` shows the editor's own frame.
    fn is_live(&self, index: usize) -> bool {
        index == 0 && !self.comparison.errors && self.comparison.layout != Layout::Grid
    }

    /// Asks for the views that go with `order`, and takes those that have come.
    pub(super) fn request_views(&mut self, order: &Order) {
        let panes = self.panes(Rect::ZERO).into_iter().enumerate();
        let setups: Vec<_> =
            panes.filter(|&(index, _)| !self.is_live(index)).map(|(_, (setup, _))| setup).collect();
        // What lies beyond the canvas would count toward the errors.
        let region = if self.comparison.errors {
            self.canvas.camera.visible()
        } else {
            order.request.region
        }
        .intersect(order.request.region);
        self.comparison.receive(&self.host.context);
        let Comparison { worker, shown, errors, .. } = &mut self.comparison;
        if setups.is_empty() || region.is_empty() {
            return self.comparison.forget();
        }
        if !worker.is_busy() {
            shown.retain(|(view, _)| setups.contains(&view.setup));
        }
        let known = worker.answer().and_then(|it| it.truth.clone());
        let samples = errors.then_some(self.instruments.samples);
        worker.follow(&self.host, Question::new(order, region, setups, samples, known));
    }

    /// Draws every pane.
    pub(super) fn paint_panes(&self, painter: &Painter, canvas: Rect, camera: Camera) {
        let is_grid = self.comparison.layout == Layout::Grid;
        let live_region = self.renderer.shown.as_ref().map(|shot| shot.region);
        for (index, (setup, pane)) in self.panes(canvas).into_iter().enumerate() {
            let painter = painter.with_clip_rect(pane);
            let shift = if is_grid { pane.min - canvas.min } else { Vec2::ZERO };
            let place = |area| camera.rect_on_screen(area).translate(shift);
            let outline = place(self.masks.bounds());
            painter.rect_stroke(outline, 0, (1.0, theme::LINE), egui::StrokeKind::Outside);
            let image = match self.is_live(index) {
                true => live_region.zip(self.renderer.texture.as_ref()),
                false => self.comparison.view_of(&setup).map(|(view, it)| (view.region, it)),
            };
            if let Some((region, texture)) = image {
                let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
                painter.image(texture.id(), place(region), whole, Color32::WHITE);
            }
            if is_grid {
                self.label_cell(&painter, pane, &setup);
            }
        }
    }

    fn label_cell(&self, painter: &Painter, cell: Rect, setup: &Setup) {
        let is_current = self.setup().as_ref() == Some(setup);
        let (ink, edge) =
            if is_current { (theme::ACCENT, theme::ACCENT) } else { (theme::TEXT, theme::LINE) };
        painter.rect_stroke(cell, 0, (1.0, edge), egui::StrokeKind::Inside);
        let inside = cell.shrink(5.0);
        tag(painter, inside.left_top(), Align2::LEFT_TOP, &report::title_of(setup), ink);
        if let Some(errors) = self.comparison.view_of(setup).and_then(|(view, _)| view.errors) {
            let rmse = format!("RMSE {}", report::figure(errors.rmse));
            tag(painter, inside.right_bottom(), Align2::RIGHT_BOTTOM, &rmse, theme::TEXT);
        }
    }

    pub(super) fn paint_wipe_line(&self, painter: &Painter, canvas: Rect) {
        if self.comparison.layout == Layout::Wipe {
            let knob = pos2(self.comparison.line(canvas), canvas.center().y);
            painter.vline(knob.x, canvas.y_range(), (4.0, Color32::from_black_alpha(90)));
            painter.vline(knob.x, canvas.y_range(), (2.0, theme::TEXT));
            painter.rect(
                Rect::from_center_size(knob, vec2(10.0, 36.0)),
                5,
                theme::TEXT,
                (1.0, theme::VOID),
                egui::StrokeKind::Outside,
            );
        }
    }
}
