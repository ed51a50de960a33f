//! Limits that the grader got from its own shell or service, and cannot lift. They must never cost a mark.

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use super::executor::InheritedLimit;
use super::job::{Crash, End, Facts, Job, Profile, Stop};

/// Each resource, its option of `ulimit`, and the least that is as good as no limit.
const RESOURCES: [(Resource, &str, &str, u64); 7] = [
    (Resource::Stack, "stack size", "-s", u64::MAX),
    (Resource::As, "virtual memory", "-v", u64::MAX),
    (Resource::Data, "data size", "-d", u64::MAX),
    (Resource::Fsize, "file size", "-f", u64::MAX),
    (Resource::Cpu, "CPU time", "-t", u64::MAX),
    (Resource::Nproc, "processes", "-u", 1024),
    (Resource::Nofile, "open files", "-n", 256),
];

/// In a launcher: raises each soft limit to its hard limit, which any process may do.
pub(super) fn lift_soft_limits() {
    for (resource, ..) in RESOURCES {
        let maximum = getrlimit(resource).maximum;
        let _ = setrlimit(resource, Rlimit { current: maximum, maximum });
    }
}

/// The hard limits that could stop a program.
pub(super) struct HardLimits(Vec<(Resource, u64, InheritedLimit)>);

impl HardLimits {
    pub fn read() -> Self {
        let binding = RESOURCES.into_iter().filter_map(|(resource, what, option, enough)| {
            let value = getrlimit(resource).maximum.filter(|&value| value < enough)?;
            let shown = match resource {
                Resource::Cpu => format!("{value} s"),
                Resource::Nproc | Resource::Nofile => value.to_string(),
                _ => crate::units::Bytes(value).to_string(),
            };
            Some((resource, value, InheritedLimit { what, option, value: shown }))
        });
        // macOS has hard limits of its own, which no user can lift.
        Self(binding.filter(|_| cfg!(target_os = "linux")).collect())
    }

    pub fn all(&self) -> Vec<InheritedLimit> {
        self.0.iter().map(|(.., limit)| limit.clone()).collect()
    }

    /// The limit that may be why `job` ended as it did.
    pub fn suspect(&self, job: &Job, facts: &Facts) -> Option<InheritedLimit> {
        let found =
            self.0.iter().find(|(resource, value, _)| may_explain(*resource, *value, job, facts));
        found.map(|(.., limit)| limit.clone())
    }
}

fn may_explain(resource: Resource, value: u64, job: &Job, facts: &Facts) -> bool {
    let (caps, failed) = (job.caps, facts.stop.is_none() && !facts.succeeded());
    match resource {
        Resource::Stack => facts.end == End::Crash(Crash::InvalidAccess) && value < caps.memory.0,
        // A compiler reserves little more than it uses. A runtime or a thread may reserve any amount.
        Resource::As | Resource::Data if job.profile == Profile::Build => {
            failed && value / 2 < caps.memory.0
        }
        Resource::Fsize => value <= caps.output.0 && (failed || facts.stop == Some(Stop::Disk)),
        Resource::Cpu => failed && facts.cpu.as_secs() + 1 >= value,
        _ => failed,
    }
}
