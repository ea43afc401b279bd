//! The variable TTKEYS.

use crate::base::problem::{Outcome, Problem};
use crate::input::{Action, ActionSpec, Bindings, Stroke, When};

/// The actions in the variable's order, and the characters that they had in 1989.
const ORIGINAL: [(Action, char); 7] = [
    (Action::Left, ','),
    (Action::Right, '/'),
    (Action::Rotate, '.'),
    (Action::Drop, ' '),
    (Action::Pause, 's'),
    (Action::Quit, 'q'),
    (Action::Cheat, 'Z'),
];

/// Replaces the character keys of the seven actions. Arrows and the like stay, and so does Space
/// where nothing here takes it.
pub(crate) fn apply(characters: &str, bindings: &mut Bindings) -> Outcome {
    bind_characters(characters, bindings)?;
    bind_spare_keys(bindings);
    Ok(())
}

fn bind_characters(characters: &str, bindings: &mut Bindings) -> Outcome {
    let given: Vec<char> = characters.chars().take(ORIGINAL.len()).collect();
    let mut bound: Vec<(char, &ActionSpec)> = Vec::new();
    for (index, (action, original)) in ORIGINAL.into_iter().enumerate() {
        let Some(spec) = bindings.actions().find(|spec| spec.action == action) else { continue };
        bindings.unbind(action, |stroke| stroke.character().is_some());
        let character = match given.get(index) {
            Some(&character) => character,
            // An action that is not given a character keeps that of 1989, unless another has it.
            None if given.contains(&original) => continue,
            None => original,
        };
        if let Some((_, earlier)) = bound.iter().find(|&&(taken, _)| taken == character) {
            return Err(Problem::new(format!(
                "TTKEYS: {character:?} is given to both {} and {}",
                earlier.name, spec.name
            )));
        }
        bound.push((character, spec));
        bindings.bind(spec, &[Stroke::typing(character)]);
    }
    Ok(())
}

/// "q or n" answers a prompt whichever key ends a game. An action whose small letter has been taken
/// keeps the capital.
fn bind_spare_keys(bindings: &mut Bindings) {
    for spec in bindings.actions() {
        let is_keyless = bindings.strokes(spec.action, spec.times[0]).is_empty();
        let spare = match spec.action {
            Action::Decline if !does_q_quit(bindings) => 'q',
            Action::End if is_keyless => 'R',
            Action::Scores if is_keyless => 'S',
            _ => continue,
        };
        bindings.bind(spec, &[Stroke::typing(spare)]);
    }
}

fn does_q_quit(bindings: &Bindings) -> bool {
    let holder = bindings.holder(Stroke::typing('q'), When::Between);
    holder.is_some_and(|spec| spec.action == Action::Quit)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tt::settings::SECTION;

    fn keys(characters: &str) -> Outcome<Bindings> {
        let mut bindings = Bindings::defaults(SECTION.actions);
        apply(characters, &mut bindings)?;
        Ok(bindings)
    }

    fn labels(characters: &str) -> [String; 7] {
        let bindings = keys(characters).unwrap();
        ORIGINAL.map(|(action, _)| bindings.labels(action, When::Playing))
    }

    #[test]
    fn the_1989_layout_drops_on_space_and_keeps_the_arrows() {
        let expected = [", or Left", "/ or Right", ". or Up", "Space or Down", "s", "q", "Z"];
        assert_eq!(labels(",/. sq"), expected);
        assert_eq!(labels(","), expected);
    }

    #[test]
    fn space_pauses_unless_it_has_another_job() {
        assert_eq!(labels("jlkmpxC")[4], "p or Space");
    }

    #[test]
    fn an_action_whose_letter_is_taken_keeps_the_capital() {
        let bindings = keys("jlk rs").unwrap();
        assert_eq!(bindings.labels(Action::End, When::Paused), "R");
        assert_eq!(bindings.labels(Action::Scores, When::Between), "S");
    }

    #[test]
    fn the_cheat_takes_only_its_own_case() {
        let bindings = keys(",").unwrap();
        let action = |letter: char| {
            bindings.holder(Stroke::typing(letter), When::Playing).map(|spec| spec.action)
        };
        assert_eq!(['Z', 'z', 'Q'].map(action), [Some(Action::Cheat), None, Some(Action::Quit)]);
    }

    #[test]
    fn one_character_for_two_actions_is_refused_with_both_named() {
        let refusal = |characters| keys(characters).unwrap_err().to_string();
        assert_eq!(refusal("aba"), "TTKEYS: 'a' is given to both left and rotate");
    }

    #[test]
    fn a_character_of_1989_is_left_out_where_it_is_taken() {
        let expected = ["a or Left", "d or Right", "w or Up", "s or Down", "Space", "q", "Z"];
        assert_eq!(labels("adws"), expected);
    }

    #[test]
    fn characters_after_the_seventh_are_ignored() {
        assert_eq!(labels("abcdefga"), labels("abcdefg"));
    }
}
