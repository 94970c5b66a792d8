//! The rules, held to worked examples, a second referee and games scored by others.

mod records;
