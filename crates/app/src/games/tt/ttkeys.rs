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
    let given: Vec<char> = characters.chars().take(ORIGINAL.len()).collect();
    let mut bound: Vec<(char, &ActionSpec)> = Vec::new();
    for (index, (action, original)) in ORIGINAL.into_iter().enumerate() {
        let Some(spec) = bindings.actions().find(|spec| spec.action == action) else { continue };
        bindings.unbind(action, |stroke| stroke.character().is_some());
        let fallback = Some(original).filter(|original| !given.contains(original));
        let Some(character) = given.get(index).copied().or(fallback) else { continue };
        if let Some((_, first)) = bound.iter().find(|&&(taken, _)| taken == character) {
            let (first, second) = (first.name, spec.name);
            return Err(Problem::new(format!(
                "TTKEYS: {character:?} is given to both {first} and {second}"
            )));
        }
        bound.push((character, spec));
        bindings.bind(spec, &[Stroke::typing(character)]);
    }
    // "q or n" answers a prompt whichever key ends a game. An action whose small letter has been
    // taken keeps the capital.
    for spec in bindings.actions() {
        let is_keyless = bindings.strokes(spec.action, spec.times[0]).is_empty();
        match spec.action {
            Action::Decline
                if bindings
                    .holder(Stroke::typing('q'), When::Between)
                    .is_none_or(|it| it.action != Action::Quit) =>
            {
                bindings.bind(spec, &[Stroke::typing('q')])
            }
            Action::End if is_keyless => bindings.bind(spec, &[Stroke::typing('R')]),
            Action::Scores if is_keyless => bindings.bind(spec, &[Stroke::typing('S')]),
            _ => {}
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::games::tt::settings::SECTION;

    fn keys(characters: &str) -> Outcome<Bindings> {
        let mut bindings = Bindings::defaults(SECTION.actions);
        apply(characters, &mut bindings).map(|()| bindings)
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
        let action =
            |it: char| bindings.holder(Stroke::typing(it), When::Playing).map(|spec| spec.action);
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
