//! Opening, closing, naming and erasing classes. At least one is always open.

use std::path::PathBuf;
use std::sync::Arc;

use tracing::{debug, info};

use super::denied::{Denied, Ruling};
use super::school::{School, new_class};
use super::{Class, Fate};
use crate::store::{ClassId, ClassSummary, Opening};

pub const MOST_OPEN: usize = 50;
impl School {
    /// Oldest first.
    pub async fn classes(&self) -> Ruling<Vec<ClassSummary>> {
        Ok(self.shared.store.classes().await?)
    }

    pub async fn summary(&self, class: ClassId) -> Ruling<ClassSummary> {
        self.classes().await?.into_iter().find(|it| it.id == class).ok_or(Denied::NoSuchClass)
    }

    /// Opens a new class in the place of the one that is `closing`.
    pub async fn new_class(&self, closing: ClassId, name: Option<String>) -> Ruling<()> {
        let _turn = self.turn.lock().await;
        let old = self.open_class(closing).ok_or(Denied::ClassClosed)?;
        self.require_free_name(name.as_deref(), Some(closing))?;
        self.replace(&old, new_class(name), false).await
    }

    /// Opens a class that was closed, in the place of the one that is `closing`.
    pub async fn reopen(&self, closing: ClassId, class: ClassId) -> Ruling<()> {
        let _turn = self.turn.lock().await;
        self.require_openable(class, Some(closing)).await?;
        let old = self.open_class(closing).ok_or(Denied::ClassClosed)?;
        self.replace(&old, Opening::Kept(class), false).await
    }

    /// Opens a new class beside the others.
    pub async fn add_class(&self, name: String) -> Ruling<ClassId> {
        let _turn = self.turn.lock().await;
        self.require_free_name(Some(&name), None)?;
        self.add(new_class(Some(name))).await
    }

    /// Opens a class that was closed, beside the others.
    pub async fn open_beside(&self, class: ClassId) -> Ruling<()> {
        let _turn = self.turn.lock().await;
        self.require_openable(class, None).await?;
        self.add(Opening::Kept(class)).await.map(drop)
    }

    pub async fn close(&self, class: ClassId) -> Ruling<()> {
        let _turn = self.turn.lock().await;
        self.summary(class).await?;
        let class = self.open_class(class).ok_or(Denied::ClassIsClosed(class))?;
        if self.open.read().len() == 1 {
            return Err(Denied::LastOpenClass);
        }
        self.remove(&class, false).await
    }

    /// Open or closed.
    pub async fn name_class(&self, class: ClassId, name: String) -> Ruling<()> {
        let _turn = self.turn.lock().await;
        if self.summary(class).await?.is_erasing {
            return Err(Denied::ClassIsBeingErased);
        }
        let open = self.open_class(class);
        self.require_free_name(open.as_ref().and(Some(&name)), Some(class))?;
        self.shared.store.name_class(class, name.clone()).await?;
        if let Some(open) = open {
            *open.name.lock() = Some(name);
        }
        Ok(())
    }

    /// Deletes a class for good. If it is the only open one, a new one is opened first.
    pub async fn erase(&self, class: ClassId) -> Ruling<()> {
        let turn = self.turn.lock().await;
        self.summary(class).await?;
        let is_alone = self.open.read().len() == 1;
        match self.open_class(class) {
            Some(open) if is_alone => self.replace(&open, new_class(None), true).await?,
            Some(open) => self.remove(&open, true).await?,
            None => self.shared.store.begin_erasing(class).await?,
        }
        drop(turn);
        self.shared.store.finish_erasing(class).await.map_err(Denied::EraseUnfinished)
    }

    /// The copies from before an upgrade that erasing `class` deletes too.
    pub fn copies_with(&self, class: ClassId) -> Vec<PathBuf> {
        self.shared.store.copies_with(class)
    }

    /// Goes on with any erase that a kill or a failure cut short.
    pub(super) async fn finish_erasing(&self) {
        let store = &self.shared.store;
        for class in store.classes_being_erased().await.unwrap_or_default() {
            match store.finish_erasing(class).await {
                Ok(()) => info!(class = class.0, "finished erasing"),
                Err(left) => debug!(class = class.0, ?left, "erasing is not finished"),
            }
        }
    }

    async fn require_openable(&self, class: ClassId, closing: Option<ClassId>) -> Ruling<()> {
        let summary = self.summary(class).await?;
        if summary.is_erasing {
            return Err(Denied::ClassIsBeingErased);
        }
        if self.open_class(class).is_some() {
            return Err(Denied::ClassIsOpen);
        }
        self.require_free_name(summary.name.as_deref(), closing)
    }

    /// Among the open classes, so that next term's can have this term's names.
    fn require_free_name(&self, name: Option<&str>, except: Option<ClassId>) -> Ruling<()> {
        match name.and_then(|name| self.open_class_named(name)) {
            Some(holder) if Some(holder.id) != except => Err(Denied::ClassNameIsTaken(holder.id)),
            _ => Ok(()),
        }
    }

    fn open_ids(&self) -> Vec<ClassId> {
        self.open.read().iter().map(|class| class.id).collect()
    }

    async fn add(&self, opening: Opening) -> Ruling<ClassId> {
        let beside = self.open_ids();
        if !self.config().server.classroom {
            return Err(Denied::NeedsClassroom);
        }
        if beside.len() >= MOST_OPEN {
            return Err(Denied::TooManyClasses);
        }
        let saved = self.shared.store.open_class(opening, &beside, None).await?;
        let class = Class::restore(saved, self.shared.clone()).await;
        self.open.write().push(class.clone());
        Ok(class.id)
    }

    /// In the old class's turn, so that whoever is joining it is either in or refused.
    async fn replace(&self, old: &Arc<Class>, opening: Opening, erases: bool) -> Ruling<()> {
        let turn = old.turn().await?;
        let mut beside = self.open_ids();
        beside.retain(|class| *class != old.id);
        let saved = self.shared.store.open_class(opening, &beside, erases.then_some(old.id));
        let next = Class::restore(saved.await?, self.shared.clone()).await;
        let fate = Fate { is_erased: erases, successor: Some(next.id) };
        self.closed.lock().push(Arc::downgrade(old));
        if let Some(place) = self.open.write().iter_mut().find(|class| class.id == old.id) {
            *place = next;
        }
        old.close(turn, fate);
        Ok(())
    }

    async fn remove(&self, old: &Arc<Class>, erases: bool) -> Ruling<()> {
        let (turn, store) = (old.turn().await?, &self.shared.store);
        if erases {
            store.begin_erasing(old.id).await?
        } else {
            store.close_class(old.id).await?
        }
        self.closed.lock().push(Arc::downgrade(old));
        self.open.write().retain(|class| class.id != old.id);
        old.close(turn, Fate { is_erased: erases, successor: None });
        Ok(())
    }
}
