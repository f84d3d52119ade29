//! Outlines alone, as JSON for an engine and as SVG for a drawing program.

use serde_json::{Map, Value, json};

use super::{
    exporter::{Exporter, PictureStorage},
    features::{ART, MUTED_LIGHTS, PLAYER, RUSHLIGHT_ONLY},
    job::ExportJob,
    outlines::{self, LIGHT, MOVEMENT, Outline},
};
use crate::{
    analysis::LabError,
    convert::{properties, xml::Element},
    scene::{Door, Light, Material},
};

pub const JSON: Exporter = Exporter {
    name: "json",
    title: "Outlines and lights, JSON",
    extensions: &["json"],
    bakes: false,
    picture: PictureStorage::None,
    list_omissions: |job| job.leave_out([ART, PLAYER].into_iter().chain(RUSHLIGHT_ONLY)),
    write: json,
};
pub const SVG: Exporter = Exporter {
    name: "svg",
    title: "Outlines, SVG",
    extensions: &["svg"],
    bakes: false,
    picture: PictureStorage::None,
    list_omissions: list_svg_omissions,
    write: svg,
};

fn json(job: &mut ExportJob) -> Result<Vec<u8>, LabError> {
    let (masks, tolerance) = (job.masks(), job.options.simplify);
    let list = |outlines: Vec<Outline>| -> Value {
        let points = |it: &Outline| {
            it.points.iter().map(|it| json!([it.x as i32, it.y as i32])).collect::<Value>()
        };
        outlines.iter().map(|it| json!({"hole": it.is_hole, "points": points(it)})).collect()
    };
    let doors = job.doors().map(|it| {
        json!({
            "name": it.name,
            "open": it.door == Some(Door::Open),
            "blocks_light": job.scene.materials[it.material].kind.blocks_light(),
            "blocks_movement": job.scene.materials[it.material].kind.blocks_movement(),
            "outlines": list(outlines::of_door(it, tolerance)),
        })
    });
    let light = |it: &Light| {
        let own = [("name", json!(it.name)), ("at", json!([it.at.x, it.at.y]))];
        let fields = own.into_iter().chain(properties::describe(it));
        fields.map(|(name, value)| (name.into(), value)).collect::<Map<_, _>>()
    };
    let all = json!({
        "size": job.size(),
        "ambient": job.scene.ambient.to_string(),
        "blocks_light": list(outlines::trace(&masks, LIGHT, tolerance)),
        "blocks_movement": list(outlines::trace(&masks, MOVEMENT, tolerance)),
        "doors": doors.collect::<Value>(),
        "lights": job.scene.lights.iter().map(light).collect::<Value>(),
    });
    Ok(format!("{all}\n").into())
}

fn list_svg_omissions(job: &mut ExportJob) {
    let rest = "all of a light but its place, radius and colour";
    job.leave_out([ART, PLAYER, MUTED_LIGHTS, (rest, |it| !it.lights.is_empty())]);
    job.leave_out(RUSHLIGHT_ONLY);
}

fn svg(job: &mut ExportJob) -> Result<Vec<u8>, LabError> {
    let all = outlines::by_material(&job.masks(), job.options.simplify);
    let [width, height] = job.size();
    let fills = [
        (Material::Wall, "walls", "#30343f"),
        (Material::Window, "windows", "#5aa9e6"),
        (Material::Curtain, "curtains", "#c44a5a"),
    ];
    let solids = fills.map(|(material, id, fill)| {
        let outlines = all.iter().filter(|it| it.0 == material).map(|it| &it.1);
        path(outlines).with("id", id).with("fill", fill)
    });
    let doors = job.doors().map(|it| {
        let door = path(outlines::of_door(it, job.options.simplify).iter());
        let opacity = if it.door == Some(Door::Open) { 0.3 } else { 1.0 };
        titled(door.with("fill-opacity", opacity), &it.name)
    });
    let lights = job.unmuted_lights().map(discs);
    let picture = Element::new("svg")
        .with("xmlns", "http://www.w3.org/2000/svg")
        .with("width", width)
        .with("height", height)
        .with("viewBox", format!("0 0 {width} {height}"));
    let group = |id| Element::new("g").with("id", id);
    Ok(picture
        .with_children([group("lights").with_children(lights)])
        .with_children(solids)
        .with_children([group("doors").with("fill", "#b07a3c").with_children(doors)])
        .to_bytes())
}

fn path<'a>(outlines: impl Iterator<Item = &'a Outline>) -> Element {
    let line = |outline: &Outline| {
        let points: Vec<_> = outline.points.iter().map(|it| format!("{},{}", it.x, it.y)).collect();
        format!("M{}Z", points.join(" "))
    };
    Element::new("path").with("d", outlines.map(line).collect::<String>())
}

/// A faint disc for the reach of `light`, and a solid one for its source.
fn discs(light: &Light) -> Element {
    let circle = |radius| {
        Element::new("circle").with("cx", light.at.x).with("cy", light.at.y).with("r", radius)
    };
    let parts =
        [circle(light.radius).with("fill-opacity", 0.12), circle(light.source_radius.max(1.0))];
    titled(Element::new("g").with("fill", light.color), &light.name).with_children(parts)
}

fn titled(element: Element, name: &str) -> Element {
    element.with_children((!name.is_empty()).then(|| Element::new("title").with_text(name)))
}
