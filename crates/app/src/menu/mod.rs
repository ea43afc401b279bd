//! The menu and the pages behind it. One set serves every game.
//!
//! A page is a function from a [`Context`] to rows, and a row says which [`Command`] each key gives.
//! Nothing here changes anything: the session carries the commands out.

mod arriving;
mod challenge;
mod command;
mod context;
mod first_page;
mod keys;
mod open_page;
mod options;
mod pads;
mod page;
mod past_games;
mod players;
mod review;
mod saves;
mod send;
mod telling;

pub(crate) use command::{Command, PageId, Teaching};
pub(crate) use context::{
    Backdrop, ChatLine, Context, MomentRow, Records, ReviewCard, ReviewResult, Reviewed,
};
pub(crate) use open_page::{OpenPage, PageInput, PageKey};
pub(crate) use pads::{WAY_TO_TEACH, touch};
pub(crate) use page::{Align, Form, Illustration, KeyHint, Page, Plot, Row, Trend};

use crate::settings::Group;
use crate::store::requests::List;
use page::Typing;

/// `typed` is the text in its field, if it has one.
pub(crate) fn build(id: &PageId, typed: &str, context: &Context<'_>) -> Page {
    // Options does not wait for its files, and nor does a name that is being typed.
    let waits =
        !matches!(id, PageId::Options(_)) && typed.is_empty() && !lists(id, context).is_empty();
    if waits && context.records.pending_reads > 0 {
        let typing = if matches!(id, PageId::Players) { Typing::Name } else { Typing::Nothing };
        return Page { is_loading: true, typing, ..Page::saying_only("Please wait", &[]) };
    }
    match id {
        PageId::Menu => first_page::menu(context),
        PageId::WaysToPlay => first_page::ways_to_play(context),
        PageId::PlayersAndScores => first_page::players_and_scores(context),
        PageId::HelpMenu => first_page::help_menu(context),
        PageId::ThisReplay => first_page::this_replay(),
        PageId::WhoPlays => arriving::who_plays(context),
        PageId::NewPlayer => arriving::new_player(typed, context),
        PageId::Welcome => arriving::welcome(typed, context),
        PageId::FirstStyle => arriving::first_style(context),
        PageId::FirstSpeed => arriving::first_speed(),
        PageId::Send => send::send(context),
        PageId::NameToSend(purpose) => send::name_to_send(*purpose, typed),
        PageId::Review => review::review(context),
        PageId::Unsaved => telling::unsaved(context),
        PageId::Messages => telling::messages(context),
        PageId::Lesson(number) => telling::lesson(*number, context),
        PageId::Saves => saves::saves(context),
        PageId::GiveUp(save) => saves::give_up(save),
        PageId::Players => players::players(typed, context),
        PageId::Rename => players::rename(typed, context),
        PageId::Join(name) => players::join(name, context),
        PageId::Remove => players::remove(context),
        PageId::Options(group) => options::options(*group, context),
        PageId::Keys => keys::keys(context),
        PageId::NewKey(wanted) => keys::new_key(*wanted, context),
        PageId::Pads => pads::pads(context),
        PageId::TeachPad(teaching) => pads::teach(teaching),
        PageId::AllKeys => keys::help(context),
        PageId::Scores => past_games::scores(context),
        PageId::History => past_games::history(context),
        PageId::Friends => past_games::friends(context),
        PageId::Challenge => challenge::challenge(context),
    }
}

/// What the store must be asked when a page opens.
pub(crate) fn lists(id: &PageId, context: &Context<'_>) -> Vec<List> {
    let has_files = context.preferences.section().settings.iter().any(|it| it.folder().is_some());
    match id {
        PageId::Scores => vec![List::Scores(context.records.standings.table), List::History],
        PageId::History => vec![List::History],
        PageId::Players => vec![List::Players, List::Saves, List::History],
        PageId::Challenge => vec![List::Saves, List::History],
        PageId::Saves => vec![List::Saves],
        PageId::Friends => vec![List::Downloads],
        PageId::WhoPlays => vec![List::Players],
        PageId::Options(Group::First) if has_files => vec![List::Files],
        _ => Vec::new(),
    }
}
