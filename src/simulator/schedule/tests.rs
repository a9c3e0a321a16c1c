use super::frames::Frames;
use super::phases::{Pass, Phases};
use super::turns::{Next, pick};
use super::*;
use crate::program::{Choice, Host, Program};
use crate::simulator::run::{Outbox, Purpose, Run};
use crate::trace::{NS_PER_MS, Reason, Source};

/// Runs `test` with an empty agenda. `picks` answer the open questions in turn.
fn schedule<T>(host: Host, picks: &[u8], test: impl FnOnce(&mut Scheduler) -> T) -> T {
    let choices = (0..).zip(picks).map(|(at, pick)| Choice { at, pick: *pick }).collect();
    let outbox = Outbox::new(Box::new(std::io::sink()));
    let mut run = Run::new(Program { choices, ..Program::default() }, host, Purpose::Show, &outbox);
    test(&mut Scheduler { run: &mut run, agenda: &mut Agenda::default(), position: Default::default() })
}

fn after(ms: u64, source: Source, scheduler: &mut Scheduler) -> Ticket {
    let mut task = Task::new(source, None, ms * NS_PER_MS);
    task.list = if scheduler.run.host == Host::Node { task.delay_ns } else { 0 };
    scheduler.hand_over(task, scheduler.run.clock.now_ns)
}

/// Each task that a browser runs, with the millisecond at which it does.
fn browser_turns(scheduler: &mut Scheduler) -> Vec<(Ticket, u64)> {
    let mut frames = Frames::new(&scheduler.run.choices);
    let next = || {
        let Next::Task(ticket) = pick(scheduler, &mut frames, None, false)? else { return None };
        scheduler.take(ticket);
        Some((ticket, scheduler.run.clock.now_ns / NS_PER_MS))
    };
    std::iter::from_fn(next).collect()
}

fn timers_pass(scheduler: &mut Scheduler) -> Vec<Ticket> {
    let (mut phases, mut pass) = (Phases::default(), Pass::begin(scheduler));
    std::iter::from_fn(|| phases.next_timer(scheduler, &mut pass).inspect(|ticket| _ = scheduler.take(*ticket)))
        .collect()
}

#[test]
fn an_idle_loop_jumps_to_each_timer_and_skips_a_cancelled_one() {
    schedule(Host::Browser, &[], |scheduler| {
        let [late, cancelled, early, twin] = [50, 20, 10, 10].map(|ms| after(ms, Source::Timer, scheduler));
        scheduler.cancel(cancelled);
        assert_eq!(browser_turns(scheduler), [(early, 10), (twin, 10), (late, 50)]);
    });
}

#[test]
fn work_that_falls_due_while_the_thread_is_held_waits_and_input_goes_first() {
    schedule(Host::Browser, &[], |scheduler| {
        let [timer, click] = [(10, Source::Timer), (60, Source::User)].map(|(ms, source)| after(ms, source, scheduler));
        scheduler.block(100 * NS_PER_MS);
        assert_eq!(browser_turns(scheduler), [(click, 100), (timer, 100)]);
    });
}

#[test]
fn only_tasks_that_no_rule_orders_are_rivals() {
    schedule(Host::Browser, &[], |scheduler| {
        let [first, _later_timer, reply, _far_reply] =
            [(10, Source::Timer), (11, Source::Timer), (15, Source::Network), (90, Source::Network)]
                .map(|(ms, source)| after(ms, source, scheduler));
        assert_eq!(races::rivals(scheduler.agenda, first), [(reply, Reason::Sources)]);
    });
}

#[test]
fn a_pinned_choice_lets_the_rival_go_first() {
    let first = |picks| {
        schedule(Host::Browser, picks, |scheduler| {
            let (timer, _) = (after(10, Source::Timer, scheduler), after(12, Source::Network, scheduler));
            browser_turns(scheduler)[0].0 == timer
        })
    };
    assert!(first(&[]) && !first(&[1]));
}

#[test]
fn a_changed_page_is_painted_before_a_later_task() {
    schedule(Host::Browser, &[], |scheduler| {
        after(5, Source::Timer, scheduler);
        assert_eq!(pick(scheduler, &mut Frames::new(&scheduler.run.choices), Some(0), false), Some(Next::Frame));
    });
}

#[test]
fn node_finishes_one_durations_list_before_the_next() {
    schedule(Host::Node, &[], |scheduler| {
        let [first, longer] = [10, 20].map(|ms| after(ms, Source::Timer, scheduler));
        scheduler.spend(30 * NS_PER_MS);
        let second = after(10, Source::Timer, scheduler);
        scheduler.spend(30 * NS_PER_MS);
        assert_eq!(timers_pass(scheduler), [first, second, longer]);
    });
}

#[test]
fn an_unreferenced_timer_keeps_nothing_alive() {
    schedule(Host::Node, &[], |scheduler| {
        let timer = after(10, Source::Timer, scheduler);
        assert!(scheduler.agenda.is_alive());
        scheduler.agenda.keep_alive(timer, false);
        assert!(!scheduler.agenda.is_alive());
    });
}
