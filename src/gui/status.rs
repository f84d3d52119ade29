//! The line at the foot of the window.

use std::time::Duration;

use egui::{Label, RichText, Sides, Ui};

use super::{Editor, theme, widgets};
use crate::{analysis::brightness, geom::Pixel};

/// A frame that is quicker than this shows no progress, which would only flicker.
const SLOW_FRAME: Duration = Duration::from_millis(200);

impl Editor {
    pub(super) fn status_bar(&mut self, ui: &mut Ui) {
        let scene = self.shown_scene();
        let pixel =
            self.canvas.hover.map(|at| at.pixel()).filter(|&it| scene.bounds().contains(it));
        let light = pixel
            .filter(|_| !self.canvas.is_busy())
            .and_then(|it| self.meter.light(&scene, self.timeline.tick, it));
        self.kit.moment.tick = self.timeline.tick;
        if let Some(light) = light {
            self.kit.moment.brightness = brightness(light);
        }
        ui.spacing_mut().interact_size.y = 18.0;
        ui.horizontal(|ui| {
            self.view_notes(ui);
            Sides::new().shrink_left().truncate().show(
                ui,
                |ui| _ = ui.add(Label::new(self.message().small())),
                |ui| self.readings(ui, pixel, light),
            );
        });
    }

    fn message(&self) -> RichText {
        let edges_hidden = self.renderer.shown.as_ref().is_some_and(|shot| shot.edges_hidden);
        match (&self.renderer.failure, &self.notice) {
            (Some(failure), _) => RichText::new(failure).color(theme::BAD),
            (None, _) if self.walker.is_recording() => {
                RichText::new("Recording a walk. Finish it in the Checks tab.").color(theme::ACCENT)
            }
            (None, Some(notice)) => RichText::new(notice),
            (None, None) if let Some(part) = self.tool.blocked_layer(&self.kit) => {
                RichText::new(format!("The {part:?} layer is locked or hidden; see the Level tab."))
                    .color(theme::ACCENT)
            }
            (None, None) if edges_hidden => {
                RichText::new("Zoom in to see the merged edges.").color(theme::ACCENT)
            }
            (None, None) => RichText::new(self.tool.help).weak(),
        }
    }

    /// From the right.
    fn readings(&self, ui: &mut Ui, pixel: Option<Pixel>, light: Option<[f32; 3]>) {
        ui.spacing_mut().item_spacing.x = 18.0;
        let bounds = self.masks.bounds();
        let mut reading = |text: String| ui.label(RichText::new(text).small().weak());
        let zoom = reading(format!("{:.0}%", self.canvas.camera.zoom() * 100.0));
        if self.canvas.camera.region().1 > 1 {
            zoom.on_hover_text("Zoomed out, some pixels are skipped and wall light is approximate");
        }
        reading(format!("{} × {} px", bounds.right, bounds.bottom));
        if let Some(pixel @ Pixel { x, y }) = pixel {
            if let Some([r, g, b]) = light {
                reading(format!("Light {r:.2} {g:.2} {b:.2}"))
                    .on_hover_text("Linear red, green and blue");
            }
            reading(
                self.masks
                    .material(pixel)
                    .map_or("Floor".into(), |material| format!("{material:?}")),
            );
            reading(format!("{x}, {y}"));
        }
        if let Some((since, done)) = self.renderer.waiting_since() {
            ui.request_repaint_after(SLOW_FRAME / 2);
            if since.elapsed() > SLOW_FRAME {
                widgets::progress_bar(ui, "Progress", 90.0, done);
                ui.label(RichText::new("Rendering").small().color(theme::ACCENT));
            }
        }
    }
}
