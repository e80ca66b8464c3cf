//! Turns the inputs into a class path and a main class: compiles, and looks for damage.

mod build_folder;
mod inputs;
mod main_class;
mod options;

pub use inputs::Inputs;
pub use options::ProgramOptions;

use anyhow::{Context, anyhow};
use beanproof_classes::{
    ClassError, ClassFile, ClassPath, CompileError, Jdk, MAX_CLASS_FILE_BYTES, Name, Origin, compile, read_bounded,
};
use beanproof_contract::{Reason, ReasonCode};
use inputs::Compiled;
use main_class::{Candidates, is_named_main};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

pub struct Program {
    pub class_path: Arc<ClassPath>,
    pub main_class: Name,
    /// The classes of the inputs that may have `assert` statements.
    pub asserting_classes: Vec<Name>,
}

pub enum NotStarted {
    Unknown(Reason),
    WrongCall(anyhow::Error),
}

/// The compiled inputs and their libraries.
pub struct Classes {
    /// It holds the compiled sources, then the compiled inputs, then the libraries.
    pub class_path: ClassPath,
    /// Those of the inputs.
    pub names: Vec<Name>,
}

impl Classes {
    pub fn load(jdk: Arc<Jdk>, inputs: &Inputs, libraries: &[PathBuf], deadline: Instant) -> Result<Self, NotStarted> {
        let (mut entries, mut whole_entries, mut names) = (Vec::new(), Vec::new(), Vec::new());
        for compiled in &inputs.compiled {
            match compiled {
                Compiled::Entry(path) => {
                    entries.push(path.clone());
                    whole_entries.push(path.clone());
                }
                Compiled::LoneClass(path) => {
                    let (root, name) = locate_class(path)?;
                    entries.push(root);
                    names.push(name);
                }
            }
        }
        entries.extend_from_slice(libraries);
        // Opened before compiling, so that a damaged jar is named as such and not as a failure of javac.
        let mut class_path = ClassPath::new(jdk.clone(), entries.clone())?;
        if !inputs.sources.is_empty() {
            let classes = compile_any_case(&jdk, &inputs.sources, &entries, deadline)?;
            entries.insert(0, classes.clone());
            whole_entries.push(classes);
            class_path = ClassPath::new(jdk, entries)?;
        }
        for entry in &whole_entries {
            names.extend(class_path.class_names(entry)?);
        }
        Ok(Self { class_path, names })
    }
}

impl Program {
    pub fn load(
        jdk: Arc<Jdk>,
        inputs: &Inputs,
        libraries: &[PathBuf],
        options: &ProgramOptions,
        deadline: Instant,
    ) -> Result<Self, NotStarted> {
        let Classes { class_path, names } = Classes::load(jdk, inputs, libraries, deadline)?;
        let class_path = class_path.with_marks(options.stubs.clone());
        let mut survey = Survey::of(&class_path, names)?;
        let asserting_classes = std::mem::take(&mut survey.asserting_classes);
        let main_class = match &options.main {
            Some(name) => name.replace('.', "/").into(),
            None => survey.main_class()?,
        };
        Ok(Self { class_path: Arc::new(class_path), main_class, asserting_classes })
    }
}

/// What reading every class of the inputs shows.
#[derive(Default)]
struct Survey {
    candidates: Candidates,
    asserting_classes: Vec<Name>,
    /// Intact classes that the JVM would not load from where they are. They matter only if the run needs them.
    refused: Vec<(Name, ClassError)>,
}

impl Survey {
    fn of(class_path: &ClassPath, names: Vec<Name>) -> Result<Self, ClassError> {
        let mut survey = Self::default();
        for name in names {
            match class_path.load(&name) {
                Ok(Some((class, origin))) => {
                    survey.candidates.consider(&class);
                    survey.asserting_classes.extend((origin == Origin::Program && class.may_assert()).then_some(name));
                }
                Ok(None) => {}
                Err(damage @ (ClassError::Malformed { .. } | ClassError::Unreadable { .. })) => return Err(damage),
                Err(refusal) => survey.refused.push((name, refusal)),
            }
        }
        Ok(survey)
    }

    fn main_class(self) -> Result<Name, NotStarted> {
        let best = self.candidates.best();
        // A `Main` that cannot be loaded must not hand its place to some other class.
        let outranks_best = |name: &Name| match best.first() {
            Some(other) => is_named_main(name) && (!is_named_main(other) || &**name == "Main"),
            None => true,
        };
        let refusals = self.refused.into_iter().filter(|(name, _)| outranks_best(name));
        if let Some((_, refusal)) = refusals.min_by_key(|(name, _)| !is_named_main(name)) {
            return Err(refusal.into());
        }
        match &best[..] {
            [] => Err(no_trace("there is no class Main, and no class with a main method")),
            [only] => Ok(only.clone()),
            several => Err(NotStarted::WrongCall(anyhow!(
                "several classes could be the main class; choose one with --main:\n  {}",
                several.join("\n  ").replace('/', ".")
            ))),
        }
    }
}

/// javac takes only files that end in `.java`, so it gets a copy of a `Main.JAVA`.
fn compile_any_case(
    jdk: &Jdk,
    sources: &[PathBuf],
    class_path: &[PathBuf],
    deadline: Instant,
) -> Result<PathBuf, NotStarted> {
    let mut sources = sources.to_vec();
    let mut scratch_folders = Vec::new();
    for source in sources.iter_mut().filter(|source| source.extension().is_some_and(|end| end != "java")) {
        let copied = tempfile::tempdir().and_then(|folder| {
            let copy = folder.path().join(source.file_name().unwrap_or_default()).with_extension("java");
            scratch_folders.push(folder);
            std::fs::copy(&source, &copy).map(|_| copy)
        });
        *source = copied.with_context(|| format!("cannot copy {}", source.display())).map_err(NotStarted::WrongCall)?;
    }
    Ok(compile(jdk, &sources, class_path, deadline)?)
}

/// The class path entry that holds a class file, and the class's name.
fn locate_class(path: &Path) -> Result<(PathBuf, Name), NotStarted> {
    let file = path.display().to_string();
    let path = path.canonicalize().with_context(|| format!("cannot read {file}")).map_err(NotStarted::WrongCall)?;
    let unreadable = |error: std::io::Error| ClassError::Unreadable { file: file.clone(), cause: error.to_string() };
    let bytes = read_bounded(&path, MAX_CLASS_FILE_BYTES).map_err(unreadable)?;
    let name = match ClassFile::parse(bytes) {
        Ok(class) => class.name,
        Err(ClassError::Malformed { cause, .. }) => return Err(ClassError::Malformed { file, cause }.into()),
        Err(error) => return Err(error.into()),
    };
    let expected = format!("{name}.class");
    match path.ancestors().nth(name.split('/').count()) {
        Some(root) if path.ends_with(&expected) => Ok((root.into(), name)),
        _ => Err(no_trace(format!("the JVM cannot load {file}: its path must end in {expected}"))),
    }
}

fn no_trace(message: impl Into<String>) -> NotStarted {
    NotStarted::Unknown(Reason::new(ReasonCode::NoTrace, message))
}

impl From<ClassError> for NotStarted {
    fn from(error: ClassError) -> Self {
        no_trace(error.to_string())
    }
}

impl From<CompileError> for NotStarted {
    fn from(error: CompileError) -> Self {
        match error {
            CompileError::Rejected(errors) => no_trace(format!("the sources do not compile:\n{errors}")),
            CompileError::Timeout => Self::Unknown(Reason::new(ReasonCode::Timeout, error.to_string())),
            CompileError::Failed(_) => Self::WrongCall(error.into()),
        }
    }
}
