//! Composed text on X11. winit 0.30 ignores what is composed after a commit, which hides every Korean syllable
//! but a word's first, and it drops an unfinished syllable at a click. So we talk to the input method ourselves,
//! and stand between winit and eframe: keys go to the input method first, and eframe gets what comes back.

mod server;

use std::cell::OnceCell;
use std::sync::mpsc::{Receiver, TryRecvError};
use std::time::Duration;

use eframe::egui::{Context, FullOutput, Plugin};
use eframe::{App, CreationContext, EframeWinitApplication, NativeOptions, UserEvent};
use rustc_hash::FxHashMap;
use winit::application::ApplicationHandler;
use winit::event::{Ime, KeyEvent, Modifiers, StartCause, WindowEvent};
use winit::event_loop::{ActiveEventLoop, EventLoop};
use winit::platform::scancode::PhysicalKeyExtScancode;
use winit::window::WindowId;
use x11rb::protocol::xproto::KeyButMask;

use server::{InputContext, Keystroke, Reply, Server};

/// X11's key codes are the kernel's, plus this.
const KEY_CODE_OFFSET: u32 = 8;
/// Pause types nothing, so an input method finishes its syllable and hands the key back.
const FINISHING_KEY: u8 = 127;
const FINISHING_WAIT: Duration = Duration::from_millis(200);

pub struct InputMethod(Server);

impl InputMethod {
    /// `None` under Wayland, where winit's own input works, and where no input method runs.
    pub fn find() -> Option<Self> {
        std::env::var_os("WAYLAND_DISPLAY").is_none().then(Server::connect)?.map(Self)
    }

    /// As `eframe::run_native`.
    pub fn run(
        self,
        name: &str,
        options: NativeOptions,
        create: impl FnOnce(&CreationContext) -> Box<dyn App>,
    ) -> eframe::Result {
        let event_loop = EventLoop::with_user_event().build()?;
        let context = OnceCell::new();
        let create = Box::new(|creation: &CreationContext| {
            creation.egui_ctx.add_plugin(TextFocus::default());
            context.get_or_init(|| creation.egui_ctx.clone());
            Ok(create(creation))
        });
        let app = eframe::create_native(name, options, create, &event_loop);
        event_loop.run_app(&mut Relay::new(app, self.0, &context))?;
        // With a display at hand, only the graphics can have kept the app from being made.
        context.get().map(drop).ok_or_else(|| eframe::Error::AppCreation("OpenGL".into()))
    }
}

/// Takes egui's request for an input method, so that winit does not act on it.
#[derive(Default)]
struct TextFocus {
    is_ours: bool,
    /// In pixels, while a text field has the focus.
    caret: Option<[i16; 2]>,
}

impl Plugin for TextFocus {
    fn debug_name(&self) -> &'static str {
        "text focus"
    }

    fn output_hook(&mut self, _: &Context, output: &mut FullOutput) {
        let corner = output.platform_output.ime.take_if(|_| self.is_ours).map(|ime| ime.cursor_rect.left_top());
        self.caret = corner.map(|corner| [corner.x, corner.y].map(|points| (points * output.pixels_per_point) as i16));
    }
}

struct Relay<'a> {
    app: EframeWinitApplication<'a>,
    context: &'a OnceCell<Context>,
    server: Server,
    attached: Option<(WindowId, Receiver<Reply>)>,
    input: Option<InputContext>,
    caret: Option<[i16; 2]>,
    modifiers: Modifiers,
    /// What each keystroke meant to winit, for when the input method hands it back.
    offered: FxHashMap<Keystroke, (Modifiers, WindowEvent)>,
    may_be_composing: bool,
}

impl<'a> Relay<'a> {
    fn new(app: EframeWinitApplication<'a>, server: Server, context: &'a OnceCell<Context>) -> Self {
        let (attached, input, caret, modifiers, offered, may_be_composing) = Default::default();
        Self { app, context, server, attached, input, caret, modifiers, offered, may_be_composing }
    }

    fn deliver(&mut self, event_loop: &ActiveEventLoop, event: WindowEvent) {
        if let Some((window, _)) = self.attached {
            self.app.window_event(event_loop, window, event);
        }
    }

    fn keystroke(&self, key: &KeyEvent) -> Option<Keystroke> {
        let code = (key.physical_key.to_scancode()? + KEY_CODE_OFFSET).try_into().ok()?;
        let state = self.modifiers.state();
        let held = [
            (state.shift_key(), KeyButMask::SHIFT),
            (state.control_key(), KeyButMask::CONTROL),
            (state.alt_key(), KeyButMask::MOD1),
            (state.super_key(), KeyButMask::MOD4),
        ];
        let modifiers =
            held.iter().filter(|(is_held, _)| *is_held).fold(KeyButMask::default(), |all, (_, one)| all | *one);
        Some(Keystroke { code, is_press: key.state.is_pressed(), modifiers })
    }

    fn take(&mut self, event_loop: &ActiveEventLoop, reply: Reply) {
        match reply {
            Reply::Ready(input) => self.input = Some(input),
            Reply::Composing(text, caret) => {
                let caret = (!text.is_empty()).then_some((caret, caret));
                self.deliver(event_loop, WindowEvent::Ime(Ime::Preedit(text, caret)));
            }
            Reply::Commit(text) => {
                self.deliver(event_loop, WindowEvent::Ime(Ime::Preedit(String::new(), None)));
                self.deliver(event_loop, WindowEvent::Ime(Ime::Commit(text)));
            }
            Reply::Unused(keystroke) => {
                let Some((modifiers, key)) = self.offered.get(&keystroke).cloned() else { return };
                // Shift or Control may have been let go meanwhile.
                for event in
                    [WindowEvent::ModifiersChanged(modifiers), key, WindowEvent::ModifiersChanged(self.modifiers)]
                {
                    self.deliver(event_loop, event);
                }
            }
        }
    }

    fn take_replies(&mut self, event_loop: &ActiveEventLoop) {
        while let Some(reply) = self.attached.as_ref().map(|(_, replies)| replies.try_recv()) {
            match reply {
                Ok(reply) => self.take(event_loop, reply),
                Err(TryRecvError::Empty) => return,
                Err(TryRecvError::Disconnected) => return self.input = None,
            }
        }
    }

    /// Has the unfinished syllable committed and drawn while the caret is still behind it.
    fn finish_composing(&mut self, event_loop: &ActiveEventLoop, input: InputContext) {
        self.server.offer(input, Keystroke { code: FINISHING_KEY, is_press: true, modifiers: KeyButMask::default() });
        while let Some(Ok(reply)) = self.attached.as_ref().map(|(_, replies)| replies.recv_timeout(FINISHING_WAIT)) {
            if matches!(reply, Reply::Unused(key) if key.code == FINISHING_KEY) {
                break;
            }
            self.take(event_loop, reply);
        }
        self.deliver(event_loop, WindowEvent::RedrawRequested);
    }

    fn follow_focus(&mut self) {
        let Some(context) = self.context.get() else { return };
        let caret = context.with_plugin(|focus: &mut TextFocus| {
            focus.is_ours = self.input.is_some();
            focus.caret
        });
        let caret = caret.flatten().filter(|_| context.input(|input| input.focused));
        if let Some(input) = self.input.filter(|_| std::mem::replace(&mut self.caret, caret) != caret) {
            self.server.focus(input, caret);
        }
    }
}

/// Whether the event may move the caret or the focus, or begins a shortcut.
fn ends_composing(event: &WindowEvent) -> bool {
    use WindowEvent::{CloseRequested, Focused, ModifiersChanged, MouseInput, Touch};
    match event {
        ModifiersChanged(modifiers) => modifiers.state().control_key(),
        _ => matches!(event, MouseInput { .. } | Touch(_) | Focused(false) | CloseRequested),
    }
}

impl ApplicationHandler<UserEvent> for Relay<'_> {
    fn window_event(&mut self, event_loop: &ActiveEventLoop, window: WindowId, event: WindowEvent) {
        if let Some(context) = self.context.get().filter(|_| self.attached.is_none()).cloned() {
            let replies = self.server.attach(u64::from(window) as u32, move || context.request_repaint());
            self.attached = Some((window, replies));
        }
        self.take_replies(event_loop);
        if let WindowEvent::ModifiersChanged(modifiers) = event {
            self.modifiers = modifiers;
        }
        if let Some(input) = self.input.filter(|_| self.caret.is_some()) {
            if ends_composing(&event) && std::mem::take(&mut self.may_be_composing) {
                self.finish_composing(event_loop, input);
            }
            if let WindowEvent::KeyboardInput { event: key, is_synthetic: false, .. } = &event
                && let Some(keystroke) = self.keystroke(key)
            {
                self.offered.insert(keystroke, (self.modifiers, event));
                self.may_be_composing = true;
                return self.server.offer(input, keystroke);
            }
        }
        self.app.window_event(event_loop, window, event);
        self.follow_focus();
    }

    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        self.app.resumed(event_loop);
    }

    fn new_events(&mut self, event_loop: &ActiveEventLoop, cause: StartCause) {
        self.app.new_events(event_loop, cause);
    }

    fn user_event(&mut self, event_loop: &ActiveEventLoop, event: UserEvent) {
        self.app.user_event(event_loop, event);
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        self.app.about_to_wait(event_loop);
    }

    fn exiting(&mut self, event_loop: &ActiveEventLoop) {
        self.app.exiting(event_loop);
    }
}
