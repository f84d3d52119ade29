//! What each light reaches, kept from frame to frame and shared by all of an engine's viewports.
//!
//! A viewport uses any entry that answers its question, but overwrites only those that it traced
//! itself or whose viewport is gone. So two cameras trace once a light that both see whole, and
//! never take turns to evict each other's part of one that they do not. Entries are in order of
//! rank, as lights are, so a frame finds them by walking the two lists together.

use std::{
    cmp::Reverse,
    sync::{Arc, Weak},
};

use super::{
    lights::ActiveLight,
    repaints::RepaintLog,
    reuse::{Reuse, Why},
    tracers::Task,
};
use crate::{
    geom::{Point, Rect},
    occluders::Change,
    sight::{Sampling, Source},
    world::Rank,
};

/// Identifies a viewport for as long as it lives.
pub type Owner = Arc<()>;

/// Who asks the cache, and which answers will do.
pub struct Query {
    pub owner: Owner,
    pub sampling: Sampling,
    pub reuse: Reuse,
}

/// The visibility of one light.
pub struct CacheEntry {
    /// The question, and its answer.
    pub task: Task,
    sampling: Sampling,
    rank: Rank,
    owner: Weak<()>,
    version: u64,
    /// Why the answer no longer holds, if it does not.
    outdated: Option<Why>,
    /// The frame in which the entry was last in view.
    used: u64,
}

#[derive(Default)]
pub struct Cache {
    pub entries: Vec<CacheEntry>,
    pub repaints: RepaintLog,
    spare: Vec<CacheEntry>,
    tasks: Vec<Task>,
    frames: u64,
    versions: u64,
}

impl CacheEntry {
    fn new(rank: Rank) -> Self {
        let (task, owner, outdated) = (Task::default(), Weak::new(), Some(Why::New));
        Self { task, sampling: Sampling::ALL, rank, owner, version: 0, outdated, used: 0 }
    }

    fn may_be_overwritten(&self, Query { owner, reuse, .. }: &Query) -> bool {
        self.owner.as_ptr() == Arc::as_ptr(owner)
            || self.owner.strong_count() == 0
            || !reuse.visibility
    }

    /// Why this entry does not answer for `light`; `None` if it does.
    fn miss(&self, light: &ActiveLight, &Query { sampling, reuse, .. }: &Query) -> Option<Why> {
        let (old, new) = (&self.task.source, &light.source);
        let has_every_sample = sampling.stride % self.sampling.stride == 0
            && Sampling { stride: sampling.stride, ..self.sampling } == sampling;
        match self.outdated {
            Some(Why::New) => Some(Why::New),
            _ if old.centre != new.centre => Some(Why::Moved),
            _ if (old.reach, old.source_radius) != (new.reach, new.source_radius) => {
                Some(Why::Resized)
            }
            _ if !reuse.visibility || light.flickers && !reuse.flicker => Some(Why::NotKept),
            None if old.clip.intersect(new.clip) != new.clip || !has_every_sample => {
                Some(Why::View)
            }
            outdated => outdated,
        }
    }
}

/// Which of one light's `entries` answers for it, or else may be traced into.
fn choose(entries: &[CacheEntry], light: &ActiveLight, query: &Query) -> Option<usize> {
    let spare = entries.iter().position(|it| it.may_be_overwritten(query));
    if entries.len() == 1 && spare.is_some() {
        return spare;
    }
    entries.iter().position(|it| it.miss(light, query).is_none()).or(spare)
}

impl Cache {
    /// Gives an entry to each of `lights` that is active, and adds it to `out`. The entries of
    /// lights that are not listed at all are dropped, unless they are another viewport's.
    pub fn assign(
        &mut self,
        lights: impl Iterator<Item = (Rank, Option<ActiveLight>)>,
        query: &Query,
        out: &mut Vec<ActiveLight>,
    ) {
        self.frames += 1;
        std::mem::swap(&mut self.entries, &mut self.spare);
        let (entries, mut old) = (&mut self.entries, self.spare.drain(..));
        for (rank, light) in lights {
            let mut first = entries.len();
            while old.as_slice().first().is_some_and(|it| it.rank <= rank)
                && let Some(entry) = old.next()
            {
                if entry.rank == rank || !entry.may_be_overwritten(query) {
                    first += usize::from(entry.rank < rank);
                    entries.push(entry);
                }
            }
            let Some(light) = light else { continue };
            let entry =
                choose(&entries[first..], &light, query).map_or(entries.len(), |it| first + it);
            if entry == entries.len() {
                entries.push(CacheEntry::new(rank));
            }
            entries[entry].used = self.frames;
            out.push(ActiveLight { entry, ..light });
        }
        entries.extend(old.filter(|it| !it.may_be_overwritten(query)));
    }

    /// Decides which of `lights` must be traced for `view`. Those are asked about all of them that
    /// is in `around`, so that the answer outlasts a small pan.
    pub fn schedule(&self, lights: &mut [ActiveLight], [view, around]: [Rect; 2], query: &Query) {
        for light in lights {
            let square = light.source.square();
            light.source.clip = square.intersect(view);
            let miss = self.entries[light.entry].miss(light, query);
            light.due = miss.filter(|_| !light.source.clip.is_empty());
            if light.due.is_some() {
                light.source.clip = square.intersect(around);
            }
        }
    }

    /// Has `trace`, which says whether it finished, answer for those of `lights` that are due.
    pub fn refresh(
        &mut self,
        lights: &mut [ActiveLight],
        query: &Query,
        trace: impl FnOnce(&mut [Task]) -> bool,
    ) {
        self.tasks.extend(lights.iter().filter(|it| it.due.is_some()).map(|light| Task {
            source: light.source,
            ..std::mem::take(&mut self.entries[light.entry].task)
        }));
        let (finished, mut answers) = (trace(&mut self.tasks), self.tasks.drain(..));
        for light in lights {
            let entry = &mut self.entries[light.entry];
            if let Some(answer) = light.due.and_then(|_| answers.next()) {
                self.versions += 1;
                (entry.task, entry.sampling) = (answer, query.sampling);
                (entry.version, entry.outdated) = (self.versions, light.due.filter(|_| !finished));
                if entry.owner.as_ptr() != Arc::as_ptr(&query.owner) {
                    entry.owner = Arc::downgrade(&query.owner);
                }
            }
            light.version = entry.version;
            light.area = entry.task.area.intersect(light.source.clip);
        }
    }

    /// Logs a change to the masks, and outdates the entries that it could matter to.
    pub fn notice(&mut self, change: Change) {
        let (area, shadows) = match change {
            Change::Chunk { look, shadows } if self.repaints.has_room() => (look, shadows),
            _ => return self.outdate_all(Why::Walls),
        };
        self.repaints.push(area);
        let Some(Rect { left, top, right, bottom }) = shadows else { return };
        for entry in self.entries.iter_mut().filter(|it| it.outdated.is_none()) {
            let Task { source: Source { centre, .. }, influence, .. } = entry.task;
            let Point { x, y } = centre.point();
            let nearest =
                Point::new(x.clamp(left.into(), right.into()), y.clamp(top.into(), bottom.into()));
            let offset = nearest - centre.point();
            if offset.dot(offset) <= f64::from(influence).powi(2) {
                entry.outdated = Some(Why::Walls);
            }
        }
    }

    /// Outdates every entry, and every pixel of every viewport.
    pub fn outdate_all(&mut self, why: Why) {
        self.entries.iter_mut().for_each(|entry| _ = entry.outdated.get_or_insert(why));
        self.repaints.restart();
    }

    /// Drops answers until the rest fit in `budget` bytes, and gives what they take. Those of
    /// `needed`, the last lights of this frame, are spared.
    pub fn trim(&mut self, budget: usize, needed: &[ActiveLight]) -> usize {
        let entries = &mut self.entries;
        let mut bytes: usize = entries.iter().map(|it| it.task.seen.bytes()).sum();
        if bytes > budget {
            let spared = needed.first().map_or(usize::MAX, |it| it.entry);
            let may_go = |&index: &usize| index < spared || entries[index].used < self.frames;
            let mut oldest_first: Vec<usize> = (0..entries.len()).filter(may_go).collect();
            // Of the lights in view, the last go first: they are the ones that move.
            oldest_first.sort_unstable_by_key(|&it| (entries[it].used, Reverse(it)));
            for index in oldest_first {
                if bytes > budget {
                    bytes -= std::mem::take(&mut entries[index].task.seen).bytes();
                    entries[index].outdated.get_or_insert(Why::NotKept);
                }
            }
        }
        bytes
    }
}
