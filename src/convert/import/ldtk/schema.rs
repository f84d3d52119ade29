//! The parts of LDtk's JSON that are read. Only what every version since 0.6 writes is required.

use serde::Deserialize;
use serde_json::Value;

use crate::geom::Point;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    pub defs: Definitions,
    #[serde(default)]
    pub levels: Vec<LevelData>,
    #[serde(default)]
    pub worlds: Vec<WorldData>,
    pub default_grid_size: Option<u16>,
}

#[derive(Deserialize)]
pub struct Definitions {
    #[serde(default)]
    pub layers: Vec<LayerDefinition>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerDefinition {
    pub uid: i64,
    #[serde(default)]
    pub int_grid_values: Vec<ValueDefinition>,
}

#[derive(Deserialize)]
pub struct ValueDefinition {
    /// Old versions count from 1 in order.
    pub value: Option<u32>,
    pub identifier: Option<String>,
    pub color: Option<String>,
}

#[derive(Deserialize)]
pub struct WorldData {
    pub identifier: String,
    pub levels: Vec<LevelData>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LevelData {
    pub identifier: String,
    #[serde(default)]
    pub iid: String,
    pub px_wid: u32,
    pub px_hei: u32,
    #[serde(rename = "__bgColor")]
    pub bg_color: Option<String>,
    pub bg_rel_path: Option<String>,
    #[serde(rename = "__bgPos")]
    pub bg_pos: Option<BackgroundPosition>,
    pub external_rel_path: Option<String>,
    /// The top one first.
    pub layer_instances: Option<Vec<LayerInstance>>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct BackgroundPosition {
    pub top_left_px: Point,
    pub scale: Point,
    pub crop_rect: [f64; 4],
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct LayerInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__cWid")]
    pub columns: u16,
    #[serde(rename = "__gridSize")]
    pub grid: u16,
    #[serde(rename = "__opacity")]
    pub opacity: Option<f32>,
    #[serde(rename = "__pxTotalOffsetX", default)]
    pub left: i16,
    #[serde(rename = "__pxTotalOffsetY", default)]
    pub top: i16,
    #[serde(rename = "__tilesetRelPath")]
    pub tileset: Option<String>,
    pub layer_def_uid: i64,
    pub visible: Option<bool>,
    pub int_grid_csv: Option<Vec<u32>>,
    /// How versions before 0.8 list the cells.
    pub int_grid: Option<Vec<OldCell>>,
    #[serde(default)]
    pub grid_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub auto_layer_tiles: Vec<TileInstance>,
    #[serde(default)]
    pub entity_instances: Vec<Entity>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct OldCell {
    pub coord_id: usize,
    /// From 0.
    pub v: u16,
}

#[derive(Deserialize)]
pub struct TileInstance {
    pub px: (i16, i16),
    pub src: (u16, u16),
    #[serde(rename = "f", default)]
    pub flips: u8,
    #[serde(rename = "a")]
    pub opacity: Option<f32>,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Entity {
    #[serde(rename = "__identifier")]
    pub class: String,
    #[serde(default)]
    pub iid: String,
    #[serde(rename = "__pivot", default)]
    pub pivot: Point,
    pub px: Point,
    pub width: Option<f64>,
    pub height: Option<f64>,
    #[serde(default)]
    pub field_instances: Vec<FieldInstance>,
}

#[derive(Deserialize)]
pub struct FieldInstance {
    #[serde(rename = "__identifier")]
    pub name: String,
    #[serde(rename = "__value", default)]
    pub value: Value,
}
