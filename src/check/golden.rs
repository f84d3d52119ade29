//! Goldens: where they lie, how they are written, and how a frame is compared with one.

use std::{
    fs,
    io::{BufReader, Cursor},
    path::{Path, PathBuf},
};

use super::{
    checker::{Checker, Result},
    names::{GOLDEN_FOLDER, path_text, safe_file_name},
    neighbours,
    outcome::{Checked, Evidence, Failure},
    stages::StageHashes,
};
use crate::{
    Frame, Request, Scene,
    analysis::error_color,
    color::Color,
    file,
    geom::{Pixel, Rect},
    scene::{Check, Claim},
};

/// Marks the text chunk that holds the hashes, and so any file that the runner wrote.
const KEYWORD: &str = "Rushlight stages";
/// Characters of a name that go into a file's. Even at four bytes each, they fit any file system.
const LONGEST_NAME: usize = 56;

const LOST_HASHES: &str =
    "The golden has lost the hashes of its stages, so the first that differs is not known.";

/// The file of `check` under the strategy that it calls `label`; `None` if it is no golden.
pub fn path(scene_file: &Path, check: &Check, label: Option<&str>) -> Option<PathBuf> {
    let Claim::Golden { view, .. } = check.claim else { return None };
    let name = match (check.name.is_empty(), check.tick) {
        (false, _) => check.name.chars().take(LONGEST_NAME).collect(),
        (true, 0) => format!("{view:?}").to_lowercase(),
        (true, tick) => format!("{view:?}-{tick}").to_lowercase(),
    };
    let stem = label.map_or(name.clone(), |label| format!("{name}.{label}"));
    let folder = scene_file.with_extension(GOLDEN_FOLDER);
    Some(folder.join(safe_file_name(&stem)).with_added_extension("png"))
}

/// `frame` as a PNG file, with the hashes of its stages if it is to be a golden.
pub fn encode(frame: &Frame, hashes: Option<&StageHashes>) -> Result<Vec<u8>> {
    let (mut bytes, [width, height]) = (Vec::new(), frame.size());
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(png::ColorType::Rgb);
    hashes.map_or(Ok(()), |it| encoder.add_text_chunk(KEYWORD.into(), it.to_string()))?;
    let colors: Vec<u8> = frame.pixels().iter().flat_map(|&[r, g, b, _]| [r, g, b]).collect();
    encoder.write_header()?.write_image_data(&colors)?;
    Ok(bytes)
}

fn hashes_in(png: impl std::io::BufRead + std::io::Seek) -> Option<StageHashes> {
    let reader = png::Decoder::new(png).read_info().ok()?;
    let chunk = reader.info().uncompressed_latin1_text.iter().find(|it| it.keyword == KEYWORD)?;
    Some(StageHashes::parse(&chunk.text))
}

/// Whether the runner wrote this file.
pub fn is_golden(path: &Path) -> bool {
    file::extension(path) == "png"
        && fs::File::open(path).is_ok_and(|it| hashes_in(BufReader::new(it)).is_some())
}

/// Why blessing must not write the golden of `scene` at `path`, if it must not.
fn protection(scene: &Scene, path: &Path) -> Option<&'static str> {
    let target = path.canonicalize().ok();
    let is_target = |input: PathBuf| target.is_some() && input.canonicalize().ok() == target;
    let is_owner = |it: &Path| it.file_stem() == path.parent().and_then(Path::file_stem);
    let others_read_it = || {
        let folder = path.parent().filter(|_| target.is_some());
        folder.is_some_and(|it| neighbours::inputs(it, is_owner).into_iter().any(is_target))
    };
    if scene.inputs().any(is_target) {
        Some("It cannot be blessed, because the scene reads that file.")
    } else if is_golden(path) {
        None
    } else if path.is_symlink() {
        Some("It cannot be blessed, because it is a symbolic link that leads to no golden.")
    } else {
        others_read_it().then_some("It cannot be blessed, because another scene reads that file.")
    }
}

impl Checker<'_> {
    pub fn golden(
        &mut self,
        scene: &Scene,
        request: Request,
        path: &Path,
        tolerance: u8,
    ) -> Checked {
        let frame: Frame = self.frame(scene, request)?;
        let (size, mut difference) = (frame.size().map(|side| side as u32), None);
        let fits = |width, height| {
            ([width, height] == size).then_some(()).ok_or(format!("it is {width}x{height}"))
        };
        let mut failure = match file::read_image(path, fits).map(|it| it.into_rgba8()) {
            Ok(golden) => {
                let compared = compare(&frame, golden.as_raw().as_chunks().0, tolerance);
                let Some((failure, map)) = compared else { return Ok(None) };
                difference = Some(encode(&map, None)?);
                failure
            }
            Err(_) if !path.exists() => {
                Failure::new("the golden is missing", path_text(path), "no such file")
            }
            Err(error) => Failure::new(
                format!("the golden {}", error.cause),
                path_text(path),
                format!("a frame of {}x{}", size[0], size[1]),
            ),
        };
        let hashes = self.fresh().hashes(scene, request, &frame)?;
        let expected = fs::read(path).ok();
        let known = expected.as_ref().and_then(|bytes| hashes_in(Cursor::new(bytes)));
        failure.stage = known.as_ref().and_then(|known| known.first_difference(&hashes));
        if difference.is_some() && known.is_none() {
            failure.details.push(LOST_HASHES.into());
        }
        let protection = protection(scene, path);
        failure.details.extend(protection.map(String::from));
        let golden = protection.is_none().then(|| path.into());
        let evidence = Evidence {
            region: frame.region(),
            expected: expected.filter(|_| difference.is_some()),
            actual: encode(&frame, Some(&hashes))?,
            difference,
            golden,
        };
        Ok(Some(Failure { evidence: Some(evidence.into()), ..failure }))
    }
}

/// `ours - theirs`, in the channel where that is furthest from 0.
fn gap(ours: &[u8; 4], theirs: &[u8; 4]) -> i16 {
    let channels = (0..3).map(|it| i16::from(ours[it]) - i16::from(theirs[it]));
    channels.max_by_key(|it| it.abs()).unwrap_or(0)
}

/// How `frame` differs from `golden` by more than `tolerance`, if it does, with a map of that.
fn compare(frame: &Frame, golden: &[[u8; 4]], tolerance: u8) -> Option<(Failure, Frame)> {
    if frame.pixels() == golden {
        return None;
    }
    let pairs = || frame.region().pixels().zip(frame.pixels().iter().zip(golden));
    let wrong = || {
        pairs().filter(|(_, (ours, theirs))| gap(ours, theirs).unsigned_abs() > tolerance.into())
    };
    let (at, (ours, theirs)) =
        wrong().min_by_key(|(_, (ours, theirs))| -gap(ours, theirs).abs())?;
    let (count, most) = (wrong().count(), gap(ours, theirs).abs());
    let color = |&[r, g, b, _]: &[u8; 4]| Color([r, g, b]).to_string();
    let all = golden.len();
    let summary = format!("{count} of {all} pixels differ from the golden, by up to {most} of 255");
    let area =
        wrong().map(|(pixel, _): (Pixel, _)| Rect::spanning(pixel, pixel)).reduce(Rect::union);
    let (at, would_pass) = (Some(at), Some(format!("tolerance: {most}")));
    let failure = Failure::new(summary, color(theirs), color(ours));
    Some((Failure { at, area, would_pass, ..failure }, difference_map(frame, golden, most)))
}

/// Against a dim copy of `frame`, even a gap of one level stands out. The widest gap is `most`.
fn difference_map(frame: &Frame, golden: &[[u8; 4]], most: i16) -> Frame {
    let mut map = frame.clone();
    for (pixel, theirs) in map.pixels_mut().iter_mut().zip(golden) {
        let gap = f32::from(gap(pixel, theirs));
        *pixel = if gap == 0.0 {
            let mean = pixel[..3].iter().map(|&it| u16::from(it)).sum::<u16>() / 3;
            let dim = (mean / 4) as u8;
            [dim, dim, dim, u8::MAX]
        } else {
            error_color((0.2 + 0.8 * gap.abs() / f32::from(most)).copysign(gap))
        };
    }
    map
}
