//! One module for each question, and the findings they all return.

pub(crate) mod findings;
