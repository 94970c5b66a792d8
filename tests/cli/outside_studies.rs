//! outside_studies
