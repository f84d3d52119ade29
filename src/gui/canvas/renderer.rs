//! Makes the canvas's frames in the background, and keeps the newest one in a texture.

use std::{sync::Arc, time::Duration};

use egui::{ColorImage, Context, TextureHandle, TextureOptions};

use super::frame::{FrameJob, ImagePatch, RenderedFrame};
use crate::{
    Engine, Frame,
    analysis::Monitor,
    engine::RenderError,
    geom::Pixel,
    gui::{
        jobs::{Emit, Host, JobRunner, Schedule},
        workspace::FrameLog,
    },
};

pub struct Renderer {
    pub runner: JobRunner<FrameJob, Result<RenderedFrame, RenderError>>,
    pub shown: Option<RenderedFrame>,
    pub texture: Option<TextureHandle>,
    /// What the texture holds.
    image: Arc<ColorImage>,
    /// Why the newest job made no frame.
    pub failure: Option<String>,
}

impl Renderer {
    pub fn new(host: &Host) -> Self {
        let (mut engine, mut frame) = (Engine::new(host.strategies.clone()), Frame::default());
        let mut last_aids = None;
        let render = move |mut job: FrameJob, monitor: &Monitor, emit: Emit<_>| {
            // Patches would not fit a frame that was tinted otherwise, or that never arrived.
            let aids = job.aids.clone();
            job.reuse.pixels &= last_aids.take().as_ref() == Some(&aids);
            // From inside the pool, no stage waits for a thread to wake.
            let rendered = rayon::scope(|_| job.render(&mut engine, &mut frame, &monitor.progress));
            last_aids = rendered.is_ok().then_some(aids);
            emit(rendered);
            Ok(())
        };
        let runner = JobRunner::new(&host.context, Schedule::SharedPool, render);
        Self { runner, shown: None, texture: None, image: Arc::default(), failure: None }
    }

    /// Asks for `job`, unless it is the last one again and `repeat` is off.
    pub fn request(&mut self, job: FrameJob, repeat: bool) {
        match repeat && !self.runner.is_busy() && self.failure.is_none() {
            true => self.runner.start(job),
            false => self.runner.follow(job),
        }
    }

    /// Takes the frames that have come, in order, and records each in `log`.
    pub fn receive(&mut self, context: &Context, log: &mut FrameLog) {
        while let Some((_, rendered)) = self.runner.next(Duration::ZERO) {
            match rendered {
                Ok(frame) if frame.region.is_empty() => self.failure = None,
                Ok(mut frame) => {
                    log.record(&frame.strategy, frame.profile.clone(), frame.size.iter().product());
                    log.cached_bytes = frame.cached_bytes;
                    for patch in std::mem::take(&mut frame.patches) {
                        self.upload(context, patch, frame.size);
                    }
                    (self.shown, self.failure) = (Some(frame), None);
                }
                Err(RenderError::Cancelled) => {}
                Err(error) => self.failure = Some(error.to_string()),
            }
        }
    }

    fn upload(&mut self, context: &Context, patch: ImagePatch, size: [usize; 2]) {
        let ImagePatch { corner: [left, top], image: patch } = patch;
        match &mut self.texture {
            Some(texture) if patch.resolution() != size => {
                let rows =
                    Arc::make_mut(&mut self.image).pixels_mut().chunks_mut(size[0]).skip(top);
                rows.zip(patch.pixels().chunks(patch.width()))
                    .for_each(|(row, new)| row[left..][..new.len()].copy_from_slice(new));
                return texture.set_partial([left, top], patch, TextureOptions::NEAREST);
            }
            Some(texture) => texture.set(patch.clone(), TextureOptions::NEAREST),
            None => {
                self.texture =
                    Some(context.load_texture("frame", patch.clone(), TextureOptions::NEAREST))
            }
        }
        self.image = patch;
    }

    /// The colour that is shown for `pixel`.
    pub fn color_at(&self, pixel: Pixel) -> Option<[u8; 4]> {
        let region = self.shown.as_ref().map(|it| it.region).filter(|it| it.contains(pixel))?;
        let stride = region.width() / self.image.width();
        let [x, y] = [pixel.x - region.left, pixel.y - region.top].map(|it| it as usize / stride);
        Some(self.image[(x, y)].to_array())
    }
}
