//! What the shell is told of a paste, in a window or in a terminal.

use xclassics_screen::Pasted;

use crate::base::problem::Problem;
use crate::model::input::Input;

pub(super) fn input_of(pasted: Pasted) -> Input {
    Input::Pasted(match pasted {
        Pasted::Text(text) => Ok(text),
        Pasted::TooLarge => Err(Problem::new(format!(
            "the clipboard: larger than the limit of {} MiB",
            Pasted::MOST_BYTES >> 20
        ))),
        Pasted::Nothing => Err(Problem::new("the clipboard has no text: copy a replay first")),
    })
}
