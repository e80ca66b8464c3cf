//! `check` as a build meets it: selection, reports, baselines, test files and bad calls.

use crate::project::*;
use beanproof_report::{CheckDocument, LineStatus, VerdictName};

const CART: &str = "package shop;
public class Cart {
  public static int share(int total, int people) { return divide(total, people); }
  public static int shareAgain(int total, int people) { return share(total, people); }
  public static int sign(int a) {
    if (a > 5 && a < 3)
      return 7;
    return a < 0 ? -1 : 1;
  }
  private static int divide(int a, int b) { return a / b; }
}
";
const SOURCE: &str = "src/main/java/shop/Cart.java";
const TEST: &str = "tests/shop/CartBeanproofTest.java";

fn cart() -> Project {
    let project = Project::new();
    project.write(SOURCE, CART);
    project
}

#[track_caller]
fn check(project: &Project, arguments: &str, status: i32) -> CheckDocument {
    let outcome = project.run(&format!("check --json {arguments}"));
    assert_eq!(outcome.status, Some(status), "{outcome:#?}");
    serde_json::from_str(&outcome.stdout).unwrap()
}

fn names(document: &CheckDocument) -> Vec<&str> {
    document.methods.iter().map(|method| method.method.split(['#', '(']).nth(1).unwrap()).collect()
}

#[test]
fn a_built_project_gets_each_finding_once_with_coverage_and_reports() {
    let project = cart();
    project.write("pom.xml", "").run("check .").assert_wrong_call("mvn compile");
    project.jdk_tool(&format!("javac -g -d target/classes {SOURCE}"));
    let reports = "--report out/a.HTML --report out/a.sarif --report out/a.xml --stats out/a.json";
    let shown = ["Cart.share(0, 0);", "return a / b;", "2 VIOLATION, 0 UNKNOWN, 1 SAFE"];
    project.run(&format!("check . {reports}")).assert_prints(1, &shown);

    let document: CheckDocument = serde_json::from_str(&project.read("out/a.json")).unwrap();
    let [finding] = &document.findings[..] else { panic!("{document:#?}") };
    assert_eq!(finding.methods, ["shop.Cart#share(int,int)", "shop.Cart#shareAgain(int,int)"]);
    let inputs: Vec<_> = finding.violation.inputs.iter().map(|input| (input.name.as_deref(), &*input.java)).collect();
    assert_eq!(inputs, [(Some("total"), "0"), (Some("people"), "0")]);
    let lines = document.coverage.files[0].lines.iter().filter(|line| line.status != LineStatus::Covered);
    assert_eq!(lines.map(|line| (line.line, line.status)).collect::<Vec<_>>(), [(7, LineStatus::Unreachable)]);
    assert_eq!((document.coverage.branches.covered, document.coverage.branches.total), (5, 6));
    assert!(project.read("out/a.HTML").contains("return a &lt; 0 ? -1 : 1;"));
    assert!(project.read("out/a.sarif").contains(SOURCE) && project.read("out/a.xml").contains("<failure"));
}

#[test]
fn patterns_and_shards_select_methods() {
    let project = cart();
    assert_eq!(names(&check(&project, "src --method shop.Cart#sign(int)", 0)), ["sign"]);
    assert_eq!(
        names(&check(&project, "src --method shop.Cart#divide --method shop.Cart#new", 1)),
        ["<init>", "divide"]
    );
    assert_eq!(names(&check(&project, "src --method shop.* --shard 1/2", 1)), ["share", "sign"]);
    assert_eq!(names(&check(&project, "src --shard 2/2", 1)), ["shareAgain"]);
    assert!(check(&project, "src --shard 9/9", 0).methods.is_empty());
    project.run("check src --method Cart#sign").assert_wrong_call("shop.Cart#sign(int)");
    project.run("check src --report a.pdf").assert_wrong_call(".sarif");
    project.write("Bad.java", "class Bad {").run("check Bad.java").assert_wrong_call("do not compile");
}

#[test]
fn a_baseline_excuses_a_moved_finding_and_no_new_one() {
    let project = cart();
    check(&project, "src --stats known.json", 1);
    project.write(SOURCE, format!("\n\n{CART}"));
    assert_eq!(check(&project, "src --baseline known.json --stats known.json", 0).findings[0].is_new, Some(false));
    project.write(SOURCE, CART.replace("return a / b;", "a %= a - 1;\n return a / b;"));
    let findings = check(&project, "src --baseline known.json", 1).findings;
    assert_eq!(findings.iter().filter(|finding| finding.is_new == Some(true)).count(), 1);
    project
        .write("known.json", "{\"findings\": [")
        .run("check src --baseline known.json")
        .assert_wrong_call("known.json");
}

#[test]
fn a_test_file_is_replaced_unless_it_was_edited() {
    let project = cart();
    assert_eq!(check(&project, "src --tests tests", 1).test_files, [TEST]);
    project.write(TEST, project.read(TEST).replace('\n', "\r\n"));
    assert_eq!(check(&project, "src --tests tests", 1).test_files, [TEST]);
    let edited = project.read(TEST).replace("sign1", "signOfZero");
    project.write(TEST, &edited);
    assert_eq!(check(&project, "src --tests tests", 1).test_files, ["tests/shop/CartBeanproof2Test.java"]);
    assert_eq!(project.read(TEST), edited);
}

#[test]
fn what_cannot_be_loaded_is_named_and_spoils_no_other_method() {
    let project = Project::new();
    let source = "public class App { public static int lost() { return Gone.one(); } public static void fine() {} }
        class Gone { static int one() { return 1; } }
        class Cut { public void run() {} }";
    project.write("App.java", source).jdk_tool("javac -d out App.java");
    std::fs::remove_file(project.path("out/Gone.class")).unwrap();
    project.edit("out/Cut.class", |bytes| bytes.truncate(40));
    let document = check(&project, "out --jobs 1", 3);
    let verdicts: Vec<_> = document.methods.iter().map(|method| (&*method.method, method.result.verdict)).collect();
    let (safe, unknown) = (VerdictName::Safe, VerdictName::Unknown);
    assert_eq!(verdicts, [("App#lost()", unknown), ("App#fine()", safe), ("Cut#*", unknown)]);
    assert_eq!(document.missing_classes, ["Gone"]);
}

#[test]
fn a_worker_that_dies_costs_one_method() {
    let project = Project::new();
    let source = "public class App {
        public static void hard(int x, int y) { assert (x | y) + (x & y) == x + y; }
        public static void easy() {} }";
    let mut command = project.write("App.java", source).command("check App.java --json --jobs 1");
    let outcome = Outcome::of(command.env("BEANPROOF_Z3", project.script("z3", "kill -9 $PPID")));
    let document: CheckDocument = serde_json::from_str(&outcome.stdout).unwrap();
    assert!(document.methods[0].result.reasons[0].reason.message.contains("gave no answer"), "{document:#?}");
    assert_eq!((document.methods[1].result.verdict, outcome.status), (VerdictName::Safe, Some(3)));
}

#[test]
fn marks_and_stubs_are_inputs_of_verify_and_replay() {
    let project = Project::new();
    let main = "public class Main {
        static int remote() { throw new Error(); }
        static void test(@de.uzl.its.swat.annotations.Symbolic int a) { assert a != 3 || remote() != 4; }
        public static void main(String[] args) { test(0); } }";
    project.write("app/Main.java", main);
    let answer = project.verify("app --stub Main#remote --stats result.json").assert_violation();
    assert_eq!([0, 1].map(|at| answer["violation"]["inputs"][at]["java"].clone()), ["3", "4"]);
    assert!(answer["assumptions"].to_string().contains("Main#remote is a stub"), "{answer:#}");
    project.run("replay result.json app --stub Main#remote").assert_prints(0, &["CONFIRMED"]);
}
