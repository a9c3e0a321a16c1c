//! Records on their way to the parent. The engine adds them without a lock, and another thread can send them while
//! the engine is stuck.

use std::io::Write;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use rtrb::{Consumer, Producer, RingBuffer};

use crate::trace::{Outcome, Record};

const BATCH_BYTES: usize = 64 * 1024;

#[derive(Clone)]
pub struct Outbox(Arc<Shared>);

struct Shared {
    sender: Mutex<Sender>,
    out_of_time: AtomicBool,
}

struct Sender {
    waiting: Option<Consumer<u8>>,
    batch: Vec<u8>,
    writer: Box<dyn Write + Send>,
}

/// The engine's end, for one run.
pub struct Inlet {
    pub(super) outbox: Outbox,
    waiting: Producer<u8>,
    encoded: Vec<u8>,
}

impl Outbox {
    pub fn new(writer: Box<dyn Write + Send>) -> Self {
        let sender = Mutex::new(Sender { waiting: None, batch: Vec::new(), writer });
        Self(Arc::new(Shared { sender, out_of_time: AtomicBool::new(false) }))
    }

    fn lock(&self) -> MutexGuard<'_, Sender> {
        self.0.sender.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn begin_run(&self) -> Inlet {
        let (producer, consumer) = RingBuffer::new(BATCH_BYTES);
        self.lock().waiting = Some(consumer);
        self.0.out_of_time.store(false, Ordering::Relaxed);
        Inlet { outbox: self.clone(), waiting: producer, encoded: Vec::new() }
    }

    pub fn flush(&self) {
        let mut sender = self.lock();
        if sender.waiting.as_ref().is_some_and(|waiting| !waiting.is_empty()) {
            sender.send(&[]);
        }
    }

    pub fn end_run(&self, outcome: Outcome) {
        self.lock().end(outcome);
    }

    /// Ends the run and the process, without letting the engine send anything in between.
    pub fn end_process(&self, outcome: Outcome) -> ! {
        let mut sender = self.lock();
        sender.end(outcome);
        std::process::exit(0)
    }

    /// An empty batch says that the runner is ready for a program.
    pub fn announce_ready(&self) {
        self.lock().send(&[]);
    }

    /// Asks the engine to stop at its next step.
    pub fn call_time(&self) {
        self.0.out_of_time.store(true, Ordering::Relaxed);
    }
}

impl Sender {
    fn end(&mut self, outcome: Outcome) {
        self.send(&postcard::to_stdvec(&Record::End(outcome)).expect("a record can be written to memory"));
    }

    /// Sends what waits, and then `last`, as one batch.
    fn send(&mut self, last: &[u8]) {
        let waiting = self.waiting.as_mut().and_then(|waiting| waiting.read_chunk(waiting.slots()).ok());
        let (older, newer) = waiting.as_ref().map(|chunk| chunk.as_slices()).unwrap_or_default();
        let length = (older.len() + newer.len() + last.len()) as u32;
        self.batch.clear();
        [&length.to_le_bytes(), older, newer, last].iter().for_each(|part| self.batch.extend_from_slice(part));
        waiting.into_iter().for_each(|chunk| chunk.commit_all());
        // If nobody reads any more, the parent has gone, and the closed input ends this process.
        let _ = self.writer.write_all(&self.batch).and_then(|()| self.writer.flush());
    }
}

impl Inlet {
    pub fn push(&mut self, record: &Record) {
        self.encoded.clear();
        postcard::to_io(record, &mut self.encoded).expect("a record can be written to memory");
        if self.waiting.push_entire_slice(&self.encoded).is_err() {
            self.outbox.lock().send(&self.encoded);
        }
    }

    pub fn is_out_of_time(&self) -> bool {
        self.outbox.0.out_of_time.load(Ordering::Relaxed)
    }
}
