//! The light that never changes, as a picture.

use std::{collections::BTreeMap, io::Cursor};

use image::{ColorType, ImageFormat};

use super::{
    exporter::{Exporter, PictureStorage},
    features::{BLOCKERS, FLICKER, PLAYER, WEATHER},
    job::ExportJob,
};
use crate::{
    FileError, Frame, Scene,
    analysis::LabError,
    file,
    occluders::Masks,
    scene::{Light, TICKS_PER_SECOND},
    sight,
};

/// The most names that one remark gives. The other lights are counted.
const MOST_NAMED: usize = 5;
/// The times of day that are tried in the search for night: one each quarter of an hour.
const TIMES_OF_DAY: u64 = 96;

pub const PNG: Exporter = Exporter {
    name: "png",
    title: "Baked light, 8-bit PNG",
    extensions: &["png"],
    bakes: true,
    picture: PictureStorage::Inside,
    list_omissions,
    write: png,
};
pub const EXR: Exporter = Exporter {
    name: "exr",
    title: "Baked light, linear EXR",
    extensions: &["exr"],
    bakes: true,
    picture: PictureStorage::Inside,
    list_omissions,
    write: exr,
};

/// `scene` without all that moves, flickers or falls.
pub fn still(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    (scene.player, scene.blockers, scene.weather) = Default::default();
    scene.lights.retain_mut(|light| {
        light.flicker = 0.0;
        light.route.is_none()
    });
    scene
}

fn list_omissions(job: &mut ExportJob) {
    job.leave_out([PLAYER, ("the player's torch", has_torch)]);
    list_unbaked_lights(job);
    job.leave_out([BLOCKERS, FLICKER, WEATHER]);
    note_night(job);
}

fn has_torch(scene: &Scene) -> bool {
    scene.player.as_ref().is_some_and(|player| player.torch.is_some())
}

/// Lists each kind of light that adds nothing to the bake, and names the lights of that kind.
fn list_unbaked_lights(job: &mut ExportJob) {
    let masks = Masks::new(&still(job.scene));
    let is_day = job.scene.conditions(job.tick).night == 0.0;
    type Test<'a> = &'a dyn Fn(&Light) -> bool;
    let kinds: [(_, Test); 4] = [
        ("muted lights", &|it| it.muted),
        ("moving lights", &|it| it.route.is_some()),
        ("buried lights", &|it| sight::settle(&masks, it.at).is_none()),
        ("night-only lights", &|it| it.night_only && is_day),
    ];
    let mut lights: Vec<_> = job.scene.lights.iter().collect();
    for (kind, is_of_kind) in kinds {
        let unbaked: Vec<_> = lights.extract_if(.., |it| is_of_kind(it)).collect();
        if !unbaked.is_empty() {
            job.export.left_out.push(kind);
            job.export.remarks.push(format!("The {kind} are not baked: {}.", names(&unbaked)));
        }
    }
}

/// The titles of `lights`, each once, with the number of lights that share it.
fn names(lights: &[&Light]) -> String {
    let mut counts = BTreeMap::new();
    lights.iter().for_each(|it| *counts.entry(it.title()).or_insert(0) += 1);
    let named = counts.iter().take(MOST_NAMED).map(|(title, count)| match count {
        1 => title.clone(),
        _ => format!("{title} ({count})"),
    });
    let rest: usize = counts.values().skip(MOST_NAMED).sum();
    named.chain((rest > 0).then(|| format!("and {rest} more"))).collect::<Vec<_>>().join("; ")
}

/// Says how brightly night-only lights burn if that is not fully, and at which tick they would.
fn note_night(job: &mut ExportJob) {
    let (scene, tick) = (job.scene, job.tick);
    let night = scene.conditions(tick).night;
    let is_dimmed = night < 1.0 && scene.lights.iter().any(|it| it.night_only && !it.muted);
    let Some(sky) = scene.sky.as_ref().filter(|_| is_dimmed) else { return };
    let day = (sky.day * TICKS_PER_SECOND as f32) as u64;
    let mut later = (1..TIMES_OF_DAY).map(|it| tick.saturating_add(day / TIMES_OF_DAY * it));
    let dark = later.find(|&it| scene.conditions(it).night == 1.0);
    let advice = dark.map(|it| format!(", and fully at tick {it}")).unwrap_or_default();
    let percent = night * 100.0;
    let remark = format!("Night-only lights burn at {percent:.0}% at tick {tick}{advice}.");
    job.export.remarks.push(remark);
}

/// Says how much of the frame is brighter than white, and what becomes of that.
fn note_clipping(job: &mut ExportJob, light: &[[f32; 3]], fate: &str) {
    let peaks = light.iter().map(|it| it[0].max(it[1]).max(it[2])).filter(|&it| it > 1.0);
    let (count, most) = peaks.fold((0, 0f32), |(count, most), it| (count + 1, most.max(it)));
    let remark = match count {
        0 => "No pixel clips.".into(),
        _ => format!(
            "{count} pixels ({:.1}%) are over 1, by up to {most:.2} times; {fate}.",
            100.0 * f64::from(count) / light.len() as f64
        ),
    };
    job.export.remarks.insert(0, remark);
}

fn png(job: &mut ExportJob) -> Result<Vec<u8>, LabError> {
    let scene = still(job.scene);
    let light = job.render(&scene, job.options.view)?;
    note_clipping(job, light.pixels(), "they clip here, and an EXR would keep them");
    drop(light);
    let frame: Frame = job.render(&scene, job.options.view)?;
    Ok(file::png(frame.pixels().as_flattened(), job.size().into()))
}

fn exr(job: &mut ExportJob) -> Result<Vec<u8>, LabError> {
    let scene = still(job.scene);
    let light = job.render(&scene, job.options.view)?;
    note_clipping(job, light.pixels(), "they are kept, and none clips");
    let [width, height] = job.size();
    let (mut bytes, floats) = (Cursor::new(Vec::new()), bytemuck::cast_slice(light.pixels()));
    let (color, format) = (ColorType::Rgb32F, ImageFormat::OpenExr);
    image::write_buffer_with_format(&mut bytes, floats, width, height, color, format)
        .map_err(|error| FileError::new(job.path, error))?;
    Ok(bytes.into_inner())
}
