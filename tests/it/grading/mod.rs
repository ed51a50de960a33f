//! Real programs, built and judged by the binary.
