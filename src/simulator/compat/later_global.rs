//! Boa takes a name that no script has declared yet for a property of the window, and so misses a later script's `let`, `const` or `class`.

/// To be run between parsing the script that declares `name` and running it. The price is that `window[name]` finds it too.
pub fn later_global(name: &str) -> String {
    format!(
        "Reflect.defineProperty(this,'{name}',{{get:()=>{name},set:($value)=>{{{name}=$value}},configurable:true}})"
    )
}
