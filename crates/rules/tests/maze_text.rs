//! Reading and checking mazes.

use xclassics_rules::chomp::Mazes;

const OF_1990: &str = include_str!("../../../tests/mazes/letters-of-1990.txt");

fn each_line(text: &str, change: impl Fn(&str) -> String) -> String {
    text.lines().map(|line| change(line) + "\n").collect()
}

fn refusal(text: &str) -> String {
    text.parse::<Mazes>().unwrap_err().to_string()
}

fn plain(index: usize) -> String {
    Mazes::default().as_slice()[index].to_string()
}

fn in_1990_notation(plain: &str) -> String {
    let marks = plain.chars().map(|mark| match mark {
        '#' => 'o',
        '.' => ' ',
        'o' => 'O',
        ' ' => '+',
        '-' => 'D',
        other => other,
    });
    marks.collect()
}

/// The first built-in maze, with each mark put in its row and column.
fn edited(edits: &[(usize, usize, &str)]) -> String {
    let mut rows: Vec<String> = plain(0).lines().map(str::to_owned).collect();
    for &(row, column, mark) in edits {
        rows[row].replace_range(column..=column, mark);
    }
    rows.join("\n") + "\n"
}

#[test]
fn every_notation_and_way_of_saving_gives_the_same_mazes() {
    let clean = format!("{}\n{}", plain(0), plain(5));
    let old = in_1990_notation(&clean);
    let literal =
        |row: &str| if row.is_empty() { "}, {\n".into() } else { format!("\"{row}\", // \"\n") };
    let literals: String = old.lines().map(literal).collect();
    let source =
        format!("#include \"a.h\"\n/* it's \"\n*/ char q = '\"', m[] = {{{{\n{literals}}}}};");
    let variants = [
        format!("\u{feff}; two \"mazes\"\n{clean}").replace('\n', "\r\n"),
        clean.replace('\n', "  \n"),
        clean.replace('\n', "\n\n"),
        clean.replace("\n\n", "\n"),
        clean.to_lowercase(),
        clean.to_uppercase(),
        old,
        source,
    ];
    let expected = [0, 5].map(|index| Mazes::default().as_slice()[index].clone());
    for text in variants {
        assert_eq!(text.parse::<Mazes>().expect(&text).as_slice(), expected, "{text}");
    }
}

#[test]
fn each_fault_is_named_with_its_maze_row_and_column() {
    let short: String = plain(0).lines().skip(1).map(|row| format!("{row}\n")).collect();
    let faults = [
        (edited(&[(3, 4, "")]), "line 21: maze 2, row 3, column 20: wrong size: 20 columns"),
        (edited(&[(3, 4, "..")]), "line 21: maze 2, row 3, column 21: wrong size: 22 columns"),
        (short, "line 32: maze 2, row 15, column 0: wrong size: 15 rows"),
        (edited(&[(5, 0, " ")]), "line 23: maze 2, row 5, column 0: open border"),
        (edited(&[(15, 4, ".")]), "line 33: maze 2, row 15, column 4: open border"),
        (edited(&[(1, 2, "#"), (2, 1, "#")]), "line 19: maze 2, row 1, column 1: unreachable dot"),
        (plain(0).replace(['.', 'o'], " "), "line 18: maze 2, row 0, column 0: no dots"),
        (edited(&[(6, 10, "#")]), "line 24: maze 2, row 6, column 10: misplaced box"),
        (edited(&[(5, 10, "#")]), "line 23: maze 2, row 5, column 10: misplaced box"),
        (edited(&[(1, 1, "P")]), "line 19: maze 2, row 1, column 1: misplaced start"),
        (edited(&[(10, 10, ".")]), "line 28: maze 2, row 10, column 10: misplaced start"),
        (edited(&[(1, 1, "\t")]), "line 19: maze 2, row 1, column 1: unknown character '\\t'"),
    ];
    for (second, cause) in faults {
        let found = format!("{}\n{second}", plain(1)).parse::<Mazes>().unwrap_err().to_string();
        assert!(found.starts_with(cause), "{found}");
    }
}

#[test]
fn a_file_needs_from_one_to_a_thousand_mazes() {
    assert_eq!("; none\n".parse::<Mazes>().unwrap_err().to_string(), "line 1: no mazes found");
    assert_eq!(plain(0).repeat(1000).parse::<Mazes>().unwrap().as_slice().len(), 1000);
    let error = plain(0).repeat(1001).parse::<Mazes>().unwrap_err();
    assert_eq!(error.to_string(), "line 16001: more than 1000 mazes");
}

#[test]
fn every_maze_may_have_a_title() {
    for maze in [plain(0), OF_1990.to_owned()] {
        let titled = format!("One\n===\n{maze}Maze two of a hundred\n{maze}\n## 3. Go\n\n{maze}");
        assert_eq!(titled.parse::<Mazes>(), Ok(maze.repeat(3).parse().unwrap()));
    }
}

#[test]
fn a_damaged_row_is_never_taken_for_a_title() {
    for maze in [plain(0), OF_1990.to_owned()] {
        let rows: Vec<&str> = maze.lines().collect();
        let with_row = |index: usize, row: &str| {
            [&["My maze"], &rows[..index], &[row], &rows[index + 1..], &["Bye"]].concat().join("\n")
        };
        let refusals = [
            (with_row(0, &rows[0][..9]), "line 2: maze 1, row 0, column 9: wrong size"),
            (with_row(15, &rows[15][..20]), "line 17: maze 1, row 15, column 20: wrong size"),
            (with_row(4, "oops, sorry"), "line 6: maze 1, row 4, column 11: wrong size"),
            (
                format!("{}\n{maze}", &rows[0][..20]),
                "line 17: maze 1, row 16, column 0: wrong size",
            ),
            (format!("{maze}\n{}", &rows[0][..6]), "line 18: maze 2, row 1, column 0: wrong size"),
            (format!("{maze}\n{}", maze.replace('G', "H")), "line 26: maze 2, row 8, column 8: "),
        ];
        for (text, cause) in refusals {
            assert!(refusal(&text).starts_with(cause), "{}\n{text}", refusal(&text));
        }
    }
    let found = refusal(&plain(0).replace('#', "X"));
    assert_eq!(found, "line 1: maze 1, row 0, column 0: unknown character 'X'");
}

#[test]
fn in_1990_notation_a_quoting_mark_or_a_word_can_still_be_a_wall() {
    let walled = each_line(OF_1990, |row| format!(">{}", &row[1..]));
    let lettered = OF_1990.replace("q---------w---------e", "The_top_wall_is_words");
    for text in [walled, lettered] {
        assert_eq!(text.parse::<Mazes>(), Ok(OF_1990.parse().unwrap()));
    }
}

#[test]
fn tabs_stand_for_spaces_or_divide_cells() {
    let tabbed = OF_1990.replace("|                   |", "|\t\t    |");
    assert_eq!(tabbed.parse::<Mazes>(), Ok(OF_1990.parse().unwrap()));
    let cells = |row: &str| row.chars().map(String::from).collect::<Vec<_>>().join("\t");
    let spreadsheet = each_line(&plain(0), cells).replace(' ', "");
    assert_eq!(spreadsheet.parse::<Mazes>(), Ok(plain(0).parse().unwrap()));
    let found = refusal(&OF_1990.replacen("| ", "|\t", 1));
    assert_eq!(found, "line 2: maze 1, row 1, column 1: unknown character '\\t'");
}
