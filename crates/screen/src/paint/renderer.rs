//! The choice between RENDER and the core protocol. Nothing outside this file knows which it was.

use x11rb::connection::RequestConnection;
use x11rb::cookie::Cookie;
use x11rb::protocol::render::{
    ConnectionExt, QueryPictFormatsReply, QueryVersionReply, X11_EXTENSION_NAME,
};
use x11rb::protocol::xproto::{Screen, VisualClass, Window};

use super::changes::FrameChanges;
use super::copier::ClippedCopier;
use super::core_protocol::{CoreRenderer, Palette, root_visual};
use super::fit::Scaling;
use super::render::{ExtensionRenderer, Formats};
use crate::connection::Conn;
use crate::error::Outcome;
use crate::link::Link;
use crate::{Size, Sprites};

/// The first RENDER with solid fills.
const RENDER_VERSION: (u32, u32) = (0, 10);

/// The questions to RENDER, if the server has it, while the answers are on their way.
pub(crate) struct RenderQuestions<'a>(
    Option<(Cookie<'a, Conn, QueryVersionReply>, Cookie<'a, Conn, QueryPictFormatsReply>)>,
);

impl<'a> RenderQuestions<'a> {
    pub(crate) fn ask(conn: &'a Conn) -> Outcome<Self> {
        if conn.extension_information(X11_EXTENSION_NAME)?.is_none() {
            return Ok(Self(None));
        }
        let version = conn.render_query_version(RENDER_VERSION.0, RENDER_VERSION.1)?;
        Ok(Self(Some((version, conn.render_query_pict_formats()?))))
    }

    pub(crate) fn choose(self, conn: &Conn, screen: &Screen) -> Outcome<Technique> {
        // RENDER takes DirectColor for true colour, and so draws colours that the map does not hold.
        let is_direct_colour =
            root_visual(screen).is_some_and(|visual| visual.class == VisualClass::DIRECT_COLOR);
        if let Some((version, formats)) = self.0
            && !is_direct_colour
            && let QueryVersionReply { major_version, minor_version, .. } = version.reply()?
            && (major_version, minor_version) >= RENDER_VERSION
            && let Some(formats) = Formats::among(&formats.reply()?, screen)
        {
            return Ok(Technique::Render(formats));
        }
        Ok(Technique::Core { depth: screen.root_depth, palette: Palette::new(conn, screen)? })
    }
}

/// How a server can be drawn on.
pub(crate) enum Technique {
    Render(Formats),
    Core { depth: u8, palette: Palette },
}

pub(super) enum Renderer {
    Render(ExtensionRenderer),
    Core(CoreRenderer),
}

impl Renderer {
    pub(super) fn new(
        conn: &Conn,
        technique: Technique,
        window: Window,
        natural: Size,
    ) -> Outcome<Self> {
        match technique {
            Technique::Render(formats) => {
                ExtensionRenderer::new(conn, formats, window, natural).map(Self::Render)
            }
            Technique::Core { depth, palette } => {
                CoreRenderer::new(conn, window, depth, palette).map(Self::Core)
            }
        }
    }

    /// The scaling nearest to the wanted one that this renderer can do.
    pub(super) fn scaling(&self, wanted: Scaling) -> Scaling {
        match self {
            Self::Render(_) => wanted,
            Self::Core(_) => Scaling::Whole,
        }
    }

    pub(super) fn draw(
        &mut self,
        link: &mut Link,
        copier: &mut ClippedCopier,
        sprites: &Sprites,
        frame: &FrameChanges<'_>,
    ) -> Outcome {
        match self {
            Self::Render(renderer) => renderer.draw(link, copier, sprites, frame),
            Self::Core(renderer) => renderer.draw(link, copier, sprites, frame),
        }
    }
}
