//! What the keys and the pointer do on a page.

use xclassics_screen::KeyPress;

use super::page::{Item, KeyWish, PageId};
use crate::model::contest::Contest;
use crate::model::history::PastId;
use crate::model::input::{Gesture, Move, Target, is_for_typing};
use crate::model::keys::{Action, When};
use crate::model::storage::{Request, Use};
use crate::shell::{Effect, Playable, Shell};

impl<G: Playable> Shell<G> {
    /// A page's own keys come first, and then those that always work.
    pub(in crate::shell) fn press_on_page(&mut self, press: KeyPress) {
        let Some(id) = self.page().map(|page| page.id.clone()) else { return };
        let step = Move::of(press);
        let action = self.setup.preferences.keys.action(press, When::Between);
        match (id, step, action) {
            (PageId::Players { .. }, Some(Move::Erase), _) => self.erase_from_name(),
            (_, Some(step), _) if press.is_repeat && step.repeats() => self.move_in_page(step),
            (PageId::Players { .. }, ..) if is_for_typing(press) => self.awaits_typed = true,
            _ if press.is_repeat => {}
            (PageId::NewKey(wish), ..) if step != Some(Move::Back) => {
                self.take_new_key(wish, press)
            }
            (_, Some(step), _) if self.page().is_some_and(|it| it.page.takes(step)) => {
                self.move_in_page(step)
            }
            (_, _, Some(action)) if action.always_works() => self.do_at_any_time(action),
            (_, _, Some(Action::Paste)) => self.effects.push_back(Effect::Paste),
            (_, None, _)
                if self.setup.preferences.keys.action(press, When::Watching)
                    == Some(Action::Copy) =>
            {
                self.move_in_page(Move::Copy);
            }
            (_, _, Some(Action::Quit)) => self.quit(),
            (_, Some(step), _) => self.move_in_page(step),
            _ => {}
        }
    }

    pub(in crate::shell) fn point_on_page(&mut self, gesture: Gesture, target: Option<Target>) {
        let Some(page) = self.page_mut() else { return };
        match (gesture, target) {
            (Gesture::WheelUp, _) => page.go_to(page.cursor.saturating_sub(1)),
            (Gesture::WheelDown, _) => page.go_to(page.cursor + 1),
            (_, Some(Target { row, step })) => {
                page.go_to(row.unwrap_or(page.cursor));
                if gesture == Gesture::Click {
                    self.move_in_page(step);
                }
            }
            (_, None) => {}
        }
    }

    pub(in crate::shell) fn move_in_page(&mut self, step: Move) {
        let Some(page) = self.page_mut() else { return };
        match (&page.id, step) {
            (_, Move::Back) | (PageId::Help, Move::Letter(_)) => self.go_back(),
            (_, Move::Quit) => self.quit(),
            _ => {
                if let Some((item, step)) = page.take(step) {
                    self.act_on(item, step);
                    self.refresh();
                }
            }
        }
    }

    fn act_on(&mut self, item: Item, step: Move) {
        match (item, step) {
            (Item::Style, Move::Left | Move::Right | Move::Choose) => self.switch_style(),
            (Item::Setting(setting), Move::Left | Move::Right | Move::Choose) => {
                self.adjust(setting, step);
            }
            (Item::Save(save), Move::Erase | Move::Letter('x')) => self.open(PageId::GiveUp(save)),
            (Item::Action(spec), Move::Choose | Move::Letter('a')) => {
                self.open(PageId::NewKey(KeyWish { spec, keeps_others: step != Move::Choose }));
            }
            (Item::Try(day, _), Move::Letter('p')) => self.choose(Item::Challenge(day)),
            (Item::Try(_, game), _) => self.open_past(Some(game), step),
            (Item::Past(game), _) => self.open_past(game, step),
            (item, Move::Choose) => self.choose(item),
            _ => {}
        }
    }

    fn open_past(&mut self, game: Option<PastId>, step: Move) {
        let purpose = match step {
            Move::Choose => Use::Watch,
            Move::Letter('v') => Use::Race,
            Move::Letter('e') => Use::Export,
            Move::Copy => Use::Copy,
            _ => return,
        };
        match game {
            Some(game) => self.fetch(Request::OpenPast(game, purpose)),
            None => self.tell("The replay of this game is not kept.".to_owned()),
        }
    }

    fn choose(&mut self, item: Item) {
        match item {
            Item::Back => self.go_back(),
            Item::Continue => self.carry_on(),
            Item::StopWatching => {
                self.close_pages();
                self.stop_watching();
            }
            Item::Paste => self.effects.push_back(Effect::Paste),
            Item::NewGame => self.enter(None),
            Item::Quit => self.quit(),
            Item::LeaveUnsaved => self.close(),
            Item::Open(page) => self.open(page),
            Item::Turn(page) => {
                self.layers.pop();
                self.open(page);
            }
            Item::Save(save) => self.load(&save),
            Item::GiveUp(save) => self.give_up(&save),
            Item::Player(name) => self.choose_player(&name),
            Item::DefaultKeys => self.restore_keys(),
            Item::Demo => {
                if let Ok(replay) = G::GUIDE.demo.parse() {
                    self.use_replay(replay, Use::Watch);
                }
            }
            Item::Challenge(day) => self.enter(Some(Contest::Challenge(day))),
            Item::Style | Item::Setting(_) | Item::Action(_) | Item::Past(_) | Item::Try(..) => {}
        }
    }
}
