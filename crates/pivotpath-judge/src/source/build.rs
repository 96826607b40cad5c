//! Carrying out a language's row for one solution.

use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::fmt;
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{self, Path};
use std::process::Command;
use std::time::Duration;

use pivotpath_core::{Control, Error, ErrorKind, Result, limits};
use pivotpath_read::text_of;
use tempfile::TempDir;

use super::language::{Choice, Language};
use super::messages::{Messages, renamed_main};
use super::outline::{Function, Outline};
use super::template::Variables;
use super::{article, languages};
use crate::process::{self, Outcome};

const BUILD_TIME: Duration = Duration::from_mins(5);

/// What a compiler has against a solution. It prints as lines that name the solution's own file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CompileError(String);

impl fmt::Display for CompileError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for CompileError {}

#[derive(Debug)]
pub(crate) struct Build {
    _folder: TempDir,
    pub(crate) run: Vec<OsString>,
    pub(crate) environment: Vec<(&'static str, OsString)>,
    /// False for a whole program.
    pub(crate) calls_function: bool,
    pub(crate) messages: Messages,
    pub(crate) caveat: Option<&'static str>,
}

/// Whether a file is in one of the languages, and has a function of the puzzle's name.
pub(crate) fn is_solution(file: &Path) -> bool {
    let language = languages::of_file(file).ok().filter(|_| file.is_file());
    let outline = language.and_then(|it| Some(Outline::new(it.syntax, read(file).ok()?)));
    outline.is_some_and(|it| it.functions().iter().any(Function::has_usual_name))
}

impl Build {
    pub(crate) fn new(file: &Path, control: &Control) -> Result<Result<Self, CompileError>> {
        let language = languages::of_file(file);
        // A file of no language is read only in case it is an article.
        let text = match &language {
            Ok(_) => read(file)?,
            Err(_) => file.is_file().then(|| read(file).ok()).flatten().unwrap_or_default(),
        };
        let control = control.within("building", 0, None);
        let built = language.and_then(|language| Self::of(language, file, &text, &control));
        let may_be_article = match &built {
            Ok(compiled) => compiled.is_err(),
            Err(error) => matches!(error.kind(), ErrorKind::Input | ErrorKind::Io),
        };
        may_be_article.then(|| article::refusal(&text)).flatten().map_or(built, Err)
    }

    fn of(
        language: &'static Language,
        file: &Path,
        text: &str,
        control: &Control,
    ) -> Result<Result<Self, CompileError>> {
        let outline = Outline::new(language.syntax, text.into());
        let solution = outline.solution();
        let function = solution.as_ref().ok().and_then(Option::as_ref);
        let folder = tempfile::Builder::new().prefix("pivotpath-").tempdir()?;
        let mut builder =
            Builder { language, folder: folder.path(), variables: Variables::default(), control };
        builder.find_tools(file)?;
        builder.write_files(&outline, function)?;
        let mut caveat = None;
        for choice in language.choices {
            caveat = caveat.or(builder.choose(choice)?);
        }

        let above = language.files[0].1.split("$SOURCE").next().unwrap_or_default();
        let messages = Messages::new(file, folder.path(), above.matches('\n').count());
        if let Err(output) = builder.run(language.compile)? {
            let error = messages.compile_error(&output);
            // A slip in the syntax may be what hides the function, so the compiler is heard first.
            if solution.is_ok() || error.matches(&messages.name).count() > 1 {
                return Ok(Err(CompileError(error)));
            }
        }
        let calls_function = solution?.is_some();
        let run = language.run_program.filter(|_| !calls_function).unwrap_or(language.run);
        let (run, environment) = (builder.variables.words(run), builder.environment());
        Ok(Ok(Self { _folder: folder, run, environment, calls_function, messages, caveat }))
    }
}

fn read(file: &Path) -> Result<String> {
    let mut bytes = Vec::new();
    File::open(file)?.take(limits::SOLUTION_FILE as u64 + 1).read_to_end(&mut bytes)?;
    if bytes.len() > limits::SOLUTION_FILE {
        return Err(Error::limit("the size of the solution", "1 MiB"));
    }
    text_of(&bytes)
}

struct Builder<'a> {
    language: &'static Language,
    folder: &'a Path,
    variables: Variables,
    control: &'a Control,
}

impl Builder<'_> {
    fn find_tools(&mut self, file: &Path) -> Result<()> {
        let file = path::absolute(file)?;
        let source_folder = file.parent().unwrap_or(&file);
        self.variables.set("SOURCE_FOLDER", source_folder);
        self.variables.set("FOLDER", self.folder);
        self.variables.set("EXE", EXE_SUFFIX);
        for tool in self.language.tools {
            self.variables.set(tool.variable, tool.find(self.language.name, source_folder)?);
            // In the user's own folder, which tells a version manager the version.
            if let Some(command) = tool.resolve
                && let Ok(path) = self.output(&mut self.command(command))?
                && Path::new(path.trim()).is_file()
            {
                self.variables.set(tool.variable, path.trim());
            }
        }
        Ok(())
    }

    fn write_files(&mut self, outline: &Outline, function: Option<&Function>) -> Result<()> {
        let (language, mut text) = (self.language, outline.text.clone());
        for span in language.removed.iter().flat_map(|pattern| outline.spans(pattern)) {
            text.replace_range(span.clone(), &" ".repeat(span.len()));
        }
        if let Some(Function { class, name, parameter }) = function {
            for span in language.main.iter().flat_map(|pattern| outline.spans(pattern)) {
                text.replace_range(span.clone(), &renamed_main(&outline.text[span]));
            }
            self.variables.set("CLASS", class.clone().unwrap_or_default());
            self.variables.set("FUNCTION", name);
            self.variables.set("PARAMETER", parameter);
        }
        self.variables.set("SOURCE", text);
        for (name, value) in (language.glue)(outline, function) {
            self.variables.set(name, value);
        }
        for (name, text) in
            language.files.iter().chain(function.map_or(&[][..], |_| language.driver))
        {
            let path = self.folder.join(self.variables.expand(name));
            path.parent().map(fs::create_dir_all).transpose()?;
            let mut file = File::options().create(true).append(true).open(path)?;
            file.write_all(self.variables.expand(text).as_encoded_bytes())?;
        }
        Ok(())
    }

    /// Sets the choice's variable, and gives its caveat if that applies.
    fn choose(&mut self, choice: &Choice) -> Result<Option<&'static str>> {
        let mut failed = Vec::new();
        'options: for (index, option) in choice.options.iter().enumerate() {
            self.variables.set_flags(choice.variable, option);
            for command in choice.trial {
                if self.run(command)?.is_err() {
                    failed = self.variables.words(command);
                    continue 'options;
                }
            }
            return Ok(choice.caveat.filter(|_| index + 1 == choice.options.len()));
        }
        let failed = failed.join(" ".as_ref());
        Err(Error::new(ErrorKind::Io, format_args!("`{}` fails", failed.display()))
            .with_help("mend or update that compiler"))
    }

    fn environment(&self) -> Vec<(&'static str, OsString)> {
        let expand = |&(name, value)| (name, self.variables.expand(value));
        self.language.environment.iter().map(expand).collect()
    }

    fn command(&self, template: &str) -> Command {
        let words = self.variables.words(template);
        let mut command = Command::new(&words[0]);
        command.args(&words[1..]).envs(self.environment());
        command
    }

    /// Runs a command in the folder of the build.
    fn run(&self, template: &str) -> Result<Result<String, String>> {
        self.output(self.command(template).current_dir(self.folder))
    }

    /// The standard output of a command that succeeds, or all that one prints that fails.
    fn output(&self, command: &mut Command) -> Result<Result<String, String>> {
        match process::run(command, Vec::new(), BUILD_TIME, self.control)? {
            Outcome::Exited { status, stdout, .. } if status.success() => Ok(Ok(stdout)),
            Outcome::Answered(_) => Err(Error::internal("a compiler was taken for a driver")),
            Outcome::Exited { stdout, stderr, .. } => Ok(Err(stdout + &stderr)),
            Outcome::TooMuchOutput => Ok(Err("the compiler printed more than 16 MiB".into())),
            Outcome::TimedOut(_) => Err(Error::limit("the time to compile", "5 minutes")),
        }
    }
}
