//! Programs of several files: what opening one brings in, and what the trace says of each. `tests/cases/*/project-*` has their output.

use std::fs;
use std::path::Path;

use loopscope::files::{open_program, open_program_in};
use loopscope::lesson::Moment;
use loopscope::program::{Host, Program};
use loopscope::text::Lang;
use loopscope::trace::{CardKind, Combinator, Limit, NoticeKind, Outcome, Role, Trace};

use crate::{RECORDER, ROOT, at_log, record};

/// The first file is the entry.
fn on_disk(folder: &Path, files: &[(&str, &str)]) -> Program {
    for (name, text) in files {
        fs::create_dir_all(folder.join(name).parent().unwrap()).unwrap();
        fs::write(folder.join(name), text).unwrap();
    }
    open_program(&folder.join(files[0].0)).unwrap()
}

fn case(path: &str) -> Trace {
    RECORDER.record(&open_program(&Path::new(ROOT).join("tests/cases").join(path)).unwrap())
}

#[test]
fn only_named_files_of_the_folder_are_brought_in() {
    let outside = tempfile::tempdir().unwrap();
    let folder = outside.path().join("project");
    fs::create_dir(&folder).unwrap();
    fs::write(outside.path().join("secret.txt"), "secret").unwrap();
    #[cfg(unix)]
    for (target, link) in [("../secret.txt", "link.txt"), ("..", "up"), (".env", "env.txt")] {
        std::os::unix::fs::symlink(target, folder.join(link)).unwrap();
    }
    let source = "const fs = require('fs'); console.log('printed.txt');
        for (const name of ['data/한 글.txt', '.env', '.git/config', '../secret.txt', 'link.txt', 'up/secret.txt', 'env.txt'])
          console.log(fs.existsSync(name));";
    let others =
        ["data/한 글.txt", ".env", ".git/config", "printed.txt", "unnamed.js"].map(|name| (name, "\u{feff}a\r\n"));
    let program = on_disk(&folder, &[&[("main.js", source)], &others[..]].concat());
    assert_eq!(Vec::from_iter(program.files.clone()), [("data/한 글.txt".into(), "a\n".into())]);
    assert_eq!(
        RECORDER.record(&program).stdout_lines().join(" "),
        "printed.txt true false false false false false false"
    );
}

#[test]
fn files_further_up_come_only_from_a_folder_that_is_allowed() {
    let top = tempfile::tempdir().unwrap();
    let source = "const fs = require('fs'); console.log(require('../lib/sum')(1), process.cwd(), __filename);
        console.log(['../../notes.txt', '../../.env', '../../../secret.txt', 'own.txt'].map(fs.existsSync).join());";
    let files = [
        ("course/src/one/main.js", source),
        ("course/src/one/own.txt", ""),
        ("course/src/one/two.js", "module.exports = 2"),
        ("course/src/lib/sum.js", "module.exports = (n) => n + require('../one/two')"),
        ("course/notes.txt", ""),
        ("course/unnamed.txt", ""),
        ("course/.env", ""),
        ("secret.txt", ""),
    ];
    let narrow = on_disk(top.path(), &files);
    let notices = RECORDER.record(&narrow).notices;
    assert_eq!(narrow.files.keys().collect::<Vec<_>>(), ["own.txt"]);
    assert_eq!((notices[0].1.kind, &*notices[0].1.subject), (NoticeKind::Outside, "../lib/sum.js"));

    let open = |allowed: &str| open_program_in(&top.path().join(files[0].0), Some(&top.path().join(allowed))).unwrap();
    let wide = open("course");
    assert_eq!(wide.files.keys().collect::<Vec<_>>(), ["../../notes.txt", "../lib/sum.js", "own.txt", "two.js"]);
    assert_eq!(RECORDER.record(&wide).stdout_lines(), ["3 /app/src/one /app/src/one/main.js", "true,false,false,true"]);
    assert_eq!(open("course/src/lib"), narrow);
}

#[test]
fn a_page_in_an_allowed_folder_has_its_own_address() {
    let top = tempfile::tempdir().unwrap();
    let page = "<script src='../lib/a.js'></script><script type='module'>import b from '/lib/b.js';
        console.log(a, b, location.pathname, await (await fetch('../c.txt')).text(), await (await fetch('c.txt')).text());
        new Worker('../lib/w.js').onmessage = ({ data }) => console.log(data);</script>";
    let files = [
        ("1 장/index.html", page),
        ("1 장/c.txt", "near"),
        ("c.txt", "far"),
        ("lib/a.js", "var a = 1"),
        ("lib/b.js", "export default import.meta.url"),
        ("lib/w.js", "postMessage('worked')"),
    ];
    on_disk(top.path(), &files);
    let program = open_program_in(&top.path().join(files[0].0), Some(top.path())).unwrap();
    let lines = ["1 https://example.test/lib/b.js /1%20%EC%9E%A5/ far near", "worked"];
    assert_eq!(RECORDER.record(&program).stdout_lines(), lines);
}

#[test]
fn the_nearest_package_says_whether_a_file_is_a_module() {
    let top = tempfile::tempdir().unwrap();
    let source = "process.nextTick(console.log, 'tick'); queueMicrotask(() => console.log('microtask'))";
    let module = on_disk(top.path(), &[("a/b/main.js", source), ("package.json", r#"{"type": "module"}"#)]);
    assert!(module.files.is_empty());
    assert_eq!(RECORDER.record(&module).stdout_lines(), ["microtask", "tick"]);
    let script = on_disk(top.path(), &[("a/b/main.js", source), ("a/package.json", "{}")]);
    assert_eq!(RECORDER.record(&script).stdout_lines(), ["tick", "microtask"]);
}

#[test]
fn line_ends_matter_only_to_code_that_looks_for_them() {
    let folder = tempfile::tempdir().unwrap();
    for end in ["\\n", "\\r\\n"] {
        let source = format!("console.log(require('fs').readFileSync('a.csv', 'utf8').split('{end}'))");
        let program = on_disk(folder.path(), &[("main.js", &source), ("a.csv", "1\r\n2")]);
        assert_eq!(RECORDER.record(&program).stdout_lines(), ["[ '1', '2' ]"]);
    }
}

#[test]
fn a_folder_that_is_listed_is_brought_in_but_not_the_programs_own() {
    let folder = tempfile::tempdir().unwrap();
    let source = "const fs = require('fs'); fs.readdirSync('.'); fs.readdirSync(__dirname);
        console.log(fs.readdirSync(require('path').join(__dirname, 'notes'), { recursive: true }).join());";
    let files =
        [("main.js", source), ("notes/a.txt", ""), ("notes/old/b.txt", ""), ("notes/.key", ""), ("private.txt", "")];
    let program = on_disk(folder.path(), &files);
    assert_eq!(program.files.keys().collect::<Vec<_>>(), ["notes/a.txt", "notes/old/b.txt"]);
    assert_eq!(RECORDER.record(&program).stdout_lines(), ["a.txt,old,old/b.txt"]);
}

#[test]
fn a_path_that_is_computed_brings_in_no_folder() {
    let folder = tempfile::tempdir().unwrap();
    let helper = "exports.has = (name) => require('fs').existsSync(require('path').join(__dirname, name))";
    let program = on_disk(folder.path(), &[("a.js", "require('./lib/b')"), ("lib/b.js", helper), ("lib/key.txt", "")]);
    assert_eq!(program.files.keys().collect::<Vec<_>>(), ["lib/b.js"]);
}

#[test]
fn the_programs_own_folder_is_listed_but_not_read() {
    let folder = tempfile::tempdir().unwrap();
    let source = "const fs = require('fs'), names = fs.readdirSync(__dirname), facts = (name) => fs.statSync(name);
        console.log(names.slice(1).map((name) => `${name} ${facts(name).isFile() && facts(name).size}`).join());
        names.forEach((name) => fs.readFileSync(name));";
    let program = on_disk(folder.path(), &[("a.js", source), ("diary.txt", "secret"), ("old/b", ""), (".env", "")]);
    let trace = RECORDER.record(&program);
    assert_eq!(trace.stdout_lines(), ["diary.txt 6,old false"]);
    assert!(trace.outcome == Some(Outcome::LeftOut { name: "diary.txt".into() }) && program.files.is_empty());
    let other = on_disk(folder.path(), &[("a.js", "require('fs').readdirSync(path.join(__dirname, 'old'))")]);
    assert!(other.folder.unwrap().listed.is_empty());
}

#[test]
fn a_file_that_is_not_text_is_read_byte_for_byte() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("dot.png"), b"\x89PNG\r\n\0\xff").unwrap();
    let source = "const fs = require('fs'); console.log(fs.readFileSync('dot.png').toString('hex'));
        fs.unlinkSync('./dot.png'); fs.readFile('dot.png', (error) => console.log(error.code));";
    let program = on_disk(folder.path(), &[("a.js", source)]);
    assert_eq!(RECORDER.record(&program).stdout_lines(), ["89504e470d0a00ff", "ENOENT"]);
}

#[test]
fn a_file_past_the_limit_is_named_when_it_is_needed() {
    let (folder, large) = (tempfile::tempdir().unwrap(), "x".repeat(3 << 20));
    let trace = RECORDER
        .record(&on_disk(folder.path(), &[("a.js", "require('fs').readFileSync('big.txt')"), ("big.txt", &large)]));
    assert_eq!(trace.outcome, Some(Outcome::LeftOut { name: "big.txt".into() }));
}

#[test]
fn a_lone_script_from_disk_lacks_files_but_still_has_a_server() {
    let (folder, source) = (
        tempfile::tempdir().unwrap(),
        "for (const url of ['/api/user', 'a.json']) console.log((await fetch(url)).status)",
    );
    assert_eq!(RECORDER.record(&on_disk(folder.path(), &[("a.js", source)])).stdout_lines(), ["200", "404"]);
    assert_eq!(record(source).stdout_lines(), ["200", "200"]);
}

#[test]
fn steps_stacks_and_moments_know_their_file() {
    let trace = case("node/project-commonjs/main.js");
    let at = at_log(&trace, "false shop");
    let stack: Vec<String> = at.stack().map(|entry| trace.frame_label(entry.frame)).collect();
    assert_eq!(stack, ["console.log", "(shop/tax.js)", "require", "(shop/index.js)", "require", "(global)"]);
    assert_eq!(Lang::En.place(&trace, at.site().unwrap()), "shop/tax.js:2");
    let moment = Moment::LineIn("shop/tax.js".into(), 2);
    let step = moment.find(&trace, 0).unwrap();
    assert!(step < at.index && Moment::naming(&trace, 0, step) == moment);
}

#[test]
fn an_import_follows_the_module_that_owns_it() {
    let trace = case("browser/project-modules/index.html");
    let at = at_log(&trace, "inline 4");
    let views = at.scopes(at.step().scope.unwrap());
    let count = views[0].bindings.iter().find(|binding| binding.name == "count").unwrap();
    assert_eq!(at.brief(count.value.unwrap()), "4");
}

#[test]
fn a_mistake_is_placed_in_its_own_file() {
    let run = |text: &str| {
        let files = [("lib/a.js".into(), text.into())].into();
        RECORDER.record(&Program { files, host: Some(Host::Node), ..Program::new("main.js", "require('./lib/a')") })
    };
    assert!(Lang::En.problem(&run("\nlet = ;")).unwrap().starts_with("Syntax error in lib/a.js, at line 2"));
    assert!(run("\nnull.a").console[0].1.text.contains("(lib/a.js:2:1)"));
}

#[test]
fn a_combinator_is_known_by_what_was_called() {
    let roles = |source| -> Vec<Role> {
        let cards = record(source).cards;
        cards
            .iter()
            .filter_map(|life| if let CardKind::Reaction { role, .. } = life.card.kind { Some(role) } else { None })
            .collect()
    };
    assert_eq!(roles("const P = Promise; P.race([1])"), [Role::Combine(Combinator::Race)]);
    assert_eq!(
        roles(
            "const real = Promise.resolve(); { const Promise = { all: real.then.bind(real) }; Promise.all(() => {}) }"
        ),
        [Role::Then]
    );
}

#[test]
fn too_many_variables_are_refused() {
    let source: String = (0..=loopscope::trace::MOST_VARIABLES).map(|number| format!("let v{number};")).collect();
    assert_eq!(record(&source).outcome, Some(Outcome::Stopped(Limit::Variables)));
}

#[test]
fn a_pages_own_style_sheet_is_not_requested_after_the_scripts_that_waited_for_it() {
    let mut program =
        Program::new("index.html", "<link rel=stylesheet href=a.css><p id=p></p><script>p.title = 1;</script>");
    program.files.insert("a.css".into(), "p { color: red }".into());
    assert!(crate::RECORDER.record(&program).apis.all().is_empty());
}

#[test]
fn a_folder_is_brought_in_by_a_variable_or_a_template() {
    let folder = tempfile::tempdir().unwrap();
    for name in ["inbox", "data", "private"] {
        std::fs::create_dir(folder.path().join(name)).unwrap();
        std::fs::write(folder.path().join(name).join("a.txt"), "").unwrap();
    }
    let source =
        "const dir = __dirname + '/inbox';\nfs.readdirSync(dir);\nfs.readFileSync(`./data/${name}.txt`, `${name}`);";
    std::fs::write(folder.path().join("main.js"), source).unwrap();
    let program = loopscope::files::open_program(&folder.path().join("main.js")).unwrap();
    assert_eq!(program.files.keys().collect::<Vec<_>>(), ["data/a.txt", "inbox/a.txt"]);
}
