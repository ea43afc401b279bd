//! Changing what a path of names leads to in a TOML table, and leaving the rest as it was typed.

use toml_edit::{InlineTable, Item, TableLike, Value};

use super::names::letters;

/// Sets a value. One that is there already keeps its spaces and its comment.
pub(super) fn put(table: &mut dyn TableLike, path: &[String], mut value: Value) {
    let [name, inner_path @ ..] = path else { return };
    let is_last = inner_path.is_empty();
    let key = if is_last { name.clone() } else { spelling_in(table, name) };
    let item = table.entry(&key).or_insert_with(dotted_table);
    if !is_last && let Some(inner) = item.as_table_like_mut() {
        put(inner, inner_path, value);
    } else {
        *value.decor_mut() = item.as_value().map(|old| old.decor().clone()).unwrap_or_default();
        *item = Item::Value(value);
    }
}

/// The name of a section as a table already spells it, if it does.
fn spelling_in(table: &dyn TableLike, name: &str) -> String {
    let mut keys = table.iter().map(|(key, _item)| key);
    keys.find(|key| letters(key) == letters(name)).unwrap_or(name).to_owned()
}

fn dotted_table() -> Item {
    let mut table = InlineTable::new();
    table.set_dotted(true);
    table.into()
}

pub(super) fn remove(table: &mut dyn TableLike, path: &[String]) {
    if let [outer_path @ .., name] = path
        && let Some(table) = table_at(table, outer_path)
    {
        table.remove(name);
    }
}

/// Changes the last name of a path. The item keeps its form, so that dotted keys stay dotted.
pub(super) fn rename(table: &mut dyn TableLike, path: &[String], new_name: &str) {
    if let [outer_path @ .., name] = path
        && let Some(table) = table_at(table, outer_path)
        && let Some(item) = table.remove(name)
    {
        table.insert(new_name, item);
    }
}

fn table_at<'a>(
    mut table: &'a mut dyn TableLike,
    path: &[String],
) -> Option<&'a mut dyn TableLike> {
    for name in path {
        table = table.get_mut(name)?.as_table_like_mut()?;
    }
    Some(table)
}
