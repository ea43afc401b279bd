//! Monitors that come and go, and the screen saver.

use std::time::Duration;

use x11rb::protocol::randr::{ConnectionExt as _, MonitorInfo};
use x11rb::protocol::screensaver::ConnectionExt as _;
use xclassics_screen::Rect;

use crate::Desktop;

impl Desktop {
    /// Shares the screen out among monitors, in place of those that there were.
    pub fn set_monitors(&self, rects: &[Rect]) {
        let (conn, root) = (&self.conn, self.root);
        let old = conn.randr_get_monitors(root, false).unwrap().reply().unwrap().monitors;
        for monitor in old.iter().filter(|monitor| !monitor.automatic) {
            conn.randr_delete_monitor(root, monitor.name).unwrap();
        }
        // An output that belongs to no monitor would be one itself.
        let mut outputs = conn.randr_get_screen_resources(root).unwrap().reply().unwrap().outputs;
        for (index, rect) in rects.iter().enumerate() {
            let monitor = MonitorInfo {
                name: self.atom(&format!("monitor-{index}")),
                x: rect.x as i16,
                y: rect.y as i16,
                width: rect.width as u16,
                height: rect.height as u16,
                outputs: std::mem::take(&mut outputs),
                ..MonitorInfo::default()
            };
            conn.randr_set_monitor(root, monitor).unwrap().check().unwrap();
        }
    }

    /// How long the screen saver takes the user to have been away.
    pub fn idle_time(&self) -> Duration {
        let info = self.conn.screensaver_query_info(self.root).unwrap().reply().unwrap();
        Duration::from_millis(info.ms_since_user_input.into())
    }
}
