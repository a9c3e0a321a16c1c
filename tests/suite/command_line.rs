//! The commands, their output and their exit statuses.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::{Value, json};

use crate::EXECUTABLE;

/// The status, standard output and standard error.
pub fn loopscope(arguments: &[&str], input: &str) -> (i32, String, String) {
    let mut command = Command::new(EXECUTABLE);
    command.args(arguments).env("LC_ALL", "C").env_remove("LANGUAGE");
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    let output = child.wait_with_output().unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8(output.stdout).unwrap(),
        String::from_utf8(output.stderr).unwrap(),
    )
}

#[test]
fn run_splits_the_console_and_gives_each_status() {
    assert_eq!(loopscope(&["run", "-"], "console.info(1); console.warn(2)"), (0, "1\n".into(), "2\n".into()));
    assert_eq!(loopscope(&["run", "-"], "process.exit(3)").0, 3);
    assert_eq!(loopscope(&["run", "-"], "setInterval(() => {}, 1000)").0, 124);
    assert_eq!(loopscope(&["run", "missing.js"], "").0, 2);
    assert_eq!(loopscope(&["run", "-", "--host", "deno"], "").0, 2);
    let (status, _, message) = loopscope(&["run", "-", "--lang", "ko"], "\nlog(‘a’)");
    assert!(status == 1 && message.starts_with("main.js:2:5: ") && message.contains("둥근 따옴표"), "{message}");
    assert!(loopscope(&["run", "-", "--stats"], "1").2.starts_with("steps=5 ms="));
}

#[test]
fn a_folder_further_up_can_be_allowed() {
    let top = tempfile::tempdir().unwrap();
    let path = |name: &str| top.path().join(name).display().to_string();
    std::fs::create_dir(path("one")).unwrap();
    std::fs::write(path("one/main.js"), "console.log(require('../two.json'))").unwrap();
    std::fs::write(path("two.json"), "2").unwrap();
    assert!(loopscope(&["run", &path("one/main.js")], "").2.contains("--folder"));
    assert_eq!(loopscope(&["run", &path("one/main.js"), "--folder", &path("")], ""), (0, "2\n".into(), "".into()));
    assert_eq!(loopscope(&["run", &path("two.json"), "--folder", &path("one")], "").0, 2);
}

#[test]
fn a_click_is_a_real_one() {
    let page = "<button onclick=\"console.log(event.isTrusted, performance.now())\"></button>";
    assert_eq!(loopscope(&["run", "-", "--click", "button@250"], page).1, "true 250\n");
}

#[test]
fn trace_gives_a_json_object_for_each_step() {
    let (_, output, _) = loopscope(&["trace", "-"], "setTimeout(function later() {}, 9);\nconsole.log('hi');");
    let steps: Vec<Value> = output.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    let logs: Vec<&Value> = steps.iter().filter(|step| step.get("log").is_some()).collect();
    let expected = json!({
        "step": 8, "time_ms": 0.0, "thread": 0, "file": "main.js", "line": 2, "say": "The script prints “hi”.", "log": "hi",
        "stack": [{ "name": "(global)", "file": "main.js", "line": 2 }, { "name": "console.log", "file": null, "line": null }],
        "ticks": [], "microtasks": [], "tasks": [], "frames": [], "web_apis": ["later"], "suspended": [],
    });
    assert_eq!(logs, [&expected]);
}

#[test]
fn orders_lists_both_sides_of_a_race() {
    let (_, output, _) =
        loopscope(&["orders", "-", "--json"], "setTimeout(console.log, 0, 't'); setImmediate(console.log, 'i');");
    let found: Value = serde_json::from_str(&output).unwrap();
    assert_eq!(
        (&found["complete"], &found["orders"][0]["lines"], &found["orders"][1]["lines"]),
        (&json!(true), &json!(["i", "t"]), &json!(["t", "i"]))
    );
    let alone: Value = serde_json::from_str(&loopscope(&["orders", "-", "--json"], "console.log(1)").1).unwrap();
    assert_eq!([&found["guaranteed"], &alone["guaranteed"]], [false, true]);
}

#[test]
fn export_writes_a_file_or_says_why_not() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("그림.svg").display().to_string();
    assert_eq!(loopscope(&["export", "-", "-o", &path, "--step", "1", "--caption", "1=Mine"], "1").0, 0);
    assert!(std::fs::read_to_string(&path).unwrap().contains("<title>Mine</title>"));
    let (status, _, message) = loopscope(&["export", "-", "-o", &path, "--step", "99"], "1");
    assert!(status == 2 && message.contains("steps 0 to 4"), "{message}");
}

#[test]
fn export_refuses_to_replace_its_input_or_a_strangers_picture() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name).display().to_string();
    for (mine, output) in [("notes.md", "./notes.md"), ("trip-01.png", "trip.md")] {
        std::fs::write(path(mine), "1").unwrap();
        let (status, _, message) = loopscope(&["export", &path("notes.md"), "-o", &path(output)], "");
        assert!(status == 2 && message.contains(mine), "{message}");
        assert_eq!(std::fs::read(path(mine)).unwrap(), b"1");
    }
}

#[test]
fn a_broken_lesson_does_not_hide_the_others() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.ron"), "Lesson(\n  format: 1,\n  title: 5").unwrap();
    let in_one_language = r#"Lesson(format: 1, title: (ko: "제목"), program: (source: "1"), pages: [(title: (ko: "쪽"), text: (ko: "글"), at: End)])"#;
    std::fs::write(folder.path().join("b.ron"), in_one_language).unwrap();
    let (status, summary, faults) = loopscope(&["lessons", "check", folder.path().to_str().unwrap()], "");
    assert_eq!((status, summary.as_str()), (1, "2 lessons checked, 1 with faults.\n"));
    assert!(faults.contains("a.ron:3: "), "{faults}");
    assert_eq!(loopscope(&["lessons", "list"], "").1.lines().count(), loopscope::lesson::built_in().len());
}

#[test]
fn help_is_translated_throughout() {
    for command in ["run", "trace", "orders", "export", "lessons"] {
        let (_, help, _) = loopscope(&[command, "--lang", "ko", "--help"], "");
        assert!(help.contains("언어") && !help.contains("help-"), "{help}");
    }
}

#[test]
fn a_runner_ends_when_its_parent_goes() {
    let request = json!({ "program": { "source": "/(a+)+$/.test('a'.repeat(99) + 'b')" }, "purpose": "Show",
        "limits": { "steps": 99, "wall_ms": 600_000, "memory_mb": 999, "console_bytes": 9, "late_tasks": 9 } });
    assert_eq!(loopscope(&["--runner"], &format!("{request}\n")).0, 0);
}
