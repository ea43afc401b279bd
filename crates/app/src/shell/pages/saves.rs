//! The page of saved games.

use super::page::{Align, Hint, Item, Page, Row};
use crate::base::dates::local_day_and_time;
use crate::base::text::fit;
use crate::model::input::Move;
use crate::model::storage::{Request, SaveId, SaveSummary};
use crate::shell::records::Purpose;
use crate::shell::{Playable, Shell, Stage};

impl<G: Playable> Shell<G> {
    pub(super) fn saves_page(&self) -> Page {
        let row = |save: &SaveSummary| {
            let cells = [save.player.clone()].into_iter().chain(G::LISTING.brief(save.stats));
            let is_in_hand = save.held_as.is_some() && save.held_as == self.save_in_hand();
            let kind = match (&save.rival, save.challenge) {
                (Some(rival), _) => Some(format!("A race against {}.", fit(rival, 20))),
                (_, Some(day)) => Some(format!("The challenge of {day}.")),
                _ => save.is_practice.then(|| "Practice.".to_owned()),
            };
            let notes = [
                kind,
                Some(G::LISTING.describe(save.table, save.stats)),
                is_in_hand.then(|| "You have it open.".to_owned()),
            ];
            Row::new(Item::Save(save.clone()), cells.chain([local_day_and_time(save.date)]))
                .help(notes.into_iter().flatten().collect::<Vec<String>>().join(" "))
                .marked_if(is_in_hand)
        };
        let rows = self.records.saves.iter().flatten().map(row).collect();
        let mut page = Page::new("Saved games", rows);
        page.is_loading = self.records.saves.is_none();
        if !page.rows.is_empty() {
            let figures = G::LISTING.brief_headings().map(|heading| (heading, Align::Right));
            page.columns = [("Player", Align::Left)].into_iter().chain(figures).collect();
            page.columns.push(("Saved", Align::Left));
            page.hints = vec![
                Hint::new(Move::Choose, "resumes"),
                Hint::new(Move::Letter('x'), "gives up"),
                Hint::new(Move::Back, "goes back"),
            ];
        } else if !page.is_loading {
            page.say_only(&[
                "There is no saved game.",
                "A game is saved whenever you pause or quit.",
            ]);
        }
        page
    }

    pub(super) fn give_up_page(save: &SaveSummary) -> Page {
        let rows = vec![
            Row::new(Item::Back, ["No, keep it"]).on('n').help("It stays saved."),
            Row::new(Item::GiveUp(save.clone()), ["Yes, end it"])
                .on('y')
                .help("Its score counts, and it joins the past games."),
        ];
        let whose = fit(&save.player, Page::TEXT_WIDTH / 2);
        let text = ["", &format!("Player: {whose}. Score: {}.", save.stats.score), ""];
        Page { text: text.map(str::to_owned).into(), ..Page::new("Give this game up?", rows) }
    }

    pub(super) fn load(&mut self, save: &SaveSummary) {
        if save.held_as.is_some() && save.held_as == self.save_in_hand() {
            self.take_offer();
            self.layers.clear();
        } else {
            self.open_save(save, Purpose::Play);
        }
    }

    pub(super) fn give_up(&mut self, save: &SaveSummary) {
        if save.held_as.is_none() || save.held_as != self.save_in_hand() {
            self.open_save(save, Purpose::GiveUp);
        } else {
            self.take_offer();
            self.end_game();
            self.ask_for_saves();
        }
        self.layers.pop();
    }

    fn open_save(&mut self, save: &SaveSummary, purpose: Purpose) {
        let id = self.latest_save.advance();
        self.records.opening.insert(id, purpose);
        self.fetch(Request::OpenSave(id, save.name.clone()));
    }

    fn save_in_hand(&self) -> Option<SaveId> {
        match &self.stage {
            Stage::Live(live) => Some(live.save_id()),
            Stage::Between(between) => between.offer.as_ref().map(|offer| offer.save),
        }
    }
}
