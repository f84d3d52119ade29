//! The light that never changes, as a picture.

use std::io::Cursor;

use image::{ColorType, ImageFormat};

use super::{
    Exporter, Job,
    features::{BLOCKERS, FLICKER, PLAYER, ROUTES, WEATHER},
};
use crate::{FileError, Frame, Scene, analysis::LabError, file};

pub const PNG: Exporter = Exporter {
    name: "png",
    title: "Baked light, 8-bit PNG",
    extensions: &["png"],
    bakes: true,
    write: png,
};
pub const EXR: Exporter = Exporter {
    name: "exr",
    title: "Baked light, linear EXR",
    extensions: &["exr"],
    bakes: true,
    write: exr,
};

fn still(job: &mut Job) -> Scene {
    job.leave_out([PLAYER, ("moving lights", ROUTES.1), BLOCKERS, FLICKER, WEATHER]);
    let mut scene = job.scene.clone();
    (scene.player, scene.blockers, scene.weather) = Default::default();
    scene.lights.retain_mut(|light| {
        light.flicker = 0.0;
        light.route.is_none()
    });
    scene
}

/// Says how much of the frame is brighter than white, and what becomes of that.
fn tell_of_clipping(job: &mut Job, light: &[[f32; 3]], fate: &str) {
    let peaks = light.iter().map(|it| it[0].max(it[1]).max(it[2])).filter(|&it| it > 1.0);
    let (count, most) = peaks.fold((0, 0f32), |(count, most), it| (count + 1, most.max(it)));
    job.export.remarks.push(match count {
        0 => "No pixel clips.".into(),
        _ => format!(
            "{count} pixels ({:.1}%) are over 1, by up to {most:.2} times; {fate}.",
            100.0 * f64::from(count) / light.len() as f64
        ),
    });
}

fn png(job: &mut Job) -> Result<Vec<u8>, LabError> {
    let scene = still(job);
    let light = job.render(&scene, job.options.view)?;
    tell_of_clipping(job, light.pixels(), "they clip here, and an EXR would keep them");
    drop(light);
    let frame: Frame = job.render(&scene, job.options.view)?;
    Ok(file::png(frame.pixels().as_flattened(), job.size().into()))
}

fn exr(job: &mut Job) -> Result<Vec<u8>, LabError> {
    let scene = still(job);
    let light = job.render(&scene, job.options.view)?;
    tell_of_clipping(job, light.pixels(), "they are kept, and none clips");
    let [width, height] = job.size();
    let mut bytes = Cursor::new(Vec::new());
    image::write_buffer_with_format(
        &mut bytes,
        bytemuck::cast_slice(light.pixels()),
        width,
        height,
        ColorType::Rgb32F,
        ImageFormat::OpenExr,
    )
    .map_err(|error| FileError::new(job.path, error))?;
    Ok(bytes.into_inner())
}
