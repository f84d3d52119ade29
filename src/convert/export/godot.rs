//! A Godot 4 scene, in its text format.

use super::{
    exporter::{Exporter, PictureStorage},
    features::{CONES, FLICKER, NIGHT_ONLY, PLAYER, RUSHLIGHT_ONLY, SOFTNESS},
    job::ExportJob,
    outlines::{self, LIGHT, MOVEMENT, Outline},
};
use crate::{
    analysis::LabError,
    color::Color,
    scene::{Door, Falloff, Light, Shape},
};

pub const EXPORTER: Exporter = Exporter {
    name: "godot",
    title: "Godot 4 scene",
    extensions: &["tscn"],
    bakes: false,
    picture: PictureStorage::Beside,
    list_omissions,
    write,
};

/// The side of a light's texture, in pixels.
const TEXTURE: f32 = 256.0;
/// The stretches into which a falloff's gradient is cut.
const STOPS: u8 = 32;
/// Godot multiplies a light's sRGB colour by its energy. This power is near enough to that curve.
const GAMMA: f32 = 2.2;

/// Resources must come before the nodes that use them, so the two are gathered apart.
#[derive(Default)]
struct SceneText {
    resources: String,
    nodes: String,
    /// Numbers the resources and the nodes, since siblings' names must differ.
    count: usize,
}

impl SceneText {
    fn resource(&mut self, kind: &str, fields: &[(&str, String)]) -> String {
        self.count += 1;
        let id = format!("{kind}_{}", self.count);
        self.resources += &section(format!("sub_resource type=\"{kind}\" id=\"{id}\""), fields);
        format!("SubResource(\"{id}\")")
    }

    fn node(&mut self, name: &str, kind: &str, parent: &str, fields: &[(&str, String)]) {
        let heading =
            format!("node name={} type=\"{kind}\" parent={}", quoted(name), quoted(parent));
        self.nodes += &section(heading, fields);
    }

    /// A name that no other node has, without the characters that Godot forbids.
    fn name(&mut self, given: &str, otherwise: &str) -> String {
        self.count += 1;
        let given = given.replace(|it: char| ".:@/\"%".contains(it) || it.is_control(), "_");
        let name = Some(given.trim()).filter(|it| !it.is_empty()).unwrap_or(otherwise);
        format!("{name}_{}", self.count)
    }

    fn occluders(&mut self, parent: &str, outlines: &[Outline]) {
        for outline in outlines {
            let polygon = self.resource("OccluderPolygon2D", &[("polygon", points(outline))]);
            let name = self.name("", "Occluder");
            self.node(&name, "LightOccluder2D", parent, &[("occluder", polygon)]);
        }
    }

    /// Adds colliders made of segments, since a solid polygon can have no rooms in it.
    fn colliders(&mut self, parent: &str, outlines: &[Outline], disabled: bool) {
        for outline in outlines {
            let name = self.name("", "Collision");
            let (polygon, off) = (points(outline), disabled.to_string());
            let fields = [("build_mode", "1".into()), ("polygon", polygon), ("disabled", off)];
            self.node(&name, "CollisionPolygon2D", parent, &fields);
        }
    }

    fn door(&mut self, door: &Shape, kind: crate::world::Kind, tolerance: f64) {
        let name = self.name(&door.name, "Door");
        let is_open = door.door == Some(Door::Open);
        let outlines = outlines::of_door(door, tolerance);
        self.node(&name, "StaticBody2D", ".", &[("visible", (!is_open).to_string())]);
        if kind.blocks_light() {
            self.occluders(&name, &outlines);
        }
        if kind.blocks_movement() {
            self.colliders(&name, &outlines, is_open);
        }
    }

    /// Godot lights in sRGB by default, so the falloff is put on that curve.
    fn texture(&mut self, falloff: Falloff) -> String {
        let offsets = (0..=STOPS).map(|it| f32::from(it) / f32::from(STOPS));
        let colors = offsets.clone().map(|it| channels(Color::nearest([falloff.at(it); 3])));
        let offsets = format!("PackedFloat32Array({})", joined(offsets));
        let colors = format!("PackedColorArray({})", joined(colors));
        let gradient = self.resource("Gradient", &[("offsets", offsets), ("colors", colors)]);
        let fields = [
            ("gradient", gradient),
            ("width", TEXTURE.to_string()),
            ("height", TEXTURE.to_string()),
            ("fill", "1".into()),
            ("fill_from", "Vector2(0.5, 0.5)".into()),
            ("fill_to", "Vector2(1, 0.5)".into()),
        ];
        self.resource("GradientTexture2D", &fields)
    }

    fn light(&mut self, light: &Light, texture: &str) {
        let fields = [
            ("position", format!("Vector2({}, {})", light.at.x, light.at.y)),
            ("enabled", (!light.muted).to_string()),
            ("color", format!("Color({})", channels(light.color))),
            ("energy", format!("{:.3}", libm::powf(light.intensity, 1.0 / GAMMA))),
            ("shadow_enabled", "true".into()),
            ("shadow_filter", u8::from(light.source_radius > 0.0).to_string()),
            ("texture", texture.into()),
            ("texture_scale", format!("{:.6}", 2.0 * light.radius / TEXTURE)),
        ];
        let name = self.name(&light.name, "Light");
        self.node(&name, "PointLight2D", "Lights", &fields);
    }
}

fn list_omissions(job: &mut ExportJob) {
    job.leave_out([CONES, FLICKER, NIGHT_ONLY, SOFTNESS, PLAYER].into_iter().chain(RUSHLIGHT_ONLY));
}

fn write(job: &mut ExportJob) -> Result<Vec<u8>, LabError> {
    let (masks, tolerance) = (job.masks(), job.options.simplify);
    let picture = job.picture_beside()?;
    let mut text = SceneText::default();
    let art = [
        ("texture_filter", "1".into()),
        ("texture", "ExtResource(\"art\")".into()),
        ("centered", "false".into()),
    ];
    text.node("Art", "Sprite2D", ".", &art);
    let ambient = format!("Color({})", channels(job.scene.ambient));
    text.node("Ambient", "CanvasModulate", ".", &[("color", ambient)]);
    text.node("Walls", "StaticBody2D", ".", &[]);
    text.occluders("Walls", &outlines::trace(&masks, LIGHT, tolerance));
    text.colliders("Walls", &outlines::trace(&masks, MOVEMENT, tolerance), false);
    job.doors()
        .for_each(|door| text.door(door, job.scene.materials[door.material].kind, tolerance));
    text.node("Lights", "Node2D", ".", &[]);
    let mut textures = Falloff::ALL.map(|_| None);
    for light in job.scene.lights.iter() {
        let texture =
            textures[light.falloff as usize].get_or_insert_with(|| text.texture(light.falloff));
        text.light(light, texture);
    }
    let art = format!("ext_resource type=\"Texture2D\" path={} id=\"art\"", quoted(&picture));
    let head = format!("[gd_scene format=3]\n{}", section(art, &[]));
    let root = section("node name=\"Level\" type=\"Node2D\"".into(), &[]);
    Ok([head, text.resources, root, text.nodes].concat().into())
}

fn section(heading: String, fields: &[(&str, String)]) -> String {
    let lines = fields.iter().map(|(name, value)| format!("{name} = {value}\n"));
    format!("\n[{heading}]\n{}", lines.collect::<String>())
}

/// Godot's strings have JSON's escapes.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn points(outline: &Outline) -> String {
    format!("PackedVector2Array({})", joined(outline.points.iter().flat_map(|it| [it.x, it.y])))
}

/// Red, green, blue and alpha, from 0 to 1 and to four places.
fn channels(Color(color): Color) -> String {
    joined(color.into_iter().chain([u8::MAX]).map(|it| (f32::from(it) / 0.0255).round() / 10_000.0))
}

fn joined(items: impl Iterator<Item = impl ToString>) -> String {
    items.map(|it| it.to_string()).collect::<Vec<_>>().join(", ")
}
