//! The pages, the replay and the trial that are in front of the stage. Whatever is behind them is paused.

use super::trial::Trial;
use super::viewer::Viewer;
use crate::game::Controls;
use crate::menu::OpenPage;

/// The last is in front of all.
pub(super) struct Overlays<G: Controls>(Vec<Overlay<G>>);

enum Overlay<G: Controls> {
    Page(Box<OpenPage>),
    Viewer(Box<Viewer<G>>),
    /// A trial is always in front of the card of a review, and that in front of its viewer.
    Trial(Box<Trial<G>>),
}

impl<G: Controls> Default for Overlays<G> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<G: Controls> Overlays<G> {
    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub(super) fn open_page(&mut self, page: OpenPage) {
        self.0.push(Overlay::Page(Box::new(page)));
    }

    /// There is only ever one viewer, so an earlier one goes, with all that belongs to it.
    pub(super) fn open_viewer(&mut self, viewer: Viewer<G>) {
        if self.viewer().is_some() {
            self.close_all();
        }
        self.0.push(Overlay::Viewer(Box::new(viewer)));
    }

    pub(super) fn close_front(&mut self) {
        self.0.pop();
    }

    /// Closes every page in front of the game or the replay.
    pub(super) fn close_pages(&mut self) {
        while self.page().is_some() {
            self.close_front();
        }
    }

    pub(super) fn close_all(&mut self) {
        self.0.clear();
    }

    /// The page in front, if it is a page that is in front.
    pub(super) fn page(&self) -> Option<&OpenPage> {
        if let Some(Overlay::Page(page)) = self.0.last() { Some(page) } else { None }
    }

    pub(super) fn page_mut(&mut self) -> Option<&mut OpenPage> {
        if let Some(Overlay::Page(page)) = self.0.last_mut() { Some(page) } else { None }
    }

    /// The replay that is being watched, even from behind a page.
    pub(super) fn viewer(&self) -> Option<&Viewer<G>> {
        self.0.iter().find_map(|overlay| match overlay {
            Overlay::Viewer(viewer) => Some(&**viewer),
            Overlay::Page(_) | Overlay::Trial(_) => None,
        })
    }

    pub(super) fn viewer_mut(&mut self) -> Option<&mut Viewer<G>> {
        self.0.iter_mut().find_map(|overlay| match overlay {
            Overlay::Viewer(viewer) => Some(&mut **viewer),
            Overlay::Page(_) | Overlay::Trial(_) => None,
        })
    }

    pub(super) fn open_trial(&mut self, trial: Trial<G>) {
        self.0.push(Overlay::Trial(Box::new(trial)));
    }

    /// The moment that is being tried, even from behind a page.
    pub(super) fn trial(&self) -> Option<&Trial<G>> {
        self.0.iter().find_map(|overlay| match overlay {
            Overlay::Trial(trial) => Some(&**trial),
            Overlay::Page(_) | Overlay::Viewer(_) => None,
        })
    }

    pub(super) fn trial_in_front(&mut self) -> Option<&mut Trial<G>> {
        if let Some(Overlay::Trial(trial)) = self.0.last_mut() { Some(trial) } else { None }
    }

    pub(super) fn viewer_in_front(&mut self) -> Option<&mut Viewer<G>> {
        if let Some(Overlay::Viewer(viewer)) = self.0.last_mut() { Some(viewer) } else { None }
    }
}
