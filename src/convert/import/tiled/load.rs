//! Reads a map into the model, and with it each tileset and template that it names.

use std::{collections::HashMap, path::Path, path::PathBuf};

use super::{cells, model::*, node::*, tiles::outline};
use crate::{
    FileError,
    convert::import::walls::MOST_CELLS,
    geom::{Pixel, Point, Rect},
};

/// The default, and then a grid of three by three.
const ALIGNMENTS: &str =
    "unspecified topleft top topright left center right bottomleft bottom bottomright";

/// The tilesets that a map or a template names: the first global id of each, and its index.
type Gids = [(u32, usize)];
type Read<T> = fn(&mut Loader, Node) -> Result<T>;

#[derive(Default)]
pub struct Loader {
    /// The tilesets of the map and of its templates.
    pub tilesets: Vec<Tileset>,
    /// The index of each tileset that has a file, or should have.
    pub tileset_files: HashMap<PathBuf, usize>,
    pub templates: HashMap<PathBuf, MapObject>,
    pub warnings: Vec<String>,
    /// The files that are being read, outermost first.
    open: Vec<PathBuf>,
    cell_count: usize,
    is_infinite: bool,
    /// Bit 0 is set if cells are drawn leftward, and bit 1 if upward.
    order: usize,
}

impl Loader {
    /// Reads a file whose root is a `kind` with `read`.
    pub fn file<T>(&mut self, path: &Path, kind: &str, read: Read<T>) -> Result<T> {
        let file = path.canonicalize().unwrap_or(path.into());
        if self.open.contains(&file) {
            return Err(FileError::new(path, "refers to itself"));
        }
        self.open.push(file);
        let result = parse(path, kind, |root| read(self, root));
        self.open.pop();
        result
    }

    pub fn map(&mut self, node: Node) -> Result<Map> {
        if let Some(other) = node.get("orientation").filter(|&it| it != "orthogonal") {
            return Err(node.error(format!("is {other}; only orthogonal maps can be imported")));
        }
        self.is_infinite = node.flag("infinite", false);
        self.order = node.choice("renderorder", "right-down left-down right-up left-up")?;
        let (names, offset, gids) = (Vec::new(), Point::default(), self.gids(node)?);
        let root = LayerStyle { names, offset, tint: [1.0; 4], is_visible: true };
        Ok(Map {
            size: [node.number("width")?, node.number("height")?],
            cell_size: [node.number("tilewidth")?, node.number("tileheight")?],
            is_infinite: self.is_infinite,
            background: node.color("backgroundcolor")?,
            properties: node.properties(),
            layers: self.layers(node, &root, &gids)?,
        })
    }

    /// The layers in `group`, which has that `style`.
    fn layers(&mut self, group: Node, style: &LayerStyle, gids: &Gids) -> Result<Vec<MapLayer>> {
        let mut layers = Vec::new();
        for node in group.children() {
            let repeats = ["repeatx", "repeaty"].map(|it| node.flag(it, false));
            let content = match &*node.element.name {
                "layer" => Content::Tiles(self.cells(node, gids)?),
                "objectgroup" => Content::Objects(self.objects(node, gids)?),
                "imagelayer" if let Some(image) = image(node)? => Content::Image(image, repeats),
                "group" => {
                    layers.extend(self.layers(node, &layer_style(node, style)?, gids)?);
                    continue;
                }
                _ => continue,
            };
            layers.push((layer_style(node, style)?, content));
        }
        Ok(layers)
    }

    fn cells(&mut self, layer: Node, gids: &Gids) -> Result<Vec<(Pixel, TileRef)>> {
        let (data, mut cells) = (layer.child("data").unwrap_or(layer), Vec::new());
        let mut add = |sized: Node, holder: Node, corner| {
            let [width, height]: [u32; 2] = [sized.number("width")?, sized.number("height")?];
            let count = (width as usize).saturating_mul(height as usize);
            self.cell_count = self.cell_count.saturating_add(count);
            let found = match self.cell_count {
                ..=MOST_CELLS => cells::decode(holder.element, data.element, count),
                _ => Err(cells::TOO_MANY_CELLS.into()),
            };
            let places = Rect::new(0..width as i32, 0..height as i32).moved(corner).pixels();
            let found = found.map_err(|cause| layer.named_error(cause))?.into_iter().zip(places);
            cells.extend(found.filter_map(|(gid, at)| Some((at, tile_ref(gid, gids)?))));
            Ok(())
        };
        if self.is_infinite {
            data.all("chunk").try_for_each(|it| add(it, it, position(it)?.pixel()))?;
        } else if data.element.name == "data" || layer.get("data").is_some() {
            add(layer, data, Pixel::default())?;
        }
        let [across, down] = [1, 2].map(|bit| if self.order & bit == 0 { 1 } else { -1 });
        cells.sort_by_key(|(at, _)| (at.y * down, at.x * across));
        Ok(cells)
    }

    fn objects(&mut self, layer: Node, gids: &Gids) -> Result<Vec<MapObject>> {
        let objects = layer.all("object").map(|it| self.object(it, gids));
        let mut objects: Vec<_> = objects.collect::<Result<_>>()?;
        if layer.choice("draworder", "topdown index")? == 0 {
            // Only pictures are drawn by depth. Outlines that are painted keep their order.
            let depth = |it: &MapObject| it.tile.map_or(f64::MIN, |_| it.at.y);
            objects.sort_by(|a, b| depth(a).total_cmp(&depth(b)));
        }
        Ok(objects)
    }

    /// An object, with whatever it leaves out taken from its template.
    fn object(&mut self, node: Node, gids: &Gids) -> Result<MapObject> {
        let mut base = MapObject { opacity: 1.0, is_visible: true, ..MapObject::default() };
        if let Some(path) = node.link("template") {
            let known = self.templates.get(&path).cloned();
            base = known.map_or_else(|| self.file(&path, "template", Self::template), Ok)?;
            self.templates.entry(path).or_insert_with(|| base.clone());
        }
        Ok(MapObject {
            id: node.number_or("id", 0)?,
            name: node.get("name").map_or(base.name, String::from),
            class: node.class().unwrap_or(base.class),
            properties: node.properties().over(&base.properties),
            at: position(node)?,
            size: (node.number_or("width", base.size.0)?, node.number_or("height", base.size.1)?),
            rotation: node.number_or("rotation", base.rotation)?,
            opacity: node.number_or("opacity", base.opacity)?,
            is_visible: node.flag("visible", base.is_visible),
            geometry: geometry(node)?.unwrap_or(base.geometry),
            tile: tile_ref(node.number_or("gid", 0)?, gids).or(base.tile),
        })
    }

    fn template(&mut self, node: Node) -> Result<MapObject> {
        let gids = self.gids(node)?;
        self.object(node.child("object").ok_or_else(|| node.error("has no object".into()))?, &gids)
    }

    /// Reads the tilesets of a map or a template.
    fn gids(&mut self, holder: Node) -> Result<Vec<(u32, usize)>> {
        let mut index = |node: Node| match node.link("source") {
            Some(path) => self.external_tileset(path),
            None => self.tileset(node),
        };
        holder.all("tileset").map(|it| Ok((it.number("firstgid")?, index(it)?))).collect()
    }

    /// A tileset that cannot be read is only a warning, since the map still has a shape without it.
    fn external_tileset(&mut self, path: PathBuf) -> Result<usize> {
        let known = self.tileset_files.get(&path).copied();
        let index = match known.map_or_else(|| self.file(&path, "tileset", Self::tileset), Ok) {
            Err(error) if error.path == path => {
                let what = "A tileset is missing, with its art, properties and shapes";
                self.warnings.push(format!("{what}: {error}."));
                self.tilesets.push(Tileset { anchor: Point::new(0.0, 1.0), ..Tileset::default() });
                self.tilesets.len() - 1
            }
            index => index?,
        };
        self.tileset_files.insert(path, index);
        Ok(index)
    }

    /// Adds a tileset to the list, and gives its index.
    fn tileset(&mut self, node: Node) -> Result<usize> {
        let [margin, spacing] = ["margin", "spacing"].map(|it| node.number_or(it, 0));
        let anchor = node.choice("objectalignment", ALIGNMENTS)?.checked_sub(1).unwrap_or(6);
        let tiles = node.child("tiles").unwrap_or(node).all("tile");
        let tiles = tiles.map(|it| Ok((it.number("id")?, self.tile(it)?)));

        let tileset = Tileset {
            layout: [node.number("tilewidth")?, node.number("tileheight")?, margin?, spacing?],
            image: image(node)?,
            offset: node.child("tileoffset").map_or(Ok(Point::default()), position)?,
            fits_grid: node.choice("tilerendersize", "tile grid")? == 1,
            keeps_aspect: node.choice("fillmode", "stretch preserve-aspect-fit")? == 1,
            anchor: Point::new((anchor % 3) as f64, (anchor / 3) as f64) * 0.5,
            tiles: tiles.collect::<Result<_>>()?,
        };
        if tileset.image.is_some() && tileset.layout[..2].contains(&0) {
            return Err(node.named_error("its tiles need a width and a height".into()));
        }
        self.tilesets.push(tileset);
        Ok(self.tilesets.len() - 1)
    }

    fn tile(&mut self, node: Node) -> Result<TileData> {
        let with_part = |image: Image| {
            let width = node.number_or("width", image.declared.right)?;
            let height = node.number_or("height", image.declared.bottom)?;
            Ok((image, Rect::new(0..width, 0..height).moved(position(node)?.pixel())))
        };
        let frame = node.all("animation").flat_map(Node::children).next();
        let mut shapes = Vec::new();
        for object in node.all("objectgroup").flat_map(|it| it.all("object")) {
            let object = self.object(object, &[])?;
            let names = object.properties.labels([object.class.clone()]);
            shapes.extend(outline(&object, Point::default()).map(|it| (names, it)));
        }
        Ok(TileData {
            class: node.class().unwrap_or_default(),
            properties: node.properties(),
            image: image(node)?.map(with_part).transpose()?,
            first_frame: frame.map(|it| it.number("tileid")).transpose()?,
            shapes,
        })
    }
}

/// The tile that a global id stands for. Its top bits are three flips and a hexagonal turn.
fn tile_ref(bits: u32, gids: &Gids) -> Option<TileRef> {
    let gid = Some(bits & 0x0fff_ffff).filter(|&it| it > 0)?;
    let &(first, tileset) = gids.iter().rfind(|it| it.0 <= gid)?;
    Some(TileRef { id: (tileset, gid - first), flips: [31, 30, 29].map(|it| bits >> it & 1 == 1) })
}

fn position(node: Node) -> Result<Point> {
    Ok(Point::new(node.number_or("x", 0f32)?.into(), node.number_or("y", 0f32)?.into()))
}

fn layer_style(node: Node, group: &LayerStyle) -> Result<LayerStyle> {
    let mut tint = node.color("tintcolor")?.unwrap_or([255; 4]).map(|it| f32::from(it) / 255.0);
    tint[3] *= node.number_or("opacity", 1.0)?;
    let [x, y] = ["offsetx", "offsety"].map(|it| node.number_or(it, 0f32).map(f64::from));
    let name = vec![node.get("name").unwrap_or_default().into()];
    Ok(LayerStyle {
        names: [name, node.properties().labels(node.class()), group.names.clone()].concat(),
        offset: Point::new(x?, y?) + group.offset,
        tint: std::array::from_fn(|it| tint[it] * group.tint[it]),
        is_visible: node.flag("visible", true) && group.is_visible,
    })
}

/// The picture of a tileset, a tile or a layer. XML has an element for it, and JSON has fields.
fn image(holder: Node) -> Result<Option<Image>> {
    let (node, [source, width, height, key]) = match holder.child("image") {
        Some(image) => (image, ["source", "width", "height", "trans"]),
        None => (holder, ["image", "imagewidth", "imageheight", "transparentcolor"]),
    };
    let Some(file) = node.link(source) else { return Ok(None) };
    let declared = Rect::new(0..node.number_or(width, 0)?, 0..node.number_or(height, 0)?);
    Ok(Some(Image { file, key: node.color(key)?.map(|[r, g, b, _]| [r, g, b]), declared }))
}

/// The shape of `object`; `None` for a rectangle, or for the shape of its template.
fn geometry(object: Node) -> Result<Option<Geometry>> {
    let pair = |(x, y): (&str, &str)| x.parse().ok().zip(y.parse().ok());
    let pairs = |text: &str| text.split(' ').map(|it| pair(it.split_once(',')?)).collect();
    let points = |node: Node| match node.parsed("points", "pairs of x,y", &pairs)? {
        Some(points) => Ok(points),
        None if node.child("item").is_none() => Err(node.named_error("has no points".into())),
        None => node.children().map(|it| Ok((it.number("x")?, it.number("y")?))).collect(),
    };
    // XML has an element for each shape, and JSON has a flag for those with no data.
    let is = |name| object.child(name).is_some() || object.flag(name, false);
    Ok(match (object.child("polygon"), object.child("polyline")) {
        (Some(polygon), _) => Some(Geometry::Polygon(points(polygon)?)),
        (_, Some(polyline)) => Some(Geometry::Polyline(points(polyline)?)),
        _ if is("ellipse") => Some(Geometry::Ellipse),
        _ if is("capsule") => Some(Geometry::Capsule),
        _ => (is("point") || is("text")).then_some(Geometry::Point),
    })
}
