//! Measures the real JVM against a plain start: `timing CLASS_FOLDER`, where the folder holds a `Main` that takes no
//! input and fails an assertion. The plain start is not confined.

use beanproof_classes::{ClassPath, Jdk};
use beanproof_contract::{Budget, Property};
use beanproof_lang::{MathClass, MathFn};
use beanproof_replay::{RealJvm, Replay};
use std::error::Error;
use std::process::Command;
use std::sync::Arc;
use std::time::{Duration, Instant};

const ROUNDS: usize = 41;
const MATH_CALLS: u32 = 100_000;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = std::env::args_os().nth(1).ok_or("usage: timing CLASS_FOLDER")?;
    let jdk = Jdk::locate(None)?;
    let class_path = Arc::new(ClassPath::new(jdk.clone(), vec![folder.clone().into()])?);
    let budget = Arc::new(Budget::until(Instant::now() + Duration::from_secs(600)));
    let start = || RealJvm::start(class_path.clone(), "Main", budget.clone());
    let tasks: [(&str, &dyn Fn() -> bool); 4] = [
        ("plain java -ea", &|| Command::new(jdk.java()).args(["-ea", "-cp"]).arg(&folder).arg("Main").output().is_ok()),
        ("start, link", &|| start().link(&[]).is_ok()),
        ("start, link, replay", &|| {
            let mut jvm = start();
            jvm.link(&[]).is_ok() && matches!(jvm.replay(&[], Property::ValidAssert), Replay::Failed(_))
        }),
        ("start, first is_pooled", &|| start().is_pooled(&[]).is_ok()),
    ];
    // The tasks take turns, so that other load on the machine hits them alike.
    let mut times = tasks.map(|_| Vec::new());
    for _ in 0..ROUNDS {
        for ((name, task), times) in tasks.iter().zip(&mut times) {
            let begun = Instant::now();
            assert!(task(), "{name} failed");
            times.push(begun.elapsed());
        }
    }
    for ((name, _), times) in tasks.iter().zip(&mut times) {
        times.sort();
        println!("{name}: median {:.1?}, least {:.1?}", times[ROUNDS / 2], times[0]);
    }

    let mut jvm = start();
    let begun = Instant::now();
    for x in 0..MATH_CALLS {
        jvm.math(MathClass::Math, MathFn::Sin, &[x.into()]).map_err(|unavailable| unavailable.0)?;
    }
    println!("math: mean {:.1?}", begun.elapsed() / MATH_CALLS);
    Ok(())
}
