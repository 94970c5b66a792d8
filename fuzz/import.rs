//! Any text must be read as a game or refused. The seeds decide which reader is explored.

#![no_main]

libfuzzer_sys::fuzz_target!(|text: &str| drop(bellwether::binding::read_record(text, 0)));
