//! tt's screens at every size from 64 × 21 to 80 × 24.

use xclassics_rules::tt::Tt;

use super::view::{grid, grid_within};
use crate::input::Input;
use crate::session::tests::SessionWithStore;

fn screen(home: &SessionWithStore<Tt>, columns: usize, rows: usize) -> String {
    grid_within(&home.rig.session.view_state(), columns, rows).to_string()
}

/// A session for each layout, with the usual well and with the widest, and its set of pieces.
fn homes() -> impl Iterator<Item = (SessionWithStore<Tt>, u8)> {
    [("original", 4), ("original", 5), ("modern", 4), ("modern", 5)].into_iter().map(
        |(layout, set)| {
            let settings = format!("layout = '{layout}'\n[tt-x]\nnext = true\nset = {set}");
            (SessionWithStore::new(&settings), set)
        },
    )
}

/// Each phrase is on the screen at every size. One with a bar has alternatives.
#[track_caller]
fn check(home: &SessionWithStore<Tt>, phrases: &[&str]) {
    for columns in 64..=80 {
        for rows in 21..=24 {
            let text = screen(home, columns, rows);
            assert_eq!(text.lines().count(), rows);
            for phrase in phrases {
                let is_shown = phrase.split('|').any(|alternative| text.contains(alternative));
                assert!(is_shown, "no {phrase} at {columns} × {rows}:\n{text}");
            }
        }
    }
}

#[test]
fn a_game_and_its_prompts_fit_at_every_size() {
    for (mut home, _) in homes() {
        check(&home, &["Press a key:|Any key begins", "Mike Taylor", "menu.", "Rotate"]);
        home.tap("x Down");
        home.wait(1000);
        check(&home, &["Score", "Pieces", "Mike Taylor"]);
        home.tap("BackSpace");
        check(&home, &["Paused", "Any key resumes", "Backspace", "practice"]);
        home.tap("space q");
        check(&home, &["Game over", "Seed:|pieces a minute", "ranks #1|Number 1", "menu."]);
    }
}

#[test]
fn the_menu_fits_at_every_size() {
    for (mut home, _) in homes() {
        home.tap("Escape");
        check(&home, &["Options", "closes the menu"]);
        home.tap("k");
        check(&home, &["Move left", "p pads  Esc back"]);
    }
}

#[test]
fn a_replay_and_a_race_fit_at_every_size() {
    for (mut home, set) in homes() {
        let replay = format!("tt-x replay 1\nseed 5\nset {set}\nplayer Ann\nend 99000");
        home.send(Input::Pasted(Ok(replay)));
        home.wait(3000);
        check(&home, &["[", "]\n", "Score", "Ann", "Take over|keys."]);
        home.tap("v x");
        home.wait(4000);
        check(&home, &["Your lead", "Ann", "Next"]);
        let wells = |text: String| {
            let row = text.lines().nth(19).unwrap();
            let sides = row.matches("||").count() + row.matches(['▕', '▏']).count();
            sides / 2
        };
        assert_eq!(wells(screen(&home, 64, 21)), if set == 4 { 2 } else { 1 });
        assert_eq!(wells(screen(&home, 80, 21)), 2);
        home.tap("q");
        check(&home, &["You won|You lost|dead heat|You beat"]);
    }
}

#[test]
fn the_next_piece_is_whole_at_every_width() {
    for (mut home, _) in homes().take(2) {
        for _ in 0..60 {
            home.tap("Escape n");
            let piece = home.rig.game().next_piece();
            for columns in 64..=80 {
                let text = screen(&home, columns, 21);
                let rows =
                    text.lines().take(13).skip(6).map(|row| row.get(46..).unwrap_or_default());
                let squares: usize =
                    rows.map(|row| row.matches(piece.kind().glyph()).count()).sum();
                assert_eq!(squares, piece.squares().count(), "{text}");
            }
        }
    }
}

#[test]
fn a_larger_terminal_gets_the_windows_screen() {
    for (home, _) in homes() {
        let state = home.rig.session.view_state();
        assert_eq!(grid_within(&state, 200, 60), grid(&state));
    }
}
