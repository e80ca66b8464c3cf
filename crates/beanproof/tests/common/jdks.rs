//! The JDKs that tests run on.

use std::env;
use std::path::PathBuf;

/// The default JDK and those in `BEANPROOF_TEST_JDKS`, one for each version.
pub fn jdks() -> Vec<(u32, PathBuf)> {
    let listed = env::var_os("BEANPROOF_TEST_JDKS").unwrap_or_default();
    let homes = env::split_paths(&listed).filter(|home| !home.as_os_str().is_empty()).map(Some);
    let locate = |home: Option<PathBuf>| beanproof_classes::Jdk::locate(home.as_deref()).expect("a usable JDK");
    let mut jdks: Vec<_> =
        [None].into_iter().chain(homes).map(locate).map(|jdk| (jdk.feature_version(), jdk.home().into())).collect();
    jdks.sort_by_key(|(version, _)| *version);
    jdks.dedup_by_key(|(version, _)| *version);
    jdks
}
