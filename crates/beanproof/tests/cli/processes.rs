//! A run that a test can disturb, and the proof that nothing of it is left.

use crate::project::{Outcome, Project};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};
use std::{fs, thread};

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(60);
    while !condition() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        thread::sleep(Duration::from_millis(2));
    }
}

/// A negative id names a process group.
pub fn send(signal: i32, id: i32) {
    // SAFETY: `kill` takes plain numbers. The tests pass only those of their own descendants.
    unsafe { libc::kill(id, signal) };
}

/// It has a process group and a `TMPDIR` of its own.
pub struct Run {
    child: Child,
    temporary: PathBuf,
}

impl Run {
    pub fn start(project: &Project, command: &mut Command) -> Self {
        let temporary = project.path("tmp");
        fs::create_dir_all(&temporary).unwrap();
        command.env("TMPDIR", &temporary).process_group(0).stdout(Stdio::piped()).stderr(Stdio::piped());
        Self { child: command.spawn().unwrap(), temporary }
    }

    pub fn id(&self) -> i32 {
        self.child.id().cast_signed()
    }

    pub fn has_ended(&mut self) -> bool {
        self.child.try_wait().unwrap().is_some()
    }

    /// Waits for a descendant with `word` in its command line. `None` if the run ends first.
    pub fn descendant(&mut self, word: &str) -> Option<i32> {
        let mut found = None;
        wait_until(word, || {
            found = descendants(self.id()).into_iter().find(|&id| proc_file(id, "cmdline").contains(word));
            found.is_some() || self.has_ended()
        });
        found
    }

    /// Does nothing if the id is no longer that of a descendant.
    pub fn signal_descendant(&self, signal: i32, id: i32) -> bool {
        descendants(self.id()).contains(&id).then(|| send(signal, id)).is_some()
    }

    /// Also gives the signal that ended it. No process may outlive it, and no temporary file unless it had no say.
    #[track_caller]
    pub fn finish(self) -> (Outcome, Option<i32>) {
        let output = self.child.wait_with_output().unwrap();
        // An orphan has another parent, but still has its environment.
        let mark = format!("TMPDIR={}", self.temporary.display());
        wait_until("no process is left", || {
            let mut ids =
                fs::read_dir("/proc").unwrap().flatten().filter_map(|it| it.file_name().to_str()?.parse().ok());
            !ids.any(|id| proc_file(id, "environ").contains(&mark))
        });
        let left: Vec<_> = self.temporary.read_dir().unwrap().collect();
        let signal = output.status.signal();
        assert!(left.is_empty() || signal == Some(libc::SIGKILL), "{left:?} is left after {output:?}");
        let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        (Outcome { status: output.status.code(), stdout, stderr }, signal)
    }
}

fn proc_file(id: i32, name: &str) -> String {
    String::from_utf8_lossy(&fs::read(format!("/proc/{id}/{name}")).unwrap_or_default()).into()
}

fn descendants(root: i32) -> Vec<i32> {
    let threads = fs::read_dir(format!("/proc/{root}/task")).into_iter().flatten().flatten();
    let lists: String = threads.filter_map(|thread| fs::read_to_string(thread.path().join("children")).ok()).collect();
    let children = lists.split_whitespace().map(|id| id.parse().unwrap());
    children.flat_map(|id| [vec![id], descendants(id)].concat()).collect()
}
