//! Time, memory, output and disk: who passes a limit, and who only seems to.

use cotejo::results::Hint;
use cotejo::results::Verdict::{Accepted, MemoryLimit, OutputLimit, RuntimeError, TimeLimit};

use super::{C_OK, course, cpp, evidence, expect, grade, java, judge};
use crate::course::{case_of, lacks, problem_of};

#[test]
fn running_out_of_memory_is_told_from_a_crash() {
    if ["g++", "python3", "rustc"].into_iter().any(lacks) {
        return;
    }
    let fill =
        |size: &str| format!("for (long i = 0; i < {size}; i += 4096) a[i] = 1; puts(\"ok\");");
    let heap =
        |size: &str| cpp("volatile char *a;", &format!("a = new char[{size}]; {}", fill(size)));
    let growth = "for (int i = 0; i < 200000; i++) { a = new char[4000]; a[0] = 1; }";
    let endless = "int down(int n) { volatile int a[9]; a[0] = n; return n > 9000000 ? 0 : down(n + 1) + a[0]; }";
    let in_rust = "fn main() { std::hint::black_box(vec![1u8; 700 << 20]); }";
    let results = judge(
        &course("[defaults]\nmemory = '64MiB'"),
        &[
            ("fits.cpp", heap("50 << 20"), Accepted),
            ("static.cpp", cpp("volatile char a[700 << 20];", &fill("700 << 20")), MemoryLimit),
            ("huge.cpp", heap("1L << 40"), MemoryLimit),
            ("over.cpp", heap("70 << 20"), MemoryLimit),
            ("growth.cpp", cpp("volatile char *a;", growth), MemoryLimit),
            ("recursion.cpp", cpp(endless, "return down(0);"), MemoryLimit),
            ("asserts.cpp", cpp("", "assert(getchar() == 0);"), RuntimeError),
            ("python.py", "a = [1] * 10**8".into(), MemoryLimit),
            ("rust.rs", in_rust.into(), MemoryLimit),
        ],
    );
    assert_eq!(evidence(&results, "recursion").hints, [Hint::StackOverflow]);
}

#[test]
fn java_gets_the_whole_limit_for_its_own_data() {
    if lacks("javac") {
        return;
    }
    let ok = "System.out.println(\"ok\");";
    let growth = "List<long[]> all = new ArrayList<>(); while (true) all.add(new long[999]);";
    judge(
        &course("[defaults]\nmemory = '64MiB'"),
        &[
            ("hello.java", java("", ok), Accepted),
            ("growth.java", java("", growth), MemoryLimit),
            (
                "thread.java",
                java("", &format!("new Thread(() -> {{ {growth} }}).start();")),
                MemoryLimit,
            ),
        ],
    );
    let array =
        java("", &format!("byte[] a = new byte[200 << 20]; Arrays.fill(a, (byte) 1); {ok}"));
    judge(&course("[defaults]\nmemory = '256MiB'"), &[("array.java", array, Accepted)]);
}

#[test]
fn recursion_goes_a_million_deep() {
    if ["g++", "javac"].into_iter().any(lacks) {
        return;
    }
    let in_cpp =
        "int down(int n) { volatile int a[20]; a[0] = 1; return n ? down(n - 1) + a[0] : 0; }";
    let in_java = "static int down(int n) { return n == 0 ? 0 : down(n - 1) + 1; }";
    judge(
        &course(""),
        &[
            (
                "thread.cpp",
                cpp(
                    &format!("#include <thread>\n{in_cpp}"),
                    "std::thread(down, 1000000).join(); puts(\"ok\");",
                ),
                Accepted,
            ),
            ("cpp.cpp", cpp(in_cpp, "if (down(1000000)) puts(\"ok\");"), Accepted),
            (
                "java.java",
                java(in_java, "if (down(1000000) > 0) System.out.println(\"ok\");"),
                Accepted,
            ),
        ],
    );
}

#[test]
fn a_tiny_program_does_not_inherit_the_graders_size() {
    if lacks("gcc") {
        return;
    }
    // The grader holds this input in memory while the program runs. An unoptimised launcher is itself 5 MB.
    let course = course("");
    course.pair("p/2", "1234567\n".repeat(3 << 20), "ok");
    let results = judge(&course, &[("tiny.c", C_OK, Accepted)]);
    for case in &problem_of(&results, "tiny").cases {
        assert!((100..12_000).contains(&case.memory_kib), "{case:?}");
    }
}

#[test]
fn floods_are_stopped() {
    if ["g++", "javac", "python3"].into_iter().any(lacks) {
        return;
    }
    let flood = |file: &str| {
        let body =
            format!("FILE *f = {file}; for (int i = 0; i < 20000; i++) fwrite(a, 1, sizeof a, f);");
        cpp("char a[1 << 16];", &body)
    };
    let files = "for i in range(1200): open(str(i), 'wb').write(bytes(900_000))\nimport time; time.sleep(15)";
    let threads = "import threading, time\nfor _ in range(300): threading.Thread(target=time.sleep, args=[15]).start()";
    let in_java = java("", "while (true) System.out.println(\"x\".repeat(9999));");
    let between_samples = cpp(
        "#include <csignal>\nchar a[2 << 20];",
        "signal(SIGXFSZ, SIG_IGN); fwrite(a, 1, sizeof a, fopen(\"log\", \"w\"));",
    );
    let results = judge(
        &course("[defaults]\noutput = '1MiB'"),
        &[
            ("stdout.cpp", flood("stdout"), OutputLimit),
            ("stderr.cpp", flood("stderr"), OutputLimit),
            ("file.cpp", flood("fopen(\"log\", \"w\")"), OutputLimit),
            ("between-samples.cpp", between_samples, OutputLimit),
            ("files.py", files.into(), OutputLimit),
            ("python.py", "while True: print('x' * 9999)".into(), OutputLimit),
            ("python-file.py", "open('log', 'wb').write(bytes(2 << 20))".into(), OutputLimit),
            ("java.java", in_java, OutputLimit),
            ("threads.py", threads.into(), RuntimeError),
        ],
    );
    for (name, hint) in [
        ("stderr", Hint::StderrFlood),
        ("file", Hint::DiskFull),
        ("files", Hint::DiskFull),
        ("threads", Hint::TooManyThreads),
    ] {
        assert_eq!(evidence(&results, name).hints, [hint], "{name}");
    }
}

#[test]
fn cpu_time_decides_however_busy_the_machine_is() {
    if lacks("g++") {
        return;
    }
    let course = course("[defaults]\ntime = '200ms'");
    let jobs = 4 * std::thread::available_parallelism().unwrap().get().min(8);
    for case in 2..=jobs {
        course.pair(&format!("p/{case}"), case.to_string(), "ok");
    }
    let busy = cpp("#include <ctime>", "while (clock() < CLOCKS_PER_SEC / 10) {} puts(\"ok\");");
    course.write("class/busy.cpp", busy);
    expect(&grade(&course, &["--jobs", &jobs.to_string()]), [("busy", Accepted)]);
}

#[test]
fn spinning_sleeping_and_a_near_miss_pass_the_time_limit() {
    if lacks("g++") {
        return;
    }
    let late = cpp("#include <ctime>", "while (clock() < CLOCKS_PER_SEC / 4) {} puts(\"ok\");");
    let results = judge(
        &course("[defaults]\ntime = '200ms'"),
        &[
            ("spins.cpp", cpp("volatile int a;", "for (;;) a = 1;"), TimeLimit),
            ("sleeps.cpp", cpp("", "sleep(600);"), TimeLimit),
            ("late.cpp", late, TimeLimit),
        ],
    );
    assert_eq!(evidence(&results, "sleeps").hints, [Hint::Idle]);
    assert_eq!(evidence(&results, "spins").hints, []);
    assert!(case_of(&results, "spins").cpu_ms >= 200.0);
}

#[test]
#[cfg(target_os = "linux")]
fn a_build_that_would_never_end_is_a_compile_error() {
    use cotejo::results::Verdict::CompileError;

    if lacks("g++") {
        return;
    }
    let config = "[language.big]\nextensions = ['big']\nrun = ['{program}']\n\
        build = ['truncate', '--size=600M', '{program}']";
    let course = course(config);
    course.write("class/own-fifo/notes.txt", "");
    for fifo in ["fifo", "class/own-fifo/list.h"] {
        assert!(course.program("mkfifo").arg(fifo).status().unwrap().success());
    }
    let results = judge(
        &course,
        &[
            ("fifo.cpp", cpp(&format!("#include {:?}", course.path("fifo")), ""), CompileError),
            ("own-fifo/p.cpp", cpp("#include \"list.h\"", ""), CompileError),
            ("errors.cpp", cpp("", &"int = ;\n".repeat(20_000)), CompileError),
            ("itself/p.cpp", "#include \"p.cpp\"\nint main() {}".into(), CompileError),
            ("large/p.big", String::new(), CompileError),
        ],
    );
    let failure = |name| problem_of(&results, name).build_failure().unwrap();
    assert!(failure("errors").log.lines().count() < 30);
    assert_eq!(failure("large").hints, [Hint::BuildLimit]);
}
