//! Choices about how scenes are drawn.

use super::Window;
use crate::Scaling;

impl Window {
    /// Chooses how scenes are fitted to the window, from the next [`Window::show`] on.
    pub fn set_scaling(&mut self, scaling: Scaling) {
        self.painter.scaling = scaling;
    }

    /// While this is on, each [`Window::show`] asks to hear of the monitor's next refresh, which
    /// then ends a [`Window::wait`] and makes [`Window::needs_showing`] true. Turn it off whenever
    /// nothing moves.
    pub fn follow_refreshes(&mut self, is_wanted: bool) {
        self.painter.refreshes.are_wanted = is_wanted;
    }

    /// Whether refreshes are followed, and come soon enough to draw by. They do not on a slow
    /// link, or from a server without the Present extension, so keep a clock of your own.
    pub fn has_refreshes(&self) -> bool {
        self.painter.refreshes.are_flowing()
    }
}
