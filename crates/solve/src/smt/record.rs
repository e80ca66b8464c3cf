//! Writes each question to Z3 as a file of its own, if `BEANPROOF_QUERY_LOG` names a folder.

use std::path::PathBuf;
use std::sync::LazyLock;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::time::Duration;
use std::{env, fs, process};

use super::Method;

static FOLDER: LazyLock<Option<PathBuf>> =
    LazyLock::new(|| env::var_os("BEANPROOF_QUERY_LOG").filter(|folder| !folder.is_empty()).map(PathBuf::from));
static WRITTEN: AtomicU64 = AtomicU64::new(0);
static HAS_FAILED: AtomicBool = AtomicBool::new(false);

pub fn write(script: &str, method: Method, effort: u32, outcome: &str, time: Duration) {
    let Some(folder) = FOLDER.as_ref().filter(|_| !HAS_FAILED.load(Relaxed)) else { return };
    let Method { encoding, command, exact } = method;
    let name = format!("{}-{:06}-{outcome}.smt2", process::id(), WRITTEN.fetch_add(1, Relaxed));
    let milliseconds = time.as_secs_f64() * 1e3;
    let text = format!(
        "; outcome={outcome} milliseconds={milliseconds:.1} effort={effort} encoding={encoding:?} exact={exact}\n\
         {script}{command}\n"
    );
    if let Err(error) = fs::create_dir_all(folder).and_then(|()| fs::write(folder.join(name), text)) {
        HAS_FAILED.store(true, Relaxed);
        eprintln!("warning: BEANPROOF_QUERY_LOG names {}, which cannot be written: {error}", folder.display());
    }
}
