//! The manual, followed as a reader would follow it, but on two deals.

use std::path::{Path, PathBuf};

use crate::Sandbox;
use crate::play::Server;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");

fn files_in(folder: &str) -> Vec<PathBuf> {
    let entries = Path::new(ROOT).join(folder).read_dir().unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

fn read(path: &Path) -> String {
    std::fs::read_to_string(path).unwrap()
}

fn pages() -> Vec<PathBuf> {
    let docs = files_in("docs").into_iter().filter(|file| file.extension().unwrap() == "md");
    docs.chain([Path::new(ROOT).join("README.md")]).collect()
}

/// The language and the text of each fenced block.
fn blocks(page: &str) -> Vec<(&str, &str)> {
    let fenced = page.split("```").skip(1).step_by(2);
    fenced.map(|block| block.split_once('\n').unwrap()).collect()
}

/// A folder with the files of a clone that commands name.
fn clone() -> Sandbox {
    let sandbox = Sandbox::new();
    for folder in ["bots", "bots/training", "experiments"] {
        for file in files_in(folder).into_iter().filter(|file| file.is_file()) {
            sandbox
                .write(&format!("{folder}/{}", file.file_name().unwrap().display()), &read(&file));
        }
    }
    sandbox
}

/// The same command with little to play, and with nothing sent to a cluster.
fn shrunk(mut words: Vec<String>) -> Vec<String> {
    let has = |words: &[String], word: &str| words.iter().any(|other| other == word);
    let small: &[[&str; 2]] = match words[0].as_str() {
        _ if has(&words, "--deal") => &[],
        "assess" | "flock" | "match" | "run" => &[["--deals", "2"]],
        "tune" => &[["--deals", "2"], ["--rounds", "2"]],
        "train" => &[["--deals", "2"], ["--test-deals", "1"]],
        "advise" if words[1].ends_with(".jsonl") && !has(&words, "--quick") => {
            &[["--rollouts", "1"]]
        }
        "review" => &[["--effort", "1"]],
        _ => &[],
    };
    for [flag, value] in small {
        if let Some(at) = words.iter().position(|word| word == flag) {
            words.drain(at..at + 2);
        }
        words.splice(1..1, [flag.to_string(), value.to_string()]);
    }
    if has(&words, "slurm") {
        words.insert(1, "--print-scripts".into());
    }
    words
}

/// Runs a line of shell that calls the program, and returns what it printed.
fn follow(sandbox: &Sandbox, line: &str) -> Option<String> {
    let mut starts = ["bellwether ", "cargo run --release -- "].into_iter();
    let line = starts.find_map(|start| line.strip_prefix(start))?;
    let (line, file) = line.split_once(" > ").unwrap_or((line, ""));
    if let Some(flags) = line.strip_prefix("play").map(|flags| shell_words::split(flags).unwrap()) {
        // It serves until it is stopped, and has started well once it answers.
        Server::start(sandbox, &shell_words::join(flags)).state();
        return Some(String::new());
    }
    let printed = sandbox.ok(&shell_words::join(shrunk(shell_words::split(line).unwrap())));
    if let Some(file) = file.split_whitespace().next() {
        sandbox.write(file.trim_start_matches("~/"), &printed);
    }
    Some(printed)
}

fn one_line(text: &str) -> String {
    let words: Vec<_> = text.split_whitespace().collect();
    words.join(" ")
}

#[test]
fn every_example_in_the_manual_runs_and_prints_what_is_shown() {
    let mut commands = 0;
    for page in pages() {
        let sandbox = clone();
        let text = read(&page);
        let name_of = |block: &str| {
            Some(block.strip_prefix("# ")?.split_once(".toml\n")?.0.to_owned() + ".toml")
        };
        for (_, block) in blocks(&text) {
            name_of(block).iter().for_each(|name| sandbox.write(name, block));
        }
        for (language, block) in blocks(&text) {
            match language {
                "sh" => commands += block.lines().filter_map(|line| follow(&sandbox, line)).count(),
                "console" => {
                    let (line, shown) = block.strip_prefix("$ ").unwrap().split_once('\n').unwrap();
                    let printed = one_line(&follow(&sandbox, line).unwrap());
                    assert!(printed.starts_with(&one_line(shown)), "{line}\n{printed}");
                }
                "toml" if block.contains("study = ") => {
                    sandbox.write("block.toml", block);
                    sandbox.ok("run block.toml --deals 2");
                }
                "toml" => {
                    let name = name_of(block).expect("a file that is no study has a name");
                    assert!(text.matches(&name).count() > 1, "no command uses {name}");
                }
                "json" => {
                    sandbox.write("block.jsonl", &block.replace('\n', ""));
                    assert!(sandbox.ok("replay block.jsonl").contains("1 of 1"));
                }
                // `python/tests` runs these.
                "python" => assert!(page.ends_with("python.md")),
                _ => assert_eq!(language, "text", "{}", page.display()),
            }
        }
    }
    assert!(commands > 30, "{commands}");
}

#[test]
fn every_command_has_examples_in_its_help_and_they_run() {
    let sandbox = clone();
    sandbox.write("bot.py", &sandbox.ok("list example"));
    sandbox.write("mine.toml", "algorithm = 'greedy'\nflock = 9");
    sandbox.write("my-question.toml", "study = 'match'\nbots = ['random']\ndeals = 2");
    let assess = read(&Path::new(ROOT).join("docs/assess.md"));
    sandbox.write("my-tiles.toml", blocks(&assess)[0].1);
    sandbox.ok("match random --deals 3 --record games.jsonl");
    for shard in ["1/2 --out part1", "1/1 --out shared"] {
        sandbox.ok(&format!("run my-question.toml --shard {shard}"));
    }
    let help = sandbox.ok("--help");
    let listed =
        help.split("Commands:\n").nth(1).unwrap().lines().take_while(|line| !line.is_empty());
    let commands = listed.map(|line| line.split_whitespace().next().unwrap());
    // `bench` plays a fixed, large number of games. `.ci/run` runs it.
    for command in commands.filter(|command| !["help", "bench"].contains(command)) {
        let help = sandbox.ok(&format!("{command} --help"));
        let examples = help.split_once("Example").expect(command).1.lines();
        assert!(examples.filter_map(|line| follow(&sandbox, line.trim())).count() > 0, "{command}");
    }
}

/// Cargo leaves out what `exclude` lists, and the folder of any other package.
fn is_packaged(file: &Path) -> bool {
    let root = Path::new(ROOT).canonicalize().unwrap();
    let manifest: toml::Table = read(&root.join("Cargo.toml")).parse().unwrap();
    let excluded = manifest["package"]["exclude"].as_array().unwrap().iter();
    let mut excluded =
        excluded.map(|path| root.join(path.as_str().unwrap().trim_start_matches('/')));
    let file = file.canonicalize().unwrap();
    let package = file.ancestors().find(|folder| folder.join("Cargo.toml").exists());
    package == Some(&root) && !excluded.any(|path| file.starts_with(path))
}

#[test]
fn every_link_in_the_manual_leads_to_a_file_and_a_heading() {
    let anchor = |heading: &str| {
        let kept = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        kept.replace(|letter: char| !letter.is_alphanumeric() && letter != '-', "")
    };
    for page in pages().into_iter().chain([Path::new(ROOT).join("results/README.md")]) {
        let text = read(&page);
        let links = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            assert!(target.exists(), "{}: {link}", page.display());
            assert!(is_packaged(&target), "{}: the crate does not ship {link}", page.display());
            let found = || {
                read(&target).lines().any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(heading.is_empty() || found(), "{}: {link}", page.display());
        }
    }
}

#[test]
fn every_interval_among_the_findings_is_in_a_published_report() {
    let folders = files_in("results").into_iter().map(|folder| folder.join("report.html"));
    let reports: String = folders.filter(|page| page.exists()).map(|page| read(&page)).collect();
    let readme = read(&Path::new(ROOT).join("README.md"));
    let findings =
        read(&Path::new(ROOT).join("results/README.md")) + readme.split("\n## ").next().unwrap();
    let findings = one_line(&findings);
    let bracketed = findings.split('(').filter_map(|rest| Some(rest.split_once(')')?.0));
    let is_interval = |text: &&str| text.contains(" to ") && text.split(' ').count() == 3;
    let intervals: Vec<_> = bracketed.filter(is_interval).collect();
    assert!(intervals.len() > 20);
    for interval in intervals {
        assert!(reports.contains(&format!("({interval})")), "{interval}");
    }
}
