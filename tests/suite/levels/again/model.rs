//! Random edits to a scene and random changes to its level, against a model that knows which item
//! is which.

use std::collections::{BTreeMap, BTreeSet};

use fastrand::Rng;
use rushlight::{
    occluders::Masks,
    scene::{Door, Shape},
};
use serde_json::json;

use super::*;

/// Positions in the model are in these parts of a cell, from a point that never moves.
const PARTS: i32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Format {
    Tiled,
    Ldtk,
    Uvtt,
}

/// A light or a door, in terms that every format has.
#[derive(Clone, Debug, PartialEq)]
struct Thing {
    is_light: bool,
    at: Pixel,
    /// A light is red and not white, or a door is open.
    is_switched: bool,
    /// Only the user writes this.
    note: String,
}

impl Thing {
    fn random(within: Rect, random: &mut Rng) -> Self {
        let at = random_pixel(within.scale(PARTS).grow(-PARTS), random);
        Self { is_light: random.bool(), at, is_switched: random.bool(), note: String::new() }
    }
}

/// The level, as its author has it.
#[derive(Clone)]
struct World {
    format: Format,
    /// The cells that are in the file.
    window: Rect,
    /// The side of a cell, in pixels.
    cell: i32,
    /// The cell that a Universal VTT file counts from.
    origin: Pixel,
    walls: BTreeSet<Pixel>,
    things: BTreeMap<u32, Thing>,
    last_id: u32,
}

impl World {
    fn new(format: Format, random: &mut Rng) -> Self {
        let window = Rect::new(0..random.i32(9..14), 0..random.i32(8..12));
        let walls = window.pixels().filter(|_| format != Format::Uvtt && random.u8(..5) == 0);
        let (walls, things, origin) = (walls.collect(), BTreeMap::new(), Pixel::default());
        let mut world = Self { format, window, cell: 16, origin, walls, things, last_id: 0 };
        (0..10).for_each(|_| world.add(Thing::random(window, random)));
        world
    }

    /// With no ids, two things in one place could not be told apart by anyone.
    fn add(&mut self, thing: Thing) {
        if self.format != Format::Uvtt || self.things.values().all(|it| it.at != thing.at) {
            self.last_id += 1;
            self.things.insert(self.last_id, thing);
        }
    }

    fn change(&mut self, random: &mut Rng) {
        if random.bool() {
            let Rect { left, top, right, bottom } = self.window;
            let [a, b, c, d] = [0; 4].map(|_| if random.bool() { random.i32(-1..4) } else { 0 });
            self.window = Rect::new(left - a..right + b, top - c..bottom + d);
            if random.bool() {
                self.origin = Pixel::new(self.window.left, self.window.top);
            }
            let inner = self.window.scale(PARTS).grow(-PARTS);
            self.things.retain(|_, it| inner.contains(it.at));
            self.walls.retain(|&it| self.window.contains(it));
        }
        if random.u8(..4) == 0 {
            self.cell = random.choice([8, 16, 24, 32]).unwrap();
        }
        // New things come first, so that none takes a place that has only just been left.
        (0..random.u8(..3)).for_each(|_| self.add(Thing::random(self.window, random)));
        for _ in 0..random.u8(..4) {
            let Some(id) = random.choice(self.things.keys().copied()) else { break };
            let (at, has_ids) =
                (Thing::random(self.window, random).at, self.format != Format::Uvtt);
            match random.u8(..3) {
                0 => _ = self.things.remove(&id),
                1 if has_ids => self.things.get_mut(&id).unwrap().at = at,
                _ => self.things.get_mut(&id).unwrap().is_switched ^= true,
            }
        }
        for _ in 0..if self.format == Format::Uvtt { 0 } else { random.u8(..5) } {
            let cell = random_pixel(self.window, random);
            _ = self.walls.remove(&cell) || self.walls.insert(cell);
        }
    }

    /// Where `at` is in the level, in pixels.
    fn place(&self, at: Pixel) -> Pixel {
        let at = at - Pixel::new(PARTS * self.window.left, PARTS * self.window.top);
        Pixel::new(at.x * self.cell / PARTS, at.y * self.cell / PARTS)
    }

    fn cells(&self) -> Vec<u8> {
        self.window.pixels().map(|it| self.walls.contains(&it).into()).collect()
    }

    fn write(&self, folder: &Folder) -> PathBuf {
        let (name, text) = match self.format {
            Format::Tiled => ("a.tmx", self.tiled()),
            Format::Ldtk => ("a.ldtk", self.ldtk()),
            Format::Uvtt => ("a.uvtt", self.uvtt()),
        };
        folder.write(name, text);
        folder.path(name)
    }

    fn tiled(&self) -> String {
        let object = |(id, thing): (&u32, &Thing)| {
            let Pixel { x, y } = self.place(thing.at);
            let (class, name, value, side) = match thing.is_light {
                true => ("light", "color", color(thing).into(), 0),
                false => ("door", "open", thing.is_switched.to_string(), self.cell),
            };
            format!(
                r#"<object id="{id}" type="{class}" x="{x}" y="{y}" width="{side}" height="{side}">
                <properties><property name="{name}" value="{value}"/></properties></object>"#
            )
        };
        let (width, height, side) = (self.window.width(), self.window.height(), self.cell);
        let contents = format!(
            r#"<tileset firstgid="1" tilewidth="{side}" tileheight="{side}"><tile id="0"/></tileset>
            <layer name="Walls" width="{width}" height="{height}"><data encoding="csv">{}</data>
            </layer><objectgroup>{}</objectgroup>"#,
            self.cells().iter().map(u8::to_string).collect::<Vec<_>>().join(","),
            self.things.iter().map(object).collect::<String>(),
        );
        map([width as u32, height as u32], side as u32, &contents)
    }

    fn ldtk(&self) -> String {
        let entity = |(id, thing): (&u32, &Thing)| {
            let Pixel { x, y } = self.place(thing.at);
            let (class, name, value, side) = match thing.is_light {
                true => ("Light", "color", json!(color(thing)), 0),
                false => ("Door", "open", json!(thing.is_switched), self.cell),
            };
            json!({
                "__identifier": class, "iid": format!("iid-{id}"), "px": [x, y], "width": side,
                "height": side, "fieldInstances": [{"__identifier": name, "__value": value}],
            })
        };
        let size = self.window.scale(self.cell);
        let layer = json!({
            "__identifier": "Walls", "__cWid": self.window.width(), "__gridSize": self.cell,
            "layerDefUid": 1, "intGridCsv": self.cells(),
            "entityInstances": self.things.iter().map(entity).collect::<Vec<_>>(),
        });
        let level = json!({
            "identifier": "One", "pxWid": size.width(), "pxHei": size.height(),
            "layerInstances": [layer],
        });
        json!({"defs": {}, "levels": [level]}).to_string()
    }

    fn uvtt(&self) -> String {
        let place = |at: Pixel| {
            let Point { x, y } = at.corner() * f64::from(PARTS).recip() - self.origin.corner();
            json!({"x": x, "y": y})
        };
        let (lights, doors): (Vec<_>, Vec<_>) = self.things.values().partition(|it| it.is_light);
        let light = |it: &Thing| json!({"position": place(it.at), "range": 3, "color": color(it)});
        let door = |it: &Thing| {
            let bounds = [it.at, it.at + Pixel::new(PARTS, 0)].map(place);
            json!({"bounds": bounds, "closed": !it.is_switched})
        };
        let resolution = json!({
            "map_origin": place(Pixel::new(PARTS * self.window.left, PARTS * self.window.top)),
            "map_size": {"x": self.window.width(), "y": self.window.height()},
            "pixels_per_grid": self.cell,
        });
        let lights: Vec<_> = lights.into_iter().map(light).collect();
        let doors: Vec<_> = doors.into_iter().map(door).collect();
        json!({"resolution": resolution, "lights": lights, "portals": doors}).to_string()
    }
}

fn color(light: &Thing) -> &'static str {
    if light.is_switched { "#ff0000" } else { "#ffffff" }
}

/// What the scene should hold.
struct Model {
    /// Each with the level's id for it, unless it is the user's own.
    things: Vec<(Option<u32>, Thing)>,
    /// The cells where the user has a wall and the level none, or the other way round.
    tiles: BTreeMap<Pixel, bool>,
    /// The user's painted pixels, by parts of a cell.
    windows: BTreeSet<Pixel>,
    /// A place in the first window of the level, where the user has pinned a check.
    pin: Pixel,
}

impl Model {
    /// The corner of the scene's pixel that `at` belongs at, going by the pinned check.
    fn place(&self, at: Pixel, scene: &Scene) -> Pixel {
        let (pin, part) = (scene.checks.iter().next().unwrap().claim.pixel().unwrap(), part(scene));
        let along = |pin: i32, parts: i32| (pin / part + parts) * part;
        Pixel::new(along(pin.x, at.x - self.pin.x), along(pin.y, at.y - self.pin.y))
    }

    fn block(&self, at: Pixel, parts: i32, scene: &Scene) -> Rect {
        Rect::new(0..parts, 0..parts).scale(part(scene)).moved(self.place(at, scene))
    }

    fn edit(&mut self, scene: &mut Scene, world: &World, random: &mut Rng) {
        let (other, cell) =
            (Thing::random(world.window, random), random_pixel(world.window, random));
        let Some(index) = random.choice(0..self.things.len()) else { return };
        let old = self.things[index].1.clone();
        let rank = self.things[..index].iter().filter(|it| it.1.is_light == old.is_light).count();
        let id =
            if old.is_light { scene.lights.ids().nth(rank) } else { scene.shapes.ids().nth(rank) };
        let (id, thing) = (id.unwrap(), &mut self.things[index].1);
        match random.u8(..8) {
            0 => thing.at = other.at,
            1 => thing.is_switched ^= true,
            2 => thing.note = format!("note {}", random.u8(..)),
            3 => {
                self.things.remove(index);
                return drop((scene.lights.remove(id), scene.shapes.remove(id)));
            }
            // The user's own are the hardest to tell apart when they are copies of the level's.
            4 => return self.add(old, scene),
            5 => return self.add(other, scene),
            6 => {
                let is_wall =
                    !self.tiles.get(&cell).copied().unwrap_or(world.walls.contains(&cell));
                self.tiles.insert(cell, is_wall);
                let block = self.block(Pixel::new(PARTS * cell.x, PARTS * cell.y), PARTS, scene);
                let tiles = block.cells(scene.tile_size());
                return scene.paint(Grid::Tiles, tiles, is_wall.then_some(Material::Wall));
            }
            _ => {
                self.windows.insert(other.at);
                let block = self.block(other.at, 1, scene);
                return scene.paint(Grid::Pixels, block, Some(Material::Window));
            }
        }
        let thing = thing.clone();
        self.set(id, &thing, scene);
    }

    fn add(&mut self, thing: Thing, scene: &mut Scene) {
        let id = match thing.is_light {
            true => scene.lights.push(Light::new((0.0, 0.0), 9.0)),
            false => scene.shapes.push(Shape::new([(0.0, 0.0), (4.0, 0.0)])),
        };
        self.set(id, &thing, scene);
        self.things.push((None, thing));
    }

    fn set(&self, id: rushlight::scene::Id, thing: &Thing, scene: &mut Scene) {
        let (at, note) = (self.place(thing.at, scene).corner(), thing.note.clone());
        if let Some(light) = scene.lights.get_mut(id) {
            (light.at, light.color, light.note) = (at, color(thing).parse().unwrap(), note);
        } else if let Some(shape) = scene.shapes.get_mut(id) {
            let by = at - shape.points[0];
            shape.points.iter_mut().for_each(|it| *it = *it + by);
            shape.door = Some(if thing.is_switched { Door::Open } else { Door::Shut });
            shape.note = note;
        }
    }

    /// The level's things come first, with each field that the user changed, and then the user's.
    fn follow(&mut self, was: &World, now: &World) {
        let find = |id| self.things.iter().find(|it| it.0 == Some(id)).map(|it| &it.1);
        let levels = now.things.iter().filter_map(|(&id, new)| {
            let Some(old) = was.things.get(&id) else { return Some((Some(id), new.clone())) };
            let mut ours = find(id)?.clone();
            ours.at = if ours.at == old.at { new.at } else { ours.at };
            if ours.is_switched == old.is_switched {
                ours.is_switched = new.is_switched;
            }
            Some((Some(id), ours))
        });
        let own = self.things.iter().filter(|(id, thing)| {
            id.is_none_or(|id| !now.things.contains_key(&id) && was.things[&id] != *thing)
        });
        self.things = levels.chain(own.map(|it| (None, it.1.clone()))).collect();
        self.tiles.retain(|cell, is_wall| *is_wall != was.walls.contains(cell));
        self.tiles.retain(|cell, is_wall| *is_wall != now.walls.contains(cell));
    }

    fn assert_matches(&self, scene: &Scene, world: &World, case: &str) {
        let expected = |is_light: bool| -> Vec<_> {
            let things = self.things.iter().map(|it| &it.1).filter(|it| it.is_light == is_light);
            things.map(|it| (self.place(it.at, scene).corner(), it.is_switched, &it.note)).collect()
        };
        let lights = scene.lights.iter().map(|it| (it.at, it.color != Color::WHITE, &it.note));
        assert_eq!(lights.collect::<Vec<_>>(), expected(true), "{case}");
        let doors =
            scene.shapes.iter().map(|it| (it.points[0], it.door == Some(Door::Open), &it.note));
        assert_eq!(doors.collect::<Vec<_>>(), expected(false), "{case}");

        let mut paint = scene.clone();
        paint.shapes = Default::default();
        let masks = Masks::new(&paint);
        for at in world.window.grow(4).scale(PARTS).pixels() {
            let cell = Pixel::new(at.x.div_euclid(PARTS), at.y.div_euclid(PARTS));
            let is_wall = self.tiles.get(&cell).copied().unwrap_or(world.walls.contains(&cell));
            let window = self.windows.contains(&at).then_some(Material::Window);
            let (expected, block) =
                (window.or(is_wall.then_some(Material::Wall)), self.block(at, 1, scene));
            for pixel in
                [(block.left, block.top), (block.right - 1, block.bottom - 1)].map(Pixel::from)
            {
                let is_inside = scene.bounds().contains(pixel);
                assert!(is_inside || !world.window.contains(cell), "{case}: {at:?} is cut off");
                let found = masks.material(pixel).filter(|&it| is_inside && it != Material::Hole);
                assert_eq!(found, expected, "{case}: at {pixel:?}");
            }
        }
    }
}

/// The side of a part of a cell, in pixels.
fn part(scene: &Scene) -> i32 {
    scene.tile_size() / PARTS
}

/// Edits and imports again a few times, and says how many imports had to be told the shift.
fn rounds_of_edits(format: Format, seed: u64, rounds: usize) -> usize {
    let (folder, random) = (Folder::new(), &mut Rng::with_seed(seed));
    let (mut world, mut refusals) = (World::new(format, random), 0);
    let import = |path, options: &Options| Level::read(path, options).unwrap();
    let (path, options) = (world.write(&folder), Options::default());
    let mut scene = import(&path, &options).scene(&options).unwrap().0;
    let things = world.things.iter().map(|(&id, it)| (Some(id), it.clone())).collect();
    let pin = Pixel::new(5 * PARTS, 4 * PARTS);
    let mut model = Model { things, tiles: BTreeMap::new(), windows: BTreeSet::new(), pin };
    scene.checks.push(Check::new(Claim::Lit { at: world.place(pin) }));
    for round in 0..rounds {
        (0..random.u8(..8)).for_each(|_| model.edit(&mut scene, &world, random));
        format::save(&scene, folder.path("a.ron")).unwrap();
        let edited = folder.try_open("a.ron", options.clone()).unwrap().0;
        assert!(edited == scene, "{format:?} {seed}: saving changed the scene");
        let was = world.clone();
        world.change(random);
        world.write(&folder);
        model.follow(&was, &world);
        let level = import(&path, &options);
        let merged = level.scene_keeping(&edited, &options).or_else(|error| {
            assert!(error.cause.contains("--shift"), "{error}");
            refusals += 1;
            let shift = world.place(Pixel::new(PARTS * was.window.left, PARTS * was.window.top));
            level.scene_keeping(&edited, &Options { shift: Some(shift), ..options.clone() })
        });
        let report;
        (scene, report) = merged.unwrap();
        let case = format!(
            "{format:?}, seed {seed}, round {round}: {:?} to {:?}, {report:?}",
            was.window, world.window
        );
        model.assert_matches(&scene, &world, &case);
    }
    refusals
}

#[test]
fn no_edit_is_lost_no_item_of_the_level_is_dropped_and_none_of_the_users_changes() {
    let seeds = std::env::var("SEEDS").map_or(60, |it| it.parse().unwrap());
    for format in [Format::Tiled, Format::Ldtk, Format::Uvtt] {
        let refusals: usize = (0..seeds).map(|seed| rounds_of_edits(format, seed, 4)).sum();
        println!("{format:?}: {refusals} of {} imports asked for the shift", 4 * seeds);
        assert!(refusals as u64 <= 4 * seeds / 20, "{format:?}: {refusals} refusals");
    }
}
