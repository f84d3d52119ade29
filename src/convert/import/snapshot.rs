//! A scene as it was imported, which the scene carries with it. What differs from that is an edit.

use std::{
    io::{self, Read},
    path::Path,
};

use base64::{Engine as _, engine::general_purpose::STANDARD};
use flate2::{Compression, read::ZlibDecoder, write::ZlibEncoder};
use serde::{Deserialize, Serialize};

use crate::{
    file::MAX_TEXT_BYTES,
    format,
    geom::Pixel,
    scene::{Art, Scene},
    strategy::Strategies,
};

/// What the level knows each light and shape by, in the scene's order. Any may be empty or missing.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Identities {
    pub lights: Vec<String>,
    pub shapes: Vec<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Snapshot {
    /// The text of the scene, with no art or source.
    scene: String,
    /// The art's fingerprint.
    pub art: Option<u64>,
    /// Where the level's own origin lay.
    pub origin: (i32, i32),
    pub identities: Identities,
}

impl Snapshot {
    /// One of `scene`, as a single word.
    pub fn pack(scene: &Scene, origin: Pixel, identities: Identities) -> String {
        let art = scene.art.as_ref().map(Art::fingerprint);
        let snapshot =
            Self { scene: bare_text(scene), art, origin: (origin.x, origin.y), identities };
        let mut packer = io::BufWriter::new(ZlibEncoder::new(Vec::new(), Compression::new(3)));
        let packed = (|| {
            serde_json::to_writer(&mut packer, &snapshot)?;
            packer.into_inner()?.finish()
        })();
        STANDARD.encode(packed.expect("memory can always be written"))
    }

    /// The one that `scene` carries, unless that is damaged.
    pub fn of(scene: &Scene) -> Option<Self> {
        let packed = STANDARD.decode(&*scene.source.as_ref()?.as_imported).ok()?;
        let mut text = String::new();
        ZlibDecoder::new(&*packed).take(MAX_TEXT_BYTES).read_to_string(&mut text).ok()?;
        serde_json::from_str(&text).ok()
    }

    pub fn scene(&self) -> Option<Scene> {
        format::parse_with(&self.scene, Path::new(""), &Strategies::default(), &|_| Ok(None)).ok()
    }
}

/// Whether `scene` was imported, and has been changed since.
pub fn has_edits(scene: &Scene) -> bool {
    let art = scene.art.as_ref().map(Art::fingerprint);
    scene.source.is_some()
        && Snapshot::of(scene).is_none_or(|it| it.art != art || it.scene != bare_text(scene))
}

fn bare_text(scene: &Scene) -> String {
    let mut bare = scene.clone();
    (bare.art, bare.source) = (None, None);
    format::to_text(&bare, Path::new(""))
}
