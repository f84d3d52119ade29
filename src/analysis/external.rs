//! Scores a picture from another engine.

use std::path::Path;

use image::{DynamicImage, Rgb32FImage};

use super::{
    Plan, Reading, Truth,
    errors::{Rgb, largest_difference},
    lab::{Lab, LabError, Result, frozen, lit_by},
};
use crate::{
    FileError, Scene,
    color::{self, Color},
    file,
    geom::{Pixel, Point, Rect},
    scene::{Blend, Encoding, Falloff, Light},
};

/// Pixels inside a light's radius from which its mask is not scored. Engines end it differently.
const RIM: f64 = 1.0;

/// A picture from another engine, the size of the scene or of the region that is scored.
#[derive(Clone, Copy, Debug)]
pub struct ExternalImage<'a> {
    /// A PNG, a JPEG or an OpenEXR.
    pub file: &'a Path,
    /// The light whose visibility the picture shows, and its place. Without one, the picture is
    /// the whole lightmap with its ambient.
    pub mask_of: Option<(&'a Light, Point)>,
    /// The picture's encoding. By default a lightmap of whole numbers is sRGB, and all else linear.
    pub encoding: Option<Encoding>,
}

/// An [`ExternalImage`] that has been read from its file.
pub(super) struct LoadedImage<'a> {
    external: ExternalImage<'a>,
    image: Rgb32FImage,
    /// The part of the scene that the picture shows.
    area: Rect,
    has_floats: bool,
}

impl<'a> ExternalImage<'a> {
    /// Reads the file, which is the size of `scene` or of the region of `plan`.
    pub(super) fn load(self, scene: &Scene, plan: Plan) -> Result<LoadedImage<'a>> {
        let areas = [scene.bounds(), plan.region.intersect(scene.bounds())];
        let area_of = |width, height| {
            let size = [width as usize, height as usize];
            let fitting = areas.into_iter().find(|it| [it.width(), it.height()] == size);
            let [whole, part] = areas.map(|it| format!("{}x{}", it.width(), it.height()));
            let region =
                if whole == part { String::new() } else { format!(" and the region {part}") };
            fitting.ok_or(format!("it is {width}x{height}, but the scene is {whole}{region}"))
        };
        let image = file::read_image(self.file, |width, height| area_of(width, height).map(drop))?;
        let area = area_of(image.width(), image.height()).map_err(LabError::Unsuitable)?;
        let has_floats =
            matches!(image, DynamicImage::ImageRgb32F(_) | DynamicImage::ImageRgba32F(_));
        Ok(LoadedImage { external: self, image: image.into_rgb32f(), area, has_floats })
    }
}

impl LoadedImage<'_> {
    /// The truth on the pixels of `plan`, and the picture's light on them; `None` if none of them
    /// can be scored.
    pub fn read(
        &self,
        lab: &mut Lab,
        scene: &Scene,
        plan: Plan,
    ) -> Result<Option<(Truth, Reading)>> {
        let Self { external, ref image, area, has_floats } = *self;
        let ExternalImage { file, mask_of, encoding } = external;
        let is_srgb = encoding.map_or(!has_floats && mask_of.is_none(), |it| it == Encoding::Srgb);
        let truth = match mask_of {
            Some(light) => lab.true_mask(scene, plan, light)?,
            None => lab.truth_if_open(scene, plan)?,
        };
        let Some(mut truth) = truth else { return Ok(None) };
        let grain = truth.allow_for(has_floats, is_srgb);
        let unless_ambient =
            |light: Rgb| match largest_difference(light, truth.ambient).abs() <= grain / 2.0 {
                true => truth.ambient,
                false => light,
            };
        let read = |&Pixel { x, y }: &Pixel| -> Result<Rgb> {
            let light: Rgb = image[((x - area.left) as u32, (y - area.top) as u32)].0;
            if !light.iter().all(|it| it.is_finite()) {
                Err(FileError::new(file, format!("pixel ({x}, {y}) is not a finite number")))?;
            }
            Ok(unless_ambient(if is_srgb { light.map(decode) } else { light }))
        };
        let reading = Reading(truth.pixels.iter().map(read).collect::<Result<_, _>>()?);
        Ok(Some((truth, reading)))
    }
}

impl Lab<'_> {
    /// Reads `external`, and renders the truth that it can be held to: clipped at 1 unless the
    /// picture holds floats, and for a mask, with no falloff, colour or cone.
    pub fn read_external(
        &mut self,
        scene: &Scene,
        plan: Plan,
        external: ExternalImage,
    ) -> Result<(Truth, Reading)> {
        external.load(scene, plan)?.read(self, scene, plan)?.ok_or_else(LabError::nothing_to_score)
    }

    /// The share of `light` that each pixel within its radius sees; `None` if `plan` has no such
    /// pixel.
    fn true_mask(
        &mut self,
        scene: &Scene,
        plan: Plan,
        (light, at): (&Light, Point),
    ) -> Result<Option<Truth>> {
        let Light { radius, source_radius, .. } = frozen(light, at, plan.tick, 1.0);
        if self.engine.source(scene, plan.tick, (light, at))?.is_none() {
            return Err(LabError::Unsuitable(format!("{} is buried in a solid", light.title())));
        }
        let flat = Light { source_radius, falloff: Falloff::Flat, ..Light::new(at, radius) };
        let mut scene = lit_by(scene, [flat]);
        (scene.ambient, scene.sky, scene.weather, scene.blend) =
            (Color::BLACK, None, None, Blend::Add);
        let Some(mut truth) = self.truth_if_open(&scene, plan)? else { return Ok(None) };
        let all = truth.pixels.iter().zip(&truth.light).zip(&truth.floor);
        let within =
            all.filter(|((pixel, _), _)| (pixel.centre() - at).length() < f64::from(radius) - RIM);
        (truth.pixels, truth.light, truth.floor) = within.map(|((&a, &b), &c)| (a, b, c)).collect();
        Ok((truth.pixels() > 0).then_some(truth))
    }
}

/// Decodes sRGB from the nearest 16-bit level, so that a byte gives the same light as in a scene.
fn decode(value: f32) -> f32 {
    color::decode((f64::from(value) * 65_535.0).round() / 65_535.0)
}

impl Truth {
    /// Asks for no more than the picture can hold: nothing finer than its step at the ambient,
    /// which this gives, and nothing over 1 unless it has floats.
    fn allow_for(&mut self, has_floats: bool, is_srgb: bool) -> f32 {
        if !has_floats {
            self.light.as_flattened_mut().iter_mut().for_each(|light| *light = light.min(1.0));
        }
        let ambient = self.ambient.into_iter().fold(0.0, f32::max);
        let step = match (has_floats, is_srgb) {
            // They may be half floats.
            (true, _) => ambient / 512.0,
            // Above its toe, one level of sRGB is about √x / 128 of linear light.
            (false, true) => ambient.sqrt() / 128.0 + 1.0 / 3294.0,
            (false, false) => 1.0 / 255.0,
        };
        self.floor.iter_mut().for_each(|floor| *floor += step);
        step
    }
}
