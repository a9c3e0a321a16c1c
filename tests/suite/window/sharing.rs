//! The Share dialog, and homework on its way from a teacher to students and back.

use eframe::egui::{Key, Modifiers};
use egui_kittest::kittest::Queryable;

use super::Window;

const CODE: &str = "setTimeout(() => console.log('timer'));\nconsole.log('script');";

#[test]
fn homework_goes_to_three_students_and_comes_back_to_be_presented() {
    let mut teacher = Window::with_code(CODE);
    ["Share…", "Homework", "Add: snippet-1.js"].into_iter().for_each(|label| teacher.click(label));
    teacher.fill("The homework's name", "Week 1");
    teacher.click("As a file for this app…");
    teacher.give_path(&teacher.path("week"));
    std::fs::create_dir(teacher.path("class")).unwrap();
    for (name, answers) in [("Ada", ["script", "timer"]), ("Bo", ["timer", "script"]), ("Cy", ["timer", "script"])] {
        let mut student = Window::open();
        student.press_with(Modifiers::COMMAND, Key::O);
        student.give_path(&teacher.path("week.ron"));
        assert!(student.has("This is practice"));
        ["Start", "Summary and results file", "Back to the homework"]
            .into_iter()
            .for_each(|label| student.click(label));
        answers.iter().for_each(|line| student.click(&format!("Answer: {line}")));
        let mut student = student.stored().reopen();
        assert!(student.has("Week 1"));
        ["script", "timer"].iter().for_each(|line| student.click(&format!("Answer: {line}")));
        student.click("Next");
        student.fill("Your name", name);
        student.click("Save my results…");
        student.give_path(&teacher.path("class").join(name));
        student.press_with(Modifiers::COMMAND, Key::L);
        assert!(student.has("Homework: Week 1") && student.has("Practice 0/"));
    }
    teacher.fill("Code editor", "console.log('edited');\nconsole.log('since');");
    teacher.menu(&["Open a class's results…"]);
    teacher.give_path(&teacher.path("class"));
    assert!(teacher.has("Week 1: 3 students") && teacher.has("Commonest wrong answer (2): timer → script"));
    assert!(teacher.has("Running code finishes first") && teacher.has("Ada"));
    teacher.click("Present: Put them in order");
    assert!(teacher.has("Stop presenting") && teacher.has("Answer: timer"));
    teacher.click("Stop presenting");
    assert!(teacher.has("Week 1: 3 students"));
}

#[test]
fn the_dialog_tells_length_and_size_and_an_export_shows_after_it_has_closed() {
    let mut window = Window::with_code(CODE);
    ["Share…", "Blog"].into_iter().for_each(|label| window.click(label));
    window.wait_until(|window| window.has(" s  ·  about "));
    window.click("Save as a file…");
    window.fill("Path", window.path("post").to_str().unwrap());
    window.find("OK").click();
    window.wait_until(|window| window.has("Exporting…") && !window.has("Blog"));
    window.settle();
    assert!(window.read("post.gif").starts_with("GIF89a"));
}

#[test]
fn a_caption_from_release_0_1_0_follows_its_moment_through_an_edit() {
    let window = Window::open();
    let step = crate::at_log(&crate::record(CODE), "timer").index;
    window.write(
        "store/snippets/a.ron",
        &format!(r#"(version: 1, data: (program: (name: "old.js", source: {CODE:?}), captions: {{{step}: "Mine"}}))"#),
    );
    let mut window = window.reopen();
    window.choose_snippet("old.js");
    window.fill("Code editor", &format!("console.log('first');\n{CODE}"));
    window.press(Key::Escape);
    window.press(Key::End);
    window.click("Printed: timer");
    assert!(window.step() > step);
    window.click("Share…");
    assert_eq!(window.harness.get_by_label("Caption").value().unwrap(), "Mine");
    window.click("Close");
    window.fill("Code editor", &format!("let a;\nconsole.log('first');\n{CODE}"));
    assert!(window.has("prints “timer”"));
}
