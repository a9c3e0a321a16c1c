// No console window behind the app.
#![cfg_attr(windows, windows_subsystem = "windows")]

fn main() -> std::process::ExitCode {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: takes no pointer, and fails harmlessly unless a terminal started us.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
    loopscope::cli::main()
}
