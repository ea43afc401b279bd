//! All that a player can ask for, on a page or by a key.

use crate::base::dates::Day;
use crate::input::{ActionSpec, PadId, Part, Zoom};
use crate::records::{Fate, ReplayFile, SaveSummary};
use crate::settings::{Change, Group};
use crate::store::requests::Use;

#[derive(Clone, Debug)]
pub(crate) enum Command {
    Open(PageId),
    /// Closes the page or the replay in front.
    Back,
    ClosePages,
    /// Shows a line until the next key.
    Say(String),
    /// Changes nothing. The page in front is built anew after any command.
    Rebuild,
    /// Carries out each of these in turn.
    All(Vec<Command>),

    /// Goes on with the replay or the game, or begins one.
    Continue,
    NewGame,
    /// Begins a game with the rules of a challenge, on a seed that nobody knows.
    NewGameLikeChallenge,
    Restart,
    Challenge(Day),
    Resume(Box<SaveSummary>),
    GiveUp(Box<SaveSummary>),

    Use(ReplayFile, Use),
    WatchDemo,
    /// Uses the game that was just played. It is watched from shortly before its end.
    UseLast(Use),
    UseWatched(Use),
    /// Sends the game that the Send page is about.
    Send(Use),
    CopyText(String),
    /// Quits, and leaves this line in the terminal.
    QuitWithLine(String),
    TakeOver,
    /// Plays from the moment with this place in the review.
    TryMoment(usize),
    /// Watches the reviewed game, from one of its moments or else from its start.
    WatchReviewed(Option<usize>),
    Paste,
    StopWatching,

    Change(Change),
    ChoosePlayer(String),
    /// Renames, joins or removes the present player.
    Rename(Fate),
    ToggleFullscreen,
    Zoom(Zoom),
    /// Ends the program once all is written.
    Quit,
    QuitUnsaved,
}

impl Command {
    pub(super) fn say(text: impl Into<String>) -> Self {
        Self::Say(text.into())
    }

    /// This command, once the page in front has been closed.
    pub(super) fn after_back(self) -> Self {
        Self::All(vec![Self::Back, self])
    }
}

#[derive(Clone, Debug)]
pub(crate) enum PageId {
    Menu,
    WaysToPlay,
    PlayersAndScores,
    HelpMenu,
    ThisReplay,
    WhoPlays,
    NewPlayer,
    /// Asks for a style, and offers a name.
    Welcome,
    /// Asks a player who has just been added for a style.
    FirstStyle,
    FirstSpeed,
    Review,
    Send,
    /// Asks what name to go by, and then sends the game in this way.
    NameToSend(Use),
    /// Asks before leaving with something unwritten.
    Unsaved,
    Messages,
    Lesson(usize),
    Saves,
    GiveUp(Box<SaveSummary>),
    Players,
    Rename,
    /// Asks before giving a player the name of another.
    Join(String),
    Remove,
    Options(Group),
    Keys,
    NewKey(KeyWanted),
    Pads,
    TeachPad(Teaching),
    AllKeys,
    Scores,
    History,
    Friends,
    Challenge,
}

impl PageId {
    /// Whether the page has done its job once a player has been chosen.
    pub(crate) fn leads_to_a_player(&self) -> bool {
        matches!(self, Self::PlayersAndScores | Self::WhoPlays | Self::NewPlayer | Self::Players)
    }
}

/// An action whose key is about to be pressed.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyWanted {
    pub(super) spec: &'static ActionSpec,
    pub(super) keeps_others: bool,
}

/// How far a pad has been taught.
#[derive(Clone, Debug, Default)]
pub(crate) struct Teaching {
    /// The pad that gave the first answer.
    pub(super) pad: Option<PadId>,
    /// The part for each control so far. A control that was skipped has none.
    pub(super) answers: Vec<Option<Part>>,
}
