//! `replay --debug`, with the JDK's own debugger.

use crate::project::*;
use std::io::{BufRead, BufReader, ErrorKind, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::{Command, Stdio};

#[test]
fn a_debugger_sees_the_inputs_and_the_jvm_stays_confined() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    listener.set_nonblocking(true).unwrap();
    let project = Project::with_main(&format!(
        "int x = Verifier.nondetInt();\n\
         try {{ new java.net.Socket(\"127.0.0.1\", {}); }} catch (Throwable denied) {{}}\nassert x != 4711;",
        listener.local_addr().unwrap().port()
    ));
    project
        .write("w.json", r#"{"violation": {"property": "valid-assert", "inputs": [{"type": "int", "java": "4711"}]}}"#);
    let mut command = project.command("replay w.json Main.java --debug=0");
    let mut replay = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let invitation = BufReader::new(replay.stderr.take().unwrap()).lines().next().unwrap().unwrap();
    let address = invitation.split_once("jdb -attach ").expect(&invitation).1;
    assert!(address.starts_with("127.0.0.1:"), "{invitation}");
    drop(TcpStream::connect(address).unwrap());

    // A prompt that never comes must fail the test, and not hang it.
    let mut command = Command::new("timeout");
    command.arg("60").arg(beanproof_classes::Jdk::locate(None).unwrap().tool("jdb"));
    let mut jdb = command.args(["-attach", address]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut output, mut seen) = (BufReader::new(jdb.stdout.take().unwrap()).bytes(), String::new());
    for (prompt, answer) in [
        ("main[1]", "catch java.lang.AssertionError"),
        ("main[1]", "cont"),
        ("Main.main(), line=6", ""),
        ("main[1]", "print x"),
        ("x = 4711", "exit"),
    ] {
        let start = seen.len();
        while !seen[start..].contains(prompt) {
            seen.push(output.next().unwrap_or_else(|| panic!("no `{prompt}` in {seen}")).unwrap().into());
        }
        if !answer.is_empty() {
            writeln!(jdb.stdin.as_ref().unwrap(), "{answer}").unwrap();
        }
    }
    jdb.wait().unwrap();
    let answer = replay.wait_with_output().unwrap();
    assert!(answer.status.success() && answer.stdout.starts_with(b"CONFIRMED"), "{answer:?}");
    assert_eq!(listener.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}
