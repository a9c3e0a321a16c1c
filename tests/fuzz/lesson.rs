//! The lesson loader never panics, and what it accepts survives being saved.
#![no_main]

use loopscope::lesson::Lesson;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(lesson) = Lesson::parse(text) {
        let saved = lesson.to_ron();
        assert_eq!(Lesson::parse(&saved).map(|lesson| lesson.to_ron()).ok(), Some(saved));
    }
});
