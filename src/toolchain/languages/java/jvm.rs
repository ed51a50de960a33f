//! Flags for the Java virtual machine, which runs both `javac` and the programs.

/// For every JVM: the same behaviour on any machine and in any locale, and nothing of its own on standard output.
pub(super) const JVM: &[&str] = &[
    "-XX:+IgnoreUnrecognizedVMOptions",
    "-XX:+UseSerialGC",
    "-XX:-UsePerfData",
    "-XX:+DisableAttachMechanism",
    "-XX:+DisplayVMOutputToStderr",
    "-XX:-UseContainerSupport",
    "-XX:ActiveProcessorCount=2",
    "-Xshare:auto",
    "-Dfile.encoding=UTF-8",
    "-Dstdout.encoding=UTF-8",
    "-Dstderr.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
];

/// The quick compiler alone: the optimising one costs more than it saves in a run of a second or two.
pub(super) const QUICK: &str = "-XX:TieredStopAtLevel=1";
