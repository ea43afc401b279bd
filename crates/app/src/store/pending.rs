//! Writing all that is pending. What fails stays pending, and is tried again at the next request.

use super::Store;
use super::ending::Ending;
use super::renaming::PlayersFiles;
use super::requests::{Disk, Report};
use super::write::WriteError;
use crate::base::problem::Outcome;
use crate::game::Playable;

impl<G: Playable> Store<G> {
    /// Tries all that is pending, and reports any change in what is left.
    pub(super) fn write_pending(&mut self) {
        let mut disk = self.write_in_home();
        if let Some(record) = &mut self.record
            && let Err(problem) = record.flush()
            && disk == Disk::UpToDate
        {
            disk = Disk::OtherFailed(problem);
        }
        if disk != self.disk {
            self.disk = disk.clone();
            self.reports.push(Report::Disk(disk));
        }
    }

    /// Tries every kind of file but that of `--record`, and returns the gravest failure.
    pub(super) fn write_in_home(&mut self) -> Disk {
        let is_still_unwritable =
            self.disk == Disk::Unwritable && self.places.check_writable().is_err();
        let saved = self.saves.flush(G::NAME);
        let ended = self.write_endings();
        let renamed = self.finish_renaming();
        let edited = self.write_edits(is_still_unwritable);
        if is_still_unwritable {
            Disk::Unwritable
        } else if let Err(problem) = saved {
            Disk::SaveFailed(problem.so("the game is not saved"))
        } else if let Err(problem) = ended {
            Disk::OtherFailed(problem.so("a finished game is not stored"))
        } else if let Err(problem) = renamed {
            Disk::OtherFailed(problem.so("some games have the old name"))
        } else if let Err(problem) = edited {
            Disk::OtherFailed(problem)
        } else {
            Disk::UpToDate
        }
    }

    /// Tries every ending, and fails as the first does that is still pending.
    fn write_endings(&mut self) -> Outcome {
        let mut outcome = Ok(());
        for mut ending in std::mem::take(&mut self.endings) {
            let mut notices = Vec::new();
            let stored = ending.store(&self.history(), &mut self.scores, &mut notices);
            // The save goes last, so that neither a failure nor a crash on the way loses the game.
            if ending.is_safe() {
                self.saves.discard(ending.id);
            }
            self.notify(notices);
            if let Some(tables) = ending.tables.take() {
                self.reports.push(Report::Standings(self.standings(ending.table(), &tables)));
            }
            self.report_verdict(&ending);
            if stored.is_err() {
                self.endings.push(ending);
            }
            outcome = outcome.and(stored);
        }
        outcome
    }

    /// Only the verdict on the latest game is reported, and only when it has changed.
    fn report_verdict(&mut self, ending: &Ending) {
        if let Some(latest) = &mut self.latest
            && latest.id == ending.id
            && latest.reported_verdict != Some(ending.verdict)
        {
            latest.reported_verdict = Some(ending.verdict);
            self.reports.push(Report::Verdict(ending.id, ending.verdict));
        }
    }

    fn finish_renaming(&mut self) -> Outcome {
        let Some(renaming) = &self.renaming else { return Ok(()) };
        let files = PlayersFiles::find(renaming, &self.places, &self.account)?;
        let notices = files.rename(&self.scores)?;
        self.renaming = None;
        self.notify(notices);
        Ok(())
    }

    /// An edit that fails holds up the later ones, which may be to the same setting.
    fn write_edits(&mut self, is_still_unwritable: bool) -> Outcome {
        while let Some(edit) = self.edits.front() {
            let consequence = format!("the {} is not remembered", edit.subject());
            match self.settings.write(edit) {
                Ok(()) => {}
                Err(WriteError::Failed(problem)) => return Err(problem.so(consequence)),
                // The player was told at the start that nothing can be saved.
                Err(WriteError::Refused(_)) if is_still_unwritable => {}
                Err(WriteError::Refused(problem)) => self.notify([problem.so(consequence)]),
            }
            self.edits.pop_front();
        }
        Ok(())
    }
}
