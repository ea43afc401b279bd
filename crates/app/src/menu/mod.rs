//! The menu and the pages behind it. One set serves every game.
//!
//! A page is a function from a [`Context`] to rows, and a row says which [`Command`] each key gives.
//! Nothing here changes anything: the session carries the commands out.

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

pub(crate) use command::{Command, PageId, Teaching};
pub(crate) use context::{
    Backdrop, ChatLine, Context, MomentRow, Records, ReviewCard, ReviewResult, Reviewed,
};
pub(crate) use open_page::{OpenPage, PageInput, PageKey};
pub(crate) use pads::{WAY_TO_TEACH, touch};
pub(crate) use page::{Align, Illustration, KeyHint, Page, Plot, Row, Trend};

use crate::store::requests::List;
use page::Typing;

/// `typed` is the text in its field, if it has one.
pub(crate) fn build(id: &PageId, typed: &str, context: &Context<'_>) -> Page {
    // Options does not wait for its files, and nor does a name that is being typed.
    let waits =
        !matches!(id, PageId::Options) && typed.is_empty() && !lists(id, context).is_empty();
    if waits && context.records.pending_reads > 0 {
        let typing = if matches!(id, PageId::Players) { Typing::Name } else { Typing::Nothing };
        return Page { is_loading: true, typing, ..Page::saying_only("Please wait", &[]) };
    }
    match id {
        PageId::Menu => first_page::menu(context),
        PageId::Welcome => options::welcome(typed, context),
        PageId::Send => send::send(context),
        PageId::NameToSend(purpose) => send::name_to_send(*purpose, typed),
        PageId::Review => review::review(context),
        PageId::Unsaved => first_page::unsaved(context),
        PageId::Messages => first_page::messages(context),
        PageId::Lesson(number) => first_page::lesson(*number, context),
        PageId::Saves => saves::saves(context),
        PageId::GiveUp(save) => saves::give_up(save),
        PageId::Players => players::players(typed, context),
        PageId::Rename => players::rename(typed, context),
        PageId::Join(name) => players::join(name, context),
        PageId::Remove => players::remove(context),
        PageId::Options => options::options(context),
        PageId::Keys => keys::keys(context),
        PageId::NewKey(wanted) => keys::new_key(*wanted, context),
        PageId::Pads => pads::pads(context),
        PageId::TeachPad(teaching) => pads::teach(teaching),
        PageId::Help => keys::help(context),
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
        PageId::Options if has_files => vec![List::Files],
        _ => Vec::new(),
    }
}
