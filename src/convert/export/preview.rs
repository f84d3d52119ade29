//! A small view of what an export will hold, which costs far less than the export.

use super::{
    bake,
    exporter::{Exporter, PictureStorage},
    job::{Export, ExportJob, ExportOptions},
    outlines,
};
use crate::{
    Frame, Request, Scene, View,
    analysis::{Lab, LabError},
    geom::Point,
    scene::Material,
};

/// The most pixels on a side of a preview's picture.
const LONGEST_SIDE: u32 = 1024;

/// What an export will hold, and what it will leave out.
#[derive(Default)]
pub(crate) struct Preview {
    /// The bake, or the unlit picture of a level; `None` if the format holds no picture.
    pub picture: Option<Frame>,
    /// The closed outlines of each material.
    pub outlines: Vec<(Material, Vec<Point>)>,
    /// The closed outlines of the doors.
    pub doors: Vec<Vec<Point>>,
    /// What the export will say, apart from what only the whole of it can tell.
    pub sentences: Vec<String>,
}

impl Exporter {
    /// Previews what [`Exporter::export_at`] would make of the same arguments.
    pub(crate) fn preview(
        &self,
        scene: &Scene,
        tick: u64,
        options: ExportOptions,
        lab: &mut Lab,
    ) -> Result<Preview, LabError> {
        let (path, export) = ("preview".as_ref(), Export::default());
        let mut job = ExportJob { scene, tick, path, options, lab, export };
        (self.list_omissions)(&mut job);
        let mut preview =
            Preview { sentences: job.export.sentences().collect(), ..Preview::default() };
        if self.bakes {
            preview.picture = Some(job.thumbnail(&bake::still(scene), options.view)?);
            return Ok(preview);
        }
        if self.picture != PictureStorage::None {
            preview.picture = Some(job.thumbnail(&job.unlit(), View::Final)?);
        }
        let walls = outlines::by_material(&job.masks(), options.simplify);
        preview.outlines = walls.into_iter().map(|(material, it)| (material, it.points)).collect();
        let doors = job.doors().flat_map(|door| outlines::of_door(door, options.simplify));
        preview.doors = doors.map(|it| it.points).collect();
        Ok(preview)
    }
}

impl ExportJob<'_, '_> {
    fn thumbnail(&mut self, scene: &Scene, view: View) -> Result<Frame, LabError> {
        let [width, height] = self.size();
        let stride = width.max(height).div_ceil(LONGEST_SIDE) as u8;
        self.frame(scene, Request { stride, ..Request::whole(scene).view(view) })
    }
}
