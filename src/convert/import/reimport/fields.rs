//! Carries over all but paint, shapes and lights: the ambient, player, art, checks and comments.

use std::{collections::HashMap, sync::Arc};

use super::{merge::Merge, placed::player_follows};
use crate::{
    convert::import::report,
    file,
    geom::Pixel,
    scene::{Art, Claim, Id, Scene, Transform, comments::Anchor},
};

impl Merge<'_> {
    pub fn ambient_and_player(&mut self, merged: &mut Scene) {
        let (old, fresh) = (&self.old.level, self.fresh);
        if merged.ambient == old.ambient {
            self.theirs.note("the ambient", fresh.ambient != old.ambient);
            merged.ambient = fresh.ambient;
        } else {
            self.ours.note("the ambient", true);
        }
        self.ours.note("the player", self.edited.player != old.player);
        match (&mut merged.player, &fresh.player) {
            _ if !player_follows(self.edited, self.old) => {}
            (Some(player), Some(now)) => {
                self.theirs.note("the player's start", player.at != now.at);
                player.at = now.at;
            }
            (player @ None, now) => player.clone_from(now),
            (Some(_), None) => {}
        }
    }

    pub fn art(&mut self, merged: &mut Scene) -> Result<(), String> {
        let (ours, theirs) = (&self.edited.art, &self.fresh.art);
        let is_new = theirs.as_ref().map(Art::fingerprint) != self.old.art;
        let unused = ours.as_ref().and_then(Art::file).unwrap_or_default();
        let unused = unused.file_name().map(|name| {
            let name = name.display();
            format!("The scene no longer uses {name}. Delete it if no other scene does.")
        });
        if ours.as_ref().map(Art::fingerprint) == self.old.art {
            let corner = Pixel::new(self.old.area.left, self.old.area.top);
            let offset = Transform { shift: self.fresh.art_at, ..self.transform };
            let at = offset.point((self.edited.art_at - corner).corner()).pixel();
            merged.art_at = if theirs.is_some() { at } else { Pixel::default() };
            if is_new {
                merged.art.clone_from(theirs);
                self.theirs.note("new art", true);
                self.report.remarks.extend(unused);
            }
            return Ok(());
        }
        self.ours.note("the art", true);
        let ignored = "The level has new art, which is not used, since you changed the scene's.";
        self.report.warnings.extend(is_new.then(|| ignored.into()));
        if let Some(image) = ours.as_ref().map(Art::image).filter(|_| self.transform.scale != 1.0) {
            let side = |side: u32| (self.transform.length(side as f32).round() as u32).max(1);
            let (width, height) = (side(image.width()), side(image.height()));
            file::check_image_size(width, height)
                .map_err(|it| format!("your art, scaled: {it}"))?;
            merged.art = ours.as_ref().and_then(|it| it.resized(width, height));
            self.report.remarks.push("Your art is scaled with the level, in a new file.".into());
        }
        Ok(())
    }

    pub fn blockers_and_checks(&mut self, merged: &mut Scene) {
        self.ours.count("blocker", "added", merged.blockers.len());
        self.ours.count("check", "added", merged.checks.len());
        let tile = f64::from(self.edited.tile_size()) * self.transform.scale;
        merged.refit_blockers(tile);
        let is_reframed = self.transform != Transform::shifting(Pixel::default())
            || merged.bounds() != self.edited.bounds();
        let is_scaled = self.transform.scale != 1.0;
        let outdated = merged.checks.iter().filter(|check| match &check.claim {
            Claim::Golden { region: None, .. } | Claim::Accurate { image: Some(_), .. } => {
                is_reframed
            }
            Claim::Golden { .. } | Claim::Walk { .. } => is_scaled,
            _ => false,
        });
        let outdated = report::list(outdated.map(|it| it.title()));
        self.report.warnings.extend((!outdated.is_empty()).then(|| {
            format!("These checks were recorded at the old size, and need renewing: {outdated}.")
        }));
        // A check may name a light by its number.
        let before: Vec<Id> = self.edited.lights.ids().collect();
        let now: HashMap<Id, usize> = merged.lights.ids().zip(0..).collect();
        merged.checks.iter_mut().for_each(|check| {
            let Claim::Accurate { light: Some(light), .. } = &mut check.claim else { return };
            let Ok(number) = light.parse::<usize>() else { return };
            let torch = (number == before.len()).then_some(now.len());
            let lamp = before.get(number).and_then(|id| now.get(self.renamed.get(id)?).copied());
            match lamp.or(torch) {
                Some(number) => *light = number.to_string(),
                None => self.report.warnings.push(format!(
                    "A check names light {number}, which is no longer in the level."
                )),
            }
        });
    }

    /// Keeps each comment with its row or item. One on an item that is gone moves to the end.
    pub fn comments(&self, merged: &mut Scene) {
        let tiles = [self.edited.tile_size(), merged.tile_size()];
        let last_row = merged.bounds().bottom - 1;
        Arc::make_mut(&mut merged.comments).refile(|anchor| match anchor {
            Anchor::Item(id) => match self.renamed.get(&id) {
                Some(&new) => Anchor::Item(new),
                None if self.old.keys.contains_key(&id) => Anchor::EndOf("imported".into()),
                None => anchor,
            },
            Anchor::Row(field, y) => {
                let [old, new] = if field.ends_with("tiles") { tiles } else { [1, 1] };
                let middle = Pixel::new(0, y.clamp(0, self.edited.bounds().bottom) * old + old / 2);
                Anchor::Row(field, self.transform.pixel(middle).y.clamp(0, last_row) / new)
            }
            other => other,
        });
    }
}
