//! A connection to the desktop's input method, in the XIM protocol.

use std::sync::mpsc::{Receiver, Sender, channel};
use std::sync::{Arc, Mutex};
use std::time::Instant;

use x11rb::connection::Connection;
use x11rb::protocol::Event;
use x11rb::protocol::xproto::{KEY_PRESS_EVENT, KEY_RELEASE_EVENT, KeyButMask, KeyPressEvent, Window};
use x11rb::rust_connection::RustConnection;
use xim::x11rb::X11rbClient;
use xim::{AttributeName, Client as _, ClientError, ClientHandler, Feedback, ForwardEventFlag, InputStyle, Point};

type Client = X11rbClient<Arc<RustConnection>>;
type Sent = Result<(), ClientError>;

/// What the input method says.
pub enum Reply {
    Ready(InputContext),
    /// The unfinished text, and the caret's byte in it.
    Composing(String, usize),
    Commit(String),
    Unused(Keystroke),
}

#[derive(Clone, Copy)]
pub struct InputContext {
    method: u16,
    context: u16,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Keystroke {
    pub code: u8,
    pub is_press: bool,
    pub modifiers: KeyButMask,
}

pub struct Server {
    connection: Arc<RustConnection>,
    client: Arc<Mutex<Client>>,
    root: Window,
    window: Window,
    started: Instant,
}

impl Server {
    /// Finds the input method that `XMODIFIERS` names.
    pub fn connect() -> Option<Self> {
        std::env::var_os("XMODIFIERS")?;
        let (connection, screen) = RustConnection::connect(None).ok()?;
        let (root, connection) = (connection.setup().roots[screen].root, Arc::new(connection));
        let client = X11rbClient::init(connection.clone(), screen, None).ok()?;
        Some(Self { connection, client: Arc::new(Mutex::new(client)), root, window: root, started: Instant::now() })
    }

    /// Starts to take text for `window`. The channel closes if the input method goes away.
    pub fn attach(&mut self, window: Window, wake: impl Fn() + Send + 'static) -> Receiver<Reply> {
        self.window = window;
        let (connection, client, (replies, receiver)) = (self.connection.clone(), self.client.clone(), channel());
        std::thread::spawn(move || {
            let mut listener = Listener { window, replies, composing: Vec::new() };
            while let Some(event) = connection.wait_for_event().ok().filter(|event| !matches!(event, Event::Error(_))) {
                if !client.lock().is_ok_and(|mut client| client.filter_event(&event, &mut listener).is_ok()) {
                    break;
                }
                wake();
            }
            drop(listener);
            wake();
        });
        receiver
    }

    /// A failure also reaches the listening thread, which reports it.
    fn send(&self, request: impl FnOnce(&mut Client) -> Sent) {
        let _ = self.client.lock().map(|mut client| request(&mut client));
    }

    pub fn offer(&self, to: InputContext, key: Keystroke) {
        let event = KeyPressEvent {
            response_type: if key.is_press { KEY_PRESS_EVENT } else { KEY_RELEASE_EVENT },
            detail: key.code,
            time: self.started.elapsed().as_millis() as u32,
            state: key.modifiers,
            root: self.root,
            event: self.window,
            same_screen: true,
            ..Default::default()
        };
        self.send(|client| client.forward_event(to.method, to.context, ForwardEventFlag::empty(), &event));
    }

    /// `caret` is where a list of candidates should appear, in pixels; `None` takes the focus away.
    pub fn focus(&self, to: InputContext, caret: Option<[i16; 2]>) {
        self.send(|client| {
            let Some([x, y]) = caret else { return client.unset_focus(to.method, to.context) };
            let spot = client.build_ic_attributes().nested_list(AttributeName::PreeditAttributes, |list| {
                list.push(AttributeName::SpotLocation, Point { x, y });
            });
            client.set_ic_values(to.method, to.context, spot.build())?;
            client.set_focus(to.method, to.context)
        });
    }
}

struct Listener {
    window: Window,
    replies: Sender<Reply>,
    composing: Vec<char>,
}

impl Listener {
    fn tell(&self, reply: Reply) -> Sent {
        self.replies.send(reply).map_err(|closed| ClientError::Other(closed.to_string().into()))
    }

    fn show(&self, caret: usize) -> Sent {
        let caret = self.composing.iter().take(caret).map(|character| character.len_utf8()).sum();
        self.tell(Reply::Composing(self.composing.iter().collect(), caret))
    }
}

impl ClientHandler<Client> for Listener {
    fn handle_connect(&mut self, client: &mut Client) -> Sent {
        client.open("en_US")
    }

    fn handle_open(&mut self, client: &mut Client, method: u16) -> Sent {
        let attributes = client
            .build_ic_attributes()
            .push(AttributeName::InputStyle, InputStyle::PREEDIT_CALLBACKS | InputStyle::STATUS_NOTHING)
            .push(AttributeName::ClientWindow, self.window)
            .push(AttributeName::FocusWindow, self.window);
        client.create_ic(method, attributes.build())
    }

    fn handle_create_ic(&mut self, _: &mut Client, method: u16, context: u16) -> Sent {
        self.tell(Reply::Ready(InputContext { method, context }))
    }

    fn handle_commit(&mut self, _: &mut Client, _: u16, _: u16, text: &str) -> Sent {
        self.tell(Reply::Commit(text.into()))
    }

    fn handle_forward_event(
        &mut self,
        _: &mut Client,
        _: u16,
        _: u16,
        _: ForwardEventFlag,
        key: KeyPressEvent,
    ) -> Sent {
        self.tell(Reply::Unused(Keystroke {
            code: key.detail,
            is_press: key.response_type == KEY_PRESS_EVENT,
            modifiers: key.state,
        }))
    }

    fn handle_preedit_draw(
        &mut self,
        _: &mut Client,
        _: u16,
        _: u16,
        caret: i32,
        first: i32,
        length: i32,
        _: xim::PreeditDrawStatus,
        text: &str,
        _: Vec<Feedback>,
    ) -> Sent {
        let within = |index: i32| (index.max(0) as usize).min(self.composing.len());
        self.composing.splice(within(first)..within(first + length.max(0)), text.chars());
        self.show(caret.max(0) as usize)
    }

    fn handle_preedit_done(&mut self, _: &mut Client, _: u16, _: u16) -> Sent {
        self.composing.clear();
        self.show(0)
    }
}
