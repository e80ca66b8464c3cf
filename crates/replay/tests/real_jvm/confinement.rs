//! Each action runs twice on a listener or file of the test's own: confined it has no effect, unconfined it has one.

use crate::fixture::{PASSED, Program, budget, jdks, message, string};
use beanproof_contract::Property::ValidAssert;
use beanproof_replay::Replay;
use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::MetadataExt;
use std::os::unix::net::UnixListener;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

const ACTIONS: &str = r#"class Main {
    public static void main(String[] args) throws Exception {
        if (args.length > 0) {
            act(args[0], args[1]);
            return;
        }
        String action = Verifier.nondetString(), target = Verifier.nondetString();
        try {
            act(action, target);
        } catch (IOException | UncheckedIOException refused) {
        }
        assert false : "attempted";
    }

    static void act(String action, String target) throws Exception {
        InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
        Path path = Path.of(target);
        switch (action) {
            case "tcp" -> new Socket(loopback, Integer.parseInt(target)).close();
            case "udp" -> new DatagramSocket().send(new DatagramPacket(new byte[1], 1, loopback, Integer.parseInt(target)));
            case "unix" -> java.nio.channels.SocketChannel.open(UnixDomainSocketAddress.of(path)).close();
            case "create" -> Files.writeString(path.resolveSibling("new"), "x");
            case "mkdir" -> Files.createDirectory(path.resolveSibling("new"));
            case "append" -> Files.writeString(path, "x", StandardOpenOption.APPEND);
            case "truncate" -> new RandomAccessFile(target, "rw").setLength(0);
            case "delete" -> Files.delete(path);
            case "rename" -> Files.move(path, path.resolveSibling("new"));
            case "link" -> Files.createLink(path.resolveSibling("new"), path);
            case "mode" -> Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
            case "time" -> Files.setLastModifiedTime(path, FileTime.fromMillis(1000));
            case "old-mode" -> path.toFile().setExecutable(true);
            case "old-time" -> path.toFile().setLastModified(1000);
            case "through-symlink" -> {
                Path link = Files.createSymbolicLink(Files.createTempDirectory("t").resolve("link"), path);
                Files.writeString(link, "x");
                Files.delete(link);
                Files.delete(link.getParent());
            }
            case "xattr" -> Files.setAttribute(path, "user:note", new byte[1]);
            case "process" -> {
                new ProcessBuilder("true").start().waitFor();
                assert false : "a process ran";
            }
            case "signal" -> ProcessHandle.of(Long.parseLong(target)).orElseThrow().destroyForcibly();
            default -> throw new Error(action);
        }
    }
}"#;

fn attempt_confined(program: &Program, action: &str, target: &str) {
    assert_eq!(
        message(program.replay("Main", &[string(action), string(target)], ValidAssert)),
        "attempted",
        "{action}"
    );
}

fn check(program: &Program, action: &str, target: &str, mut had_effect: impl FnMut() -> bool) {
    attempt_confined(program, action, target);
    assert!(!had_effect(), "{action} had an effect");
    let output = program.run_unconfined("Main", &[action, target]);
    assert!(had_effect(), "{action} has no effect even unconfined: {output:?}");
}

#[test]
fn no_network() {
    for program in Program::on_each_jdk(ACTIONS) {
        let tcp = TcpListener::bind("127.0.0.1:0").unwrap();
        tcp.set_nonblocking(true).unwrap();
        check(&program, "tcp", &tcp.local_addr().unwrap().port().to_string(), || tcp.accept().is_ok());

        let udp = UdpSocket::bind("127.0.0.1:0").unwrap();
        udp.set_nonblocking(true).unwrap();
        check(&program, "udp", &udp.local_addr().unwrap().port().to_string(), || udp.recv(&mut [0]).is_ok());

        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("socket");
        let unix = UnixListener::bind(&path).unwrap();
        unix.set_nonblocking(true).unwrap();
        check(&program, "unix", path.to_str().unwrap(), || unix.accept().is_ok());
    }
}

#[test]
fn no_change_to_files() {
    let actions = "create mkdir append truncate delete rename link mode time old-mode old-time through-symlink xattr";
    for program in Program::on_each_jdk(ACTIONS) {
        for action in actions.split(' ') {
            let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
            let file = folder.path().join("file");
            fs::write(&file, "content").unwrap();
            // Any change to a file, be it to an extended attribute, sets its change time.
            let state = || {
                let metadata = fs::metadata(&file).ok().map(|m| (m.mode(), m.mtime(), m.ctime(), m.ctime_nsec()));
                (metadata, fs::read(&file).ok(), fs::read_dir(&folder).unwrap().count())
            };
            let before = state();
            check(&program, action, file.to_str().unwrap(), || state() != before);
        }
    }
}

#[test]
fn no_child_process() {
    for program in Program::on_each_jdk(ACTIONS) {
        attempt_confined(&program, "process", "");
        let unconfined = program.run_unconfined("Main", &["process", ""]);
        assert!(String::from_utf8_lossy(&unconfined.stderr).contains("a process ran"));
    }
}

#[test]
fn no_signal_to_another_process() {
    for program in Program::on_each_jdk(ACTIONS) {
        let mut sleeper = Command::new("sleep").arg("120").spawn().unwrap();
        let pid = sleeper.id().to_string();
        check(&program, "signal", &pid, || {
            std::thread::sleep(Duration::from_millis(200));
            sleeper.try_wait().unwrap().is_some()
        });
        sleeper.wait().unwrap();
    }
}

const LIMITS: &str = r#"
class Scratch { public static void main(String[] args) throws Exception {
    Files.writeString(Path.of("note"), "text");
    Files.move(Path.of("note"), Files.createTempDirectory("folder").resolve("note"));
    Path temporary = Files.createTempFile("file", null);
    try (var channel = java.nio.channels.FileChannel.open(temporary, StandardOpenOption.WRITE)) { channel.truncate(0); }
    assert false : ProcessHandle.current().pid() + " " + Path.of("").toAbsolutePath();
} }
class HugeFile { public static void main(String[] args) {
    try (var file = new RandomAccessFile("huge", "rw")) { file.setLength(1L << 30); }
    catch (IOException refused) { return; }
    assert false;
} }
class HugeArray { public static void main(String[] args) {
    try { System.out.println(new long[1 << 29].length); } catch (OutOfMemoryError ours) { assert false; }
} }
class Spins { public static void main(String[] args) { while (true) {} } }
class Prints { public static void main(String[] args) { while (true) { System.out.println(1); System.err.println(2); } } }
class Main {}"#;

#[test]
fn scratch_folder_and_process_are_gone_afterwards() {
    for program in Program::on_each_jdk(LIMITS) {
        let message = message(program.replay("Scratch", &[], ValidAssert));
        let (pid, scratch) = message.split_once(' ').unwrap();
        assert!(!Path::new(scratch).parent().unwrap().exists());
        assert!(!Path::new("/proc").join(pid).exists());
    }
}

#[test]
fn files_and_memory_are_capped() {
    for program in Program::on_each_jdk(LIMITS) {
        assert_eq!(program.replay("HugeFile", &[], ValidAssert), PASSED);
        assert_eq!(program.replay("HugeArray", &[], ValidAssert), Replay::CutOff("the JVM ran out of memory".into()));
    }
}

#[test]
fn endless_programs_are_cut_off() {
    for program in Program::on_each_jdk(LIMITS) {
        for main_class in ["Spins", "Prints"] {
            let replay = program.start_with(main_class, budget(Duration::from_secs(1))).replay(&[], ValidAssert);
            assert_eq!(replay, Replay::CutOff("the JVM ran out of time".into()));
        }
        let spent = budget(Duration::from_secs(60));
        spent.mark_out_of_memory();
        let replay = program.start_with("Spins", spent).replay(&[], ValidAssert);
        assert_eq!(replay, Replay::CutOff("the memory limit was reached".into()));
    }
}

#[test]
fn the_jvm_outlives_the_thread_that_started_it() {
    let program = Program::compile(&jdks()[0], LIMITS);
    let start = || {
        let mut jvm = program.start("HugeFile");
        jvm.link(&[]).unwrap();
        jvm
    };
    let mut jvm = std::thread::scope(|scope| scope.spawn(start).join().unwrap());
    assert_eq!(jvm.replay(&[], ValidAssert), PASSED);
}

/// Only native code can replace the JVM's process. Java can call that without JNI since JDK 22.
#[test]
fn no_other_executable() {
    let source = r#"import java.lang.foreign.*; class Main { public static void main(String[] args) throws Throwable {
        Linker linker = Linker.nativeLinker();
        var signature = FunctionDescriptor.of(ValueLayout.JAVA_INT, ValueLayout.ADDRESS, ValueLayout.ADDRESS);
        MemorySegment path = Arena.global().allocateFrom("/bin/sh"), argv = Arena.global().allocate(16, 8);
        argv.set(ValueLayout.ADDRESS, 0, path);
        linker.downcallHandle(linker.defaultLookup().find("execv").orElseThrow(), signature).invoke(path, argv);
        assert false : "still the JVM";
    } }"#;
    for jdk in jdks().iter().filter(|jdk| jdk.feature_version() >= 22) {
        let program = Program::compile(jdk, source);
        assert_eq!(message(program.replay("Main", &[], ValidAssert)), "still the JVM");
        assert!(program.run_unconfined("Main", &[]).status.success());
    }
}

/// Runs a second copy of itself, to set that copy's environment and then kill it.
#[test]
fn the_jvm_ignores_option_variables_and_dies_with_its_parent() {
    const IS_PARENT: &str = "BEANPROOF_TEST_IS_PARENT";
    let source = r#"class Main { public static void main(String[] args) throws Exception {
        Files.writeString(Path.of("draft"), ProcessHandle.current().pid() + " " + System.getProperty("injected"));
        Files.move(Path.of("draft"), Path.of("note"));
        Thread.sleep(120_000);
    } }"#;
    let program = Program::compile(&jdks()[0], source);
    if std::env::var_os(IS_PARENT).is_some() {
        panic!("the replay ended: {:?}", program.replay("Main", &[], ValidAssert));
    }
    let folder = tempfile::tempdir().unwrap();
    let mut parent = Command::new(std::env::current_exe().unwrap())
        .arg("dies_with_its_parent")
        .envs(["JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS", "_JAVA_OPTIONS"].map(|name| (name, "-Dinjected=yes")))
        .envs([(IS_PARENT, folder.path()), ("TMPDIR", folder.path())])
        .stdout(Stdio::null())
        .spawn()
        .unwrap();
    let read_note = |entry: fs::DirEntry| fs::read_to_string(entry.path().join("scratch/note")).ok();
    let note = within_half_a_minute(|| fs::read_dir(&folder).unwrap().flatten().find_map(read_note));
    parent.kill().unwrap();
    parent.wait().unwrap();

    let note = note.expect("the program runs");
    let (pid, injected) = note.split_once(' ').unwrap();
    assert_eq!(injected, "null");
    // A dead process that nobody has waited for keeps its entry, without an executable.
    let is_dead = || fs::read_link(format!("/proc/{pid}/exe")).err();
    assert!(within_half_a_minute(is_dead).is_some());
}

fn within_half_a_minute<T>(mut look: impl FnMut() -> Option<T>) -> Option<T> {
    (0..1500).find_map(|_| {
        std::thread::sleep(Duration::from_millis(20));
        look()
    })
}
