//! A golden beside the frame that would replace it.

use std::sync::Arc;

use egui::{ColorImage, Context, Image, TextureHandle, Ui, vec2};

use super::{
    dialog::{Answer, Dialog, Next, buttons_for},
    prompt::fail,
};
use crate::{
    check::Evidence,
    gui::{storage, widgets, workspace::Workspace},
};

/// The longest side of a picture that is uploaded, in pixels.
const LONGEST_SIDE: u32 = 2048;
/// Points that the dialog needs above and below its pictures.
const AROUND: f32 = 190.0;

pub struct Review {
    title: String,
    evidence: Arc<Evidence>,
    pictures: Vec<(&'static str, TextureHandle)>,
}

impl Review {
    pub fn new(context: &Context, title: &str, evidence: &Arc<Evidence>) -> Self {
        let load = |(name, png): (&'static str, Option<&Vec<u8>>)| {
            let mut image = image::load_from_memory(png?).ok()?;
            if image.width().max(image.height()) > LONGEST_SIDE {
                image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
            }
            let size = [image.width(), image.height()].map(|it| it as usize);
            let image = ColorImage::from_rgb(size, &image.into_rgb8());
            Some((name, context.load_texture(name, image, widgets::THUMBNAIL)))
        };
        let all = [
            ("Golden", evidence.expected.as_ref()),
            ("Now", Some(&evidence.actual)),
            ("Red is brighter now, blue darker", evidence.difference.as_ref()),
        ];
        Self {
            title: title.into(),
            evidence: evidence.clone(),
            pictures: all.into_iter().filter_map(load).collect(),
        }
    }
}

impl Dialog for Review {
    fn show(&mut self, ui: &mut Ui) -> Option<Answer> {
        ui.heading(&self.title);
        let height = ui.content_rect().height() - AROUND;
        ui.columns(self.pictures.len().max(1), |columns| {
            for (ui, (name, texture)) in columns.iter_mut().zip(&self.pictures) {
                widgets::remark(ui, name);
                ui.add(Image::new(texture).fit_to_exact_size(vec2(ui.available_width(), height)));
            }
        });
        let file =
            self.evidence.golden.as_deref().map(|it| it.display().to_string()).unwrap_or_default();
        widgets::short_remark(ui, &format!("Accepting writes {file}"));
        buttons_for(ui, &[("Accept", Answer::Accept), ("Reject", Answer::Cancel)])
    }

    fn answer(self: Box<Self>, _: Answer, workspace: &mut Workspace) -> Next {
        workspace.goldens_written += 1;
        storage::write_golden(&self.evidence)
            .map_or_else(|it| fail("Could not write the golden", it), |()| Next::Done)
    }

    fn width(&self, window: f32) -> f32 {
        (window - 80.0).min(440.0 * self.pictures.len().max(1) as f32)
    }
}
