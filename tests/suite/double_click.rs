//! Starting the program as a file manager does, with stand-ins for the desktop's own programs.
#![cfg(target_os = "linux")]

use std::fs::{self, File};
use std::os::unix::fs::symlink;
use std::path::Path;
use std::process::{Command, Stdio};

use crate::harness::*;
use crate::has;

/// Its terminal and its browser are both the shell, which runs the script of that name.
fn double_click(desktop: &Path, config: &str) -> Process {
    fs::write(desktop.join("questline.toml"), format!("[server]\n{config}")).unwrap();
    fs::write(desktop.join("stand-in"), "#!/bin/sh
        case $0 in *open) echo \"$1\" >browser ;; *) echo $$ >pid; exec \"$1\" >window 2>&1 ;; esac").unwrap();
    // By another process, since a child that this one forks meanwhile would hold the files busy.
    let copy = format!("cp {BINARY:?} questline && install stand-in xdg-open");
    assert!(
        Command::new("sh").args(["-c", &copy]).current_dir(desktop).status().unwrap().success()
    );
    symlink("xdg-open", desktop.join("xdg-terminal-exec")).unwrap();
    let mut command = Command::new(desktop.join("questline"));
    command.env_clear().env("DISPLAY", ":0").env("PATH", desktop).current_dir(desktop);
    Process(
        command.stdin(Stdio::null()).stdout(File::create("/dev/null").unwrap()).spawn().unwrap(),
    )
}

/// The program in the terminal is no child of the test's.
struct Window<'a>(&'a Path);

impl Window<'_> {
    fn wait_for(&self, file: &str, words: &str) -> String {
        eventually(|| fs::read_to_string(self.0.join(file)).ok().filter(|it| it.contains(words)))
    }

    fn signal(&self, signal: &str) -> bool {
        let kill = format!("kill -{signal} $(cat pid)");
        Command::new("sh").args(["-c", &kill]).current_dir(self.0).status().unwrap().success()
    }
}

impl Drop for Window<'_> {
    fn drop(&mut self) {
        self.signal("KILL");
    }
}

#[test]
fn a_double_click_opens_a_window_and_the_hosts_page() {
    let desktop = tempfile::tempdir().unwrap();
    let config = "listen = '127.0.0.1:0'\nweb = 0\nssh = false\ndata = 'data'\nclassroom = true";
    let window = Window(desktop.path());
    assert_eq!(double_click(desktop.path(), config).wait(), Some(0));
    let (welcome, link) =
        (window.wait_for("window", "Ctrl-C"), window.wait_for("browser", "/host?key="));
    has!(welcome, "Join code", link);
}

#[test]
fn an_error_stays_in_its_window() {
    let desktop = tempfile::tempdir().unwrap();
    let window = Window(desktop.path());
    double_click(desktop.path(), "listen = 70000").wait();
    has!(window.wait_for("window", "This window closes"), "line 2", "up to 65535");
    assert!(window.signal("0"));
}
