//! Starting as an icon.

use x11rb::protocol::xproto::ConnectionExt;
use xclassics_harness::{Desktop, Manager, Process, wait_for, wait_until};
use xclassics_screen::{Bitmap, Point, Rect, Size};

use crate::rig::{Game, Play, Rig, picture};

const ICON: Size = Size::new(32, 32);
/// The WM_STATE of a window that is an icon.
const ICONIC: u32 = 3;

/// Both pictures of a game's icon sheet, in one.
fn icon_of(game: Game) -> Bitmap {
    let sheet = picture(&format!("icon-{}", game.name()), Rect::new(0, 0, 64, 32));
    Bitmap::from_fn(ICON, |at| sheet.is_ink(at) || sheet.is_ink(at.moved(ICON.width, 0)))
}

#[test]
fn iconic_starts_as_the_games_picture_under_twm_and_opens_to_the_first_screen() {
    for (game, flag) in Game::BOTH.into_iter().zip(["-iconic", "--iconic"]) {
        let Rig { desktop, home } = &Rig::under(Manager::Twm);
        let mut command = game.command(home, &format!("--scale 1 {flag}"));
        let process = Process::start(command.env("DISPLAY", &desktop.display));
        let id = wait_for("the window", || desktop.any_window_id_of(process.id()));
        wait_until("the iconic state", || desktop.words(id, "WM_STATE").first() == Some(&ICONIC));
        let screen = Desktop::SIZE.at(Point::default());
        let icon = icon_of(game);
        wait_for("the icon", || desktop.part(screen).find(&icon));
        assert!(!desktop.is_viewable(id));

        desktop.conn.map_window(id).unwrap().check().unwrap();
        Play { game, window: desktop.window_of(process) }.see_first_screen();
    }
}
