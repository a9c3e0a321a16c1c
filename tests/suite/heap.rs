//! The heap view against what the program itself sees, as collections grow past what is recorded and shrink again.

use loopscope::trace::Value;

use crate::record;

fn check(subject: &str, listing: &str, grow: &str, shrink: &str) {
    let trace = record(&format!(
        "const it = {subject}, any = (n) => Math.floor(Math.random() * n), list = {listing};
         const grow = [{grow}], shrink = [{shrink}];
         for (let i = 0; i < 900; i++) {{
           const changes = any(10) < (i % 450 < 225 ? 9 : 1) ? grow : shrink;
           changes[any(changes.length)](i);
           console.log(list().slice(0, 100).join(' '));
         }}"
    ));
    assert_eq!(trace.console.len(), 900, "{:?}", trace.console.last());
    let start = trace.seek(trace.console[0].0);
    let bindings = start.scopes(start.step().scope.unwrap()).into_iter().flat_map(|view| view.bindings);
    let Some(Value::Object(object)) = bindings.into_iter().find(|binding| binding.name == "it").unwrap().value else {
        panic!("`it` is no object")
    };
    let mut has_overflowed = false;
    for (step, line) in &trace.console {
        let at = trace.seek(*step);
        let entries = at.entries(object);
        let shown = entries.iter().map(|entry| format!("{},{}", at.key_name(entry.key), at.brief(entry.value)));
        assert_eq!(shown.collect::<Vec<_>>().join(" "), line.text.trim_end(), "at step {step}");
        has_overflowed |= at.size(object) > entries.len();
        assert!(at.size(object) == entries.len() || entries.len() == 100, "at step {step}");
    }
    assert!(has_overflowed);
}

#[test]
fn an_array() {
    check(
        "[]",
        "() => Object.entries(it)",
        "i => it.push(i), i => it.unshift(i, 0), i => it.splice(any(it.length), 0, i), i => it[it.length] = i, \
         i => it[any(it.length)] = i % 2, i => it.reverse(), i => it.push(0, 0, 0)",
        "i => it.pop(), i => it.shift(), i => it.splice(0, 3), i => it.splice(any(it.length), 1), \
         i => it.length = Math.max(0, it.length - 2)",
    );
}

#[test]
fn a_map() {
    check(
        "new Map()",
        "() => [...it]",
        "i => it.set(i, i), i => it.set('k' + any(300), i), i => it.set(any(2) ? -0 : NaN, i), i => it.set(-i, i)",
        "i => it.delete([...it.keys()][0]), i => it.delete([...it.keys()][any(it.size)]), i => it.delete(any(900))",
    );
}

#[test]
fn a_set() {
    check(
        "new Set()",
        "() => [...it.entries()]",
        "i => it.add(i), i => it.add(any(900))",
        "i => it.delete([...it][any(it.size)]), i => any(90) || it.clear()",
    );
}

#[test]
fn a_dictionary() {
    check(
        "{}",
        "() => Object.entries(it)",
        "i => it['k' + i] = i, i => it['k' + any(900)] = i, i => Object.assign(it, { ['a' + i]: i }), \
         i => Object.keys(it).length < 90 && Reflect.set(it, any(40), i)",
        "i => delete it[Object.keys(it)[any(Object.keys(it).length)]], i => delete it[Object.keys(it).at(-1)], \
         i => Reflect.deleteProperty(it, Object.keys(it)[0])",
    );
}
