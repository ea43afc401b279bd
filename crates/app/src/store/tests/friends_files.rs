//! The replays that friends have sent, among the downloads.

use xclassics_rules::chomp::Chomp;

use super::*;

#[test]
fn the_downloads_list_this_games_replays_whether_plain_or_as_a_code() {
    let home = Home::default();
    let replay = game("player Zoë", 3);
    let other_game: Replay<Chomp> = "xchomp replay 1\nend 40".parse().unwrap();
    home.write("Downloads/plain.replay", replay.to_string());
    home.write("Downloads/code.replay", format!("Zoë: beat this {}", replay.to_code()));
    home.write("Downloads/xchomp.replay", other_game.to_code());
    home.write("Downloads/letter.replay", "Hello");

    let listed = downloads::list(&places(&home), Tt::NAME).unwrap().files;
    let mut names: Vec<&str> = listed.iter().map(|download| download.name.as_str()).collect();
    names.sort_unstable();
    assert_eq!(names, ["code.replay", "plain.replay"]);
    for download in &listed {
        assert_eq!(read_replay::<Tt>(&download.file.0, &mut Vec::new()).unwrap(), replay);
    }
}
