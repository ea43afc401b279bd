//! What the window tells a window manager about itself, by ICCCM and EWMH.

use x11rb::properties::{WmHints, WmHintsState, WmSizeHints, WmSizeHintsSpecification};
use x11rb::protocol::xproto::{Atom, AtomEnum, PropMode, Timestamp, Window};
use x11rb::wrapper::ConnectionExt;

use super::placement::{Frame, Position};
use crate::error::Outcome;
use crate::server::Atoms;
use crate::socket::Conn;
use crate::{Bitmap, Colour, Size};

const OPAQUE: u32 = 0xff00_0000;

/// Who a window belongs to.
#[derive(Clone, Debug)]
pub struct Identity {
    /// The program's name, which is also that of its desktop entry.
    pub name: &'static str,
    /// The class in WM_CLASS.
    pub class: &'static str,
    /// The text in the title bar, in ASCII.
    pub title: &'static str,
    /// The layers of the icon, the lowest first, all of one size.
    pub icon: Vec<(Bitmap, Colour)>,
}

impl Identity {
    /// The width, the height and the pixels, as in `_NET_WM_ICON`.
    fn icon_words(&self) -> Vec<u32> {
        let size = self.icon.first().map(|(bitmap, _)| bitmap.size()).unwrap_or_default();
        let pixels = size.at_origin().points().map(|point| {
            let top = self.icon.iter().rfind(|(bitmap, _)| bitmap.is_ink(point));
            top.map_or(0, |(_, Colour(colour))| OPAQUE | colour)
        });
        [size.width as u32, size.height as u32].into_iter().chain(pixels).collect()
    }

    pub(super) fn declare(&self, conn: &Conn, atoms: &Atoms, window: Window) -> Outcome {
        let text = |name: Atom, kind: Atom, value: &[u8]| {
            conn.change_property8(PropMode::REPLACE, window, name, kind, value)
        };
        let words = |name: Atom, kind: AtomEnum, value: &[u32]| {
            conn.change_property32(PropMode::REPLACE, window, name, kind, value)
        };
        let latin_1 = AtomEnum::STRING.into();
        let class = format!("{}\0{}\0", self.name, self.class);
        text(AtomEnum::WM_CLASS.into(), latin_1, class.as_bytes())?;
        text(AtomEnum::WM_NAME.into(), latin_1, self.title.as_bytes())?;
        text(AtomEnum::WM_ICON_NAME.into(), latin_1, self.name.as_bytes())?;
        text(atoms._NET_WM_NAME, atoms.UTF8_STRING, self.title.as_bytes())?;
        // A process id means nothing without its machine.
        let machine = rustix::system::uname();
        text(AtomEnum::WM_CLIENT_MACHINE.into(), latin_1, machine.nodename().to_bytes())?;
        words(atoms._NET_WM_PID, AtomEnum::CARDINAL, &[std::process::id()])?;
        words(atoms._NET_WM_ICON, AtomEnum::CARDINAL, &self.icon_words())?;
        words(atoms._NET_WM_WINDOW_TYPE, AtomEnum::ATOM, &[atoms._NET_WM_WINDOW_TYPE_NORMAL])?;
        words(atoms.WM_PROTOCOLS, AtomEnum::ATOM, &[atoms.WM_DELETE_WINDOW, atoms._NET_WM_PING])?;
        let initial_state = Some(WmHintsState::Normal);
        WmHints { input: Some(true), initial_state, ..WmHints::new() }.set(conn, window)?;
        launch_time().map_or(Ok(()), |time| declare_user_time(conn, atoms, window, time))
    }
}

/// When the user chose the program from a menu, if the launcher says. Zero would refuse the focus.
fn launch_time() -> Option<Timestamp> {
    let id = std::env::var("DESKTOP_STARTUP_ID").ok()?;
    id.rsplit_once("_TIME")?.1.parse().ok().filter(|&time| time != 0)
}

/// By this a window manager decides whether a new window may take the focus.
pub(super) fn declare_user_time(
    conn: &Conn,
    atoms: &Atoms,
    window: Window,
    time: Timestamp,
) -> Outcome {
    let name = atoms._NET_WM_USER_TIME;
    conn.change_property32(PropMode::REPLACE, window, name, AtomEnum::CARDINAL, &[time])?;
    Ok(())
}

/// No increments or aspect: those would make a window manager leave gaps.
pub(super) fn declare_frame(conn: &Conn, window: Window, frame: Frame, natural: Size) -> Outcome {
    use WmSizeHintsSpecification::{ProgramSpecified, UserSpecified};
    let Frame { rect, is_size_chosen, position } = frame;
    let chooser = if is_size_chosen { UserSpecified } else { ProgramSpecified };
    let (placer, anchor) = match position {
        Position::Free => (None, None),
        Position::Suggested => (Some(ProgramSpecified), None),
        Position::Chosen(anchor) => (Some(UserSpecified), Some(anchor)),
    };
    let hints = WmSizeHints {
        position: placer.map(|placer| (placer, rect.x, rect.y)),
        size: Some((chooser, rect.width, rect.height)),
        min_size: Some((natural.width.min(rect.width), natural.height.min(rect.height))),
        win_gravity: anchor,
        ..WmSizeHints::new()
    };
    hints.set_normal_hints(conn, window)?;
    Ok(())
}
