//! Networks. Format 1 named its inputs, and had rows for more inputs than it was trained with.

use sha2::{Digest, Sha256};
use toml::{Table, Value};

/// For each name of format 1, the game and the inputs of each kind of thing.
const NAMED_INPUTS: [(&str, &str, [usize; 4]); 3] = [
    ("carcassonne-1", "carcassonne", [48, 48, 48, 28]),
    ("carcassonne-2", "carcassonne", [48, 48, 48, 48]),
    ("wooly-1", "wooly", [47, 47, 47, 30]),
];
/// The rows that it had for each kind.
const ROWS: usize = 48;

/// Says whether it has changed `keys`. The network then keeps the hash that names it, which has
/// been checked here, since today's is made otherwise.
pub(crate) fn network(keys: &mut Table) -> Result<bool, String> {
    if keys.get("format").and_then(Value::as_integer) != Some(1) {
        return Ok(false);
    }
    let text = |key| keys.get(key).and_then(Value::as_str).unwrap_or_default();
    let rows = keys.get("weights").and_then(Value::as_array).cloned().unwrap_or_default();
    let name = text("inputs");
    if hash(name, &rows) != text("hash") {
        return Err("its weights do not match its hash".to_owned());
    }
    let named = NAMED_INPUTS.into_iter().find(|(known, ..)| *known == name);
    let (_, game, things) = named.ok_or_else(|| format!("no inputs are called `{name}`"))?;
    let is_trained = |row: usize| things.get(row / ROWS).is_none_or(|&inputs| row % ROWS < inputs);
    let trained = rows.into_iter().enumerate().filter(|&(row, _)| is_trained(row));
    let weights: Vec<Value> = trained.map(|(_, digits)| digits).collect();
    let things = things.map(|inputs| inputs as i64).to_vec();
    keys.extend(toml::toml! {
        game = game
        inputs = { things = things, context = 16, globals = 32 }
        layers = [48, 32]
        weights = weights
    });
    Ok(true)
}

fn hash(name: &str, rows: &[Value]) -> String {
    let mut text = format!("{name}\n");
    for row in rows {
        text += &format!("\"{}\",\n", row.as_str().unwrap_or_default());
    }
    Sha256::digest(text)[..8].iter().map(|byte| format!("{byte:02x}")).collect()
}
