//! `stress`, `scale`, findings and rubrics, on real programs.
