//! Scopes with so many variables that they are rewritten. `cases.rs` also runs the recorded cases in such a scope.

use loopscope::program::{Host, Program};
use loopscope::simulator::instrument::{Goal, Unit, instrument};
use loopscope::trace::{Id, Outcome};

use crate::{RECORDER, at_log, record};

/// Declares `v0` to `v599`, each with its number, on one line.
pub fn variables() -> String {
    (0..600).map(|number| format!("let v{number} = {number};")).collect()
}

#[test]
fn a_crowded_scripts_variables_leave_the_global_scope() {
    let source = variables();
    let unit = Unit {
        source: &source,
        range: 0..source.len(),
        is_typescript: false,
        goals: &[Goal::Script],
        first_site: Id::new(0),
        first_shape: Id::new(0),
        top_scope: Id::new(0),
        globals: &Default::default(),
        may_hide: &|name| name != "v7",
    };
    let hidden = instrument(&unit).unwrap().hidden_globals;
    assert!(hidden.len() == 599 && !hidden.contains(&"v7".into()));
}

#[test]
fn code_made_at_run_time_sees_them_and_nothing_is_recorded_twice() {
    for code in [
        "(0, eval)('v' + 7 + '++')",
        "Function('a = v' + 7 + '++', '')()",
        r"setTimeout('\\u0076' + 7 + '++')",
        "document.body.setAttribute('onclick', 'v' + 7 + '++'); document.body.click()",
    ] {
        let rest = format!("\nconsole.log('before');\n{code};\nsetTimeout(() => console.log(v7, window.v7));");
        let (crowded, plain) = (record(&(variables() + &rest)), record(&format!("let v7 = 7;{rest}")));
        assert_eq!(crowded.stdout_lines(), ["before", "8 undefined"], "{code}");
        assert_eq!(crowded.last_step(), plain.last_step() + 2 * 599, "{code}");
        assert_eq!(at_log(&crowded, "8 undefined").line(), Some(4));
    }
}

#[test]
fn other_scripts_of_the_page_see_them() {
    let (before, after) =
        ("const read = () => v1; eval('var peek = () => v' + 2)", "console.log(read(), peek(), v3++, own())");
    let page = [before, &(variables() + "const own = () => v3;"), after].map(|code| format!("<script>{code}</script>"));
    assert_eq!(record(&page.concat()).stdout_lines(), ["1 2 3 4"]);
}

#[test]
fn imported_files_may_be_crowded_and_in_a_cycle() {
    let helper = "function helper() { return 'early' }\nexport function early() { return helper() }";
    let first = format!("import './second.js'\n{}\n{helper}\nexport {{ v5 }}", variables());
    let required = format!(
        "{}\nlet sum\nconst add = () => {{ sum = v1 + v2 }}\nadd()\nfunction keep() {{ return v0 = () => {{}}\n[1] }}\nexports.sum = sum + keep().name",
        variables()
    );
    let second = "import { early } from './first.js'; console.log(early())".to_owned();
    let files = [("first.js", first), ("second.js", second), ("required.js", required)];
    let run = |name, source| {
        let files = files.iter().map(|(name, text)| (name.to_string(), text.clone())).collect();
        let trace = RECORDER.record(&Program { files, host: Some(Host::Node), ..Program::new(name, source) });
        assert_eq!(trace.outcome, Some(Outcome::Finished { status: 0 }), "{:?}", trace.console);
        trace.stdout_lines().join(" ")
    };
    assert_eq!(
        run("main.mjs", "import { v5 } from './first.js'; export const five = v5; console.log(five)"),
        "early 5"
    );
    assert_eq!(run("main.js", "console.log(require('./required.js').sum)"), "3v0");
}
