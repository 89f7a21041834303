//! What cargo-semver-checks cannot see in rustdoc's JSON: re-exports from other crates, which are all that the facade
//! has, and a new name in a prelude, which makes a game's own name ambiguous if that also comes from a glob.

use serde_json::Value;
use std::collections::BTreeMap;

/// Each path of `old` to another crate's item that `new` lacks, and each path that a prelude has gained.
pub(super) fn breaks(old: &Value, new: &Value) -> Vec<String> {
    let [old, new] = [old, new].map(|described| {
        let mut exports = Exports::new();
        gather(described, &described["root"], "crate", &mut exports);
        exports
    });
    let lost = old.iter().filter(|&(path, &is_foreign)| is_foreign && !new.contains_key(path));
    let joins_a_prelude = |path: &&String| {
        let module = path.rsplit_once("::").map_or("", |(module, _)| module);
        module.ends_with("::prelude") && old.contains_key(module) && !old.contains_key(*path)
    };
    let gained = new.keys().filter(joins_a_prelude);
    lost.map(|(path, _)| format!("`{path}` is no longer re-exported"))
        .chain(gained.map(|path| format!("`{path}` is new in a prelude")))
        .collect()
}

/// Each public path, and whether it leads to another crate. A glob of such a crate's module is one path.
type Exports = BTreeMap<String, bool>;

fn gather(described: &Value, module: &Value, path: &str, exports: &mut Exports) {
    let lookup = |id: &Value| &described["index"][id.to_string()];
    let is_hidden = |item: &Value| item["attrs"].to_string().contains("doc(hidden)");
    let items = lookup(module)["inner"]["module"]["items"].as_array().into_iter().flatten();
    for item in items.map(lookup).filter(|item| item["visibility"] == "public" && !is_hidden(item))
    {
        let import = &item["inner"]["use"];
        let is_foreign = import.is_object() && lookup(&import["id"])["crate_id"] != 0;
        let name = item["name"].as_str().or(import["name"].as_str()).unwrap_or_default();
        if import["is_glob"] != true {
            let path = format!("{path}::{name}");
            gather(described, &item["id"], &path, exports);
            exports.insert(path, is_foreign);
        } else if is_foreign {
            let source = &described["paths"][import["id"].to_string()]["path"];
            let source = source.as_array().into_iter().flatten().filter_map(Value::as_str);
            exports.insert(format!("{path}::* of {}", source.collect::<Vec<_>>().join("/")), true);
        } else {
            gather(described, &import["id"], path, exports);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use serde_json::json;

    fn item(id: u32, name: Option<&str>, inner: Value) -> Value {
        json!({ "id": id, "crate_id": 0, "name": name, "visibility": "public", "inner": inner })
    }

    fn import(name: &str, is_glob: bool) -> Value {
        json!({ "use": { "name": name, "id": 9, "is_glob": is_glob } })
    }

    /// A crate whose prelude has some of: 2, its own `Bow`; 3, another crate's `Arrow`; 4, a glob of that crate's prelude.
    fn with_prelude(items: &[u32]) -> Value {
        let index = json!({
            "0": item(0, Some("bow"), json!({ "module": { "items": [1] } })),
            "1": item(1, Some("prelude"), json!({ "module": { "items": items } })),
            "2": item(2, Some("Bow"), json!({ "struct": {} })),
            "3": item(3, None, import("Arrow", false)),
            "4": item(4, None, import("prelude", true)),
        });
        json!({ "root": 0, "index": index, "paths": { "9": { "path": ["quiver", "prelude"] } } })
    }

    #[test]
    fn a_lost_re_export_is_a_break() {
        assert!(breaks(&with_prelude(&[2, 3, 4]), &with_prelude(&[4, 3, 2])).is_empty());
        assert_eq!(
            breaks(&with_prelude(&[2, 3, 4]), &with_prelude(&[2])),
            [
                "`crate::prelude::* of quiver/prelude` is no longer re-exported",
                "`crate::prelude::Arrow` is no longer re-exported"
            ]
        );
    }

    #[test]
    fn a_new_name_in_a_prelude_is_a_break() {
        let found = breaks(&with_prelude(&[3]), &with_prelude(&[2, 3]));
        assert_eq!(found, ["`crate::prelude::Bow` is new in a prelude"]);
    }
}
