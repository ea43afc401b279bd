//! Talking to the server without waiting: how far behind it is, and which replies have come.

use std::collections::VecDeque;
use std::marker::PhantomData;
use std::time::{Duration, Instant};

use x11rb::connection::{Connection, SequenceNumber};
use x11rb::cookie::Cookie;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{ConnectionExt, CreateGCAux, Drawable, Gcontext, Rectangle, Window};
use x11rb::x11_utils::TryParse;

use crate::Rect;
use crate::connection::Conn;
use crate::error::{Outcome, unless_refused};

pub(crate) struct Link {
    pub(crate) conn: Conn,
    /// A fence with no frame copies a picture that nothing else uses onto itself.
    bare_fence: CopyRoute,
    /// When each fence that the server has not yet passed was sent.
    fences: VecDeque<Instant>,
    best_round_trip: Duration,
    /// The request that the server had reached when it sent the latest event.
    reached: SequenceNumber,
}

/// A copy between pictures. The server answers it with a NoExpose event, which makes it a fence:
/// it shows that all before it is handled, at no cost in bytes and with no reply to wait for.
#[derive(Clone, Copy)]
pub(crate) struct CopyRoute {
    pub(crate) from: Drawable,
    pub(crate) to: Drawable,
    pub(crate) context: Gcontext,
}

impl Link {
    pub(crate) fn new(conn: Conn, root: Window, round_trip: Duration) -> Outcome<Self> {
        let pixmap = conn.generate_id()?;
        let context = conn.generate_id()?;
        conn.create_pixmap(1, pixmap, root, 1, 1)?;
        conn.create_gc(context, pixmap, &CreateGCAux::new().graphics_exposures(1))?;
        let bare_fence = CopyRoute { from: pixmap, to: pixmap, context };
        Ok(Self {
            conn,
            bare_fence,
            fences: VecDeque::new(),
            best_round_trip: round_trip,
            reached: 0,
        })
    }

    /// Sends a fence with no frame.
    pub(crate) fn fence(&mut self) -> Outcome {
        self.copy_as_fence(self.bare_fence, Rect::default())
    }

    pub(crate) fn copy_as_fence(&mut self, route: CopyRoute, area: Rect) -> Outcome {
        let CopyRoute { from, to, context } = route;
        let Rectangle { x, y, width, height } = area.on_wire();
        self.conn.copy_area(from, to, context, x, y, x, y, width, height)?;
        self.fences.push_back(Instant::now());
        Ok(())
    }

    /// How much older than the best round trip the oldest fence on its way is.
    pub(crate) fn lag(&self) -> Duration {
        match self.fences.front() {
            Some(oldest) => oldest.elapsed().saturating_sub(self.best_round_trip),
            None => Duration::ZERO,
        }
    }

    pub(crate) fn next_event(&mut self) -> Outcome<Option<Event>> {
        let Some((event, sequence)) = self.conn.poll_for_event_with_sequence()? else {
            return Ok(None);
        };
        self.reached = self.reached.max(sequence);
        if let Event::NoExposure(_) = event
            && let Some(sent) = self.fences.pop_front()
        {
            self.best_round_trip = self.best_round_trip.min(sent.elapsed());
        }
        Ok(Some(event))
    }
}

/// A reply that is on its way. A fence must follow its request.
pub(crate) struct Pending<Reply> {
    request: SequenceNumber,
    reply: PhantomData<Reply>,
}

impl<Reply: TryParse> Pending<Reply> {
    pub(crate) fn new(cookie: Cookie<'_, Conn, Reply>) -> Self {
        let request = cookie.sequence_number();
        // A cookie borrows the connection, so it cannot be kept, and dropping it drops the reply.
        std::mem::forget(cookie);
        Self { request, reply: PhantomData }
    }

    pub(crate) fn has_arrived(&self, link: &Link) -> bool {
        link.reached > self.request
    }

    /// The reply, or `None` if the server refused.
    pub(crate) fn take(self, conn: &Conn) -> Outcome<Option<Reply>> {
        unless_refused(Cookie::new(conn, self.request).reply())
    }
}
