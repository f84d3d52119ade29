//! Reads the imported part of a file, and lays the user's edits over it.

use std::collections::{HashMap, HashSet};

use ron::value::RawValue;
use serde::Deserialize;

use super::{WrittenItem, checksum, entries::Entries, outline::Outline, rows, syntax};
use crate::{
    color::Color,
    geom::{Pixel, Rect},
    scene::{
        Grid, HandEdits, Id, Imported, Invalid, Light, Line, List, PaintEdits, Player, Scene,
        Shape, limits,
    },
};

/// The lines of a map, each a value and its checksum.
type Summed<K, V> = Entries<K, (V, Hex)>;

/// The field `imported`: the level as it was imported.
#[derive(Deserialize)]
#[serde(rename = "Imported", deny_unknown_fields)]
pub struct WrittenLevel {
    #[serde(default)]
    id: String,
    area: (i32, i32, u16, u16),
    cell: f64,
    art: Option<Hex>,
    #[serde(default)]
    ambient: Color,
    player: Option<(u16, u16)>,
    #[serde(default)]
    tiles: Summed<i32, String>,
    #[serde(default)]
    pixels: Summed<i32, String>,
    #[serde(default)]
    shapes: Summed<String, Shape>,
    #[serde(default)]
    lights: Summed<String, Light>,
    checksum: Hex,
}

/// The field `changed`: for some of the level's items, the fields that the user has changed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Changed {
    shapes: Entries<String, Box<RawValue>>,
    lights: Entries<String, Box<RawValue>>,
}

/// The field `removed`: the level's paint and items that the user has removed.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Removed {
    tiles: Entries<i32, String>,
    pixels: Entries<i32, String>,
    shapes: Vec<String>,
    lights: Vec<String>,
}

/// A number that is written in hex, in quotes.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
struct Hex(u64);

impl TryFrom<String> for Hex {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let number = u64::from_str_radix(&text, 16);
        number.map(Self).map_err(|_| format!("{text:?} is not a checksum, which is written in hex"))
    }
}

/// A scene while the level is being put under its own paint and items.
struct Assembly<'a> {
    scene: &'a mut Scene,
    imported: Imported,
}

impl WrittenLevel {
    /// Puts the level under what `scene` holds, with the user's edits, and gives the level alone.
    pub fn lay_under(
        self,
        scene: &mut Scene,
        changed: Changed,
        removed: Removed,
    ) -> Result<Imported, Invalid> {
        let in_level = |fault: Invalid| fault.inside("imported");
        let imported = self.without_contents(scene).map_err(in_level)?;
        let mut assembly = Assembly { scene, imported };
        assembly.paint(Grid::Tiles, &self.tiles, &removed.tiles)?;
        assembly.paint(Grid::Pixels, &self.pixels, &removed.pixels)?;
        assembly.items(self.shapes, &changed.shapes, &removed.shapes)?;
        assembly.items(self.lights, &changed.lights, &removed.lights)?;
        Ok(assembly.imported)
    }

    fn without_contents(&self, scene: &Scene) -> Result<Imported, Invalid> {
        let (left, top, width, height) = self.area;
        let (bounds, most) = (scene.bounds(), f64::from(*limits::TILE_SIZE.end()));
        Scene::new(width.into(), height.into()).map_err(|it| Invalid::new("area", it.cause))?;
        if !(self.cell > 0.0 && self.cell <= most + 0.5) {
            return Err(Invalid::new("cell", format!("must be over 0, and at most {most}")));
        }
        let mut level = scene.blank();
        level.ambient = self.ambient;
        let start = self.player.map(|(x, y)| Pixel::new(x.into(), y.into()));
        level.player = start.map(|at| Player::new(bounds.nearest(at)));
        let corner = Pixel::new(left, top);
        if !limits::holds(corner.corner()) {
            return Err(Invalid::new("area", "lies too far from the scene"));
        }
        Ok(Imported {
            level,
            keys: HashMap::new(),
            id: self.id.clone(),
            area: Rect::new(0..width.into(), 0..height.into()).moved(corner),
            cell: self.cell,
            art: self.art.map(|it| it.0),
            // Each line that is present takes its hash out again.
            hand_edits: HandEdits { missing: self.checksum.0, ..HandEdits::default() },
        })
    }
}

impl Assembly<'_> {
    fn paint(
        &mut self,
        grid: Grid,
        level: &Summed<i32, String>,
        removed: &Entries<i32, String>,
    ) -> Result<(), Invalid> {
        let scene = &mut *self.scene;
        let level_rows = level.0.iter().map(|(y, (row, _))| (*y, &**row));
        let mut layer =
            rows::read_numbered(scene, grid, level_rows).map_err(|it| it.inside("imported"))?;
        let (cells, hand_edits) = (scene.cells(grid), &mut self.imported.hand_edits);
        for &(y, (_, Hex(sum))) in &level.0 {
            hand_edits.missing ^= checksum::row_hash(grid, y, sum as u32);
            if cells.rows().contains(&y) && sum as u32 != checksum::of_row(&layer, scene, grid, y) {
                hand_edits.changed.insert(Line::Row(grid, y), sum as u32);
            }
        }
        self.imported.level.layer_mut(grid).clone_from(&layer);
        let removed_rows = removed.0.iter().map(|(y, row)| (*y, &**row));
        let erased =
            rows::read_numbered(scene, grid, removed_rows).map_err(|it| it.inside("removed"))?;
        let edits = PaintEdits { painted: scene.layer(grid).clone(), erased };
        edits.for_each(cells, |span, material| layer.paint(span, material));
        *scene.layer_mut(grid) = layer;
        Ok(())
    }

    fn items<T: WrittenItem>(
        &mut self,
        level: Summed<String, T>,
        changed: &Entries<String, Box<RawValue>>,
        removed: &[String],
    ) -> Result<(), Invalid> {
        let inside = |section| move |fault: Invalid| fault.inside(&*T::field()).inside(section);
        let by_key = check_level(&level).map_err(inside("imported"))?;
        let mut changes = read_changes(changed, &by_key).map_err(inside("changed"))?;
        if let Some(index) = removed.iter().position(|key| !by_key.contains_key(&**key)) {
            return Err(inside("removed")(Invalid::new(index, unknown::<T>(&removed[index]))));
        }
        let removed: HashSet<_> = removed.iter().collect();
        // Both lists are cut from one, so that their items have the same ids and the same order.
        let (mut all, own) = (List::default(), T::list(self.scene).clone());
        let mut own = own.iter().cloned().enumerate().peekable();
        let mut edits: Vec<(Id, Option<T>)> = Vec::new();
        for (key, (item, Hex(sum))) in level.0 {
            let change = changes.remove(&*key);
            let after = change.as_ref().map_or(0, |it| it.after);
            while let Some((_, item)) = own.next_if(|it| it.0 < after) {
                all.push(item);
            }
            let is_edited = sum as u32 != item.checksum();
            let (id, hand_edits) = (all.push(item), &mut self.imported.hand_edits);
            hand_edits.missing ^= checksum::item_hash(T::NOUN, sum as u32);
            hand_edits.changed.extend(is_edited.then_some((Line::Item(id), sum as u32)));
            match removed.contains(&key) {
                true => edits.push((id, None)),
                false => edits.extend(change.map(|it| (id, Some(it.item)))),
            }
            self.imported.keys.insert(id, key);
        }
        own.for_each(|(_, item)| _ = all.push(item));
        let keys = &self.imported.keys;
        *T::list_mut(&mut self.imported.level) = all.filtered(|id, _| keys.contains_key(&id));
        edits.into_iter().for_each(|(id, item)| all.replace(id, item));
        *T::list_mut(self.scene) = all;
        Ok(())
    }
}

/// Validates the level's items, and gives them by their keys.
fn check_level<T: WrittenItem>(level: &Summed<String, T>) -> Result<HashMap<&str, &T>, Invalid> {
    let mut by_key = HashMap::new();
    for (key, (item, _)) in &level.0 {
        item.validate().map_err(|fault| fault.inside(0).inside(&**key))?;
        if by_key.insert(&**key, item).is_some() {
            let list = T::field();
            let cause = format!("is given twice; one of your own goes in the scene's `{list}`");
            return Err(Invalid::new(&**key, cause));
        }
    }
    Ok(by_key)
}

/// One of the level's items as the user has it.
struct Change<T> {
    item: T,
    /// How many of the user's own items come before it in the scene.
    after: usize,
}

fn read_changes<'a, T: WrittenItem>(
    changed: &'a Entries<String, Box<RawValue>>,
    level: &HashMap<&str, &T>,
) -> Result<HashMap<&'a str, Change<T>>, Invalid> {
    let mut changes = HashMap::new();
    for (key, fields) in &changed.0 {
        let base = level.get(&**key).ok_or_else(|| Invalid::new(&**key, unknown::<T>(key)))?;
        let change = read_change(*base, fields.get_ron()).map_err(|it| Invalid::new(&**key, it))?;
        change.item.validate().map_err(|fault| fault.inside(&**key))?;
        if changes.insert(&**key, change).is_some() {
            return Err(Invalid::new(&**key, "is given twice; merge the two into one"));
        }
    }
    Ok(changes)
}

/// Applies `text`, as in `(radius: 77)`, to `base`.
fn read_change<T: WrittenItem>(base: &T, text: &str) -> Result<Change<T>, String> {
    let (root, expected) = (Outline::of(text).root, "expected fields, as in (name: \"Mine\")");
    root.inside.as_ref().ok_or(expected)?;
    let (mut fields, mut after) = (Vec::new(), 0);
    for field in &root.children {
        let value = &text[field.value_start.min(field.extent.end)..field.extent.end];
        match field.key.ok_or(expected)? {
            "after" => after = value.parse().map_err(|_| "`after` must be a whole number")?,
            name => fields.push((name, value.to_owned())),
        }
    }
    let item = base.changed(&fields).map_err(|it| format!("{it}{}", syntax::spelling_hint(&it)))?;
    Ok(Change { item, after })
}

fn unknown<T: WrittenItem>(key: &str) -> String {
    format!(
        "`imported` has no {} {key:?}. If a merge has taken it from the level, delete this line",
        T::NOUN
    )
}
