//! A drawing shows the tile that its file describes, and a frame what the rules told.

mod frames;
mod sums;
mod tiles;
